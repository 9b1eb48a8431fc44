"""A table that lines are typed at: who is sitting there, in which channel, and what time it is."""

import itertools
import secrets
import time
from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial
from pathlib import Path

from skyref_bot.calls.lines import read_line
from skyref_bot.calls.wording import carried, invalid
from skyref_bot.commands.panel.view import PLAY
from skyref_bot.model.declaration import Declaration
from skyref_bot.model.reply import Button, File, Post, Reply
from skyref_bot.model.request import CommandInput, Person, Place, Press, Request, Upload
from skyref_bot.service.mail import Mail
from skyref_bot.service.service import Service, wall_clock
from skyref_bot.service.timers import Timers
from skyref_bot.service.uploads import LARGEST_FILE
from skyref_bot.service.workers import InProcess, Workers
from skyref_bot.store.store import Store, open_store
from skyref_bot.terminal.controls import Controls
from skyref_rules.core.errors import Unreadable
from skyref_rules.core.marks import clean, code, moment
from skyref_rules.core.times import read_length
from skyref_rules.core.words import listed, quoted

SERVER = "terminal"
BROWSER = "browser-"
"""How the channels of the start page's games begin."""
OWN_LINES = {
    ":as": "NAME [moderator]: act as this user",
    ":in": "CHANNEL: move to this channel",
    ":wait": "3d: let time pass",
    ":press": "LABEL: press the latest button, or pick the menu choice, with this label",
}


@dataclass(frozen=True)
class Heard:
    """The reply to one line, and whatever the bot posted because of it."""

    reply: Reply
    posts: tuple[tuple[Post, tuple[File, ...]], ...] = ()


class Table:
    def __init__(self, store: Store, workers: Workers, stopped_at: datetime | None = None) -> None:
        self.person, self.place, self.moderator = person("you"), Place(SERVER, "table"), False
        self.service = Service(store, workers, self.now)
        self.service.declarer.post = self._declare
        self._stopped_at, self._waited = stopped_at, timedelta()
        self._timers, self._mail = Timers(self.service), Mail(self.service)
        self._ids = itertools.count(time.time_ns())
        self._controls: defaultdict[str, Controls] = defaultdict(Controls)

    def now(self) -> datetime:
        return (self._stopped_at or wall_clock()) + self._waited

    async def open(self) -> None:
        """Whatever time has passed since the table was last open is downtime."""
        await self._timers.tick()

    async def tick(self) -> None:
        await self._timers.tick(unbroken=True)

    async def say(self, line: str) -> Heard:
        await self.tick()
        posts = await self._collect()
        try:
            word, _, rest = line.strip().partition(" ")
            if word == ":wait":
                reply = await self._wait(read_length(rest), posts)
            elif word.startswith(":"):
                reply = await self._own_line(word, clean(rest))
            else:
                reply = await self._command(line) if word and word[0] != "#" else Reply("")
        except Unreadable as error:
            reply = invalid(error)
        choices = [choice for menu in reply.menus for choice in menu.choices]
        self._controls[self.place.channel].add([*choices, *reply.buttons])
        return Heard(reply, (*posts, *await self._collect()))

    def labels(self) -> list[str]:
        return self._controls[self.place.channel].labels()

    async def _own_line(self, word: str, rest: str) -> Reply:
        if word not in OWN_LINES or not rest:
            usage = listed(f"{name} {what.partition(':')[0]}" for name, what in OWN_LINES.items())
            raise Unreadable(f"The table's own lines are {usage}.")
        if word == ":in":
            self.place = Place(SERVER, rest.removeprefix("#"))
            return Reply(f"You are in #{self.place.channel}.")
        if word == ":as":
            name = rest.removesuffix(" moderator")
            self.person, self.moderator = person(name), name != rest
            return Reply(f"You are {self.person.name}{', a moderator' if self.moderator else ''}.")
        return await self._press(rest)

    async def _press(self, line: str) -> Reply:
        label, _, answer = (part.strip() for part in line.partition("="))
        if whole := self._controls[self.place.channel].named(line, self.person.id):
            button, label, answer = whole, line, ""
        else:
            button = await self._labelled(label)
        # A post keeps only its buttons' ids and labels, and not what their boxes ask for.
        button = await self._found(button.id) or button
        reply = await self._execute(_filled_in(button, answer))
        if reply.form is None:
            return reply
        others = (field.option.upper() for field in reply.form.fields[1:] if not field.takes_a_file)
        values = " | ".join(["VALUE", *others])
        return reply.with_notes(f"Or: {code(f':press {label} = {values}')}")

    async def _labelled(self, label: str) -> Button:
        shown = self._controls[self.place.channel]
        button = shown.named(label, self.person.id) or await self._stored(label)
        if button is None and label.casefold() == PLAY.label.casefold():
            # It is its own id, and so was never stored.
            button = carried(PLAY)
        if button is None and label:
            button = shown.starting(label, self.person.id)
        if button is None:
            raise Unreadable(f"No button here is labelled {quoted(label)}.")
        return button

    async def _stored(self, label: str) -> Button | None:
        """One that was shown before this table was opened."""
        button_id = await self.service.button_labelled(label, self.place)
        return None if button_id is None else await self._found(button_id)

    async def _found(self, button_id: str) -> Button | None:
        store = self.service.store
        found = await store.transact(partial(store.buttons.find, button_id, self.place))
        return found[0] if found else None

    async def _wait(self, length: timedelta, posts: list[tuple[Post, tuple[File, ...]]]) -> Reply:
        end = self.now() + length
        while (now := self.now()) < end:
            self._waited += max(min(await self._timers.next_due() or end, end) - now, timedelta(seconds=1))
            await self.tick()
            posts += await self._collect()
        return Reply(f"It is now {moment(self.now())}.")

    async def _command(self, line: str) -> Reply:
        typed = read_line(line, self.service.table)
        known, options, upload = self.service.table[typed.name].options, dict(typed.options), None
        for name, value in typed.options.items():
            text = str(value)
            if text and known[name].kind == "user":
                options[name] = person(text)
            elif known[name].kind in ("channel", "role"):
                options[name] = text.lstrip("#@")
            elif text and known[name].kind == "file":
                upload = _upload(Path(text.strip("\"'")).expanduser())
        return await self._execute(typed.but(options=options), upload)

    async def _execute(self, action: CommandInput | Press, upload: Upload | None = None) -> Reply:
        return await self.service.execute(
            Request(str(next(self._ids)), self.person, self.place, action, upload, self.moderator)
        )

    async def _declare(self, declaration: Declaration, *, again: bool) -> str:
        """There is no Discord to give the message an id, so it is random."""
        number, store = str(secrets.randbits(63)), self.service.store
        text = f"{declaration.text}\n{declaration.small_print}\nMessage {number}"

        async def post() -> None:
            store.outbox.add(Post("declaration", declaration.place, text, small_print=2))

        await store.transact(post)
        return number

    async def _collect(self) -> list[tuple[Post, tuple[File, ...]]]:
        await self.service.computer.rest()
        posts = []
        while due := await self._mail.due():
            for post in due:
                # The page has shown these, and a whole game's pictures would litter the folder.
                if post.place == self.place or not post.place.channel.startswith(BROWSER):
                    posts.append((post, await self._mail.files_for(post)))
                self._controls[post.place.channel].add(post.buttons)
                await self._mail.sent(post)
        return posts


def person(name: str) -> Person:
    name = clean(name).removeprefix("@")[:32] or "you"
    return Person(id=name.casefold(), name=name, handle=name)


def _filled_in(button: Button, answer: str) -> Press:
    """A box of several fields takes its answers in order, with a bar between them."""
    if not answer:
        return Press(button.id)
    first, *others = (part.strip() for part in answer.split("|", len(button.also_asks)))
    return Press(button.id, first, dict(zip(button.also_asks, others, strict=False)))


def _upload(path: Path) -> Upload:
    try:
        with path.open("rb") as file:
            return Upload(path.name, file.read(LARGEST_FILE + 1))
    except (OSError, ValueError) as error:
        raise Unreadable(
            f"file: I cannot open {quoted(clean(str(path)))}: {getattr(error, 'strerror', error)}."
        ) from None


@asynccontextmanager
async def open_table(
    database: Path, stopped_at: datetime | None = None, workers: Workers | None = None
) -> AsyncIterator[Table]:
    async with open_store(database) as store:
        table = Table(store, workers or InProcess(), stopped_at)
        await table.open()
        with closing(table.service.computer):
            yield table
