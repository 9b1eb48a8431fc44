"""The path of a command: read it, queue it, run its handler, store what it did, and only then reply."""

import asyncio
import logging
import secrets
from collections.abc import Callable
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial

from skyref_bot.calls.call import Call, Objection, Refused
from skyref_bot.calls.lines import Table, read_line
from skyref_bot.calls.wording import worded
from skyref_bot.commands.table import TABLE
from skyref_bot.model.game import Game
from skyref_bot.model.reply import Button, Later, Reply, Suggestion
from skyref_bot.model.request import Place, Press, Request, Typed, Typing
from skyref_bot.service import buttons
from skyref_bot.service.recording import record, record_refusal
from skyref_bot.service.uploads import read_upload
from skyref_bot.store.opening import StoreError
from skyref_bot.store.store import Store
from skyref_rules.core.dice import RealDice
from skyref_rules.core.errors import Missing, Unreadable
from skyref_rules.core.marks import clean, with_names
from skyref_rules.core.words import clipped

log = logging.getLogger(__name__)

Clock = Callable[[], datetime]
MOST_SUGGESTIONS = 25


def wall_clock() -> datetime:
    return datetime.now(UTC).replace(microsecond=0)


def invalid(error: Unreadable) -> Reply:
    return Reply(str(error), "invalid", private=True)


class Service:
    def __init__(self, store: Store, clock: Clock = wall_clock, table: Table = TABLE) -> None:
        self.store, self.clock, self.table = store, clock, table

    async def execute(self, request: Request) -> Reply:
        """Never raises: whatever goes wrong, there is something to tell the user."""
        try:
            reply = await self._answer(await self._prepared(request))
            # A tap on Rules or Proof is one reader looking something up, and should not fill the channel.
            return replace(reply, private=True) if buttons.only_shows(request.action) else reply
        except Unreadable as error:
            return invalid(error)
        except StoreError as error:
            log.error("%s", error)
            cause = str(error).rpartition(": ")[2]
            return Reply(
                f"I cannot save anything just now: {cause} Nothing was changed. Please tell the host.",
                "refused",
                private=True,
            )
        except Exception:
            reference = secrets.token_hex(4)
            log.exception("Bug %s", reference)
            text = f"Sorry, that hit a bug of mine, and nothing was changed. The host's log has it as {reference}."
            return Reply(text, "refused", private=True, facts={"bug": reference})

    async def complete(self, typing: Typing) -> list[Suggestion]:
        spec = self.table.get(typing.command)
        option = spec.options.get(typing.option) if spec else None
        if option is None or option.completes is None:
            return []
        game = None
        if self.store.games.may_be_live(typing.place):
            game = await self.store.transact(partial(self.store.games.latest, typing.place))
        found = option.completes(replace(typing, text=clean(typing.text)), game if game and game.live else None)
        return [replace(s, label=clipped(s.label, 100)) for s in found if len(s.value) <= 100][:MOST_SUGGESTIONS]

    async def button_labelled(self, label: str, place: Place) -> str | None:
        """For a front end that does not keep its messages, and so cannot send a button's id back."""
        return await self.store.transact(partial(self.store.buttons.labelled, label, place))

    async def _answer(self, request: Request) -> Reply:
        reply = await self._quickly(request) or await self.store.transact(partial(self._in_turn, request))
        if not isinstance(reply, Reply):
            reply = await asyncio.to_thread(reply)
            return replace(reply, buttons=tuple(map(buttons.carried, reply.buttons)))
        return replace(reply, files=(await asyncio.to_thread(reply.picture),)) if reply.picture else reply

    async def _prepared(self, request: Request) -> Request:
        """The request with its file read, which is too slow to do in the queue."""
        action = request.action
        if isinstance(action, Press) and action.id.startswith("/"):
            action = read_line(action.id, self.table)
        if request.upload and isinstance(action, Typed):
            action = action.plus(file=await asyncio.to_thread(read_upload, request.upload))
        name = clean(request.person.name) or "Player"
        if action is request.action and name == request.person.name:
            return request
        return replace(request, action=action, person=request.person.but(name=name))

    async def _quickly(self, request: Request) -> Reply | Later | None:
        command, store = request.action, self.store
        if not isinstance(command, Typed) or not self.table[command.name].quick:
            return None
        if store.games.may_be_live(request.place) or store.outbox.has_news_for(request.person.id):
            return None
        reply = await self._handled(Call(request, command, None, self.clock(), store, self.table))
        if not isinstance(reply, Reply):
            return reply
        ready = tuple(map(buttons.carried, reply.buttons))
        return replace(reply, buttons=ready) if all(button.id for button in ready) else None

    async def _in_turn(self, request: Request) -> Reply | Later:
        store, now, action = self.store, self.clock(), request.action
        if store.interactions.seen(request.id):
            return Reply("I have done that already.", "refused", private=True, repeated=True)
        store.uptime.beat(now)
        game, button = await store.games.latest(request.place), None
        if isinstance(action, Press):
            try:
                button = await buttons.pressed(action.id, request, store, game)
            except Refused as refusal:
                return refusal.reply
            if button.asks and action.answer is None:
                text = f"Give it by typing: {button.command.line()} {button.asks}:"
                return Reply(text, "invalid", private=True, form=buttons.form_for(button, self.table))
            action = button.command.plus(**{button.asks: action.answer} if button.asks and action.answer else {})

        call = Call(request, action, game, now, store, self.table)
        reply = await self._handled(call)
        if isinstance(reply, Reply) and reply.status != "ok":
            reply = record_refusal(call, replace(reply, private=reply.private or call.acting))
        else:
            done = await record(call, reply if isinstance(reply, Reply) else Reply(""))
            reply = done if isinstance(reply, Reply) else reply
            if call.entered or call.wrote:
                store.interactions.add(request.id, now)
            # A box can be filled in again, and by the other player: its answer is what acts.
            if button and button.acts and not (button.asks and button.only is None):
                store.buttons.spend(button.id)
        send_posts(call)
        return await self._addressed(call, reply) if isinstance(reply, Reply) else reply

    async def _handled(self, call: Call) -> Reply | Later:
        spec = self.table[call.command.name]
        try:
            reply = await spec.handler(spec.read(call.command), call)
            if isinstance(call.roll, RealDice) and isinstance(reply, Reply) and reply.status == "ok":
                call.roll.check_all_used()
        except Refused as refusal:
            reply = refusal.reply
        except Objection:
            reply = worded(call.ref.ruling())
        except Unreadable as error:
            asks = error.option if isinstance(error, Missing) and not call.agreed else ""
            askable = asks in spec.options and spec.options[asks].kind in ("text", "lines")
            offer = Button(f"Enter {asks.replace('_', ' ')}", call.command, only=call.person.id, asks=asks)
            reply = replace(invalid(error), buttons=(offer,) if askable else ())
        if isinstance(reply, Reply) and reply.status != "ok" and not isinstance(call.roll, RealDice):
            assert not (call.roll and call.roll.drawn), "a refusal must never follow a drawn die"
        return reply

    async def _addressed(self, call: Call, reply: Reply) -> Reply:
        """The reply with names in place of seats, ids on its buttons, and any news for the caller."""
        game: Game | None = call.latest
        news = await self.store.outbox.news_for(call.person.id, call.place.server)
        text = "\n".join([with_names(reply.text, game.names) if game else reply.text, *news])
        ready = buttons.with_ids(reply.buttons, self.store, call.place, game, call.now)
        form = reply.form
        # A paste box opens at once, and so does the box for a stat that a button turns out to need.
        if reply.status == "invalid" and ready and ready[0].asks:
            box = buttons.form_for(ready[0], self.table)
            action = call.request.action
            form = (
                box
                if (box.long and isinstance(action, Typed)) or (isinstance(action, Press) and action.answer is None)
                else None
            )
        return replace(reply, text=text, buttons=ready, form=form)


def send_posts(call: Call) -> None:
    for post in call.posts:
        game = call.latest if post.game else None
        text = with_names(post.text, game.names) if game else post.text
        ready = buttons.with_ids(post.buttons, call.store, post.place, game, call.now)
        call.store.outbox.add(replace(post, text=text, buttons=ready))
