"""Takes each interaction to the service, and its reply back."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import timedelta
from enum import Enum, auto
from functools import partial
from typing import Any

import discord

from skyref_bot.calls.lines import split_command
from skyref_bot.calls.spec import Spec
from skyref_bot.model.reply import Reply, Suggestion
from skyref_bot.model.request import Press, Request
from skyref_bot.service.buttons import only_shows
from skyref_bot.service.mail import Mail
from skyref_bot.service.rate_limits import RateLimiter
from skyref_bot.service.service import Service
from skyref_bot.service.workers import RESTARTING
from skyref_bot.slash import reading
from skyref_bot.slash.folding import folded
from skyref_bot.slash.responding import Responder
from skyref_bot.slash.threads import Threads
from skyref_bot.slash.trouble import UNREACHABLE, described
from skyref_bot.store.opening import StoreError
from skyref_rules.core.errors import Unreadable
from skyref_rules.core.marks import code

log = logging.getLogger(__name__)

DEADLINE = timedelta(seconds=3)
"""Discord takes no first response after this."""

_CLOSED = Reply(RESTARTING, "refused", private=True)
_LOCKED = Reply(
    "This thread is locked, so nobody would see my answer, and nothing was done. A moderator can unlock it.",
    "refused",
    private=True,
)
_OUTDATED = Reply(
    "That command has changed since your Discord last loaded it. Restart Discord and try again.",
    "invalid",
    private=True,
)
_MAY_HAVE_COUNTED = f"If the command was a move, it may have counted: see {code('/log')}."
_UNSHOWN = Reply(f"Discord would not show my answer.\n{_MAY_HAVE_COUNTED}", private=True)


class _Work(Enum):
    """What is known of a request before it is carried out."""

    QUICK = auto()
    SLOW = auto()
    OPENS_A_BOX = auto()


def _work_of(spec: Spec[Any] | None) -> _Work:
    return _Work.SLOW if spec and spec.slow else _Work.QUICK


class InteractionHandler:
    def __init__(self, service: Service, limiter: RateLimiter, look_for_posts: Callable[[], None]) -> None:
        self._service, self._limiter, self._look_for_posts = service, limiter, look_for_posts
        self._threads = Threads(service)
        self._in_hand: set[asyncio.Task[Any]] = set()
        self._closed = False

    async def on_command(self, interaction: discord.Interaction, spec: Spec[Any]) -> None:
        for name, _ in interaction.namespace:
            if name not in spec.options:
                await self.on_outdated_command(interaction)
                return
        responder = Responder(interaction, private=spec.private)
        await self._guard(responder, self._answer_command(spec, responder))

    async def on_press(self, interaction: discord.Interaction) -> None:
        request = reading.press_request(interaction)
        responder = Responder(interaction, private=only_shows(request.action))
        await self._guard(responder, self._answer_press(request, responder))

    async def on_outdated_command(self, interaction: discord.Interaction) -> None:
        if interaction.type is not discord.InteractionType.autocomplete:
            responder = Responder(interaction, private=True)
            await self._guard(responder, responder.send(_OUTDATED))

    async def on_keystroke(
        self, interaction: discord.Interaction, command: str, option: str, text: str
    ) -> list[Suggestion]:
        typing = reading.autocomplete_request(interaction, command, option, text)
        if self._closed or self._limiter.keystrokes.spend(typing.person.id):
            return []
        try:
            async with self._limiter.quick_work.of(typing.person.id):
                return await self._service.complete(typing)
        except StoreError as error:
            log.error("%s", error)
            return []

    async def close(self, grace: float) -> None:
        """Finish the commands in hand, and meanwhile turn new ones away."""
        self._closed = True
        if self._in_hand:
            await asyncio.wait(self._in_hand, timeout=grace)
        for task in self._in_hand:
            task.cancel()

    async def _guard(self, responder: Responder, answering: Awaitable[None]) -> None:
        """Keeps Discord waiting for the answer, and deals with whatever it raises."""
        task, interaction = asyncio.current_task(), responder.interaction
        assert task is not None
        self._in_hand.add(task)
        responder.defer_if_late()
        try:
            await answering
        except (discord.HTTPException, *UNREACHABLE) as error:
            log.warning("Could not answer interaction %s: %s", interaction.id, described(error))
        except StoreError as error:
            log.error("%s", error)
        except Exception:
            log.exception("Bug %s", interaction.id)
            sorry = f"Sorry, I hit a bug of mine. The host's log has it as {interaction.id}.\n{_MAY_HAVE_COUNTED}"
            with suppress(Exception):
                await responder.send(Reply(sorry, private=True))
        finally:
            responder.stop_timer()
            self._in_hand.discard(task)
        await responder.take_down_sign()

    async def _answer_command(self, spec: Spec[Any], responder: Responder) -> None:
        request = reading.command_request(responder.interaction, spec.name)
        await self._answer(request, _work_of(spec), responder)

    async def _answer_press(self, request: Request, responder: Responder) -> None:
        await self._answer(request, await self._work_of_press(request), responder)

    async def _answer(self, request: Request, work: _Work, responder: Responder) -> None:
        # A reconnection replays interactions that can no longer be answered, and those must not count.
        # The host's clock may be wrong, so Discord is asked. Opening a box changes nothing, and cannot be deferred.
        if discord.utils.utcnow() - responder.interaction.created_at > DEADLINE and work is not _Work.OPENS_A_BOX:
            responder.defer()
            if not await responder.accepted():
                return
        reply = await self._execute(request, work, responder)
        self._look_for_posts()
        await self._deliver(request, reply, responder)

    async def _execute(self, request: Request, work: _Work, responder: Responder) -> Reply:
        user, limiter = request.person.id, self._limiter
        slow = work is _Work.SLOW
        has_file = slow or request.fetch is not None
        if self._closed:
            return _CLOSED
        if reading.is_locked(responder.interaction):
            return _LOCKED
        if refusal := limiter.commands.spend(user) or (limiter.files.spend(user) if has_file else None):
            return refusal
        if slow:
            responder.defer()
        async with (limiter.slow_work if has_file else limiter.quick_work).of(user):
            # Raises if the interaction has died in the queue.
            await responder.accepted()
            reply = await self._service.execute(request)
            if reply.thread:
                reply = await self._threads.carry_on(responder.interaction, request, reply.thread)
            reply = await folded(self._service, request.place, reply)
        if has_file:
            return reply
        return limiter.count_files(user, reply, stored=self._service.store.interactions.seen(request.id))

    async def _deliver(self, request: Request, reply: Reply, responder: Responder) -> None:
        mail = Mail(self._service)
        try:
            await responder.send(reply, _to_ping(reply, request.person.id))
        except (Exception, asyncio.CancelledError) as error:
            if not reply.private:
                await mail.reply_lost(request)
                self._look_for_posts()
            # A server's own filters can block a reply.
            if isinstance(error, discord.HTTPException) and error.status in (400, 413):
                await responder.send(_UNSHOWN)
            raise
        if not reply.private:
            await mail.reply_delivered(request)

    async def _work_of_press(self, request: Request) -> _Work:
        press, table, store = request.action, self._service.table, self._service.store
        assert isinstance(press, Press)
        try:
            if press.id.startswith("/"):
                return _work_of(split_command(press.id, table)[0])
            found = await store.transact(partial(store.buttons.find, press.id, request.place))
        except (Unreadable, StoreError):
            return _Work.QUICK  # The service will meet the same fault, and has the words for it.
        if found is None:
            return _Work.QUICK
        button, _ = found
        if button.asks and press.answer is None:
            return _Work.OPENS_A_BOX
        return _work_of(table.get(button.command.name))


def _to_ping(reply: Reply, caller: str) -> tuple[str, ...]:
    if reply.private or not reply.pings:
        return ()
    return tuple(user for user in dict.fromkeys(reply.pings) if user != caller)
