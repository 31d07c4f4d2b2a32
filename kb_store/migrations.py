"""The format version, kept in SQLite's user_version, and the steps from each version to the next."""

from collections.abc import Callable

from sqlalchemy import Connection
from sqlmodel import SQLModel

import kb_store.tables  # noqa: F401 (registers the tables)
from kb_store.errors import StoreError

APPLICATION_ID = 0x53415953  # "SAYS"
# MIGRATIONS[0] takes format 1 to format 2, and so on.
MIGRATIONS: list[Callable[[Connection], None]] = []


def current_version() -> int:
    return len(MIGRATIONS) + 1


def stored_version(connection: Connection) -> int:
    """0 for an empty file. Refuses, before anything is written, a file that this version cannot read."""
    owner, version, tables = connection.exec_driver_sql(
        "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
    ).one()
    if tables and owner != APPLICATION_ID:
        raise StoreError("it is not a sayso knowledge base")
    if version > current_version():
        raise StoreError(f"a newer sayso wrote it (format {version}; I read up to {current_version()}). Upgrade sayso")
    return int(version)


def migrate(connection: Connection) -> None:
    """Run inside a transaction, so that the steps and their record land together or not at all."""
    version = stored_version(connection)
    if version == 0:
        SQLModel.metadata.create_all(connection)
        connection.exec_driver_sql(f"PRAGMA application_id = {APPLICATION_ID}")
    else:
        for step in MIGRATIONS[version - 1 :]:
            step(connection)
    connection.exec_driver_sql(f"PRAGMA user_version = {current_version()}")
