"""Games and their journals."""

import json
import math
import zlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from functools import lru_cache
from typing import Any, TypeVar

from cachetools import LRUCache

from skyref_bot.model.game import Entry, Game, Notes, Seat
from skyref_bot.model.request import Place
from skyref_bot.store.database import Connection, moment, seconds
from skyref_bot.store.seals import SEAL_COLUMNS, seal_from
from skyref_rules.journal.chain import canonical, link
from skyref_rules.match.nudges import Reminders
from skyref_rules.position import Position

T = TypeVar("T")

_UNITS_IN_MEMORY = 800
"""Play by post seldom comes back to a game soon, and each unit that is kept slows the garbage collector."""
_UNITS_A_GAME_WEIGHS = 20
_UNITS_IN_A_REPLAY = 3000
_USUAL = Reminders()

_GAMES = f"""
    SELECT games.id, games.server, games.channel, notes, entries, position_at, wake_at,
        (SELECT hash FROM entries WHERE game = games.id AND n = games.entries),
        (SELECT position FROM entries WHERE game = games.id AND n = position_at),
        (SELECT json_group_array(json_array(seat, user, name, handle, forgotten, settings))
            FROM seats LEFT JOIN reminders USING (user) WHERE game = games.id),
        {SEAL_COLUMNS}
    FROM games JOIN seals ON seals.id = (
        SELECT max(id) FROM seals WHERE channel = games.channel AND server = games.server AND game = games.id
    )"""
_LATEST = "SELECT id FROM games WHERE server = ? AND channel = ? ORDER BY live DESC, id DESC LIMIT 1"


class Games:
    def __init__(self, db: Connection) -> None:
        self._db = db
        self._latest: LRUCache[Place, Game] = LRUCache(_UNITS_IN_MEMORY, getsizeof=_weight)
        self._live: set[Place] = set()
        self.listeners: list[Callable[[int], None]] = []
        """Each hears the id of a game that may have changed. That is before the commit, so it must read in a job."""
        db.loaders.append(self._load)

    async def _load(self) -> None:
        self.drop_cache()
        self._live = {Place(*row) for row in await self._db.rows("SELECT server, channel FROM games WHERE live")}

    def drop_cache(self) -> None:
        self._latest.clear()

    def may_be_live(self, place: Place) -> bool:
        """Needs no transaction, which lets a quick ruling skip the queue."""
        return not self._db.loaded or place in self._live

    async def refresh(self, game_id: int) -> None:
        """A worker has changed this game."""
        place = Place(*await self._db.row("SELECT server, channel FROM games WHERE id = ?", game_id))
        self._latest.pop(place, None)
        if await self._db.row(
            "SELECT 1 FROM games WHERE server = ? AND channel = ? AND live", place.server, place.channel
        ):
            self._live.add(place)
        else:
            self._live.discard(place)
        self.announce(game_id)

    async def latest(self, place: Place) -> Game | None:
        """The channel's live game, or else its last."""
        if place in self._latest:
            return self._latest[place]
        row = await self._db.row(f"{_GAMES} WHERE games.id = ({_LATEST})", place.server, place.channel)
        if row is None:
            return None
        self._latest[place] = game = _game(row)
        return game

    async def numbered(self, game_id: int) -> Game | None:
        row = await self._db.row(f"{_GAMES} WHERE games.id = ?", game_id)
        return _game(row) if row else None

    async def create(self, game: Game) -> Game:
        (last,) = await self._db.row("SELECT coalesce(max(id), 0) FROM games")
        self._db.write(
            "INSERT INTO games (id, server, channel, live, league) VALUES (?, ?, ?, 1, ?)",
            last + 1, game.place.server, game.place.channel, game.match.terms.league,
        )  # fmt: skip
        return replace(game, id=last + 1)

    def append(self, game: Game, body: Mapping[str, object], *, moved: bool) -> Game:
        """Add the next entry, and with it the position if that has changed."""
        n, stored = game.entries + 1, canonical(body)
        last_hash = link(game.last_hash, stored)
        position = zlib.compress(game.position.model_dump_json(exclude_defaults=True).encode(), 3) if moved else None
        self._db.write("INSERT INTO entries VALUES (?, ?, ?, ?, ?)", game.id, n, stored, last_hash, position)
        return replace(game, entries=n, last_hash=last_hash, position_at=n if moved else game.position_at)

    def announce(self, game_id: int) -> None:
        for listener in self.listeners:
            listener(game_id)

    def save(self, game: Game, before: Game | None) -> None:
        self.announce(game.id)
        self._db.write(
            "UPDATE games SET entries = ?, position_at = ?, notes = ?, wake_at = ? WHERE id = ?",
            game.entries, game.position_at, game.notes.model_dump_json(exclude_defaults=True),
            game.wake_at and seconds(game.wake_at), game.id,
        )  # fmt: skip
        if before is None or before.seats != game.seats:
            for number, seat in enumerate(game.seats):
                values = game.id, number, seat.user, seat.name, seat.handle, seat.forgotten
                self._db.write("INSERT OR REPLACE INTO seats VALUES (?, ?, ?, ?, ?, ?)", *values)
        if before and not before.live and not game.live:
            # The channel may have gone on to another game.
            self._latest.pop(game.place, None)
            return
        if before and before.live != game.live:
            self._db.write("UPDATE games SET live = ? WHERE id = ?", game.live, game.id)
        if game.live:
            self._live.add(game.place)
        else:
            self._live.discard(game.place)
        self._latest[game.place] = game

    async def entries(self, game_id: int, first: int = 1, most: int = -1) -> list[Entry]:
        rows = await self._db.history(
            "SELECT body, hash FROM entries WHERE game = ? AND n >= ? ORDER BY n LIMIT ?", game_id, first, most
        )
        return [Entry(json.loads(body), entry_hash) for body, entry_hash in rows]

    async def position_after(self, game_id: int, entry: int) -> Position:
        ((packed,),) = await self._db.history(
            "SELECT position FROM entries WHERE game = ? AND n <= ? AND position NOT NULL ORDER BY n DESC LIMIT 1",
            game_id, entry,
        )  # fmt: skip
        return _position(packed)

    async def positions_between(self, game: Game, after: int, before: int) -> Iterator[Position]:
        """The position after one entry, and each new one before another. A long run of large ones is thinned out.

        They are unpacked as they are taken.
        """
        rows = await self._db.history(
            "SELECT n FROM entries WHERE game = ? AND position NOT NULL AND n < ? AND n >= "
            "(SELECT max(n) FROM entries WHERE game = ? AND n <= ? AND position NOT NULL) ORDER BY n",
            game.id, before, game.id, max(after, 1),
        )  # fmt: skip
        kept = thinned([n for (n,) in rows], game)
        return (position for _, position in await self.positions_at(game.id, kept))

    async def entries_with_positions(self, game_id: int) -> list[int]:
        rows = await self._db.history("SELECT n FROM entries WHERE game = ? AND position NOT NULL ORDER BY n", game_id)
        return [n for (n,) in rows]

    async def positions_at(self, game_id: int, entries: Sequence[int]) -> Iterator[tuple[int, Position]]:
        """Of entries that hold one. Each is unpacked as it is taken."""
        rows = await self._db.history(
            "SELECT n, position FROM entries WHERE game = ? AND n IN (SELECT value FROM json_each(?)) ORDER BY n",
            game_id, json.dumps(entries),
        )  # fmt: skip
        return ((n, _position(packed)) for n, packed in rows)

    async def turn_around(self, game_id: int, entry: int) -> tuple[int, int]:
        """The turn in which an entry was made, and the last entry before that turn."""
        (turn,) = await self._db.row(
            "SELECT json_extract(body, '$.turn') FROM entries WHERE game = ? AND n = ?", game_id, entry
        )
        earlier = await self._db.row(
            "SELECT n FROM entries WHERE game = ? AND n < ? AND json_extract(body, '$.turn') < ? "
            "ORDER BY n DESC LIMIT 1",
            game_id, entry, turn,
        )  # fmt: skip
        return turn, earlier[0] if earlier else 0

    async def due(self, now: datetime, most: int) -> list[tuple[int, Place]]:
        rows = await self._db.rows(
            "SELECT id, server, channel FROM games WHERE wake_at <= ? ORDER BY wake_at LIMIT ?", seconds(now), most
        )
        return [(number, Place(server, channel)) for number, server, channel in rows]

    async def next_wake(self) -> datetime | None:
        """Of any game, league or season."""
        (at,) = await self._db.row(
            "SELECT min(at) FROM (SELECT min(wake_at) AS at FROM games WHERE wake_at NOT NULL "
            "UNION SELECT min(wake_at) FROM leagues WHERE wake_at NOT NULL "
            "UNION SELECT min(wake_at) FROM seasons WHERE wake_at NOT NULL)"
        )
        return None if at is None else moment(at)

    def put_off(self, number: int, place: Place, until: datetime) -> None:
        self._db.write("UPDATE games SET wake_at = ? WHERE id = ?", seconds(until), number)
        self._latest.pop(place, None)

    def wake_all(self, now: datetime) -> None:
        """Every game's timers have to be worked out again."""
        self._db.write("UPDATE games SET wake_at = ? WHERE live OR wake_at NOT NULL", seconds(now))
        self.drop_cache()

    async def numbers(self) -> list[int]:
        return [game_id for (game_id,) in await self._db.rows("SELECT id FROM games ORDER BY id")]

    async def live_places(self) -> list[Place]:
        return [Place(*row) for row in await self._db.rows("SELECT server, channel FROM games WHERE live ORDER BY id")]

    async def live_places_of(self, user: str) -> list[Place]:
        rows = await self._db.rows(
            "SELECT server, channel FROM seats JOIN games ON games.id = seats.game WHERE user = ? AND live ORDER BY id",
            user,
        )
        return [Place(*row) for row in rows]

    async def live_of(self, user: str, server: str) -> list[Game]:
        places = (place for place in await self.live_places_of(user) if place.server == server)
        return [game for place in places if (game := await self.latest(place))]

    async def live_in_league(self, server: str) -> list[Game]:
        rows = await self._db.rows("SELECT channel FROM games WHERE server = ? AND live AND league ORDER BY id", server)
        return [game for (channel,) in rows if (game := await self.latest(Place(server, channel)))]


def thinned(run: list[T], game: Game) -> list[T]:
    """As many of a run of positions as one picture can afford to go through."""
    most = max(1, _UNITS_IN_A_REPLAY // (len(game.battle.units) + _UNITS_A_GAME_WEIGHS))
    return run[:: max(1, math.ceil(len(run) / most))]


def _weight(game: Game) -> int:
    """Capped, so that any two games fit in memory together."""
    return min(len(game.battle.units) + _UNITS_A_GAME_WEIGHS, _UNITS_IN_MEMORY // 2)


def _game(row: Sequence[Any]) -> Game:
    game_id, server, channel, notes, entries, position_at, wake_at, last_hash, position, seats, *seal = row
    return Game(
        id=game_id,
        place=Place(server, channel),
        seats=tuple(_seat(*seat[1:]) for seat in sorted(json.loads(seats))),
        position=_present_position(position),
        seal=seal_from(*seal),
        notes=Notes.model_validate_json(notes),
        entries=entries,
        last_hash=last_hash,
        position_at=position_at,
        wake_at=None if wake_at is None else moment(wake_at),
    )


def _position(packed: bytes) -> Position:
    return Position.model_validate_json(zlib.decompress(packed))


_present_position = lru_cache(maxsize=2)(_position)
"""A player looks several times for each move, and a position keeps what has been measured on it."""


def _seat(user: str, name: str, handle: str, forgotten: int, reminders: str | None) -> Seat:
    return Seat(user, name, handle, bool(forgotten), Reminders.model_validate_json(reminders) if reminders else _USUAL)
