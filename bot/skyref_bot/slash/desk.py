"""Takes each interaction to the service, and its reply back."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

import aiohttp
import discord

from skyref_bot.calls.lines import split_command
from skyref_bot.config import Config
from skyref_bot.model.reply import Reply
from skyref_bot.model.request import Request, Typed, Upload
from skyref_bot.service.buttons import only_shows
from skyref_bot.service.service import Service, invalid
from skyref_bot.service.uploads import check_size
from skyref_bot.slash import reading
from skyref_bot.slash.pace import Allowance, Queues
from skyref_bot.slash.responding import Responder
from skyref_bot.slash.trouble import UNREACHABLE, described
from skyref_bot.store.opening import StoreError
from skyref_rules.core.errors import Unreadable
from skyref_rules.core.marks import code

log = logging.getLogger(__name__)

Json = dict[str, Any]

_KEYSTROKES_A_COMMAND = 10
_LONGEST_DOWNLOAD = 30
_CLOSED = Reply("I am restarting, and nothing was changed. Try again in a minute.", "refused", private=True)
_MAY_HAVE_COUNTED = f"If the command was a move, it may have counted: see {code('/log')}."
_UNSHOWN = Reply(f"Discord would not show my answer.\n{_MAY_HAVE_COUNTED}", private=True)


class Desk:
    def __init__(self, client: discord.Client, service: Service, config: Config, after: Callable[[], None]) -> None:
        self._client, self._service, self._after = client, service, after
        self._commands = Allowance(config.commands_per_minute, "commands")
        self._pictures = Allowance(config.pictures_per_minute, "pictures and files")
        self._keystrokes = Allowance(config.commands_per_minute * _KEYSTROKES_A_COMMAND, "suggestions")
        # A host who allows each user more than two commands a second has to let them overlap.
        self._quick_work = Queues(at_once=max(1, config.commands_per_minute // 120))
        self._slow_work = Queues(at_once=1)
        self._in_hand: set[asyncio.Task[None]] = set()
        self._closed = False
        # Answers need no token and are outside Discord's rate limits, so they have connections of their own.
        self._session = aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit=256),
            cookie_jar=aiohttp.DummyCookieJar(),
            headers={"User-Agent": client.http.user_agent},
        )

    def take(self, interaction: Json) -> None:
        task = asyncio.create_task(self._handle(interaction))
        self._in_hand.add(task)
        task.add_done_callback(self._in_hand.discard)

    async def close(self, grace: float) -> None:
        """Finish the commands in hand, and meanwhile turn new ones away."""
        self._closed = True
        if self._in_hand:
            await asyncio.wait(self._in_hand, timeout=grace)
        for task in self._in_hand:
            task.cancel()
        await self._session.close()

    async def _handle(self, interaction: Json) -> None:
        responder = Responder(self._session, interaction)
        try:
            await (self._suggest if reading.is_typing(interaction) else self._answer)(interaction, responder)
        except (discord.HTTPException, *UNREACHABLE) as error:
            log.warning("Could not answer interaction %s: %s", interaction["id"], described(error))
        except StoreError as error:
            log.error("%s", error)
        except Exception:
            log.exception("Bug %s", interaction["id"])
            sorry = f"Sorry, I hit a bug of mine. The host's log has it as {interaction['id']}.\n{_MAY_HAVE_COUNTED}"
            with suppress(Exception):
                await responder.send(Reply(sorry, private=True))

    async def _suggest(self, interaction: Json, responder: Responder) -> None:
        typing = reading.typing_of(interaction)
        refused = self._closed or self._keystrokes.spend(typing.person.id)
        await responder.suggest([] if refused else await self._service.complete(typing))

    async def _answer(self, interaction: Json, responder: Responder) -> None:
        try:
            request = reading.request_of(interaction, self._service.table)
        except Unreadable as error:
            await responder.send(invalid(error))
            return
        action = request.action
        responder.private = (
            self._service.table[action.name].private if isinstance(action, Typed) else only_shows(action)
        )
        responder.defer_if_late()
        reply = await self._reply_to(request, reading.attachment_of(interaction), responder)
        self._after()
        pings = () if reply.private else [user for user in dict.fromkeys(reply.pings) if user != request.person.id]
        try:
            await responder.send(reply, pings)
        except discord.HTTPException as error:
            # A server's own filters can block a reply, and by now the command has been stored.
            if error.status in (400, 413):
                await responder.send(_UNSHOWN)
            raise

    async def _reply_to(self, request: Request, attachment: Json | None, responder: Responder) -> Reply:
        user = request.person.id
        if refusal := _CLOSED if self._closed else self._commands.spend(user):
            return refusal
        slow = await self._is_slow(request)
        if not (slow or attachment):
            async with self._quick_work.of(user):
                return await self._service.execute(request)
        if refusal := self._pictures.spend(user):
            return refusal
        if slow:
            responder.defer()
        async with self._slow_work.of(user):
            try:
                upload = await self._download(attachment) if attachment else None
            except Unreadable as error:
                return invalid(error)
            return await self._service.execute(replace(request, upload=upload))

    async def _is_slow(self, request: Request) -> bool:
        action, table, store = request.action, self._service.table, self._service.store
        if isinstance(action, Typed):
            return table[action.name].slow
        try:
            if action.id.startswith("/"):
                return split_command(action.id, table)[0].slow
            found = await store.transact(partial(store.buttons.find, action.id, request.place))
        except (Unreadable, StoreError):
            return False  # The service will meet the same fault, and has the words for it.
        # A box cannot be opened after a deferral.
        if found is None or (found[0].asks and action.answer is None):
            return False
        spec = table.get(found[0].command.name)
        return bool(spec and spec.slow)

    async def _download(self, attachment: Json) -> Upload:
        check_size(attachment["filename"], attachment["size"])
        try:
            async with asyncio.timeout(_LONGEST_DOWNLOAD):
                return Upload(attachment["filename"], await self._client.http.get_from_cdn(attachment["url"]))
        except (discord.HTTPException, *UNREACHABLE):
            raise Unreadable("file: Discord would not give me that file. Attach it again.") from None
