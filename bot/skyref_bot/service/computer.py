"""Has the computer opponent take its moves. It thinks in a worker, and then gives a command like any player."""

import asyncio
import logging
import secrets
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from skyref_bot.commands.practice import moves
from skyref_bot.model.reply import Post
from skyref_bot.model.request import COMPUTER, Page, Place, Request
from skyref_bot.service.workers import Unfinished
from skyref_bot.store.store import Store
from skyref_rules.core.marks import code

if TYPE_CHECKING:
    from skyref_bot.service.service import Service

log = logging.getLogger(__name__)

_STUCK = (
    f"I can find no move that the rules allow. Any command makes me look again, and {code('/game end')} stops here."
)


class _Decision(NamedTuple):
    page: Page
    """The position that it was for."""
    move: moves.Move | None


class Computer:
    """Whether it is due follows from a game's state, so nothing is lost when the bot stops."""

    def __init__(self, service: "Service") -> None:
        self._service = service
        self._playing: dict[Place, asyncio.Task[None]] = {}
        self._woken: set[Place] = set()
        self._broken_off: set[Place] | None = None
        """Where it has to look again. Until it has first looked, that is everywhere."""

    def wake(self, place: Place) -> None:
        self._woken.add(place)
        if place not in self._playing:
            self._playing[place] = asyncio.create_task(self._play(place))

    async def carry_on(self) -> None:
        """After a restart, or after a worker was lost."""
        store, places = self._service.store, self._broken_off
        if places is None:
            places = set(await store.transact(partial(store.games.live_places_of, COMPUTER.id)))
        self._broken_off = set()
        for place in places:
            self.wake(place)

    async def rest(self) -> None:
        """Wait until every game has gone back to its player."""
        while self._playing:
            await asyncio.wait(self._playing.values())

    def close(self) -> None:
        for task in self._playing.values():
            task.cancel()

    async def _play(self, place: Place) -> None:
        try:
            while place in self._woken:
                self._woken.discard(place)
                await self._move(place)
                self._service.wake_courier()
        except Unfinished:
            if self._broken_off is not None:
                self._broken_off.add(place)
        except Exception:
            log.exception("The computer opponent could not move in channel %s", place.channel)
        finally:
            del self._playing[place]

    async def _move(self, place: Place) -> None:
        """If the game then still waits for it, its own command wakes it again."""
        service, refused = self._service, 0
        while decision := await service.work(place, partial(_decide, place, refused), slow=True):
            if decision.move is None:
                if refused:
                    await self._give_up(place)
                return
            command, why = decision.move
            request = Request(f"skyref-{secrets.token_hex(8)}", COMPUTER, place, command, page=decision.page, why=why)
            reply = await service.execute(request)
            if reply.status == "ok" and not reply.private:
                return
            refused = 0 if reply.stale else refused + 1

    async def _give_up(self, place: Place) -> None:
        store = self._service.store
        self._woken.discard(place)
        await store.write(store.outbox.add, Post("notice", place, _STUCK))


async def _decide(place: Place, refused: int, store: Store) -> _Decision | None:
    game = await store.games.latest(place)
    if game is None or not moves.is_due(game):
        return None
    return _Decision(Page(game.id, game.position_at), next(islice(moves.moves(game), refused, None), None))
