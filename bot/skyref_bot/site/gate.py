"""Who a request is from. Every request but those for the page's own files passes through here."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from aiohttp import web

from skyref_bot.model.game import Game, Seat
from skyref_bot.model.ticket import WATCHER, Key, Ticket
from skyref_bot.service.service import Service

_NO_ENTRY = "This link has expired, has been withdrawn or is incomplete. Tap Touch table on Discord for a new one."


class TurnedAway(Exception):
    def __init__(self, status: int, why: str) -> None:
        super().__init__(why)
        self.status = status


@dataclass(frozen=True)
class Pass:
    """A ticket that holds, with the key that signed it."""

    ticket: Ticket
    key: Key


@dataclass(frozen=True)
class Visitor:
    game: Game
    seat: int | None
    """None for a watcher."""
    user: str
    """Whose allowances they spend. A player's are the ones that they have on Discord."""
    key: Key

    @property
    def queue(self) -> str:
        """A game's watchers share one, so that together they take no more of its worker than one player."""
        return f"watchers of {self.game.id}" if self.seat is None else self.user

    def player(self) -> int:
        if self.seat is None:
            raise TurnedAway(403, "This link only watches.")
        return self.seat


class Gate:
    def __init__(self, service: Service) -> None:
        self._store, self._clock = service.store, service.clock

    def check(self, request: web.Request) -> Pass:
        """The signature and the date, which cost the database nothing."""
        ticket = Ticket.read(request.headers.get("Authorization", "").removeprefix("Bearer "))
        key = ticket and self._store.link_keys.find(ticket.game, ticket.seat)
        if not (ticket and key and ticket.holds(key, self._clock())):
            raise TurnedAway(401, _NO_ENTRY)
        return Pass(ticket, key)

    async def admit(self, request: web.Request) -> Visitor:
        checked = self.check(request)
        game, seat = await self._store.transact(partial(self._game, checked)), checked.ticket.seat
        return Visitor(game, None if seat == WATCHER else seat, self.user_of(checked, game.seats), checked.key)

    async def _game(self, checked: Pass) -> Game:
        """The ticket's game may no longer be its channel's latest."""
        games, number = self._store.games, checked.ticket.game
        game = await games.latest(checked.key.place)
        game = game if game and game.id == number else await games.numbered(number)
        assert game is not None
        return game

    def user_of(self, checked: Pass, seats: Sequence[Seat]) -> str:
        ticket, key = checked.ticket, checked.key
        if ticket.seat == WATCHER:
            return f"watcher {ticket.holder}"
        user = seats[ticket.seat].user if ticket.seat < len(seats) else ""
        # The seat may have passed to someone else, or its player may have asked to be forgotten.
        if not user or key.alias(user) != ticket.holder:
            raise TurnedAway(401, _NO_ENTRY)
        return user
