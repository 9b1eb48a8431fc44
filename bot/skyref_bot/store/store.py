"""Everything that is stored, behind one door."""

import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from skyref_bot.store.buttons import Buttons
from skyref_bot.store.database import Database
from skyref_bot.store.games import Games
from skyref_bot.store.interactions import Interactions
from skyref_bot.store.leagues import Leagues
from skyref_bot.store.link_keys import LinkKeys
from skyref_bot.store.opening import claim, connect, unusable
from skyref_bot.store.outbox import Outbox
from skyref_bot.store.people import People
from skyref_bot.store.saved_lists import SavedLists
from skyref_bot.store.seals import Seals
from skyref_bot.store.uptime import Uptime


class Store:
    """Use its parts only inside a job given to `transact`."""

    def __init__(self, db: Database) -> None:
        self.db = db
        self.transact = db.transact
        self.seals = Seals(db)
        self.games = Games(db)
        self.buttons = Buttons(db)
        self.outbox = Outbox(db)
        self.leagues = Leagues(db)
        self.saved_lists = SavedLists(db)
        self.link_keys = LinkKeys(db)
        self.people = People(db, self.games, self.link_keys)
        self.uptime = Uptime(db, self.games.wake_all)
        self.interactions = Interactions(db)


@asynccontextmanager
async def open_store(path: Path) -> AsyncIterator[Store]:
    lock = claim(path)
    try:
        try:
            store = Store(Database(await connect(path), path))
        except (sqlite3.Error, OSError) as error:
            raise unusable(path, error) from None
        try:
            await store.transact(store.games.next_wake)
            yield store
        finally:
            await store.db.close()
    finally:
        lock.release()
