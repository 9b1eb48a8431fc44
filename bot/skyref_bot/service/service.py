"""The path of a command: check it, have a worker answer it, store what it did, and only then reply."""

import asyncio
import logging
import secrets
from collections.abc import Awaitable, Callable, Hashable
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial
from typing import TypeVar
from weakref import WeakValueDictionary

from skyref_bot.calls.call import Call, Refused
from skyref_bot.calls.lines import read_line
from skyref_bot.calls.running import as_outcome, run
from skyref_bot.calls.spec import FromStore
from skyref_bot.calls.wording import carried, invalid
from skyref_bot.commands import completion
from skyref_bot.commands.table import TABLE
from skyref_bot.model.declaration import Declaration
from skyref_bot.model.reply import Reply, Suggestion
from skyref_bot.model.request import Autocomplete, CommandInput, Place, Press, Request
from skyref_bot.service import buttons
from skyref_bot.service.answering import Answered, answer, answer_and_draw
from skyref_bot.service.computer import Computer
from skyref_bot.service.declaring import Declarer
from skyref_bot.service.workers import Unfinished, Workers
from skyref_bot.store.draft import Changes
from skyref_bot.store.opening import StoreError
from skyref_bot.store.store import Store, drafted
from skyref_rules.core.errors import Unreadable
from skyref_rules.core.marks import clean, plain
from skyref_rules.core.words import clipped
from skyref_rules.play.fields import Suggests

log = logging.getLogger(__name__)

T = TypeVar("T")
Clock = Callable[[], datetime]
MOST_SUGGESTIONS = 25
_MOST_TRIES = 5

_REPEATED = Reply("I have done that already.", "refused", private=True, repeated=True)
_OVERTAKEN = "Things kept changing while I worked on that, so nothing was done. Please try again."


def wall_clock() -> datetime:
    return datetime.now(UTC).replace(microsecond=0)


class Service:
    def __init__(self, store: Store, workers: Workers, clock: Clock = wall_clock) -> None:
        self.store, self.workers, self.clock, self.table = store, workers, clock, TABLE
        self.web_url: str | None = None
        """Set while the touch table is being served."""
        self.wake_courier: Callable[[], None] = lambda: None
        """Whatever delivers posts sets this, so that another front end can tell it of new ones."""
        self.declarer = Declarer(store, self._carry_out_declared)
        self.computer = Computer(self)
        self._turns: WeakValueDictionary[Place | str, asyncio.Lock] = WeakValueDictionary()

    async def execute(self, request: Request) -> Reply:
        """Never raises: whatever goes wrong, there is something to tell the user."""
        try:
            ready = await self._prepared(request)
            reply = await self._at_once(ready) or await self._in_turn(ready)
            # A tap on Rules or Proof is one reader looking something up, and should not fill the channel.
            return replace(reply, private=True) if buttons.only_shows(request.action) else reply
        except Refused as refusal:
            return refusal.reply
        except Unreadable as error:
            return invalid(error)
        except Unfinished as error:
            log.warning("A job in channel %s did not finish: %s", request.place.channel, error)
            return Reply(str(error), "refused", private=True)
        except StoreError as error:
            log.error("%s", error)
            text = f"I cannot save anything just now: {error.cause}. Nothing was changed. Please tell the host."
            return Reply(text, "refused", private=True)
        except Exception:
            reference = secrets.token_hex(4)
            log.exception("Bug %s", reference)
            text = f"Sorry, that hit a bug of mine, and nothing was changed. The host's log has it as {reference}."
            return Reply(text, "refused", private=True, facts={"bug": reference})

    async def complete(self, typing: Autocomplete) -> list[Suggestion]:
        spec = self.table.get(typing.command)
        option = spec.options.get(typing.option) if spec else None
        if option is None or option.completes is None:
            return []
        suggest = partial(_suggestions, replace(typing, text=clean(typing.text)))
        if self.store.games.may_be_live(typing.place):
            try:
                found = await self.work(typing.place, suggest)
            except Unfinished:
                return []
        else:
            found = await self.store.transact(partial(suggest, self.store))
        return [replace(s, label=clipped(s.label, 100)) for s in found if len(s.value) <= 100][:MOST_SUGGESTIONS]

    async def button_labelled(self, label: str, place: Place) -> str | None:
        """For a front end that does not keep its messages, and so cannot send a button's id back."""
        return await self.store.transact(partial(self.store.buttons.labelled, label, place))

    async def work(self, place: Place, job: Callable[[Store], Awaitable[T]], *, slow: bool = False) -> T:
        """Have a worker do something that only reads, in the channel's turn. Raises `Unfinished`."""
        async with self._turn_of(place):
            for _ in range(_MOST_TRIES):
                result, changes = await self._drafted(place, job, slow=slow)
                if await self.store.transact(partial(changes.still_hold, self.store.db)):
                    return result
        raise Unfinished(_OVERTAKEN)

    async def roll_declared(self) -> None:
        """Finish the declared commands that a crash or an outage broke off."""

        async def finish(place: Place) -> None:
            try:
                async with self._turn_of(place):
                    await self._catch_up(place)
            except Refused as refusal:
                log.warning("In channel %s: %s", place.channel, plain(str(refusal)))
            except Exception:
                log.exception("Could not roll what was declared in channel %s", place.channel)

        await asyncio.gather(*map(finish, self.declarer.worth_trying()))

    def _turn_of(self, where: Place | str) -> asyncio.Lock:
        """A channel's jobs go one at a time, so that they keep their order, and one game never holds two workers.

        A server has a turn too, in which its commands are stored.
        """
        return self._turns.setdefault(where, asyncio.Lock())

    async def _drafted(self, kind: Hashable, job: Callable[[Store], Awaitable[T]], *, slow: bool) -> tuple[T, Changes]:
        return await self.workers.run(kind, partial(drafted, self.store.db.path, job), slow=slow)

    async def _prepared(self, request: Request) -> Request:
        action = request.action
        if isinstance(action, Press) and action.id.startswith("/"):
            action = read_line(action.id, self.table)
        request = replace(
            request, action=action, person=request.person.but(name=clean(request.person.name) or "Player")
        )
        if request.upload or request.fetch:
            if refusal := await self.store.transact(partial(self._may_not_upload, request)):
                raise refusal
            if request.fetch:
                return replace(request, upload=await request.fetch(), fetch=None)
        return request

    async def _may_not_upload(self, request: Request) -> Refused | None:
        """A file is fetched and read only for someone who could use it."""
        game = await self.store.games.latest(request.place)
        command = request.action
        try:
            if isinstance(command, Press):
                command = (await buttons.pressed(command.id, request, self.store, game)).command
            if (spec := self.table.get(command.name)) and (guard := spec.guard):
                await guard(Call(request, command, game, self.clock(), self.store, self.table))
        except Refused as refusal:
            return refusal
        return None

    async def _at_once(self, request: Request) -> Reply | None:
        """A ruling on numbers alone, which needs neither the database nor a worker."""
        command, store = request.action, self.store
        if request.page or not isinstance(command, CommandInput) or not self.table[command.name].quick:
            return None
        if store.games.may_be_live(request.place) or store.outbox.has_news_for(request.person.id):
            return None
        if store.outbox.has_parked(request.place):
            return None
        reply = as_outcome(await run(Call(request, command, None, self.clock(), store, self.table))).reply
        ready = tuple(map(carried, reply.buttons))
        return replace(reply, buttons=ready) if all(button.id for button in ready) else None

    async def _in_turn(self, request: Request) -> Reply:
        async with self._turn_of(request.place):
            await self._catch_up(request.place)
            begun = await self.store.transact(partial(self._begin, request))
            if isinstance(begun, Reply):
                return await self.workers.run(request.place, begun.with_picture_drawn) if begun.picture else begun
            spec = self.table.get(begun)
            slow = bool(request.upload or (spec and spec.slow) or begun == "order")
            done = await self._by_a_worker(request, begun, slow=slow)
            return await self.declarer.roll(done) if isinstance(done, Declaration) else done

    async def _by_a_worker(self, request: Request, name: str, *, slow: bool) -> Reply | Declaration:
        answered, changes = await self._answered(request, name, slow=slow)
        # Channels share a server's league and seasons. A command that one of them has overtaken keeps the
        # server's turn while it is worked out again, so that it is overtaken only once.
        async with self._turn_of(request.place.server):
            for tried in range(_MOST_TRIES):
                if tried:
                    answered, changes = await self._answered(request, name, slow=slow)
                if done := await self.store.transact(partial(self._commit, request, answered, changes)):
                    return done
        raise Unfinished(_OVERTAKEN)

    async def _answered(self, request: Request, command: str, *, slow: bool) -> tuple[Answered | Declaration, Changes]:
        job = partial(answer_and_draw, request, self.clock(), self.web_url)
        return await self._drafted((request.place, command), job, slow=slow)

    async def _carry_out_declared(self, request: Request) -> Reply:
        reply = await self._by_a_worker(request, "declared", slow=False)
        assert isinstance(reply, Reply)
        return reply

    async def _catch_up(self, place: Place) -> None:
        # After a failed commit, what is in memory is out of date until the next transaction.
        if place in self.store.declarations.places or not self.store.db.loaded:
            await self.declarer.catch_up(place)
            self.wake_courier()

    async def _begin(self, request: Request) -> Reply | str:
        """The reply, or if that needs a worker, the command's name."""
        store, now = self.store, self.clock()
        if store.interactions.seen(request.id):
            return _REPEATED
        store.uptime.beat(now)
        if request.place.channel not in request.closed_channels:
            store.outbox.unpark(request.place, now)
        if name := await self._for_a_worker(request):
            return name
        answered = await answer(request, now, self.web_url, store)
        assert isinstance(answered, Answered), "only a worker's writes can be thrown away"
        return await self._finish(request, answered)

    async def _for_a_worker(self, request: Request) -> str | None:
        command = request.action
        if isinstance(command, Press):
            button, _ = await self.store.buttons.find(command.id, request.place) or (None, None)
            # A box has to be the first response, so it cannot wait for a worker.
            if button is None or (button.asks and command.answer is None):
                return None
            command = button.command
        spec, has_a_game = self.table.get(command.name), self.store.games.may_be_live(request.place)
        if command.name == "roll" and has_a_game:
            # Only a worker's writes can be thrown away, as those of a roll that is not declared yet must be.
            game = await self.store.games.latest(request.place)
            if game and game.dice == "declared":
                return command.name
        is_light = spec and (spec.in_the_bot or (spec.quick and not has_a_game))
        return None if is_light else command.name

    async def _commit(
        self, request: Request, answered: Answered | Declaration, changes: Changes
    ) -> Reply | Declaration | None:
        """None if the answer is out of date. Nobody has seen its dice."""
        if isinstance(answered, Declaration):
            if not await changes.still_hold(self.store.db):
                return None
            self.store.declarations.save(answered)
            return answered
        if not await self.store.apply(changes):
            return None
        if request.declared:
            await self.declarer.close(request.place, rolled=answered.acted)
        return await self._finish(request, answered)

    async def _finish(self, request: Request, answered: Answered) -> Reply:
        if answered.acted:
            self.store.interactions.add(request.id, self.clock())
        if answered.computer_is_due:
            self.computer.wake(request.place)
        news = await self.store.outbox.news_for(request.person.id, request.place.server)
        return answered.reply.with_notes(*news) if news else answered.reply


async def _suggestions(typing: Autocomplete, store: Store) -> list[Suggestion]:
    completes = TABLE[typing.command].options[typing.option].completes
    assert completes is not None
    game = await store.games.latest(typing.place) if store.games.may_be_live(typing.place) else None
    live = game if game and game.live else None
    if isinstance(completes, Suggests):
        return completion.suggested(completes, typing, live)
    return await completes.suggest(typing, live, store) if isinstance(completes, FromStore) else completes(typing, live)
