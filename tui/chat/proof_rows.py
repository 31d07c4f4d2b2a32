"""A reply's proofs and trace as the rows of a tree, conclusion first."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from textual.content import Content

from assistant import Reply, Step, TraceStep
from assistant.replies import origin
from tui.chat.plain import plain

_SIGNS = {"user": "●", "repair": "✎", "builtin": "■", "model": "≈"}
_COLOURS = {"user": "$text-success", "repair": "$text-accent", "builtin": "$text-primary", "model": "$text-warning"}
_RULES = {"Input": "given", "UI": "upward", "DI": "downward"}


@dataclass(frozen=True)
class Row:
    """`lasts` says, for each level down to this row, whether that branch is the last of its parent."""

    lasts: tuple[bool, ...]
    lead: Content
    english: Content
    logic: Content
    has_children: bool = False
    step: Step | None = None
    number: int | None = None  # only in the first proof, which /reject and /confirm count in


def rows_of(reply: Reply) -> list[Row]:
    rows = list(_proof(reply.proof, first=True))
    for number, other in enumerate(reply.other_proofs, 2):
        rows += [_heading(f"Proof {number}"), *_proof(other, first=False)]
    for t, group in groupby(reply.trace, key=lambda step: step.t):
        steps = list(group)
        rows += [_heading(f"t = {t}"), *(_traced(step, n == len(steps)) for n, step in enumerate(steps, 1))]
    return rows


def _heading(text: str) -> Row:
    title = Content.styled(text, "bold $text-primary")
    return Row((), Content(), title, title, has_children=True)


def _proof(steps: tuple[Step, ...], first: bool) -> Iterator[Row]:
    """A step that is used twice is spelled out once. A stack, since a chain of rules can be very long."""
    used = {number for step in steps for number in step.rests_on}
    roots = [number for number in range(len(steps), 0, -1) if number not in used]
    todo: list[tuple[int, tuple[bool, ...]]] = [(n, () if first else (n == roots[-1],)) for n in reversed(roots)]
    seen: set[int] = set()
    while todo:
        number, lasts = todo.pop()
        step = steps[number - 1]
        below = [] if number in seen else [n for n in dict.fromkeys(step.rests_on) if 1 <= n <= len(steps)]
        seen.add(number)
        todo += [(n, (*lasts, n == below[-1])) for n in reversed(below)]
        sign = Content.styled(_SIGNS.get(step.source, "∴"), f"bold {_COLOURS.get(step.source, '')}")
        lead = Content.assemble((f"{number} ", "dim"), sign, " ")
        text = step.text.removeprefix("so ") if step.source == "derived" else step.text  # it precedes its reasons here
        english, logic = _stated(text, step), _stated(step.clause or text, step)
        yield Row(lasts, lead, english, logic, bool(below), step, number if first else None)


def _stated(text: str, step: Step) -> Content:
    guess = step.source == "model"
    # No-break spaces keep the note in one piece when the row wraps.
    note = f"{origin(step)} · {step.score:.2f}".replace(" ", "\u00a0")
    style = "italic $text-warning" if guess else ""
    return Content.assemble(plain(text, style), "  ", (note, style or "dim"))


def _traced(step: TraceStep, last: bool) -> Row:
    node = f"{step.node}({', '.join(step.grounding)})" if step.grounding else step.node
    bounds = f"[{step.bounds[0]:g}, {step.bounds[1]:g}]"
    sources = f" from {', '.join(step.sources)}" if step.sources else ""

    def line(rule: str) -> Content:
        return Content.assemble(plain(node), " ", (bounds, "bold"), "  ", plain(rule + sources, "dim"))

    return Row((last,), Content(), line(_RULES.get(step.rule, step.rule)), line(step.rule))
