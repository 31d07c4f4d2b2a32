"""Terms and literals of natural-language logic: predicates and constants are English words.

Identity is by normalised key alone. The spelling that the user chose rides along for read-backs.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from enum import StrEnum

BE, HAVE = "be", "have"
SUBJECT, OBJECT = "subject", "object"


class Sort(StrEnum):
    NAME = "name"  # Ada
    THING = "thing"  # the spare key
    KIND = "kind"  # a beagle, walnuts
    QUALITY = "quality"  # spicy
    AMOUNT = "amount"  # 20 minutes, over $50


@dataclass(frozen=True, slots=True)
class Var:
    key: str


@dataclass(frozen=True, slots=True)
class Const:
    key: str
    text: str = field(default="", compare=False)
    sort: Sort = field(default=Sort.NAME, compare=False)

    @property
    def is_general(self) -> bool:
        """Whether other things can fall under it. Individuals only ever unify exactly."""
        return self.sort not in (Sort.NAME, Sort.THING)


@dataclass(frozen=True, slots=True)
class Owned:
    """ "Ada's car": the only function symbol. Nesting is capped, so there are finitely many terms."""

    owner: Term
    noun: Const

    @property
    def key(self) -> str:
        return f"{self.owner.key}'s {self.noun.key}"


Term = Var | Const | Owned
MAX_OWNERS = 3
USER = Const("<user>", "you")


@dataclass(frozen=True, slots=True)
class Literal:
    """A verb and its arguments. Roles are subject, object, then prepositions in alphabetical order."""

    verb: str
    roles: tuple[str, ...]
    args: tuple[Term, ...]
    positive: bool = True
    wording: str = field(default="", compare=False)

    def __invert__(self) -> Literal:
        return Literal(self.verb, self.roles, self.args, not self.positive, self.wording)

    @property
    def subject(self) -> Term:
        return self.args[0]

    @property
    def is_a(self) -> bool:
        return self.verb == BE and self.roles == (SUBJECT, OBJECT)

    @property
    def is_ground(self) -> bool:
        return all(map(is_ground, self.args))

    @property
    def key(self) -> str:
        slots = ", ".join(f"{role}={term.key}" for role, term in self.slots())
        return f"{'' if self.positive else '~'}{self.verb}({slots})"

    def slots(self) -> Iterator[tuple[str, Term]]:
        return zip(self.roles, self.args, strict=True)

    def get(self, role: str) -> Term | None:
        return self.args[self.roles.index(role)] if role in self.roles else None

    def put(self, role: str, term: Term) -> Literal:
        return literal(self.verb, dict(self.slots()) | {role: term}, self.positive, self.wording)

    def map(self, change: Callable[[Term], Term]) -> Literal:
        return Literal(self.verb, self.roles, tuple(map(change, self.args)), self.positive, self.wording)

    def variables(self) -> Iterator[Var]:
        return (root for root in map(root_of, self.args) if isinstance(root, Var))


Clause = tuple[Literal, ...]


def literal(verb: str, slots: dict[str, Term], positive: bool = True, wording: str = "") -> Literal:
    roles = tuple(sorted(slots, key=lambda role: (role != SUBJECT, role != OBJECT, role)))
    return Literal(verb, roles, tuple(slots[role] for role in roles), positive, wording)


def is_a(subject: Term, kind: Term) -> Literal:
    return Literal(BE, (SUBJECT, OBJECT), (subject, kind))


def has(subject: Term, part: Term) -> Literal:
    return Literal(HAVE, (SUBJECT, OBJECT), (subject, part))


def root_of(term: Term) -> Var | Const:
    return root_of(term.owner) if isinstance(term, Owned) else term


def is_ground(term: Term) -> bool:
    return isinstance(root_of(term), Const)


def owners_in(term: Term) -> int:
    return 1 + owners_in(term.owner) if isinstance(term, Owned) else 0
