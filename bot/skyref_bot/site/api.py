"""The page's requests. Only `confirm` changes anything, and it does so through the service."""

import asyncio
import json
import random
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TypeVar

from aiohttp import web

from skyref_bot.model.game import Game
from skyref_bot.model.reply import Reply
from skyref_bot.model.request import Page, Person, Request
from skyref_bot.model.ticket import WATCHER
from skyref_bot.service.rate_limits import RateLimiter
from skyref_bot.service.relaying import STALE
from skyref_bot.service.service import Service
from skyref_bot.site import steps
from skyref_bot.site.dragging import drag_json
from skyref_bot.site.gate import Gate, Pass, TurnedAway, Visitor
from skyref_bot.site.picking import pick_json
from skyref_bot.site.planning import command_for, preview_json
from skyref_bot.site.seats import seat_json
from skyref_bot.site.views import Views
from skyref_bot.site.words import reply_json
from skyref_bot.store.store import Store
from skyref_bot.web.drawing import Json
from skyref_rules.core.errors import Unreadable
from skyref_rules.core.numbers import read_whole

T = TypeVar("T")

LONGEST_WAIT = 25.0
"""Seconds. Proxies and tunnels give up on a quiet request after a minute or so."""
MOST_WATCHERS = 400
MOST_PAGES_A_SEAT = 8
MOST_PAGES = 800
_WATCHERS_A_SECOND = 200
_DONE_ALREADY = Reply("That had arrived already. The log shows what came of it.")


class Api:
    def __init__(self, service: Service, limiter: RateLimiter, gate: Gate, views: Views) -> None:
        self._service, self._store, self._limiter, self._gate, self._views = (
            service,
            service.store,
            limiter,
            gate,
            views,
        )
        self._waiting: Counter[tuple[int, int]] = Counter()

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/api/view", self.view),
            web.get("/api/seat", self.seat),
            web.get("/api/moments", self.moments),
            web.get("/api/moments/{entry}", self.moment),
            web.post("/api/pick", self.pick),
            web.post("/api/drag", self.drag),
            web.post("/api/preview", self.preview),
            web.post("/api/confirm", self.confirm),
        ]

    async def view(self, request: web.Request) -> web.Response:
        """With `after`, the answer is held back until the game has a later entry, or for `LONGEST_WAIT`."""
        checked = self._gate.check(request)
        change = self._views.next_change(checked.ticket.game)
        view = await self._views.of(checked.ticket.game, checked.key.place)
        user = self._gate.user_of(checked, view.seats)
        after = request.query.get("after")
        if after == str(view.entries) and not self._views.closed:
            await self._wait(checked, change)
            self._gate.check(request)
            if not change.is_set() or self._views.closed:
                return web.Response(status=204)
            view = await self._views.of(checked.ticket.game, checked.key.place)
            self._gate.user_of(checked, view.seats)
            if after == str(view.entries):
                return web.Response(status=204)
        else:
            _within(self._limiter.keystrokes.spend(user))
        if "gzip" in request.headers.get("Accept-Encoding", ""):
            return web.Response(body=view.zipped, content_type="application/json", headers={"Content-Encoding": "gzip"})
        return web.Response(body=view.body, content_type="application/json")

    async def seat(self, request: web.Request) -> web.Response:
        visitor = await self._asker(request)
        return await self._answer(visitor, partial(seat_json, seat=visitor.player()))

    async def moments(self, request: web.Request) -> web.Response:
        game = (await self._asker(request)).game
        return web.json_response(await self._store.transact(partial(self._store.games.entries_with_positions, game.id)))

    async def moment(self, request: web.Request) -> web.Response:
        visitor = await self._asker(request)
        entry = read_whole(request.match_info["entry"])
        if not 1 <= entry <= visitor.game.entries:
            raise Unreadable(f"There is no entry {entry}.")
        async with self._limiter.slow_work.of(visitor.user):
            return web.json_response(await self._views.moment(visitor.game, entry))

    async def pick(self, request: web.Request) -> web.Response:
        visitor = await self._asker(request)
        pick = steps.read(steps.Pick, await request.read(), visitor.key)
        return await self._answer(visitor, partial(pick_json, seat=visitor.seat, pick=pick, key=visitor.key))

    async def drag(self, request: web.Request) -> web.Response:
        visitor = await self._asker(request)
        seat, asked = visitor.player(), steps.read(steps.Dragging, await request.read(), visitor.key)
        return await self._answer(visitor, partial(drag_json, seat=seat, asked=asked, key=visitor.key))

    async def preview(self, request: web.Request) -> web.Response:
        visitor = await self._asker(request)
        seat, draft = visitor.player(), steps.read(steps.Preview, await request.read(), visitor.key)
        if self._store.interactions.seen(_request_id(visitor, draft)):
            return web.json_response({"already": True})
        return await self._answer(visitor, partial(preview_json, seat=seat, draft=draft))

    async def confirm(self, request: web.Request) -> web.Response:
        visitor = await self._gate.admit(request)
        visitor.player()
        _within(self._limiter.commands.spend(visitor.user))
        draft = steps.read(steps.Confirm, await request.read(), visitor.key)
        async with self._limiter.quick_work.of(visitor.user):
            # Admitted again, since the game or the link may have changed while this waited.
            visitor = await self._gate.admit(request)
            reply = await self._carry_out(visitor, draft)
        self._service.wake_courier()
        return web.json_response(reply_json(reply, visitor.game.names) | {"stale": reply.stale})

    async def _carry_out(self, visitor: Visitor, draft: steps.Confirm) -> Reply:
        game, seat, request_id = visitor.game, visitor.player(), _request_id(visitor, draft)
        if self._store.interactions.seen(request_id):
            return _DONE_ALREADY
        if draft.at != game.position_at:
            return STALE
        command = await self._about(game, partial(command_for, seat=seat, draft=draft))
        if isinstance(command, Reply):
            return command
        if command.name in ("order", "plan"):
            _within(self._limiter.files.spend(visitor.user))
        page = Page(game.id, draft.at)
        reply = await self._service.execute(Request(request_id, _person(game, seat), game.place, command, page=page))
        return _DONE_ALREADY if reply.repeated else reply

    async def _asker(self, request: web.Request) -> Visitor:
        """For a question. It is counted as autocomplete is, since a drag asks several a second."""
        visitor = await self._gate.admit(request)
        _within(self._limiter.keystrokes.spend(visitor.user))
        return visitor

    async def _answer(self, visitor: Visitor, question: Callable[[Game], Json]) -> web.Response:
        async with self._limiter.slow_work.of(visitor.user):
            return web.json_response(text=await self._about(visitor.game, partial(_as_text, question)))

    async def _about(self, game: Game, question: Callable[[Game], T]) -> T:
        """A worker answers it, from the game as it then is."""
        return await self._service.work(game.place, partial(_of_game, game.id, question))

    async def _wait(self, checked: Pass, change: asyncio.Event) -> None:
        watching = checked.ticket.seat == WATCHER
        seat = checked.ticket.game, checked.ticket.seat
        if self._waiting[seat] >= (MOST_WATCHERS if watching else MOST_PAGES_A_SEAT):
            raise TurnedAway(429, "Too many pages are open on this game. This one will try again.")
        if watching and self._waiting.total() >= MOST_PAGES:
            raise TurnedAway(429, "Too many people are watching just now. This page will try again.")
        self._waiting[seat] += 1
        try:
            with suppress(TimeoutError):
                await asyncio.wait_for(change.wait(), LONGEST_WAIT)
            if watching and not self._views.closed:
                # A crowd is answered a few at a time, so that it never stands between a player and their reply.
                await asyncio.sleep(random.random() * self._waiting[seat] / _WATCHERS_A_SECOND)
        finally:
            self._waiting -= Counter([seat])


async def _of_game(game_id: int, question: Callable[[Game], T], store: Store) -> T:
    game = await store.games.numbered(game_id)
    assert game is not None
    return question(game)


def _as_text(question: Callable[[Game], Json], game: Game) -> str:
    return json.dumps(question(game))


def _within(refusal: Reply | None) -> None:
    if refusal:
        raise TurnedAway(429, refusal.text)


def _request_id(visitor: Visitor, draft: steps.Draft) -> str:
    """Signed, because it may salt the dice, and must not be chosen to match another player's."""
    return "web-" + visitor.key.sign(f"request {draft.id}")


def _person(game: Game, seat: int) -> Person:
    player = game.seats[seat]
    return Person(id=player.user, name=player.name, handle=player.handle)
