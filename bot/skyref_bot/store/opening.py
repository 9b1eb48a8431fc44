"""The database as a file: one owner at a time, private, migrated, and copied whole."""

import os
import sqlite3
from contextlib import closing
from importlib.resources import files
from pathlib import Path

import aiosqlite
from filelock import BaseFileLock, FileLock, Timeout

from skyref_bot.store import upgrades

APPLICATION_ID = 0x536B7972
SIDE_FILES = ("-wal", "-shm")
_WAIT_FOR_LOCK = 2


class StoreError(Exception):
    """The database cannot be used. The message is one sentence for the host."""

    cause = "the database cannot be used"
    """The part of it that a player may hear."""


def explain(error: sqlite3.Error | OSError) -> str | None:
    """What is wrong with the file or the disk, or None if the error is a bug of ours."""
    if isinstance(error, OSError):
        return (error.strerror or str(error)).lower()
    causes = {
        sqlite3.SQLITE_FULL: "the disk is full",
        sqlite3.SQLITE_BUSY: "another program has it locked",
        sqlite3.SQLITE_LOCKED: "another program has it locked",
        sqlite3.SQLITE_CORRUPT: "the file is damaged and needs restoring from a backup",
        sqlite3.SQLITE_NOTADB: "the file is damaged or is not a database",
        sqlite3.SQLITE_READONLY: "the file is read-only",
        sqlite3.SQLITE_CANTOPEN: "the file cannot be opened for writing",
        sqlite3.SQLITE_IOERR: "the disk failed or is full",
    }
    return causes.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)


def unusable(path: Path, error: sqlite3.Error | OSError) -> StoreError:
    cause = explain(error) or str(error)
    failure = StoreError(f"The database {path} cannot be used: {cause}.")
    failure.cause = cause
    return failure


def migrations() -> list[str]:
    scripts = sorted(files("skyref_bot.store").joinpath("migrations").iterdir(), key=lambda script: script.name)
    return [script.read_text("utf-8") for script in scripts if script.name.endswith(".sql")]


def claim(path: Path) -> BaseFileLock:
    """Become the file's only user. Each keeps games in memory, so a second would overwrite the first."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        lock = FileLock(f"{path.resolve()}.lock", mode=0o600, thread_local=False)
        lock.acquire(blocking=False)
    except Timeout:
        raise StoreError(f"Another copy of Skyref is using the database {path}; stop it first.") from None
    except OSError as error:
        raise unusable(path, error) from None
    return lock


def create_private(path: Path) -> None:
    """Whoever can read the file can foresee the dice. SQLite gives its side files the same mode."""
    os.close(os.open(path, os.O_CREAT | os.O_RDWR, 0o600))


def version_of(connection: sqlite3.Connection, path: Path) -> int:
    """The schema's version, once it is sure that this program can use it."""
    (version,), (owner,) = (
        connection.execute(f"PRAGMA {name}").fetchone() for name in ("user_version", "application_id")
    )
    if owner != APPLICATION_ID and connection.execute("SELECT 1 FROM sqlite_master").fetchone():
        raise StoreError(f"{path} is another program's database, not Skyref's.")
    if version > len(migrations()):
        raise StoreError(f"The database {path} is from a newer Skyref; upgrade before using it.")
    return int(version)


def copy(source: sqlite3.Connection, target: Path) -> None:
    create_private(target)
    with closing(sqlite3.connect(target)) as destination:
        source.backup(destination)
        destination.execute("PRAGMA journal_mode = DELETE")


def migrate(path: Path) -> None:
    create_private(path)
    with closing(sqlite3.connect(path, timeout=_WAIT_FOR_LOCK, isolation_level=None)) as connection:
        version, scripts = version_of(connection, path), migrations()
        path.chmod(0o600)
        if 0 < version < len(scripts):
            copy(connection, path.with_name(f"{path.name}.v{version}.backup"))
        connection.execute("PRAGMA journal_mode = WAL")
        upgrades.offer_to(connection)
        for number, script in enumerate(scripts[version:], version + 1):
            # executescript commits first, so the transaction has to be inside the script.
            stamp = f"PRAGMA user_version = {number}; PRAGMA application_id = {APPLICATION_ID};"
            connection.executescript(f"BEGIN IMMEDIATE;\n{script}\n{stamp}\nCOMMIT;")


async def connect(path: Path) -> aiosqlite.Connection:
    migrate(path)
    connection = await aiosqlite.connect(path, timeout=_WAIT_FOR_LOCK, isolation_level=None)
    # On macOS a plain fsync leaves the data in the drive's cache. Other systems ignore fullfsync.
    await connection.executescript("PRAGMA fullfsync = ON; PRAGMA checkpoint_fullfsync = ON;")
    # secure_delete, so that what /privacy forget erases is gone from the file too.
    await connection.executescript("PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;")
    # The system keeps the file's pages too, for the workers' sake as well, so 256 KB of our own is enough.
    await connection.execute_fetchall("PRAGMA cache_size = -256")
    return connection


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
