"""The transcript as Markdown."""

import re
from pathlib import Path

from assistant import Reply, Session
from assistant.text import printable

EVERYTHING = 2**31


def save_transcript(session: Session, path: Path) -> None:
    text = as_markdown(session.kb, session.history(EVERYTHING))
    with path.expanduser().open("x", encoding="utf-8") as file:
        file.write(text)


def as_markdown(kb: str, history: list[tuple[str, Reply]]) -> str:
    turns = [f"{_quoted(said)}\n\n{_fenced(reply.text)}" for said, reply in history]
    return printable("\n\n".join([f"# sayso: {_escaped(kb)}", *turns])) + "\n"


def _escaped(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>#|~&]", r"\\\g<0>", text)


def _quoted(text: str) -> str:
    return "  \n".join(f"> {_escaped(line)}" for line in text.splitlines())


def _fenced(text: str) -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}text\n{text}\n{fence}"
