"""Premises, and the one proof type that both engines emit. A proof carries its parents."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum

from assistant.logic.syntax import Clause, Literal


class Source(StrEnum):
    REPAIR = "repair"
    USER = "user"
    BUILTIN = "builtin"
    MODEL = "model"
    SUPPOSED = "supposed"


@dataclass(frozen=True, slots=True)
class Link:
    """ "`specific` implies `general`", between two phrases: the unit that is scored, cached and repaired.

    `readings` are the (premise, hypothesis) sentences that put the question to the entailment model. If it
    also accepts the `control`, the same question about a nonsense word, it knows nothing of the matter.
    """

    specific: str
    general: str
    readings: tuple[tuple[str, str], ...] = field(default=(), compare=False)
    for_ranking: bool = False
    control: tuple[str, str] | None = field(default=None, compare=False)
    is_of_recipe: bool = False
    heeds_likeness: bool = False


@dataclass(frozen=True, slots=True)
class Premise:
    """A clause that a proof may rest on.

    A lemma is made by the theory for one goal: it concludes its first literal, from the others in order.
    The clause does not apply where a literal of `unless` can be proved.
    """

    clause: Clause
    source: Source
    text: str = field(default="", compare=False)
    statement: int | None = None
    link: Link | None = None
    is_lemma: bool = False
    unless: tuple[Literal, ...] = ()
    certainty: float = 1.0


@dataclass(frozen=True, slots=True, eq=False)
class Proof:
    """Unit-resulting resolution: `supports` resolve away all of the premise's literals but `conclusion`.

    A conclusion of None is the empty clause. With no premise the step is a reductio: its one support
    derives the empty clause from supposing the opposite of the conclusion.
    """

    conclusion: Literal | None
    premise: Premise | None
    supports: tuple[Proof, ...] = ()
    weight: float = 1.0
    score: float = 1.0
    length: int = 1

    def walk(self) -> Iterator[Proof]:
        """Every step once, each after those that it rests on."""
        seen: set[Proof] = set()
        stack = [(self, False)]
        while stack:
            step, ready = stack.pop()
            if ready:
                yield step
            elif step not in seen:
                seen.add(step)
                stack += [(step, True), *((support, False) for support in reversed(step.supports))]

    def premises(self) -> list[Premise]:
        return list(dict.fromkeys(step.premise for step in self.walk() if step.premise))


def infer(conclusion: Literal | None, premise: Premise | None, supports: tuple[Proof, ...], weight: float = 1) -> Proof:
    """Scores multiply (the paper's equation 5); length is one more than the longest parent's (equation 6)."""
    score = weight
    for support in supports:
        score *= support.score
    return Proof(conclusion, premise, supports, weight, score, 1 + max((each.length for each in supports), default=0))


def suppose(*literals: Literal) -> Premise:
    return Premise(literals, Source.SUPPOSED)
