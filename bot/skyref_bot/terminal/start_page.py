"""The start page, from which games begin in a browser. Only the terminal table serves it, and only to this computer."""

import hmac
import secrets
from functools import partial
from importlib.resources import files

from aiohttp import web
from pydantic import BaseModel, ValidationError

from skyref_bot.commands.practice.setting_up import set_up
from skyref_bot.model.game import Game
from skyref_bot.model.reply import Reply
from skyref_bot.model.request import CommandInput, Person, Place, Request, typed
from skyref_bot.service.service import Service
from skyref_bot.site.gate import TurnedAway
from skyref_bot.site.serving import file_routes
from skyref_bot.store.store import Store
from skyref_bot.terminal.table import BROWSER, SERVER, person
from skyref_bot.web.drawing import Json, scene_json
from skyref_rules.core.errors import Unreadable
from skyref_rules.core.marks import plain
from skyref_rules.core.numbers import read_whole
from skyref_rules.opponent.choosing import Level
from skyref_rules.position import System
from skyref_rules.registry import GAMES

PATH = "start/"
_MOST_LISTED = 20
_NO_ENTRY = "Open the link that Skyref printed in the terminal. It is new each time that Skyref starts."
# It has the id of the terminal's first user, who can therefore type in its games.
_PLAYER = person("you").but(name="Player")


class _NewGame(BaseModel):
    system: System
    level: Level = "normal"
    coach: bool | None = None
    two_players: bool = False
    list: str = ""
    friends_list: str = ""


class StartPage:
    """Any site that is open in the browser can send requests to this computer, so each must bear the link's secret."""

    def __init__(self, service: Service) -> None:
        self._service, self._store = service, service.store
        self._secret = secrets.token_urlsafe(16)

    def link(self, address: str) -> str:
        return f"{address}{PATH}#{self._secret}"

    def routes(self) -> list[web.RouteDef]:
        return [
            *file_routes(files("skyref_bot.terminal") / "start", index=f"/{PATH}"),
            web.get(f"/{PATH}api/choices", self.choices),
            web.get(f"/{PATH}api/tables/{{system}}", self.table),
            web.post(f"/{PATH}api/games", self.begin),
            web.post(f"/{PATH}api/games/{{game}}", self.resume),
        ]

    async def choices(self, request: web.Request) -> web.Response:
        self._admit(request)
        practised = await self._store.transact(partial(self._store.people.systems_practised, _PLAYER.id))
        systems = [
            {
                "name": name,
                "title": system.battle.title,
                "blurb": system.blurb,
                "sample": "\n".join(line.strip() for line in system.practice_armies[0].strip().splitlines()),
                "coach": name not in practised,
            }
            for name, system in GAMES.items()
            if all(system.practice_armies)
        ]
        unfinished = await self._service.work(Place(SERVER, ""), _unfinished)
        return web.json_response({"systems": systems, "unfinished": unfinished})

    async def table(self, request: web.Request) -> web.Response:
        """The sample armies, as they will stand."""
        self._admit(request)
        if (system := request.match_info["system"]) not in GAMES:
            raise web.HTTPNotFound
        return web.json_response(await self._service.workers.run(PATH, partial(_opening_scene, system)))

    async def begin(self, request: web.Request) -> web.Response:
        self._admit(request)
        try:
            new = _NewGame.model_validate_json(await request.read())
        except ValidationError as error:
            fault = error.errors()[0]
            raise Unreadable(f"{'.'.join(map(str, fault['loc'])) or 'The request'}: {fault['msg']}.") from None
        command, player = typed("practice", system=new.system, level=new.level, list=new.list), _PLAYER
        if new.two_players:
            player = player.but(name="Player 1")
            command = command.but(options=command.options | {"friend": person("Player 2")})
            command = command.plus(friends_list=new.friends_list)
        elif new.coach is not None:
            command = command.plus(coach=new.coach)
        games_so_far = len(await self._store.transact(self._store.games.numbers))
        place = Place(SERVER, f"{BROWSER}{games_so_far + 1}")
        await self._carry_out(player, place, command)
        return await self._seats_at(await self._store.transact(partial(self._store.games.latest, place)))

    async def resume(self, request: web.Request) -> web.Response:
        self._admit(request)
        number = read_whole(request.match_info["game"])
        return await self._seats_at(await self._store.transact(partial(self._store.games.numbered, number)))

    async def _seats_at(self, game: Game | None) -> web.Response:
        """One link with a ticket for every seat that a person holds. The page uses that of whoever has to act."""
        if game is None or not game.live or game.place.server != SERVER:
            raise TurnedAway(404, "That game is over.")
        tickets = []
        for number, seat in enumerate(game.seats):
            if game.users(number):
                player = Person(id=seat.user, name=seat.name, handle=seat.handle)
                opened = await self._carry_out(player, game.place, typed("board open"))
                tickets.append(opened.links[0].url.partition("#")[2])
        return web.json_response({"url": f"../#{'+'.join(tickets)}"})

    async def _carry_out(self, player: Person, place: Place, command: CommandInput) -> Reply:
        reply = await self._service.execute(Request(f"start-{secrets.token_hex(8)}", player, place, command))
        if reply.status != "ok":
            raise TurnedAway(400, plain(reply.text))
        return reply

    def _admit(self, request: web.Request) -> None:
        given = request.headers.get("Authorization", "").encode(errors="replace")
        if not hmac.compare_digest(given, f"Bearer {self._secret}".encode()):
            raise TurnedAway(401, _NO_ENTRY)


async def _unfinished(store: Store) -> list[Json]:
    """The newest first. The database may be a bot's too, whose games are not this page's to open."""
    places = [place for place in reversed(await store.games.live_places()) if place.server == SERVER]
    games = [game for place in places[:_MOST_LISTED] if (game := await store.games.latest(place))]
    return [{"game": game.id, "title": game.battle.title, "detail": _detail(game)} for game in games]


def _detail(game: Game) -> str:
    players = f"Against Skyref, {game.notes.practice}" if game.notes.practice else " v ".join(game.names)
    return f"{players} · {game.match.turn_of}"


def _opening_scene(system: System) -> Json | None:
    return scene_json(set_up(system), ["", ""])
