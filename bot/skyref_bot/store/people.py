"""What is kept about a person, and erasing it."""

import json
from datetime import datetime

from skyref_bot.model.game import FORGOTTEN
from skyref_bot.store.database import Connection, seconds
from skyref_bot.store.games import Games
from skyref_bot.store.link_keys import LinkKeys
from skyref_rules.core.marks import named
from skyref_rules.match.nudges import Reminders


class People:
    def __init__(self, db: Connection, games: Games, link_keys: LinkKeys) -> None:
        self._db, self._games, self._link_keys = db, games, link_keys

    async def reminders(self, user: str) -> Reminders | None:
        row = await self._db.row("SELECT settings FROM reminders WHERE user = ?", user)
        return Reminders.model_validate_json(row[0]) if row else None

    def set_reminders(self, user: str, reminders: Reminders, now: datetime) -> None:
        self._db.write("INSERT OR REPLACE INTO reminders VALUES (?, ?)", user, reminders.model_dump_json())
        self._wake_games_of(user, now)

    async def games_of(self, user: str) -> list[tuple[str, bool]]:
        """For each game that they have a seat in: their name in it, and whether it is live."""
        rows = await self._db.rows("SELECT name, live FROM seats JOIN games ON id = game WHERE user = ?", user)
        return [(name, bool(live)) for name, live in rows]

    async def systems_practised(self, user: str) -> set[str]:
        """Those in which they have played the computer opponent."""
        rows = await self._db.rows(
            "SELECT DISTINCT json_extract(body, '$.system') FROM seats JOIN games ON id = seats.game "
            "JOIN entries ON entries.game = id AND n = 1 WHERE user = ? AND json_extract(notes, '$.practice') NOT NULL",
            user,
        )
        return {system for (system,) in rows}

    async def forget(self, user: str, names: set[str], servers: list[str], now: datetime) -> None:
        """Their `names` go from unsent posts: those to them, of their games, and on these `servers`.

        A live game keeps the id, without which they could not finish it, until it ends.
        """
        for game_id, seat in await self._db.rows("SELECT game, seat FROM seats WHERE user = ?", user):
            self._erase_private_notes(game_id, seat)
            self._withdraw_links(game_id, seat)
        self._wake_games_of(user, now)
        for name in names:
            self._db.write(
                "UPDATE outbox SET text = replace(text, ?, ?) WHERE server IN (SELECT value FROM json_each(?)) "
                "OR game IN (SELECT game FROM seats WHERE user = ?) "
                "OR EXISTS (SELECT 1 FROM json_each(pings) WHERE value = ?)",
                named(name), FORGOTTEN, json.dumps(servers), user, user,
            )  # fmt: skip
        self._db.write(
            "UPDATE outbox SET pings = (SELECT json_group_array(value) FROM json_each(pings) WHERE value != ?)", user
        )
        self._db.write(
            "UPDATE seats SET name = ?, handle = '', forgotten = 1, "
            "user = (SELECT CASE WHEN live THEN user ELSE '' END FROM games WHERE id = game) WHERE user = ?",
            FORGOTTEN, user,
        )  # fmt: skip
        self._db.write(
            "UPDATE declarations SET body = json_set(body, '$.request.person.name', ?, '$.request.person.handle', '') "
            "WHERE json_extract(body, '$.request.person.id') = ?",
            FORGOTTEN, user,
        )  # fmt: skip
        self._db.write("DELETE FROM reminders WHERE user = ?", user)
        self._db.write("DELETE FROM saved_lists WHERE user = ?", user)
        self._db.write("DELETE FROM notices WHERE user = ?", user)
        self._db.write("DELETE FROM buttons WHERE only = ? OR instr(command, json_quote(?))", user, user)
        self._db.scrub()

    def leave_no_trace(self, user: str, game_id: int, seat: int) -> None:
        """For someone who asked to be forgotten and then played on, once they have no play left in that game."""
        self._withdraw_links(game_id, seat)
        self._db.write("DELETE FROM buttons WHERE game = ? AND only = ?", game_id, user)
        self._db.scrub()

    def _erase_private_notes(self, game_id: int, seat: int) -> None:
        """What only they could see: a half-made order, plans, standing orders, and their last refused command."""
        paths = (f'$.{note}."{seat}"' for note in ("panels", "plans", "lapsed_plans", "orders", "refused"))
        self._db.write("UPDATE games SET notes = json_remove(notes, ?, ?, ?, ?, ?) WHERE id = ?", *paths, game_id)

    def _withdraw_links(self, game_id: int, seat: int) -> None:
        self._link_keys.withdraw(game_id, seat)
        self._games.announce(game_id)

    def _wake_games_of(self, user: str, now: datetime) -> None:
        """Their next nudge has to be worked out again."""
        self._db.write(
            "UPDATE games SET wake_at = ? WHERE live AND id IN (SELECT game FROM seats WHERE user = ?)",
            seconds(now),
            user,
        )
        self._games.drop_cache()
