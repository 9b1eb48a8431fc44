"""Answers one interaction, by whichever of Discord's ways is still open."""

import asyncio
from collections.abc import Sequence
from functools import partial
from typing import Any

import aiohttp
import discord
from discord import InteractionResponseType as ResponseType
from discord.http import Route
from discord.webhook.async_ import async_context

from skyref_bot.model.reply import File, Reply, Suggestion
from skyref_bot.slash import limits
from skyref_bot.slash.messages import NO_PREVIEWS, Message, box, compose, for_sending

Json = dict[str, Any]

PATIENCE = 1.5
"""Seconds before Discord is told to wait. It allows three, and the trips both ways take some of them."""

_PRIVATE = discord.MessageFlags.ephemeral.flag
_QUICK_UPLOAD = 100_000
_ALREADY_ANSWERED = 40060


class Responder:
    def __init__(self, session: aiohttp.ClientSession, interaction: Json) -> None:
        self._session, self._interaction = session, interaction
        self._deferral: asyncio.Task[bool] | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._deferred_privately = False
        self.private = False
        """Set when the reply is sure to be private, since a deferral has to say."""

    def defer_if_late(self) -> None:
        self._timer = asyncio.get_running_loop().call_later(PATIENCE, self.defer)

    def defer(self) -> None:
        if self._deferral is None:
            self._deferred_privately = self.private
            waiting = {"flags": _PRIVATE if self.private else 0}
            self._deferral = asyncio.create_task(self._first(ResponseType.deferred_channel_message, waiting))

    async def suggest(self, suggestions: Sequence[Suggestion]) -> None:
        choices = [{"name": each.label, "value": each.value} for each in suggestions if each.label.strip()]
        await self._first(ResponseType.autocomplete_result, {"choices": choices})

    async def send(self, reply: Reply, pings: Sequence[str] = ()) -> None:
        largest = self._interaction.get("attachment_size_limit", limits.FILE_BYTES)
        if bulky := any(len(file.data) > _QUICK_UPLOAD for file in reply.files):
            # The three seconds include the upload, and any zipping.
            self.private = reply.private
            self.defer()
        if self._timer:
            self._timer.cancel()
        if reply.repeated:
            # If this deferral was the first response, nothing else will ever replace its "thinking" message.
            if self._deferral and await self._deferral:
                await self._to_original("DELETE")
        elif self._deferral:
            composing = partial(compose, reply.text, reply.buttons, reply.files, largest_file=largest)
            message = await asyncio.to_thread(composing) if bulky else composing()
            await self._deferral
            await self._after_deferral(reply, message, pings)
        elif reply.form:
            await self._first(ResponseType.modal, box(reply.form))
        else:
            message = compose(reply.text, reply.buttons, reply.files, pings, largest)
            body = message.but(flags=NO_PREVIEWS | _PRIVATE).body if reply.private else message.body
            await self._first(ResponseType.channel_message, body, message.files)

    async def _after_deferral(self, reply: Reply, message: Message, pings: Sequence[str]) -> None:
        if reply.private and not self._deferred_privately:
            # Until the public "thinking" message is filled in, a follow-up would fill it, for all to see.
            await self._to_original("PATCH", compose("Answered privately."))
            await self._follow_up(message.but(flags=NO_PREVIEWS | _PRIVATE))
            await self._to_original("DELETE")
        else:
            await self._to_original("PATCH", message)
            if pings:
                # An edit notifies nobody.
                await self._follow_up(compose("", pings=pings))

    async def _first(self, kind: ResponseType, data: Json, files: Sequence[File] = ()) -> bool:
        """False if Discord had a first response already: from an earlier delivery, or a try that seemed to fail."""
        interaction, body = self._interaction, {"type": kind.value, "data": data}
        route = Route(
            "POST",
            "/interactions/{webhook_id}/{webhook_token}/callback",
            webhook_id=interaction["id"],
            webhook_token=interaction["token"],
        )
        try:
            await self._request(route, body, files)
        except discord.HTTPException as error:
            if error.code != _ALREADY_ANSWERED:
                raise
            return False
        return True

    async def _to_original(self, method: str, message: Message | None = None) -> None:
        route = self._webhook(method, "/messages/@original")
        await (self._request(route, message.body, message.files) if message else self._request(route, None))

    async def _follow_up(self, message: Message) -> None:
        await self._request(self._webhook("POST"), message.body, message.files)

    def _webhook(self, method: str, path: str = "") -> Route:
        return Route(
            method,
            "/webhooks/{webhook_id}/{webhook_token}" + path,
            webhook_id=self._interaction["application_id"],
            webhook_token=self._interaction["token"],
        )

    async def _request(self, route: Route, body: Json | None, files: Sequence[File] = (), tries: int = 2) -> None:
        payload, multipart, opened = for_sending(body, files)
        try:
            await async_context.get().request(route, self._session, payload=payload, multipart=multipart, files=opened)
        except aiohttp.ClientConnectionError:
            # A connection that was kept open may have been closed from the other end, and discord.py gives up.
            if tries == 1:
                raise
            await self._request(route, body, files, tries - 1)
