"""One named knowledge base on disk."""

import re
from pathlib import Path

from kb_store.caches import Caches
from kb_store.database import FILE_NAME, Database
from kb_store.errors import StoreError
from kb_store.statements import Statements
from kb_store.transcript import Transcript
from kb_store.vectors import VectorIndex

_NAME = re.compile(r"\w(?:[\w .-]{0,62}\w)?")


class Store:
    def __init__(self, home: Path, name: str) -> None:
        if not _NAME.fullmatch(name):
            raise StoreError("A base's name is up to 64 letters, digits, spaces, dots and hyphens, such as: kitchen")
        # One spelling on every file system, whether or not it tells letter cases apart.
        self.name = name.casefold()
        folder = home.expanduser().absolute() / "bases" / self.name
        self.database = Database(folder)
        self.statements = Statements(self.database)
        self.caches = Caches(self.database)
        self.transcript = Transcript(self.database)
        self.vectors = VectorIndex(folder, self.caches)

    def close(self) -> None:
        self.vectors.close()
        self.database.close()


def base_names(home: Path) -> list[str]:
    return sorted(path.parent.name for path in home.expanduser().glob(f"bases/*/{FILE_NAME}"))
