"""One writer, and commits that commands share.

aiosqlite's one connection does not isolate tasks, so every use of it is a job, and jobs run one at a time.
Whatever jobs are waiting form a batch with a single commit, and none hears its result before that commit.
If one fails the batch is rolled back and the rest run again, so a job must have no effect outside the store.
"""

import asyncio
import sqlite3
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import aiosqlite

from skyref_bot.store.opening import explain, unusable

T = TypeVar("T")

_LARGEST_BATCH = 100


class _Job(NamedTuple):
    run: Callable[[], Awaitable[Any]]
    result: asyncio.Future[Any]


class Write(NamedTuple):
    sql: str
    values: Sequence[object]


def seconds(when: datetime) -> int:
    return int(when.timestamp())


def moment(at: int) -> datetime:
    return datetime.fromtimestamp(at, UTC)


class Connection(ABC):
    """What the store's parts need. The bot has the `Database`, and a worker has a `Draft`."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.loaders: list[Callable[[], Awaitable[None]]] = []
        """Each refills something that the bot keeps in memory, at the start and after a rollback."""
        self.loaded = False
        self.writes: list[Write] = []
        """Those that have not been sent yet."""
        self.erases = False

    @abstractmethod
    async def transact(self, job: Callable[[], Awaitable[T]]) -> T: ...

    @abstractmethod
    async def rows(self, sql: str, *values: object) -> list[Any]: ...

    async def row(self, sql: str, *values: object) -> Any:
        return next(iter(await self.rows(sql, *values)), None)

    async def history(self, sql: str, *values: object) -> list[Any]:
        """Rows that never change once they are written."""
        return await self.rows(sql, *values)

    def write(self, sql: str, *values: object) -> None:
        self.writes.append(Write(sql, values))

    def scrub(self) -> None:
        """After this commit, empty the write-ahead log, which still holds whatever was erased."""
        self.erases = True

    async def load(self) -> None:
        for load in self.loaders:
            await load()
        self.loaded = True


class Database(Connection):
    def __init__(self, connection: aiosqlite.Connection, path: Path) -> None:
        super().__init__(path)
        self._connection = connection
        self._jobs: deque[_Job] = deque()
        self._writer: asyncio.Task[None] | None = None

    async def transact(self, job: Callable[[], Awaitable[T]]) -> T:
        result: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._jobs.append(_Job(job, result))
        if self._writer is None or self._writer.done():
            self._writer = asyncio.create_task(self._drain())
        return await result

    async def rows(self, sql: str, *values: object) -> list[Any]:
        await self._flush()
        return list(await self._connection.execute_fetchall(sql, values))

    async def close(self) -> None:
        if self._writer:
            await self._writer
        await self._connection.close()

    async def _drain(self) -> None:
        while self._jobs:
            await self._commit([self._jobs.popleft() for _ in range(min(len(self._jobs), _LARGEST_BATCH))])

    async def _commit(self, batch: list[_Job]) -> None:
        try:
            if not self.loaded:
                await self.load()
            results = [await job.run() for job in batch]
            await self._flush()
            if self._connection.in_transaction:
                await self._connection.commit()
        except Exception as error:
            await self._fail(batch, error)
            return
        for job, result in zip(batch, results, strict=True):
            if not job.result.done():
                job.result.set_result(result)
        if self.erases:
            self.erases = False
            await self._quietly("PRAGMA wal_checkpoint(TRUNCATE)")

    async def _fail(self, batch: list[_Job], error: Exception) -> None:
        self.writes.clear()
        self.loaded = False
        await self._quietly("ROLLBACK")
        if isinstance(error, sqlite3.Error) and explain(error):
            error = unusable(self.path, error)
        elif len(batch) > 1:
            # Halving finds the one at fault without a commit for each of the others.
            await self._commit(batch[: len(batch) // 2])
            await self._commit(batch[len(batch) // 2 :])
            return
        for job in batch:
            if not job.result.done():
                job.result.set_exception(error)

    async def _quietly(self, sql: str) -> None:
        """For housekeeping that may find nothing to do, or a reader in its way."""
        with suppress(sqlite3.Error):
            await self._connection.execute_fetchall(sql)

    async def _flush(self) -> None:
        writes, self.writes = self.writes, []
        if writes and not self._connection.in_transaction:
            await self._connection.execute_fetchall("BEGIN IMMEDIATE")
        for sql, same in groupby(writes, lambda write: write.sql):
            await self._connection.executemany(sql, [write.values for write in same])
