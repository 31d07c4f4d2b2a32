"""Requests for food, each with recipes marked by which of its aspects they meet. See docs/recipes.md."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

FOLDER = Path(__file__).with_name("requests")


@dataclass(frozen=True)
class MarkedRequest:
    sentence: str
    aspects: list[str]
    recipes: dict[str, list[bool]] = field(default_factory=dict)


def read_requests(style: str = "*") -> Iterator[MarkedRequest]:
    for path in sorted(FOLDER.glob(f"{style}/*.txt")):
        requests: list[MarkedRequest] = []
        for row in path.read_text(encoding="utf-8").splitlines():
            if " >> want: " in row:
                sentence, _, aspects = row.partition(" >> want: ")
                requests.append(MarkedRequest(sentence, aspects.split("; ")))
            elif row.strip() and not row.startswith("#"):
                marks, _, recipe = row.partition(" ")
                requests[-1].recipes[recipe] = [mark == "y" for mark in marks]
        yield from requests
