"""What the bot does by itself: reminders, time limits, idle warnings and seasons' deadlines."""

import logging
from collections.abc import Awaitable, Callable
from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial

from skyref_bot.calls.call import Call
from skyref_bot.calls.outcome import Outcome
from skyref_bot.calls.wording import in_a_game, worded
from skyref_bot.commands import bulletins
from skyref_bot.commands.season import keeping
from skyref_bot.model.game import Game
from skyref_bot.model.reply import Post, Reply
from skyref_bot.model.request import NOBODY, Place, Request, typed
from skyref_bot.service import hand_over, schedule
from skyref_bot.service.progress import send
from skyref_bot.service.recording import record, save
from skyref_bot.service.service import Service
from skyref_bot.store.opening import StoreError
from skyref_rules.match.endings import finish, on_points
from skyref_rules.match.state import Result

log = logging.getLogger(__name__)

_AT_A_TIME = 200
_TIDY_EVERY = timedelta(hours=1)
_Work = Callable[[Call], Awaitable[Outcome]]


class Timers:
    def __init__(self, service: Service) -> None:
        self.service, self.store = service, service.store
        self._tidied_at: datetime | None = None

    async def tick(self, *, unbroken: bool = False) -> None:
        """Do all that is due. Call it only while players can reach the bot: a gap between ticks is downtime."""
        # First, so that no time limit overtakes a roll that was declared within it.
        await self.service.roll_declared()
        now = self.service.clock()
        games, servers, seasons = await self.store.transact(partial(self._due, now, unbroken=unbroken))
        while games:
            for number, place in games:
                await self._guarded(place, _wake, partial(self.store.games.put_off, number, place), number)
            games = await self.store.transact(partial(self.store.games.due, now, _AT_A_TIME))
        for server in servers:
            await self.store.transact(partial(self._as_nobody, Place(server, ""), bulletins.warn_the_idle))
        for server, number in seasons:
            remind = partial(keeping.remind, number)
            await self._guarded(Place(server, ""), remind, partial(self.store.seasons.put_off, number))
        await self.service.computer.carry_on()

    async def next_due(self) -> datetime | None:
        return await self.store.transact(self.store.games.next_wake)

    async def reseal_everything(self) -> int:
        """After a restore, when secrets that the backup still counts as unspent may be public."""

        async def retire() -> list[Place]:
            self.store.seals.retire_channels()
            # They may have been rolled since the backup, and their messages' ids are known.
            self.store.declarations.remove_all()
            # The backup may hold the keys of links that have since been withdrawn.
            self.store.link_keys.withdraw_all()
            return await self.store.games.live_places()

        places = await self.store.transact(retire)
        for place in places:
            await self.store.transact(partial(self._as_nobody, place, _reseal))
        return len(places)

    async def _due(
        self, now: datetime, *, unbroken: bool
    ) -> tuple[list[tuple[int, Place]], list[str], list[tuple[str, int]]]:
        self.store.uptime.beat(now, unbroken=unbroken)
        if self._tidied_at is None or now - self._tidied_at >= _TIDY_EVERY:
            self.store.buttons.prune(now)
            self.store.interactions.prune(now)
            self._tidied_at = now
        games = await self.store.games.due(now, _AT_A_TIME)
        return games, await self.store.leagues.due(now), await self.store.seasons.due(now)

    async def _guarded(
        self, place: Place, work: _Work, put_off: Callable[[datetime], None], game: int | None = None
    ) -> None:
        """One game or season that cannot be woken must not stop every other's reminders."""
        try:
            await self.store.transact(partial(self._as_nobody, place, work, game))
        except StoreError:
            raise
        except Exception:
            log.exception("Could not wake %s in server %s", f"game {game}" if game else "a season", place.server)
            await self.store.write(put_off, self.service.clock() + timedelta(days=1))

    async def _as_nobody(self, place: Place, work: _Work, number: int | None = None) -> None:
        service, command = self.service, typed("referee")
        game = await self.store.games.latest(place)
        if number and game and game.id != number:
            game = await self.store.games.numbered(number)
        call = Call(Request("", NOBODY, place, command), command, game, service.clock(), self.store, service.table)
        stored = await work(call)
        for post in stored.posts:
            send(post, stored.game, call)


async def _wake(call: Call) -> Outcome:
    game = call.game
    if schedule.has_been_left(game, call.now):
        return await _close(call)
    if not schedule.time_is_up(game, call.now, call.store.uptime.downtime):
        game, posts = schedule.remind(game, call.now, call.store.uptime.downtime)
        posts = tuple([await _caught_up(call, game, post) for post in posts])
        return Outcome(Reply(""), save(call, game, posts), posts=posts)
    staller = schedule.staller(game, call.now, call.store.uptime.downtime)
    match = game.match.but(stalled_by=staller)
    ended = game.with_match(finish(call.ref, match, on_points(call.ref, game.battle, "time")))
    stored = await record(call, Outcome(in_a_game(worded(call.ref.ruling("Time is up."))), ended, "final"))
    return stored if any(post.place == call.place for post in stored.posts) else _announced(stored)


async def _close(call: Call) -> Outcome:
    game = call.game
    what = "Nobody took up the challenge" if game.is_an_open_challenge else "This practice game has been left"
    closed = game.with_match(finish(call.ref, game.match, Result(ending="agreed", counts=False)))
    stored = await record(call, Outcome(Reply(f"{what} for a week, so it is closed."), closed, "final"))
    return replace(stored, posts=(closed.post("notice", stored.reply.wording.answer),))


async def _caught_up(call: Call, game: Game, post: Post) -> Post:
    if post.kind != "nudge" or game.on_the_clock is None:
        return post
    return await hand_over.catching_up(call.store.games, game, post, game.on_the_clock)


async def _reseal(call: Call) -> Outcome:
    text = "The host restored a backup. Anything after the last entry here is lost, and the dice have a new seal."
    return _announced(await record(call, Outcome(Reply(text), entry="final", reseal=True)))


def _announced(stored: Outcome) -> Outcome:
    """Nobody asked, so there is nobody to reply to."""
    assert stored.game is not None
    post = stored.reply.as_post("notice", stored.game.place, stored.game.id)
    return stored.with_posts(replace(post, pings=stored.game.users(*stored.game.match.players)))
