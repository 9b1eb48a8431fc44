"""The store as a thread sees it. Each query goes through the queue, and its rows are unpacked on the thread."""

import asyncio
from functools import partial
from typing import Any, NoReturn, cast

from skyref_bot.model.game import Game
from skyref_bot.model.request import Place
from skyref_bot.store.database import Database
from skyref_bot.store.games import Games
from skyref_bot.store.leagues import Leagues
from skyref_bot.store.seals import Seals
from skyref_bot.store.store import Store

_PAGE = 100


class NeedsTheQueue(Exception):
    """The work writes, or reads what might change before its outcome is stored. It has changed nothing yet."""


def for_reading(store: Store) -> Store:
    """Call this on the event loop, and use what it returns on another thread."""
    return cast(Store, _ReadingStore(store))


class _ReadingStore:
    def __init__(self, store: Store) -> None:
        db = cast(Database, _Queries(store.db))
        self.games, self.seals, self.leagues = _PastGames(db), Seals(db), Leagues(db)
        self.uptime = store.uptime

    def __getattr__(self, part: str) -> NoReturn:
        raise NeedsTheQueue


class _PastGames(Games):
    async def latest(self, place: Place) -> NoReturn:
        raise NeedsTheQueue

    async def live_in_league(self, server: str) -> list[Game]:
        """These are only listed, so it does no harm if one has moved on by the time of the reply."""
        return await Games(self._db).live_in_league(server)


class _Queries:
    def __init__(self, db: Database) -> None:
        self._db, self._loop = db, asyncio.get_running_loop()
        self.loaders: list[object] = []

    async def rows(self, sql: str, *values: object) -> list[Any]:
        """A page at a time. Each row waits for the interpreter, so beside a busy thread a long read is slow."""
        rows: list[Any] = []
        while True:
            read = partial(self._db.rows, f"SELECT * FROM ({sql}) LIMIT ? OFFSET ?", *values, _PAGE, len(rows))
            page = await asyncio.wrap_future(asyncio.run_coroutine_threadsafe(self._db.transact(read), self._loop))
            rows += page
            if len(page) < _PAGE:
                return rows

    async def row(self, sql: str, *values: object) -> Any:
        return next(iter(await self.rows(sql, *values)), None)

    def __getattr__(self, name: str) -> NoReturn:
        raise NeedsTheQueue
