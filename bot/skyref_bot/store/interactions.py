"""Interactions that have acted, so that one delivered again does not act twice."""

from datetime import datetime, timedelta

from cachetools import FIFOCache

from skyref_bot.store.database import Database, seconds

_REMEMBERED = 20_000
_KEPT_FOR = timedelta(hours=1)
"""Discord itself forgets an interaction after fifteen minutes."""


class Interactions:
    """The latest are checked in memory. The table's key refuses any that have fallen out of it."""

    def __init__(self, db: Database) -> None:
        self._db = db
        self._recent: FIFOCache[str, None] = FIFOCache(_REMEMBERED)
        db.loaders.append(self._load)

    async def _load(self) -> None:
        rows = await self._db.rows("SELECT id FROM interactions ORDER BY at DESC LIMIT ?", _REMEMBERED)
        self._recent.clear()
        self._recent.update((interaction, None) for (interaction,) in reversed(rows))

    def seen(self, interaction: str) -> bool:
        return interaction in self._recent

    def add(self, interaction: str, now: datetime) -> None:
        self._db.write("INSERT INTO interactions VALUES (?, ?)", interaction, seconds(now), in_any_order=True)
        self._recent[interaction] = None

    def prune(self, now: datetime) -> None:
        self._db.write("DELETE FROM interactions WHERE at < ?", seconds(now - _KEPT_FOR))
