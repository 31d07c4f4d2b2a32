"""What a message gets back."""

from __future__ import annotations

from dataclasses import asdict, dataclass, field, replace
from enum import StrEnum
from typing import Any

from pydantic import TypeAdapter


class Kind(StrEnum):
    LEARNED = "learned"
    ANSWER = "answer"
    REPAIRED = "repaired"
    CONFLICT = "conflict"
    CLARIFY = "clarify"
    FORGOT = "forgot"
    UNDONE = "undone"
    OTHER = "other"
    ERROR = "error"


@dataclass(frozen=True)
class Step:
    """A line of a proof. Steps are numbered from 1, and `rests_on` holds such numbers."""

    text: str
    source: str  # user, repair, builtin, model or derived
    said: str | None = None
    score: float = 1.0
    rests_on: tuple[int, ...] = ()
    clause: str = ""
    statement: int | None = None
    link: tuple[str, str] | None = None


@dataclass(frozen=True)
class Mark:
    """How a recipe fares on one aspect of a request."""

    aspect: str
    met: bool
    score: float
    evidence: str


@dataclass(frozen=True)
class Answer:
    name: str
    score: float = 1.0
    marks: tuple[Mark, ...] = ()


@dataclass(frozen=True)
class TraceStep:
    t: int
    node: str
    grounding: tuple[str, ...]
    bounds: tuple[float, float]
    rule: str  # Input, UI or DI
    sources: tuple[str, ...] = ()


@dataclass(frozen=True)
class Reply:
    """`text` is the whole reply for a reader; `summary` is the same without the proof, ranking, trace and choices.

    A choice is taken by sending its number, counted from 1. `before` is the answer that a repair replaced.
    """

    kind: Kind
    text: str
    summary: str = ""
    verdict: str | None = None
    score: float | None = None
    answers: tuple[Answer, ...] = ()
    near_misses: tuple[Answer, ...] = ()
    proof: tuple[Step, ...] = ()
    other_proofs: tuple[tuple[Step, ...], ...] = ()
    trace: tuple[TraceStep, ...] = ()
    choices: tuple[str, ...] = ()
    before: str | None = None

    def after(self, lines: list[str]) -> Reply:
        """The same reply with some lines in front."""
        return replace(self, text="\n".join([*lines, self.text]), summary="\n".join([*lines, self.summary]))

    def offering(self, choices: tuple[str, ...]) -> Reply:
        return replace(self, text="\n".join([self.text, *_numbered(choices)]), choices=choices)

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)

    @staticmethod
    def from_json(text: str) -> Reply:
        return TypeAdapter(Reply).validate_json(text)


@dataclass(frozen=True)
class Entry:
    """A stored statement, for listings."""

    id: int
    text: str
    source: str
    said: str
    said_at: str
    active: bool = field(default=True)


_MARKS = {"user": "you said", "repair": "your repair", "builtin": "built in", "model": "model's guess"}


def reply(kind: Kind, summary: str, **parts: Any) -> Reply:
    """A reply whose text spells out its parts."""
    draft = Reply(kind, "", summary, **parts)
    lines = [summary]
    lines += [_ranked(f"{n}.", answer) for n, answer in enumerate(draft.answers, 1) if answer.marks]
    if near_misses := [_ranked("-", answer) for answer in draft.near_misses[:3] if answer.marks]:
        lines += ["Near misses:", *near_misses]
    if draft.proof:
        lines += (
            [f"Why {draft.answers[0].name}:"] if len(draft.answers) > 1 or any(a.marks for a in draft.answers) else []
        )
        lines += proof_lines(draft.proof)
    for number, other in enumerate(draft.other_proofs, 2):
        lines += [f"Proof {number}:", *proof_lines(other)]
    lines += [_traced(step) for step in draft.trace]
    lines += _numbered(draft.choices)
    return Reply(kind, "\n".join(lines), summary, **parts)


def _numbered(choices: tuple[str, ...]) -> list[str]:
    return [f"  [{number}] {choice}" for number, choice in enumerate(choices, 1)]


def proof_lines(steps: tuple[Step, ...]) -> list[str]:
    return [f"  {number}. {step.text}  ({origin(step)}, {step.score:.2f})" for number, step in enumerate(steps, 1)]


def origin(step: Step) -> str:
    return _MARKS.get(step.source) or (f"from {', '.join(map(str, step.rests_on))}" if step.rests_on else "derived")


def _ranked(bullet: str, answer: Answer) -> str:
    marks = "; ".join(mark.evidence if not mark.met else mark.aspect for mark in answer.marks)
    return f"  {bullet} {answer.name} ({answer.score:.2f}): {marks}"


def _traced(step: TraceStep) -> str:
    sources = f" from {', '.join(step.sources)}" if step.sources else ""
    low, high = step.bounds
    return f"  t={step.t} {step.node}({', '.join(step.grounding)}) [{low:g}, {high:g}] {step.rule}{sources}"
