"""The chat history."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlmodel import col, delete, insert, select

from kb_store.database import Database
from kb_store.tables import Turn


class PastTurn(NamedTuple):
    id: int
    said: str
    reply: str
    at: str


class Transcript:
    def __init__(self, database: Database) -> None:
        self._run = database.connection.execute

    def add(self, said: str, reply: str, at: str) -> None:
        self._run(insert(Turn).values(said=said, reply=reply, at=at))

    def latest(self, limit: int = -1) -> list[PastTurn]:
        """Oldest first."""
        return [
            PastTurn._make(row)
            for row in self._run(
                select(Turn.id, Turn.said, Turn.reply, Turn.at).order_by(col(Turn.id).desc()).limit(limit)
            )
        ][::-1]

    def remove(self, ids: Sequence[int]) -> None:
        self._run(delete(Turn).where(col(Turn.id).in_(ids)))
