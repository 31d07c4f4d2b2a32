"""What the models computed, filed by digest so that no text is kept twice."""

from collections.abc import Iterator, Mapping, Sequence
from hashlib import blake2b

from sqlmodel import col, delete, insert, select

from kb_store.database import Database
from kb_store.tables import Phrase, Score

_CHUNK = 5000


def digest(*parts: str) -> str:
    return blake2b("\0".join(parts).encode(), digest_size=12).hexdigest()


def chunks(items: Sequence[str]) -> Iterator[Sequence[str]]:
    return (items[start : start + _CHUNK] for start in range(0, len(items), _CHUNK))


class Caches:
    def __init__(self, database: Database) -> None:
        self._run = database.connection.execute

    def scores(self, digests: Sequence[str]) -> dict[str, tuple[float, float]]:
        rows = (row for part in chunks(digests) for row in self._run(select(Score).where(col(Score.digest).in_(part))))
        return {row.digest: (row.entail, row.contradict) for row in rows}

    def add_scores(self, scores: Mapping[str, tuple[float, float]]) -> None:
        rows = [{"digest": key, "entail": pair[0], "contradict": pair[1]} for key, pair in scores.items()]
        self._run(insert(Score).prefix_with("OR REPLACE"), rows)

    def vectors(self, digests: Sequence[str]) -> dict[str, bytes]:
        rows = (
            row for part in chunks(digests) for row in self._run(select(Phrase).where(col(Phrase.digest).in_(part)))
        )
        return {row.digest: row.vector for row in rows}

    def add_vectors(self, vectors: Mapping[str, bytes]) -> None:
        rows = [{"digest": key, "vector": vector} for key, vector in vectors.items()]
        self._run(insert(Phrase).prefix_with("OR REPLACE"), rows)

    def clear(self) -> None:
        self._run(delete(Score))
        self._run(delete(Phrase))
