"""The page's requests. Only `confirm` and `command` change anything, and they do so through the service."""

import json
from base64 import b64encode
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial
from typing import TypeVar

from aiohttp import web
from aiohttp.typedefs import Handler

from skyref_bot.commands.table import TABLE
from skyref_bot.model.game import Game
from skyref_bot.model.reply import Reply
from skyref_bot.model.request import Autocomplete, CommandInput, Page, Person, Press, Request, typed
from skyref_bot.model.ticket import WATCHER
from skyref_bot.service.buttons import only_shows
from skyref_bot.service.rate_limits import RateLimiter
from skyref_bot.service.relaying import STALE
from skyref_bot.service.service import Service
from skyref_bot.site import forms, steps
from skyref_bot.site.connections import HUNG_UP
from skyref_bot.site.crowd import Crowd
from skyref_bot.site.dragging import drag_json, reach_json
from skyref_bot.site.gate import Gate, TurnedAway, Visitor
from skyref_bot.site.picking import pick_json
from skyref_bot.site.planning import command_for, preview_json
from skyref_bot.site.views import Viewer, Views
from skyref_bot.site.words import reply_json
from skyref_bot.store.store import Store
from skyref_bot.web.drawing import Json
from skyref_rules.core.errors import Unreadable
from skyref_rules.core.numbers import read_whole

T = TypeVar("T")

_ASK_AGAIN = {"Retry-After": "5"}
_DONE_ALREADY = Reply("That had arrived already. The log shows what came of it.", private=True)


class Api:
    def __init__(self, service: Service, limiter: RateLimiter, gate: Gate, views: Views) -> None:
        self._service, self._store, self._limiter = service, service.store, limiter
        self._gate, self._views, self._crowd = gate, views, Crowd()

    def routes(self) -> list[web.RouteDef]:
        others = [
            web.get("/api/moments", self.moments),
            web.get("/api/moments/{entry}", self.moment),
            web.post("/api/pick", self.pick),
            web.post("/api/reach", self.reach),
            web.post("/api/drag", self.drag),
            web.post("/api/preview", self.preview),
            web.post("/api/suggest", self.suggest),
            web.post("/api/confirm", self.confirm),
            web.post("/api/command", self.command),
        ]
        counted = [web.route(each.method, each.path, partial(self._counted, each.handler)) for each in others]
        return [web.get("/api/view", self.view), *counted]

    async def view(self, request: web.Request) -> web.Response:
        """With `after`, the answer is held back for a while if the game has no later entry. 204 means no news."""
        checked = self._gate.check(request)
        ticket, place = checked.ticket, checked.key.place
        after, seen = (read_whole(request.query[name]) if name in request.query else None for name in ("after", "seen"))
        viewer = Viewer(None if ticket.seat == WATCHER else ticket.seat, seen)
        if not self._crowd.has_room_to_answer(ticket):
            return web.Response(status=204, headers=_ASK_AGAIN)
        change = self._views.next_change(ticket.game)
        with self._crowd.answering(ticket):
            view = await self._views.any_of(ticket.game, place, viewer)
            user = self._gate.user_of(checked, view.seats)
            if after != view.entries:
                _within(self._limiter.keystrokes.spend(user))
                return await self._view_for(request, viewer, after)
        if self._views.closed or not self._crowd.has_room_to_wait(ticket):
            return web.Response(status=204, headers=_ASK_AGAIN)
        with self._crowd.waiting(ticket):
            await self._crowd.wait_for_news(ticket, change, request[HUNG_UP])
            if change.is_set() and not self._views.closed:
                return await self._view_for(request, viewer, after)
        return web.Response(status=204)

    async def _view_for(self, request: web.Request, viewer: Viewer, after: int | None) -> web.Response:
        # Checked again, since the link may have been withdrawn while this waited.
        checked = self._gate.check(request)
        view = await self._views.of(checked.ticket.game, checked.key.place, viewer)
        self._gate.user_of(checked, view.seats)
        if after == view.entries:
            return web.Response(status=204)
        if "gzip" in request.headers.get("Accept-Encoding", ""):
            return web.Response(body=view.zipped, content_type="application/json", headers={"Content-Encoding": "gzip"})
        return web.Response(body=view.body, content_type="application/json")

    async def moments(self, request: web.Request) -> web.Response:
        game = (await self._asker(request)).game
        return web.json_response(await self._store.transact(partial(self._store.games.entries_with_positions, game.id)))

    async def moment(self, request: web.Request) -> web.Response:
        visitor = await self._asker(request)
        entry = read_whole(request.match_info["entry"])
        if not 1 <= entry <= visitor.game.entries:
            raise Unreadable(f"There is no entry {entry}.")
        async with self._limiter.slow_work.of(visitor.queue):
            return _zipped(web.json_response(await self._views.moment(visitor.game, entry)))

    async def pick(self, request: web.Request) -> web.Response:
        visitor = await self._asker(request)
        pick = steps.read(steps.Pick, await request.read(), visitor.key)
        return await self._answer(visitor, partial(pick_json, seat=visitor.seat, pick=pick, key=visitor.key))

    async def reach(self, request: web.Request) -> web.Response:
        visitor = await self._asker(request)
        seat, asked = visitor.player(), steps.read(steps.DragQuestion, await request.read(), visitor.key)
        return await self._answer(visitor, partial(reach_json, seat=seat, asked=asked))

    async def drag(self, request: web.Request) -> web.Response:
        visitor = await self._asker(request)
        seat, asked = visitor.player(), steps.read(steps.DragQuestion, await request.read(), visitor.key)
        return await self._answer(visitor, partial(drag_json, seat=seat, asked=asked, key=visitor.key))

    async def preview(self, request: web.Request) -> web.Response:
        visitor = await self._asker(request)
        seat, draft = visitor.player(), steps.read(steps.Preview, await request.read(), visitor.key)
        if self._store.interactions.seen(_request_id(visitor, draft)):
            return web.json_response({"already": True})
        return await self._answer(visitor, partial(preview_json, seat=seat, draft=draft))

    async def suggest(self, request: web.Request) -> web.Response:
        visitor = await self._asker(request)
        game, seat, typing = visitor.game, visitor.player(), steps.parsed(forms.Typing, await request.read())
        forms.check(game, typing)
        values = {name: str(value) for name, value in typing.values.items()}
        text = values.pop(typing.option, "")
        asked = Autocomplete(_person(game, seat), game.place, typing.name, typing.option, text, values)
        async with self._limiter.quick_work.of(visitor.user):
            # Once this game is over, the channel's live game is another.
            found = await self._service.complete(asked) if game.live else []
        return web.json_response([{"label": each.label, "value": each.value} for each in found])

    async def confirm(self, request: web.Request) -> web.Response:
        visitor = await self._gate.admit(request)
        visitor.player()
        draft = steps.read(steps.Confirm, await request.read(), visitor.key)
        return await self._once(request, visitor, draft, partial(self._carry_out, draft))

    async def command(self, request: web.Request) -> web.Response:
        visitor = await self._gate.admit(request)
        visitor.player()
        given = steps.parsed(forms.Given, await request.read())
        return await self._once(request, visitor, given, partial(self._give, given))

    async def _once(
        self,
        request: web.Request,
        visitor: Visitor,
        sent: steps.Confirm | forms.Given,
        act: Callable[[Visitor], Awaitable[Reply]],
    ) -> web.Response:
        """A page that has had no answer sends the same again, to learn what became of it."""
        request_id, seen = _request_id(visitor, sent), self._store.interactions.seen
        if not seen(request_id):
            _within(self._limiter.commands.spend(visitor.user))
        async with self._limiter.quick_work.of(visitor.user):
            # Admitted again, since the game or the link may have changed while this waited.
            visitor = await self._gate.admit(request)
            reply = _DONE_ALREADY if seen(request_id) else await act(visitor)
        self._service.wake_courier()
        if reply.repeated or (reply.stale and seen(request_id)):
            reply = _DONE_ALREADY
        return web.json_response(_result_json(visitor, reply))

    async def _carry_out(self, draft: steps.Confirm, visitor: Visitor) -> Reply:
        game = visitor.game
        if draft.at != game.position_at:
            return STALE
        command = await self._about(game, partial(command_for, seat=visitor.player(), draft=draft))
        if isinstance(command, Reply):
            return command
        if command.name in ("order", "plan"):
            _within(self._limiter.files.spend(visitor.user))
        return await self._execute(visitor, _request_id(visitor, draft), command, Page(game.id, draft.at))

    async def _give(self, given: forms.Given, visitor: Visitor) -> Reply:
        game, request_id = visitor.game, _request_id(visitor, given)
        action = forms.action_for(game, given, visitor.key)
        if not isinstance(action, Press) and TABLE[action.name].slow:
            _within(self._limiter.files.spend(visitor.user))
        only_looks = only_shows(action) if isinstance(action, Press) else forms.is_a_question(action)
        page = Page(game.id, None if only_looks else given.at)
        name = None if isinstance(action, Press) else action.name
        # The report names its own game, which need not be the channel's latest.
        reply = await self._execute(visitor, request_id, action, None if name == forms.REPORT else page)
        if name == forms.PLAY_AGAIN and reply.status == "ok":
            new_game = Page(int(str(reply.facts["game"])), None)
            return await self._execute(visitor, f"{request_id}-link", typed("board open"), new_game)
        if name is None:
            reply = self._limiter.count_files(visitor.user, reply, stored=self._store.interactions.seen(request_id))
        return replace(reply, private=True) if only_looks else reply

    async def _execute(
        self, visitor: Visitor, request_id: str, action: CommandInput | Press, page: Page | None
    ) -> Reply:
        person = _person(visitor.game, visitor.player())
        return await self._service.execute(Request(request_id, person, visitor.game.place, action, page=page))

    async def _counted(self, handler: Handler, request: web.Request) -> web.StreamResponse:
        with self._crowd.answering(self._gate.check(request).ticket):
            return await handler(request)

    async def _asker(self, request: web.Request) -> Visitor:
        """For a question. It is counted as autocomplete is, since a drag asks several a second."""
        visitor = await self._gate.admit(request)
        _within(self._limiter.keystrokes.spend(visitor.user))
        return visitor

    async def _answer(self, visitor: Visitor, question: Callable[[Game], Json]) -> web.Response:
        async with self._limiter.slow_work.of(visitor.queue):
            return _zipped(web.json_response(text=await self._about(visitor.game, partial(_as_text, question))))

    async def _about(self, game: Game, question: Callable[[Game], T]) -> T:
        """A worker answers it, from the game as it then is."""
        return await self._service.work(game.place, partial(_of_game, game.id, question))


async def _of_game(game_id: int, question: Callable[[Game], T], store: Store) -> T:
    game = await store.games.numbered(game_id)
    assert game is not None
    return question(game)


def _result_json(visitor: Visitor, reply: Reply) -> Json:
    game, files = visitor.game, reply.files[:-1] if reply.illustrated else reply.files
    return reply_json(reply, game.names) | {
        "stale": reply.stale,
        "private": reply.private,
        # Once the game has a later entry than this, the words are out of date.
        "entry": reply.stamp.entry if reply.stamp else game.entries,
        "buttons": list(forms.buttons_json(reply, visitor.user, visitor.key)),
        "files": [{"name": file.name, "base64": b64encode(file.data).decode()} for file in files],
        "ticket": str(reply.facts.get("url", "")).partition("#")[2],
    }


def _zipped(response: web.Response) -> web.Response:
    """For an answer that may hold a scene."""
    response.enable_compression()
    return response


def _as_text(question: Callable[[Game], Json], game: Game) -> str:
    return json.dumps(question(game))


def _within(refusal: Reply | None) -> None:
    if refusal:
        raise TurnedAway(429, refusal.text)


def _request_id(visitor: Visitor, sent: steps.Draft | forms.Given) -> str:
    """Signed, because it may salt the dice, and must not be chosen to match another player's."""
    return "web-" + visitor.key.sign(f"request {sent.id}")


def _person(game: Game, seat: int) -> Person:
    player = game.seats[seat]
    return Person(id=player.user, name=player.name, handle=player.handle)
