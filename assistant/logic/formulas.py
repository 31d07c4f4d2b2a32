"""First-order formulas, and their clausal form as named passes."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from hashlib import sha256
from itertools import count, product
from math import prod

from assistant.logic.syntax import Clause, Const, Literal, Owned, Sort, Term, Var
from assistant.logic.unification import Substitution, replace_root

MAX_CLAUSES = 256


class TooComplexError(ValueError):
    """A formula that has no clausal form within the limits."""


@dataclass(frozen=True)
class Not:
    body: Formula


@dataclass(frozen=True)
class And:
    parts: tuple[Formula, ...]


@dataclass(frozen=True)
class Or:
    parts: tuple[Formula, ...]


@dataclass(frozen=True)
class Implies:
    condition: Formula
    conclusion: Formula


@dataclass(frozen=True)
class ForAll:
    variables: tuple[Var, ...]
    body: Formula


@dataclass(frozen=True)
class Exists:
    variables: tuple[Var, ...]
    body: Formula


Formula = Literal | Not | And | Or | Implies | ForAll | Exists


def all_of(*parts: Formula) -> Formula:
    flat = tuple(dict.fromkeys(piece for part in parts for piece in conjuncts(part)))
    return flat[0] if len(flat) == 1 else And(flat)


def any_of(*parts: Formula) -> Formula:
    return parts[0] if len(parts) == 1 else Or(parts)


def iff(left: Formula, right: Formula) -> Formula:
    return And((Implies(left, right), Implies(right, left)))


def negate(formula: Formula) -> Formula:
    if isinstance(formula, Literal):
        return ~formula
    return formula.body if isinstance(formula, Not) else Not(formula)


def conjuncts(formula: Formula) -> tuple[Formula, ...]:
    return formula.parts if isinstance(formula, And) else (formula,)


def children(formula: Formula) -> tuple[Formula, ...]:
    match formula:
        case Literal():
            return ()
        case And(parts) | Or(parts):
            return parts
        case Implies(condition, conclusion):
            return condition, conclusion
        case _:
            return (formula.body,)


def literals_of(formula: Formula) -> Iterator[Literal]:
    if isinstance(formula, Literal):
        yield formula
    for child in children(formula):
        yield from literals_of(child)


def map_literals(formula: Formula, change: Callable[[Literal], Formula]) -> Formula:
    match formula:
        case Literal():
            return change(formula)
        case And(parts) | Or(parts):
            return type(formula)(tuple(map_literals(part, change) for part in parts))
        case Implies(condition, conclusion):
            return Implies(map_literals(condition, change), map_literals(conclusion, change))
        case _:
            return replace(formula, body=map_literals(formula.body, change))


def instantiate(formula: Formula, table: Substitution) -> Formula:
    return map_literals(formula, lambda literal: literal.map(lambda term: replace_root(term, table)))


def clauses_of(formula: Formula) -> list[Clause]:
    # Witnesses are named after the formula, so that a repeated statement gives the same clauses.
    seed = "" if isinstance(formula, Literal) else " ".join(each.key for each in literals_of(formula))
    matrix = _drop_quantifiers(_push_negations(formula, True), (), count(1), sha256(seed.encode()).hexdigest()[:8])
    distinct = (tuple(dict.fromkeys(clause)) for clause in _distribute(matrix))
    return [clause for clause in distinct if not any(~each in clause for each in clause)]


def _push_negations(formula: Formula, positive: bool) -> Formula:
    match formula:
        case Literal():
            return formula if positive else ~formula
        case Not(body):
            return _push_negations(body, not positive)
        case Implies(condition, conclusion):
            return _push_negations(Or((Not(condition), conclusion)), positive)
        case And(parts) | Or(parts):
            joiner = And if isinstance(formula, And) == positive else Or
            return joiner(tuple(_push_negations(part, positive) for part in parts))
        case ForAll(variables, body) | Exists(variables, body):
            quantifier = ForAll if isinstance(formula, ForAll) == positive else Exists
            return quantifier(variables, _push_negations(body, positive))


def _drop_quantifiers(formula: Formula, universal: tuple[Var, ...], numbers: Iterator[int], seed: str) -> Formula:
    match formula:
        case And(parts) | Or(parts):
            return type(formula)(tuple(_drop_quantifiers(part, universal, numbers, seed) for part in parts))
        case ForAll(variables, body):
            fresh = {each: Var(f"{each.key}.{next(numbers)}") for each in variables}
            return _drop_quantifiers(instantiate(body, {**fresh}), (*universal, *fresh.values()), numbers, seed)
        case Exists(variables, body):
            used = [each for each in universal if any(each in literal.variables() for literal in literals_of(body))]
            witnesses = {each: _witness(f"<some {seed} {next(numbers)}>", used) for each in variables}
            return _drop_quantifiers(instantiate(body, witnesses), universal, numbers, seed)
        case _:
            return formula


def _witness(key: str, depends_on: list[Var]) -> Term:
    if len(depends_on) > 1:
        raise TooComplexError('"some" can depend on one "all" at most')
    witness = Const(key, "something", Sort.NAME)
    return Owned(depends_on[0], witness) if depends_on else witness


def _distribute(matrix: Formula) -> list[Clause]:
    if isinstance(matrix, Literal):
        return [(matrix,)]
    groups = [_distribute(part) for part in children(matrix)]
    if (sum if isinstance(matrix, And) else prod)(map(len, groups)) > MAX_CLAUSES:
        raise TooComplexError(f"it needs more than {MAX_CLAUSES} clauses")
    if isinstance(matrix, And):
        return [clause for group in groups for clause in group]
    return [sum(choice, ()) for choice in product(*groups)]
