"""Statements, their index and their history. Bodies and keys are opaque here."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from sqlmodel import col, delete, func, insert, select, update

from kb_store.database import Database
from kb_store.tables import Change, Event, Posting, StatementRow

_LAST_CHARACTER = "\U0010ffff"
_CHUNK = 5000


class Record(NamedTuple):
    id: int
    source: str
    said: str
    said_at: str
    text: str
    body: str
    active: bool = True


class HistoryEntry(NamedTuple):
    at: str
    said: str
    text: str
    activated: bool


class Statements:
    def __init__(self, database: Database) -> None:
        self._run, self._driver = database.connection.execute, database.driver

    def revision(self) -> int:
        """Goes up with every change, whichever process made it."""
        return int(self._driver.execute("SELECT coalesce(max(id), 0) FROM change").fetchone()[0])

    def begin_change(self, said: str, at: str, undoes: int | None = None) -> int:
        added = self._run(insert(Change).values(said=said, at=at, undoes=undoes).returning(col(Change.id)))
        return added.scalar_one() or 0

    def add(self, change: int, entries: Sequence[tuple[Record, Iterable[str]]]) -> list[int]:
        last = self._driver.execute("SELECT seq FROM sqlite_sequence WHERE name = 'statement'").fetchone()
        ids = [(last[0] if last else 0) + 1 + offset for offset in range(len(entries))]
        numbered = list(zip(ids, entries, strict=True))
        self._run(insert(StatementRow), [record._replace(id=id_)._asdict() for id_, (record, _) in numbered])
        self._log(change, [id_ for id_, (record, _) in numbered if record.active], activated=True)
        postings = sorted((key, id_) for id_, (_, keys) in numbered for key in keys)
        self._driver.executemany("INSERT OR IGNORE INTO posting VALUES (?, ?)", postings)
        return ids

    def set_active(self, change: int, ids: Sequence[int], active: bool) -> None:
        for start in range(0, len(ids), _CHUNK):
            self._run(
                update(StatementRow).where(col(StatementRow.id).in_(ids[start : start + _CHUNK])).values(active=active)
            )
        self._log(change, ids, active)

    def _log(self, change: int, ids: Sequence[int], activated: bool) -> None:
        for id_ in ids:
            # A statement added and retired by one change has no net event, so an undo leaves it retired.
            if not self._driver.execute("DELETE FROM event WHERE change = ? AND statement = ?", (change, id_)).rowcount:
                self._driver.execute("INSERT INTO event VALUES (?, ?, ?)", (change, id_, activated))

    def undo(self, at: str) -> tuple[str, list[int], list[int]] | None:
        """Take back the latest change that stands: its words, and the statements removed and restored."""
        undone = select(Change.undoes).where(col(Change.undoes).is_not(None))
        has_events = select(Event.change).where(Event.change == Change.id).exists()
        standing = select(Change.id, Change.said).where(
            col(Change.undoes).is_(None), col(Change.id).not_in(undone), has_events
        )
        latest = self._run(standing.order_by(col(Change.id).desc()).limit(1)).first()
        if latest is None:
            return None
        events = self._run(select(Event.statement, Event.activated).where(Event.change == latest.id)).all()
        removed, restored = ([n for n, activated in events if activated == added] for added in (True, False))
        change = self.begin_change("undo", at, undoes=latest.id)
        self.set_active(change, removed, active=False)
        self.set_active(change, restored, active=True)
        return latest.said, removed, restored

    def filed_under(self, key: str, limit: int = -1) -> list[Record]:
        query = (
            "SELECT s.* FROM posting p CROSS JOIN statement s ON s.id = p.statement WHERE key = ? AND active LIMIT ?"
        )
        return [Record(*row) for row in self._driver.execute(query, (key, limit))]

    def keys_after(self, prefix: str) -> Iterator[str]:
        """What follows the prefix in each distinct key in use, skipping from key to key."""
        query = """SELECT key FROM posting p CROSS JOIN statement s ON s.id = p.statement
                   WHERE key > ? AND key < ? AND active ORDER BY key LIMIT 1"""
        key = prefix
        while row := self._driver.execute(query, (key, prefix + _LAST_CHARACTER)).fetchone():
            key = row[0]
            yield key[len(prefix) :]

    def postings(self, prefix: str, whole: bool = False) -> list[tuple[str, int]]:
        """What follows the prefix in each key, with the statement filed there. No statement is loaded."""
        query = """SELECT substr(key, length(?1) + 1), p.statement
                   FROM posting p CROSS JOIN statement s ON s.id = p.statement WHERE key BETWEEN ?1 AND ?2 AND active"""
        return self._driver.execute(query, (prefix, prefix if whole else prefix + _LAST_CHARACTER)).fetchall()

    def keys_outside(self, prefix: str, skipped: str) -> set[str]:
        """What follows the prefix in each key ever used, unless it begins with `skipped`."""
        query = "SELECT DISTINCT substr(key, length(?1) + 1) FROM posting WHERE key > ?2 AND key < ?3"
        ranges = (prefix, prefix + skipped), (prefix + skipped + _LAST_CHARACTER, prefix + _LAST_CHARACTER)
        return {key for each in ranges for (key,) in self._driver.execute(query, (prefix, *each))}

    def get(self, id_: int) -> Record | None:
        row = self._driver.execute("SELECT * FROM statement WHERE id = ?", (id_,)).fetchone()
        return row and Record(*row)

    def search(
        self, text: str = "", source: str = "", key: str = "", retired: bool = False, limit: int = -1, offset: int = 0
    ) -> list[Record]:
        """Newest first."""
        query = select(StatementRow).order_by(col(StatementRow.id).desc()).limit(limit).offset(offset)
        if not retired:
            query = query.where(col(StatementRow.active))
        if key:
            query = query.where(col(StatementRow.id).in_(select(Posting.statement).where(Posting.key == key)))
        if source:
            query = query.where(StatementRow.source == source)
        for word in text.split():
            query = query.where((col(StatementRow.text) + " " + StatementRow.said).icontains(word, autoescape=True))
        return [Record._make(row) for row in self._run(query)]

    def count(self) -> int:
        return int(self._run(select(func.count()).where(col(StatementRow.active))).scalar_one())

    def history(self, text: str, limit: int) -> list[HistoryEntry]:
        query = (
            select(Change.at, Change.said, StatementRow.text, Event.activated)
            .select_from(Event)
            .join(Change)
            .join(StatementRow)
        )
        query = query.where(col(StatementRow.text).icontains(text, autoescape=True))
        newest = query.order_by(col(Event.change).desc(), col(Event.statement).desc()).limit(limit)
        return [HistoryEntry(*row) for row in self._run(newest)]

    def erase(self, ids: Sequence[int], at: str) -> None:
        """Delete statements for good, with the words of every change that touched them."""
        for start in range(0, len(ids), _CHUNK):
            chunk = ids[start : start + _CHUNK]
            touched = select(Event.change).where(col(Event.statement).in_(chunk))
            self._run(update(Change).where(col(Change.id).in_(touched)).values(said="(erased)"))
            self._run(delete(Posting).where(col(Posting.statement).in_(chunk)))
            self._run(delete(StatementRow).where(col(StatementRow.id).in_(chunk)))
        self.begin_change("erase", at)

    def reword(self, id_: int, said: str) -> None:
        self._run(update(StatementRow).where(col(StatementRow.id) == id_).values(said=said))

    def changes(self) -> list[tuple[int, str]]:
        return [(id_, said) for id_, said in self._run(select(Change.id, Change.said))]

    def blank_changes(self, ids: Sequence[int]) -> None:
        self._run(update(Change).where(col(Change.id).in_(ids)).values(said="(erased)"))
