"""/import and /export."""

import gc
import json
import os
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from assistant.dialogue.context import Context
from assistant.dialogue.turn import Turn
from assistant.errors import SaysoError
from assistant.knowledge.base import KnowledgeBase
from assistant.knowledge.reasoner import Reasoner
from assistant.knowledge.scoring import Scorer
from assistant.knowledge.statements import Statement
from assistant.knowledge.triples import triple
from assistant.language.converter import Reading
from assistant.language.frames import Intent
from assistant.language.models import Models
from assistant.language.sentences import split_sentences
from assistant.language.words import counted
from assistant.logic.proofs import Source
from assistant.recipes.cards import statements_of
from assistant.recipes.shortlist import SHORTLIST
from assistant.replies import Kind, Reply, reply
from assistant.text import printable

EXPORT_FORMAT = 1
MAX_SENTENCES = 20_000
MAX_REPORTED = 10
_BATCH = 256
# A file may add knowledge, but never forget, undo or overrule any.
_IMPORTABLE = (Intent.TELL, Intent.RECIPE)


@contextmanager
def _in_bulk() -> Iterator[None]:
    """The collector would walk all the new statements again and again, for a third of the time, and free nothing."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


class Import:
    """Reads the files at once; `run` then stores them in the caller's transaction."""

    def __init__(
        self, reasoner: Reasoner, scorer: Scorer, models: Models, report: Callable[[str], None], path: Path
    ) -> None:
        from assistant.importing.files import read_path

        self.reasoner, self.base, self.scorer, self.report, self.path = reasoner, reasoner.base, scorer, report, path
        self.contents = read_path(path, report)
        self.skipped = [f"{each.where}: {each.why}" for each in self.contents.skipped]
        if self.contents.exports and self.skipped:
            raise SaysoError(f"That export is damaged ({self.skipped[0]}), so I imported nothing.")
        self.restored = _restored(self.contents.exports)
        sentences = [sentence for text in self.contents.texts for sentence in split_sentences(text)]
        if len(sentences) > MAX_SENTENCES:
            raise SaysoError(
                f"I can import {MAX_SENTENCES:,} sentences at a time, and {path.name} has {len(sentences):,}."
            )
        self.readings: list[Reading] = []
        for start in range(0, len(sentences), 64):
            report(f"Reading sentences: {start:,} of {len(sentences):,}")
            self.readings += models.converter.invoke("\n".join(sentences[start : start + 64]))

    def run(self) -> Reply:
        counts = {
            "recipe": self._recipes(),
            "triple": self._add(triple(each.head, each.relation, each.tail) for each in self.contents.triples),
        }
        counts["statement"] = tuple(map(sum, zip(self._export(), self._sentences(), strict=True)))  # type: ignore[assignment]
        parts = [counted(new, noun) for noun, (new, _) in counts.items() if new]
        lines = [f"Imported {', '.join(parts) or 'nothing new'} from {self.path.name}."]
        lines += [f"Already known: {known:,}."] if (known := sum(old for _, old in counts.values())) else []
        lines += [f"Skipped {len(self.skipped):,}:", *(f"  - {each}" for each in self.skipped[:MAX_REPORTED])] * bool(
            self.skipped
        )
        return reply(Kind.LEARNED if parts or known else Kind.ERROR, printable("\n".join(lines)))

    def _add(self, statements: Iterable[Statement]) -> tuple[int, int]:
        """How many were new, and how many known."""
        distinct = {each.fingerprint: each for each in statements}
        new = [each for each in distinct.values() if not self.base.holds(each)]
        self.base.add(new)
        return len(new), len(distinct) - len(new)

    def _recipes(self) -> tuple[int, int]:
        recipes, summaries = self.contents.recipes, []
        for start in range(0, len(recipes), _BATCH):
            self.report(f"Storing recipes: {start:,} of {len(recipes):,}" if start else "")
            groups = (
                statements_of(each, f"{each.name} (from {self.path.name})") for each in recipes[start : start + _BATCH]
            )
            new = {group[0].fingerprint: group for group in groups if not self.base.holds(group[0])}
            self.base.add([each for group in new.values() for each in group])
            summaries += [group[0].summary for group in new.values()]
        summaries.sort(key=len)
        for start in range(0, len(summaries) if len(summaries) > SHORTLIST else 0, 2 * _BATCH):
            self.report(f"Indexing recipes: {start:,} of {len(summaries):,}")
            self.scorer.index(summaries[start : start + 2 * _BATCH])
        return len(summaries), len(recipes) - len(summaries)

    @_in_bulk()
    def _export(self) -> tuple[int, int]:
        history = (
            {(each.text, each.said_at) for each in self.base.store.statements.search(retired=True)}
            if self.restored
            else set()
        )
        self.base.add(
            [each for each, active in self.restored if not active and (each.text, each.said_at) not in history],
            active=False,
        )
        return self._add(each for each, active in self.restored if active)

    def _sentences(self) -> tuple[int, int]:
        turn = Turn(self.reasoner, Context())
        turn.learner.thorough = False
        for at, reading in enumerate(self.readings):
            self.report(f"Storing sentences: {at:,} of {len(self.readings):,}" if at % 100 == 0 else "")
            if all(act.intent in _IMPORTABLE for act in reading.acts):
                turn.read(reading)
            else:
                self.skipped.append(f'"{reading.sentence[:120]}" is no statement')
        learner = turn.learner
        self.skipped += turn.unread + [
            f'"{each.statement.text}" clashes with "{each.against[0].text}"' for each in learner.conflicts
        ]
        return len(learner.stored) + len(learner.recipes), len(learner.known)


@_in_bulk()
def _restored(rows: list[dict[str, Any]]) -> list[tuple[Statement, bool]]:
    statements = []
    for number, row in enumerate(rows, 1):
        if "sayso_export" in row:
            if not (version := str(row["sayso_export"])).isdecimal():
                raise SaysoError("That export is damaged (its format is no number), so I imported nothing.")
            if version != str(EXPORT_FORMAT):
                raise SaysoError("A newer sayso wrote that export. Upgrade sayso to read it.")
            continue
        try:
            statement = Statement.from_body(
                _cleaned(row), row["source"], printable(row["said"]), printable(row["said_at"])
            )
            if statement.source not in (Source.USER, Source.REPAIR) or not 0 < statement.certainty <= 1:
                raise ValueError("its source or certainty is out of range")
            if not (statement.text and statement.fingerprint) or (statement.fact and not statement.fact.is_ground):
                raise ValueError("it says nothing definite")
        except (KeyError, TypeError, ValueError, AttributeError, IndexError, RecursionError) as error:
            raise SaysoError(f"Line {number} of the export is damaged ({error}), so I imported nothing.") from error
        statements.append((statement, bool(row.get("active", True))))
    return statements


def _cleaned(value: Any) -> Any:
    if isinstance(value, dict):
        return {printable(key): _cleaned(each) for key, each in value.items()}
    return (
        list(map(_cleaned, value)) if isinstance(value, list) else printable(value) if isinstance(value, str) else value
    )


@_in_bulk()
def export(base: KnowledgeBase, path: Path) -> Reply:
    records = base.store.statements.search(retired=True)[::-1]
    rows = (
        {"text": r.text, "source": r.source, "said": r.said, "said_at": r.said_at, "active": bool(r.active)}
        | json.loads(r.body)
        for r in records
    )
    lines = (json.dumps(row, ensure_ascii=False) for row in ({"sayso_export": EXPORT_FORMAT}, *rows))
    return write_lines(path, lines, f"{counted(sum(each.active for each in records), 'statement')} and the history")


def write_lines(path: Path, lines: Iterable[str], what: str) -> Reply:
    """Whole or not at all, and readable by its owner alone."""
    try:
        with tempfile.TemporaryDirectory(dir=path.absolute().parent) as folder:
            draft = Path(folder, "draft")
            draft.touch(mode=0o600)
            with draft.open("w", encoding="utf-8") as file:
                file.writelines(f"{line}\n" for line in lines)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
    except OSError as error:
        raise SaysoError(f"I cannot write {path}: {error.strerror}.") from error
    return reply(Kind.OTHER, f"Wrote {what} to {path}.")
