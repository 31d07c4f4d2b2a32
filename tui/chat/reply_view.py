"""How a reply looks in the transcript. Every colour has a sign or a word beside it."""

from textual.content import Content

from assistant import Answer, Kind, Mark, Reply
from tui.chat.plain import plain

_VERDICTS = {
    "yes": ("✓ YES", "$text-success"),
    "no": ("✗ NO", "$text-error"),
    "unknown": ("? UNKNOWN", "$text-warning"),
    "conflict": ("! CONFLICT", "$text-warning"),
}
_SIGNS = {
    Kind.LEARNED: ("+", "$text-success"),
    Kind.REPAIRED: ("✎", "$text-accent"),
    Kind.CONFLICT: ("!", "$text-warning"),
    Kind.CLARIFY: ("?", "$text-warning"),
    Kind.FORGOT: ("-", "$text-accent"),
    Kind.UNDONE: ("↶", "$text-accent"),
    Kind.ERROR: ("✗", "$text-error"),
}
_STAYS = "\nThe answer stays: "
METER = 10  # cells
NEAR_MISSES = 3


def sign(reply: Reply) -> Content:
    mark, colour = _SIGNS.get(reply.kind, (" ", ""))
    return Content.styled(mark, f"bold {colour}")


def body(reply: Reply) -> Content:
    summary = reply.summary or reply.text
    if reply.before is not None:
        lines = _change(summary, reply.before, reply)
    elif reply.kind == Kind.ANSWER:
        lines = [*_verdict(reply), plain(_without_verdict(summary, reply))]
    else:
        lines = [plain(summary, "$text-error" if reply.kind == Kind.ERROR else ""), *_verdict(reply)]
    return Content("\n").join(line for line in [*lines, *_ranking(reply)] if line.plain)


def meter(score: float, colour: str) -> Content:
    filled = round(min(max(score, 0), 1) * METER)
    return Content.assemble(("━" * filled, colour), ("┄" * (METER - filled), "dim"), f" {score:.2f}")


def _verdict(reply: Reply) -> list[Content]:
    if reply.verdict not in _VERDICTS:
        return []
    word, colour = _VERDICTS[reply.verdict]
    parts = [Content.styled(word, f"bold {colour}")]
    if reply.score and reply.verdict in ("yes", "no"):
        parts.append(meter(reply.score, colour))
    if guesses := sum(step.source == "model" for step in reply.proof):
        parts.append(Content.styled(f"≈ rests on {guesses} guess{'es' * (guesses > 1)}", "italic $text-warning"))
    return [Content("  ").join(parts)]


def _without_verdict(summary: str, reply: Reply) -> str:
    """The summary opens with what the badge above it says already."""
    opening = f"{(reply.verdict or '').capitalize()} ({reply.score or 0:.2f}): "
    return summary.removeprefix(opening)


def _change(summary: str, before: str, reply: Reply) -> list[Content]:
    """A repair's summary ends by spelling out the old answer and the new, which are laid out here instead."""
    news, _, after = summary.replace(f"\nBefore: {before}\nNow: ", _STAYS).partition(_STAYS)
    now = [line for line in (*_verdict(reply), plain(_without_verdict(after, reply))) if line.plain]
    if after.partition("\n")[0] == before:
        return [plain(news), Content.styled("Still   ", "dim") + Content("\n").join(now)]
    return [
        plain(news),
        Content.styled("Before  ", "dim") + plain(before, "strike dim"),
        Content.styled("Now     ", "dim") + Content("\n").join(now),
    ]


def _ranking(reply: Reply) -> list[Content]:
    answers = [answer for answer in reply.answers if answer.marks]
    misses = [answer for answer in reply.near_misses[:NEAR_MISSES] if answer.marks]
    width = min(max((plain(answer.name).cell_length for answer in answers + misses), default=0), 36)
    lines = [_ranked(f"{n}.", answer, width, "$text-success") for n, answer in enumerate(answers, 1)]
    if misses:
        lines.append(Content.styled("Near misses", "dim"))
    return lines + [_ranked("·", answer, width, "$text-warning") for answer in misses]


def _ranked(place: str, answer: Answer, width: int, colour: str) -> Content:
    name = plain(answer.name, "bold")
    gap = " " * (max(width - name.cell_length, 0) + 2)
    marks = Content("  ").join(map(_mark, answer.marks))
    return Content.assemble(f"{place:>3} ", name, gap, meter(answer.score, colour), "\n    ", marks)


def _mark(mark: Mark) -> Content:
    if mark.met:
        return Content.assemble(("✓ ", "$text-success"), plain(mark.aspect))
    return Content.assemble(("✗ ", "$text-error"), plain(mark.evidence or mark.aspect, "dim"))
