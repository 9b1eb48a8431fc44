"""Everything that is stored, behind one door."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager, closing
from pathlib import Path
from typing import ParamSpec, TypeVar

from skyref_bot.store.buttons import Buttons
from skyref_bot.store.database import Connection, Database
from skyref_bot.store.declarations import Declarations
from skyref_bot.store.draft import Changes, Draft
from skyref_bot.store.games import Games
from skyref_bot.store.interactions import Interactions
from skyref_bot.store.leagues import Leagues
from skyref_bot.store.link_keys import LinkKeys
from skyref_bot.store.opening import claim, connect, unusable
from skyref_bot.store.outbox import Outbox
from skyref_bot.store.people import People
from skyref_bot.store.saved_lists import SavedLists
from skyref_bot.store.seals import Seals
from skyref_bot.store.seasons import Seasons
from skyref_bot.store.uptime import Uptime

T = TypeVar("T")
P = ParamSpec("P")


class Store:
    """Use its parts only inside a job given to `transact`."""

    def __init__(self, db: Connection) -> None:
        self.db = db
        self.transact = db.transact
        self.seals = Seals(db)
        self.declarations = Declarations(db)
        self.games = Games(db)
        self.buttons = Buttons(db)
        self.outbox = Outbox(db)
        self.leagues = Leagues(db)
        self.seasons = Seasons(db)
        self.saved_lists = SavedLists(db)
        self.link_keys = LinkKeys(db)
        self.people = People(db, self.games, self.link_keys)
        self.uptime = Uptime(db, self.games.wake_all)
        self.interactions = Interactions(db)

    async def write(self, change: Callable[P, None], *args: P.args, **kwargs: P.kwargs) -> None:
        """A job that only calls one of the parts' methods, which reads nothing."""

        async def job() -> None:
            change(*args, **kwargs)

        await self.transact(job)

    async def apply(self, changes: Changes) -> bool:
        """Store a worker's changes, unless something that it read has changed since."""
        if not await changes.still_hold(self.db):
            return False
        self.db.writes += changes.writes
        for game_id in changes.games:
            await self.games.refresh(game_id)
        self.outbox.added += changes.posts
        if changes.erases:
            self.db.scrub()
            await self.db.load()
        return True


def drafted(path: Path, work: Callable[[Store], Awaitable[T]]) -> tuple[T, Changes]:
    """For a worker: what some work gives, and what it would change."""
    with closing(Draft(path)) as db:
        store, games = Store(db), set[int]()
        store.games.listeners.append(games.add)

        async def run() -> T:
            await store.uptime.load_downtime()
            return await work(store)

        result = asyncio.run(run())
        return result, Changes(db.reads, db.writes, games, store.outbox.added, db.erases)


@asynccontextmanager
async def open_store(path: Path) -> AsyncIterator[Store]:
    async with AsyncExitStack() as stack:
        stack.callback(claim(path).release)
        try:
            db = Database(await connect(path), path)
        except (sqlite3.Error, OSError) as error:
            raise unusable(path, error) from None
        stack.push_async_callback(db.close)
        store = Store(db)
        await store.transact(store.games.next_wake)
        yield store
