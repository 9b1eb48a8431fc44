"""When the bot could not be reached, which counts towards no forfeit."""

from datetime import datetime, timedelta

from skyref_bot.store.database import Database, moment, seconds

BEAT = timedelta(minutes=1)
OUTAGE = timedelta(minutes=3)
"""A longer silence between two heartbeats is downtime."""


class Uptime:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._alive_at: datetime | None = None
        self.downtime: list[tuple[datetime, datetime]] = []
        db.loaders.append(self._load)

    async def _load(self) -> None:
        row = await self._db.row("SELECT alive_at FROM heartbeat")
        self._alive_at = moment(row[0]) if row else None
        rows = await self._db.rows("SELECT down, up FROM downtime ORDER BY down")
        self.downtime = [(moment(down), moment(up)) for down, up in rows]

    def beat(self, now: datetime, *, unbroken: bool = False) -> None:
        """Note that the bot is reachable. `unbroken` vouches for all the time since the last beat."""
        last = self._alive_at
        if last and now - last < BEAT:
            return
        if last and now - last > OUTAGE and not unbroken:
            self._db.write("INSERT OR REPLACE INTO downtime VALUES (?, ?)", seconds(last), seconds(now))
            self.downtime.append((last, now))
        self._db.write("INSERT OR REPLACE INTO heartbeat VALUES (1, ?)", seconds(now))
        self._alive_at = now
