"""The one view that a page draws. Each is made once for a change, however many are watching."""

import asyncio
import gzip
import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple
from weakref import WeakValueDictionary

from cachetools import LRUCache, TTLCache

from skyref_bot.commands.orders import casualties
from skyref_bot.commands.panel.setting_up import is_setting_up
from skyref_bot.commands.practice.coaching import citation, tip_in
from skyref_bot.model.game import Entry, Game, Seat
from skyref_bot.model.request import Place
from skyref_bot.service.service import Service
from skyref_bot.site.seats import seat_json
from skyref_bot.site.words import shown
from skyref_bot.store.store import Store
from skyref_bot.web.drawing import Json, scene_json
from skyref_bot.web.playback import playback_json
from skyref_rules.core.events import Event
from skyref_rules.core.marks import player
from skyref_rules.core.numbers import scores, show
from skyref_rules.core.words import clipped, listed
from skyref_rules.match.endings import headline
from skyref_rules.match.state import Dispute, Proposal

_LOG_LINES = 30
_MOST_NEWS = 300
"""Entries. Someone who has missed more than these is shown the last of them."""
_GAMES_KEPT = 100
_VIEWS_A_GAME = 12
_SECONDS_KEPT = 60
"""Not every change is announced: a player who asks to be forgotten loses their name by this time."""


class Viewer(NamedTuple):
    seat: int | None
    """None for a watcher."""
    seen: int | None
    """The last entry that their page has shown, if it has been open before."""


@dataclass(frozen=True)
class View:
    entries: int
    seats: tuple[Seat, ...]
    body: bytes
    zipped: bytes


class Views:
    def __init__(self, service: Service, home: str | None) -> None:
        self._service, self._store, self._home = service, service.store, home
        self._views: TTLCache[int, LRUCache[Viewer, asyncio.Task[View]]] = TTLCache(_GAMES_KEPT, _SECONDS_KEPT)
        self._changes: WeakValueDictionary[int, asyncio.Event] = WeakValueDictionary()
        self.closed = False
        self._store.games.listeners.append(self._changed)

    def close(self) -> None:
        self.closed = True
        self._store.games.listeners.remove(self._changed)
        for game_id in list(self._changes):
            self._changed(game_id)

    def next_change(self, game_id: int) -> asyncio.Event:
        """Take this before reading a view, so that no change falls between the two."""
        return self._changes.setdefault(game_id, asyncio.Event())

    async def of(self, game_id: int, place: Place, viewer: Viewer) -> View:
        views = self._views.setdefault(game_id, LRUCache(_VIEWS_A_GAME))
        making = views.get(viewer)
        if making is None or (making.done() and making.exception()):
            job = partial(_view, game_id, viewer, self._home)
            making = views[viewer] = asyncio.create_task(self._service.work(place, job))
        return await asyncio.shield(making)

    async def any_of(self, game_id: int, place: Place, viewer: Viewer) -> View:
        """Whoever's is to hand, for learning how far the game has got."""
        return await self.of(game_id, place, next(iter(self._views.get(game_id, ())), viewer))

    async def moment(self, game: Game, entry: int) -> Json:
        """The table just after one entry, for the replay."""
        return await self._service.work(game.place, partial(_moment, game.id, entry))

    def _changed(self, game_id: int) -> None:
        self._views.pop(game_id, None)
        with suppress(KeyError):
            self._changes.pop(game_id).set()


async def _moment(game_id: int, entry: int, store: Store) -> Json:
    games = store.games
    game = await games.numbered(game_id)
    assert game is not None
    before, after = await games.position_after(game_id, max(entry - 1, 1)), await games.position_after(game_id, entry)
    (logged,) = await games.entries(game_id, entry, 1)
    scene = scene_json(after, game.names, since=[before])
    return {"scene": scene, "turn": logged.body["turn"], "line": _log_line(game, logged)}


async def _view(game_id: int, viewer: Viewer, home: str | None, store: Store) -> View:
    game = await store.games.numbered(game_id)
    assert game is not None
    match, seen = game.match, _last_seen(game, viewer)
    since = min(seen, _before_the_latest_move(game))
    earlier = await store.games.positions_between(game, since, game.position_at)
    entries = await store.games.entries(game.id, min(since, game.entries - _LOG_LINES) + 1)
    unseen = [entry for entry in entries if entry.body["n"] > seen]
    last_shown = await store.games.position_after(game.id, seen) if unseen else game.position
    view = {
        "entries": game.entries,
        "at": game.position_at,
        "title": game.battle.title,
        "turn": match.turn_of.capitalize(),
        "players": game.names,
        "scores": _scores(game),
        "prompt": _prompt(game, viewer.seat),
        "needed": _needed(game),
        "coach": _coach(game, viewer.seat),
        "home": home,
        "latest": _latest(game, [entry for entry in entries if entry.body["n"] > since] or entries[-1:]),
        "log": [_log_line(game, entry) for entry in entries[-_LOG_LINES:]],
        "scene": scene_json(game.position, game.names, since=earlier if match.begun else ()),
        "playback": playback_json(unseen, last_shown, game.position) if match.begun else None,
        "ending": _ending(game, viewer.seat),
        "seat": None if viewer.seat is None else seat_json(game, viewer.seat),
    }
    body = json.dumps(view, separators=(",", ":")).encode()
    return View(game.entries, game.seats, body, gzip.compress(body, 5))


def _before_the_latest_move(game: Game) -> int:
    """The end of the run of entries before the latest player's."""
    acted = game.notes.last_acted
    seats = sorted(acted, key=lambda seat: acted[seat])
    entry = acted[seats[-2]] if len(seats) > 1 else game.position_at
    if len(seats) > 1 and seats[-1] == game.computer:
        # Skyref answers at once, so the order that it has answered is still news.
        entry = min((span.first for span in game.notes.spans_of(entry)), default=entry) - 1
    return max(1, game.entries - _MOST_NEWS, entry)


def _last_seen(game: Game, viewer: Viewer) -> int:
    """A page that is opened for the first time goes by when its player last acted."""
    seen = viewer.seen
    if seen is None and viewer.seat is not None:
        seen = game.notes.last_acted.get(viewer.seat)
    if seen is None:
        return _before_the_latest_move(game)
    return min(max(seen, game.entries - _MOST_NEWS, 1), game.entries)


def _scores(game: Game) -> dict[str, list[str]]:
    ref = game.referee()
    limit = game.battle.break_point(ref)
    out_of = "" if limit is None else f"/{show(limit)}"
    return {name: [total + out_of for total in scores(row)] for name, row in game.battle.scores(ref).items()}


def _prompt(game: Game, seat: int | None) -> Json:
    match, is_mine = game.match, seat is not None and game.waiting_on == seat
    if match.result or not game.live:
        text, is_mine = "The result is held" if match.held_by else "The game is over", False
    elif is_setting_up(game) and game.battle.asking() is None:
        is_mine = seat is not None and seat not in match.ready
        others = [other for other in (*match.players, *match.invited) if other not in match.ready]
        text = "Set up your army" if is_mine else f"Waiting for {listed(map(player, others))} to set up"
    elif is_mine:
        text = "Your move" if seat == match.to_move else "Your answer is needed"
    else:
        text = "In play" if game.waiting_on is None else f"Waiting for {player(game.waiting_on)}"
    return {"text": shown(text, game.names), "mine": is_mine}


def _needed(game: Game) -> int | None:
    """For players who share a screen. Whoever has a question to answer comes before the player to move."""
    match = game.match
    if not game.live:
        return None
    open_: list[Proposal | Dispute] = [*match.proposals, *(each for each in match.disputes if not each.declined)]
    asked = [seat for each in open_ for seat in match.players if seat != each.seat and seat not in each.agreed]
    unready = [seat for seat in match.players if seat not in match.ready] if is_setting_up(game) else []
    return next(iter((*match.invited, *asked, *unready)), game.on_the_clock)


def _coach(game: Game, seat: int | None) -> Json | None:
    if seat is None or (tip := tip_in(game, seat)) is None:
        return None
    source = citation(tip.clause) if tip.clause else ""
    return {"text": shown(str(tip.advice), game.names), "source": source, "order": tip.order}


def _latest(game: Game, entries: Sequence[Entry]) -> str:
    """Any harm that they did, or else their last deed, and then how they ended."""
    gone = {*game.notes.undone, *game.match.reversed}
    deeds = [entry for entry in entries if "events" in entry.body and entry.body["n"] not in gone]
    events = [Event.from_json(event) for entry in deeds for event in entry.body["events"]]
    listed_now = {unit.id for unit in game.battle.units}
    named = {getattr(event, field, None) for event in events for field in ("unit", "by")} - {None}
    harm = [*casualties.destroyed(game, events), *casualties.wounded(game, events)] if named <= listed_now else []
    told = [] if harm else deeds[-1:]
    # The prompt says whose move it is, so the hand-over at the end of an order is no news.
    told += [
        entry for entry in entries[-1:] if entry not in deeds and not (deeds and game.notes.spans_of(entry.body["n"]))
    ]
    return " ".join([*(shown(line, game.names) for line in harm), *(_first_line(game, entry) for entry in told)])


def _ending(game: Game, seat: int | None) -> Json | None:
    if game.live and not game.match.result:
        return None
    result = game.match.result
    if result is None:
        return {"heading": "No game", "lines": ["It was called off before it began."], "winner": None}
    heading = "Game over"
    if game.match.held_by:
        heading = "The result is held"
    elif result.counts and result.winner is None:
        heading = "A draw"
    elif result.counts and seat is not None:
        heading = "Victory" if result.winner == seat else "Defeat"
    lines = shown(headline(game.match, game.battle), game.names).split("\n")
    if result.ending == "turns" and result.winner is None and "vp" not in game.battle.scores(game.referee()):
        lines.insert(1, "Nobody had won outright, and losses do not decide this game.")
    return {"heading": heading, "lines": lines, "winner": result.winner}


def _log_line(game: Game, entry: Entry) -> Json:
    number = entry.body["n"]
    undone = number in game.notes.undone or number in game.match.reversed
    seat = None if entry.is_automatic else entry.body["seat"]
    return {"n": number, "seat": seat, "text": _first_line(game, entry), "undone": undone}


def _first_line(game: Game, entry: Entry) -> str:
    """Its small print may quote the id of a Discord interaction."""
    return clipped(shown(entry.body["text"].partition("\n")[0], game.names), 400)
