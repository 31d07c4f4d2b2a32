"""The converter's output notation (prompts/converter.md), parsed into acts and frames."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from enum import StrEnum


class MalformedError(ValueError):
    """A line that is not in the frame notation."""


class Intent(StrEnum):
    TELL = "tell"
    ASK = "ask"
    COUNT = "count"
    WRONG = "wrong"
    CHANGE = "change"
    FORGET = "forget"
    ABOUT = "about"
    LIKELY = "likely"
    RECIPE = "recipe"
    WANT = "want"
    MORE = "more"
    SHOW = "show"
    WHYNOT = "whynot"
    MEANT = "meant"
    EXCEPT = "except"
    STEP = "step"
    DROP = "drop"
    REPLY = "reply"
    UNDO = "undo"
    WHY = "why"
    NONE = "none"


WITH_FRAMES = {Intent.TELL, Intent.ASK, Intent.COUNT, Intent.WRONG, Intent.CHANGE, Intent.FORGET}
ALWAYS_EMPTY = {Intent.UNDO, Intent.WHY, Intent.NONE}
MAY_BE_EMPTY = ALWAYS_EMPTY | {Intent.WRONG, Intent.WANT, Intent.MORE}
CONNECTIVES = (">", "=", "AND", "OR")  # loosest first
MAX_FIELDS = 7


@dataclass(frozen=True)
class Frame:
    subject: str
    verb: str
    rest: tuple[str, ...] = ()


@dataclass(frozen=True)
class Joined:
    connective: str
    parts: tuple[Node, ...]


Node = Frame | Joined


@dataclass(frozen=True)
class Act:
    """One thing that a sentence does: frames for statements and questions, phrases for the rest."""

    intent: Intent
    nodes: tuple[Node, ...] = ()
    phrases: tuple[str, ...] = ()

    def frames(self) -> Iterator[Frame]:
        for node in self.nodes:
            yield from frames_of(node)


def frames_of(node: Node) -> Iterator[Frame]:
    if isinstance(node, Frame):
        yield node
    else:
        for part in node.parts:
            yield from frames_of(part)


def parse_line(line: str) -> tuple[Act, ...]:
    return tuple(_parse_act(part.strip()) for part in line.split(" + "))


def split_field(field: str) -> tuple[list[str], bool]:
    """The items of a field, and whether they are alternatives."""
    if " / " in field:
        return [item.strip() for item in field.replace(", ", " / ").split(" / ") if item.strip()], True
    return [item.strip() for item in field.split(", ") if item.strip()], False


def rewrite(act: Act, change: Callable[[str], str]) -> Act:
    """The same act with `change` applied to every piece of text."""

    def visit(node: Node) -> Node:
        if isinstance(node, Joined):
            return replace(node, parts=tuple(map(visit, node.parts)))
        return Frame(change(node.subject), change(node.verb), tuple(map(change, node.rest)))

    return Act(act.intent, tuple(map(visit, act.nodes)), tuple(map(change, act.phrases)))


def _parse_act(text: str) -> Act:
    label, colon, body = text.partition(":")
    if not colon or label not in Intent.__members__.values():
        raise MalformedError(f"no intent in {text!r}")
    intent, body = Intent(label), body.strip()
    if not body and intent in MAY_BE_EMPTY:
        return Act(intent)
    if intent in ALWAYS_EMPTY:
        raise MalformedError(f"{intent} takes nothing")
    if intent in WITH_FRAMES:
        return Act(intent, nodes=tuple(_parse_node(part) for part in _pieces(body, ";")))
    if intent is Intent.RECIPE and (body.count("|") > 2 or ";" in body):
        raise MalformedError("a recipe has three fields at most")
    if intent is not Intent.RECIPE and "|" in body:
        raise MalformedError(f"{intent} takes phrases, not frames")
    return Act(intent, phrases=_pieces(body, "|" if intent is Intent.RECIPE else ";"))


def _parse_node(text: str) -> Node:
    for connective in CONNECTIVES:
        if f" {connective} " in text:
            parts = tuple(map(_parse_node, _pieces(text, f" {connective} ")))
            if connective == "=" and len(parts) != 2:
                raise MalformedError("= joins exactly two sides")
            return Joined(connective, parts)
    fields = _pieces(text, "|")
    if not 2 <= len(fields) <= MAX_FIELDS:
        raise MalformedError(f"not a frame: {text!r}")
    return Frame(fields[0], fields[1], fields[2:])


def _pieces(text: str, separator: str) -> tuple[str, ...]:
    pieces = tuple(piece.strip() for piece in text.split(separator))
    if not all(any(letter.isalnum() for letter in piece) or piece == "-" for piece in pieces):
        raise MalformedError(f"an empty part in {text!r}")
    return pieces
