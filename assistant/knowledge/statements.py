"""A stored statement, and its JSON form in the database and in exports."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from assistant.language.readback import say
from assistant.logic.formulas import And, Exists, ForAll, Formula, Implies, Not, Or, clauses_of
from assistant.logic.proofs import Source
from assistant.logic.syntax import Clause, Const, Literal, Owned, Sort, Term, Var, literal
from assistant.logic.unification import fingerprint

# The subject and object of these two are the phrases of a link.
BLOCKS, CONFIRMS = "<does not imply>", "<implies>"


@dataclass(frozen=True)
class Statement:
    """`overrides` are exceptions that this statement makes: a rule's clause, by fingerprint, and where it lapses."""

    formula: Formula
    source: Source = Source.USER
    said: str = ""
    certainty: float = 1.0
    overrides: tuple[tuple[str, Literal], ...] = ()
    summary: str = ""  # of a recipe or a triple: what the vector index sees
    details: str = ""  # of a recipe: its ingredient lines and method, as given
    said_at: str = field(default="", compare=False)
    id: int = field(default=0, compare=False)

    @cached_property
    def clauses(self) -> list[Clause]:
        return [(self.formula,)] if isinstance(self.formula, Literal) else clauses_of(self.formula)

    @cached_property
    def fingerprint(self) -> str:
        return self.fact.key if self.fact else " & ".join(sorted(map(fingerprint, self.clauses)))

    @cached_property
    def fact(self) -> Literal | None:
        return self.formula if isinstance(self.formula, Literal) else None

    @cached_property
    def text(self) -> str:
        if self.fact and self.fact.verb in (BLOCKS, CONFIRMS):
            return f'"{self.fact.args[0].key}" {self.fact.verb.strip("<>")} "{self.fact.args[1].key}"'
        hedge = "" if self.certainty == 1 else "probably " if self.certainty > 0.5 else "possibly "
        return hedge + say(self.formula)

    def body(self) -> dict[str, Any]:
        extras = {
            "certainty": self.certainty if self.certainty < 1 else None,
            "overrides": [[clause, encode(where)] for clause, where in self.overrides],
            "summary": self.summary,
            "details": self.details,
        }
        return {"formula": encode(self.formula)} | {key: value for key, value in extras.items() if value}

    @staticmethod
    def from_body(body: dict[str, Any], source: str, said: str, said_at: str, id: int = 0) -> Statement:
        overrides = tuple((str(clause), _decode_literal(where)) for clause, where in body.get("overrides", ()))
        certainty, texts = float(body.get("certainty", 1)), (str(body.get("summary", "")), str(body.get("details", "")))
        return Statement(
            decode(body["formula"]), Source(source), said, certainty, overrides, texts[0], texts[1], said_at, id
        )


def encode(formula: Formula) -> dict[str, Any]:
    match formula:
        case Literal():
            slots = {role: _encode_term(term) for role, term in formula.slots()}
            return {"verb": formula.verb, "wording": formula.wording, "true": formula.positive, "slots": slots}
        case Not(body):
            return {"not": encode(body)}
        case And(parts) | Or(parts):
            return {type(formula).__name__.lower(): [encode(part) for part in parts]}
        case Implies(condition, conclusion):
            return {"if": encode(condition), "then": encode(conclusion)}
        case ForAll(variables, body) | Exists(variables, body):
            return {type(formula).__name__.lower(): [each.key for each in variables], "body": encode(body)}


def decode(data: dict[str, Any]) -> Formula:
    match data:
        case {"verb": _}:
            return _decode_literal(data)
        case {"not": body}:
            return Not(decode(body))
        case {"and": [_, *_] as parts} | {"or": [_, *_] as parts}:
            return (And if "and" in data else Or)(tuple(map(decode, parts)))
        case {"if": condition, "then": conclusion}:
            return Implies(decode(condition), decode(conclusion))
        case {"forall": names, "body": body} | {"exists": names, "body": body}:
            return (ForAll if "forall" in data else Exists)(tuple(Var(_word(name)) for name in names), decode(body))
    raise ValueError("not a formula")


def _decode_literal(data: dict[str, Any]) -> Literal:
    slots = {role: _decode_term(term) for role, term in data["slots"].items()}
    if "subject" not in slots:
        raise ValueError("a literal needs a subject")
    return literal(_word(data["verb"]), slots, bool(data["true"]), str(data["wording"]).strip())


def _encode_term(term: Term) -> Any:
    if isinstance(term, Owned):
        return {"owner": _encode_term(term.owner), "noun": _encode_term(term.noun)}
    return term.key if isinstance(term, Var) else [term.key, term.text, term.sort.value]


def _decode_term(data: Any) -> Term:
    if isinstance(data, dict):
        return Owned(_decode_term(data["owner"]), _decode_constant(data["noun"]))
    return Var(_word(data)) if isinstance(data, str) else _decode_constant(data)


def _decode_constant(data: Any) -> Const:
    key, text, sort = data
    return Const(_word(key), str(text), Sort(sort))


def _word(value: object) -> str:
    if not isinstance(value, str) or not value.strip():
        raise ValueError("a word is missing")
    return value
