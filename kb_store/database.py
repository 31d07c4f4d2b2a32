"""One knowledge base's SQLite file: opening it, and transactions on it."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import URL, NullPool
from sqlalchemy.exc import DBAPIError
from sqlmodel import create_engine

from kb_store.errors import StoreError
from kb_store.migrations import current_version, migrate, stored_version

FILE_NAME = "knowledge.sqlite"
BUSY_SECONDS = 30
_ADVICE = {
    "SQLITE_FULL": "the disk is full. Free some space and try again",
    "SQLITE_BUSY": "another program is writing to it. Try again in a moment",
    "SQLITE_READONLY": "it is read-only",
    "SQLITE_CANTOPEN": "its folder cannot be written to",
    "SQLITE_NOTADB": "the file is damaged. Restore it from a backup, or /use another base",
    "SQLITE_CORRUPT": "the file is damaged. Restore it from a backup, or /use another base",
}


class Database:
    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE_NAME
        with self._explained():
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            if not self.path.exists():
                self.path.touch(mode=0o600)
            engine = create_engine(
                URL.create("sqlite", database=str(self.path)),
                isolation_level="AUTOCOMMIT",
                poolclass=NullPool,
                hide_parameters=True,
                connect_args={"timeout": BUSY_SECONDS, "check_same_thread": False},
            )
            self.connection = engine.connect()
            is_current = stored_version(self.connection) == current_version()
            for pragma in ("journal_mode = WAL", "foreign_keys = ON", "synchronous = FULL", "secure_delete = ON"):
                self.connection.exec_driver_sql(f"PRAGMA {pragma}").close()
        if not is_current:
            with self.transaction(), self._explained(reworded=StoreError):
                migrate(self.connection)

    @property
    def driver(self) -> sqlite3.Connection:
        """For the prover's look-ups, which are too many to afford building a query for each."""
        driver = self.connection.connection.driver_connection
        assert isinstance(driver, sqlite3.Connection)
        return driver

    @contextmanager
    def transaction(self, writing: bool = True) -> Iterator[None]:
        with self._explained(reworded=()):
            self.driver.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
            try:
                yield
                self.driver.commit()
            finally:
                self.driver.rollback()

    def is_sound(self) -> bool:
        with self._explained():
            return bool(self.driver.execute("PRAGMA integrity_check").fetchone()[0] == "ok")

    def compact(self) -> None:
        """Leave no trace of deleted rows, in the file or its log."""
        with self._explained():
            self.driver.execute("VACUUM")
            self.driver.execute("PRAGMA wal_checkpoint(TRUNCATE)").close()

    def close(self) -> None:
        self.connection.close()

    @contextmanager
    def _explained(
        self, reworded: type[Exception] | tuple[type[Exception], ...] = (StoreError, OSError)
    ) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            cause = error.orig if isinstance(error, DBAPIError) else error
            if not isinstance(cause, sqlite3.Error) and not isinstance(cause, reworded):
                raise
            code = "_".join(getattr(cause, "sqlite_errorname", "").split("_")[:2])
            reason = _ADVICE.get(code) or getattr(cause, "strerror", None) or cause
            raise StoreError(f"I cannot use {self.path}: {reason}. Nothing was changed.") from error
