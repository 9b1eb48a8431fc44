"""What everyone at a table sees. It is made once for each change, however many are watching."""

import asyncio
import gzip
import json
from collections.abc import Awaitable, Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from weakref import WeakValueDictionary

from cachetools import TTLCache

from skyref_bot.model.game import Entry, Game
from skyref_bot.site.words import shown
from skyref_bot.store.store import Store
from skyref_bot.web.drawing import Json, scene_json
from skyref_rules.core.marks import player
from skyref_rules.core.numbers import show
from skyref_rules.core.words import clipped, listed
from skyref_rules.match.endings import outcome
from skyref_rules.position import Position

_LOG_LINES = 8
_GAMES_KEPT = 100
_SECONDS_KEPT = 60
"""Not every change is announced: a player who asks to be forgotten loses their name by this time."""


@dataclass(frozen=True)
class View:
    game: Game
    body: bytes
    zipped: bytes


class Views:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._views: TTLCache[int, asyncio.Task[View]] = TTLCache(_GAMES_KEPT, _SECONDS_KEPT)
        self._changes: WeakValueDictionary[int, asyncio.Event] = WeakValueDictionary()
        self.closed = False
        store.games.listeners.append(self._changed)

    def close(self) -> None:
        self.closed = True
        self._store.games.listeners.remove(self._changed)
        for game_id in list(self._changes):
            self._changed(game_id)

    def next_change(self, game_id: int) -> asyncio.Event:
        """Take this before reading a view, so that no change falls between the two."""
        return self._changes.setdefault(game_id, asyncio.Event())

    async def of(self, game_id: int, read: Callable[[], Awaitable[Game]]) -> View:
        making = self._views.get(game_id)
        if making is None or (making.done() and making.exception()):
            making = self._views[game_id] = asyncio.create_task(self._make(read))
        return await asyncio.shield(making)

    async def moment(self, game: Game, entry: int) -> Json:
        """The table just after one entry, for the replay."""
        games = self._store.games

        async def read() -> tuple[Position, Position, list[Entry]]:
            before = await games.position_after(game.id, max(entry - 1, 1))
            return before, await games.position_after(game.id, entry), await games.entries(game.id, entry, 1)

        before, after, (logged,) = await self._store.transact(read)
        scene = await asyncio.to_thread(scene_json, after, game.names, since=[before])
        return {"scene": scene, "turn": logged.body["turn"], "line": _log_line(game, logged)}

    def _changed(self, game_id: int) -> None:
        self._views.pop(game_id, None)
        with suppress(KeyError):
            self._changes.pop(game_id).set()

    async def _make(self, read: Callable[[], Awaitable[Game]]) -> View:
        games = self._store.games

        async def job() -> tuple[Game, Iterable[Position], list[Entry]]:
            game = await read()
            # From the end of the run before the latest player's, so that the whole of their move is drawn.
            since = max(sorted(game.notes.last_acted.values())[:-1], default=game.position_at)
            earlier = await games.positions_between(game, since, game.position_at)
            return game, earlier, await games.entries(game.id, game.entries - _LOG_LINES + 1)

        return await asyncio.to_thread(_view, *await self._store.transact(job))


def _view(game: Game, earlier: Iterable[Position], entries: Sequence[Entry]) -> View:
    match = game.match
    view = {
        "entries": game.entries,
        "at": game.position_at,
        "title": f"{game.battle.title}, {match.turn_of}",
        "status": shown(_status(game), game.names),
        "players": game.names,
        "waiting_on": game.waiting_on if game.live else None,
        "scores": {name: list(map(show, row)) for name, row in game.battle.scores(game.referee()).items()},
        "log": [_log_line(game, entry) for entry in entries],
        "scene": scene_json(game.position, game.names, since=earlier if match.begun else ()),
    }
    body = json.dumps(view, separators=(",", ":")).encode()
    return View(game, body, gzip.compress(body, 5))


def _status(game: Game) -> str:
    match = game.match
    if match.result or not game.live:
        return outcome(match.result) if match.result else "The game is over."
    if not (match.begun or match.refereed):
        return f"Ready: {listed(map(player, match.ready))}" if match.ready else "Setting up"
    return "In play" if game.waiting_on is None else f"Waiting for {player(game.waiting_on)}"


def _log_line(game: Game, entry: Entry) -> Json:
    """Only an entry's first line. Its small print may quote the id of a Discord interaction."""
    text = clipped(shown(entry.body["text"].partition("\n")[0], game.names), 400)
    return {
        "n": entry.body["n"],
        "seat": entry.body["seat"],
        "text": text,
        "undone": entry.body["n"] in game.notes.undone,
    }
