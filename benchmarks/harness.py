"""What the accuracy benchmarks share: one session, a fresh base for each problem, and sentences converted once."""

import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from assistant import Reply, Session
from assistant.language.converter import Candidate, Proposer
from assistant.language.sentences import split_sentences


class Bench:
    def __init__(self, session: Session, folder: Path) -> None:
        self.session, self.folder, self._numbers = session, folder, count()

    def fresh(self) -> None:
        self.session.send(f"/use problem{next(self._numbers)}")

    def say(self, *messages: str) -> Reply:
        return [self.session.send(message) for message in messages][-1]

    def load(self, name: str, lines: Iterable[str]) -> Reply:
        (self.folder / name).write_text("\n".join(lines), encoding="utf-8")
        return self.say(f"/import {self.folder / name}")

    def convert_ahead(self, messages: Iterable[str]) -> None:
        """Convert in batches, and from now on each distinct sentence only once. Never use this when timing."""
        converter = self.session.models.converter
        converter.proposers = [each if isinstance(each, _Once) else _Once(each) for each in converter.proposers]
        converter.read(sorted({sentence for message in messages for sentence in split_sentences(message)}))


class _Once:
    def __init__(self, propose: Proposer) -> None:
        self._propose = propose
        self._known: dict[str, list[Candidate]] = {}

    def __call__(self, sentences: Sequence[str]) -> list[list[Candidate]]:
        if new := [each for each in sentences if each not in self._known]:
            self._known |= zip(new, self._propose(new), strict=True)
        return [self._known[each] for each in sentences]


@contextmanager
def bench() -> Iterator[Bench]:
    with tempfile.TemporaryDirectory() as folder, Session(home=Path(folder, "home")) as session:
        yield Bench(session, Path(folder))


def share(outcomes: Iterable[float]) -> str:
    values = list(outcomes)
    return f"{sum(values) / len(values):.1%} of {len(values)}" if values else "none"
