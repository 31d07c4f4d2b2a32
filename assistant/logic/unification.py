"""Unification: the most general substitution that makes two literals the same."""

from collections.abc import Iterable

from assistant.logic.syntax import Clause, Const, Literal, Owned, Term, Var, root_of

Substitution = dict[Var, Term]


def resolve_term(term: Term, bindings: Substitution) -> Term:
    if isinstance(term, Const):
        return term
    if isinstance(term, Owned):
        return Owned(resolve_term(term.owner, bindings), term.noun)
    bound = bindings.get(term)
    return term if bound is None else resolve_term(bound, bindings)


def substitute(literal: Literal, bindings: Substitution) -> Literal:
    return literal.map(lambda term: resolve_term(term, bindings)) if bindings else literal


def unify(left: Literal, right: Literal, bindings: Substitution | None = None) -> Substitution | None:
    if left.verb != right.verb or left.positive != right.positive or left.roles != right.roles:
        return None
    extended = dict(bindings or {})
    return extended if all(_bind(a, b, extended) for a, b in zip(left.args, right.args, strict=True)) else None


def _bind(left: Term, right: Term, bindings: Substitution) -> bool:
    left, right = resolve_term(left, bindings), resolve_term(right, bindings)
    if left == right:
        return True
    if isinstance(right, Var) and not isinstance(left, Var):
        left, right = right, left
    if isinstance(left, Var):
        bindings[left] = right
        return root_of(right) != left
    if isinstance(left, Owned) and isinstance(right, Owned):
        return left.noun == right.noun and _bind(left.owner, right.owner, bindings)
    return False


def replace_root(term: Term, table: Substitution) -> Term:
    """Substitute once, without following chains, so that variables can be swapped."""
    if isinstance(term, Owned):
        return Owned(replace_root(term.owner, table), term.noun)
    return table.get(term, term) if isinstance(term, Var) else term


def variables_of(literals: Iterable[Literal]) -> list[Var]:
    return list(dict.fromkeys(variable for literal in literals for variable in literal.variables()))


def renamed(clause: Clause, prefix: str = "?") -> Clause:
    """Variables numbered in order of first use: clauses that differ only in their names come out equal."""
    table: Substitution = {variable: Var(f"{prefix}{n}") for n, variable in enumerate(variables_of(clause))}
    return tuple(each.map(lambda term: replace_root(term, table)) for each in clause) if table else clause


def fingerprint(clause: Clause) -> str:
    """The same for a clause however its literals were ordered and its variables named."""
    ordered = sorted(clause, key=lambda each: each.map(lambda t: Var("?") if isinstance(t, Var) else t).key)
    return " | ".join(each.key for each in renamed(tuple(ordered)))
