"""Whole copies of a database."""

import sqlite3
from contextlib import closing
from pathlib import Path

from skyref_bot.store.opening import StoreError, copy, unusable, version_of

SIDE_FILES = ("-wal", "-shm")


def checked_copy(source: Path, target: Path) -> None:
    """Copy a database as it is at one moment, even while a bot writes to it, and check the copy."""
    if not source.is_file():
        raise StoreError(f"There is no database at {source}.")
    try:
        with closing(sqlite3.connect(f"{source.resolve().as_uri()}?mode=ro", uri=True)) as connection:
            if not version_of(connection, source):
                raise StoreError(f"{source} is empty: it holds no Skyref database.")
            copy(connection, target)
        with closing(sqlite3.connect(target)) as connection:
            (verdict,) = connection.execute("PRAGMA integrity_check(1)").fetchone()
    except sqlite3.Error as error:
        full = error.sqlite_errorcode & 0xFF in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR)
        raise unusable(target if full else source, error) from None
    if verdict != "ok":
        raise StoreError(f"The database {source} is damaged: {' '.join(verdict.split())}.")
