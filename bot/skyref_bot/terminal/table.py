"""A table that lines are typed at: who is sitting there, in which channel, and what time it is."""

import itertools
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from pathlib import Path

from skyref_bot.calls.lines import read_line
from skyref_bot.model.reply import Button, File, Post, Reply
from skyref_bot.model.request import Person, Place, Press, Request, Typed, Upload
from skyref_bot.service.mail import Mail
from skyref_bot.service.service import Service, invalid, wall_clock
from skyref_bot.service.timers import Timers
from skyref_bot.service.uploads import LARGEST_FILE
from skyref_bot.store.store import Store, open_store
from skyref_rules.core.errors import Unreadable
from skyref_rules.core.marks import clean, code, moment
from skyref_rules.core.times import read_length
from skyref_rules.core.words import listed, quoted

SERVER = "terminal"
OWN_LINES = {
    ":as": "NAME [moderator]: act as this user",
    ":in": "CHANNEL: move to this channel",
    ":wait": "3d: let time pass",
    ":press": "LABEL: press the latest button with this label",
}


@dataclass(frozen=True)
class Heard:
    """The reply to one line, and whatever the bot posted because of it."""

    reply: Reply
    posts: tuple[tuple[Post, tuple[File, ...]], ...] = ()


class Table:
    def __init__(self, store: Store, stopped_at: datetime | None = None) -> None:
        self.person, self.place, self.moderator = person("you"), Place(SERVER, "table"), False
        self.service = Service(store, self.now)
        self._stopped_at, self._waited = stopped_at, timedelta()
        self._timers, self._mail = Timers(self.service), Mail(self.service)
        self._ids = itertools.count(time.time_ns())
        self._buttons: dict[str, dict[str, Button]] = {}

    def now(self) -> datetime:
        return (self._stopped_at or wall_clock()) + self._waited

    async def open(self) -> None:
        """Whatever time has passed since the table was last open is downtime."""
        await self._timers.tick()

    async def say(self, line: str) -> Heard:
        await self._timers.tick(unbroken=True)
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
        self._show(self.place.channel, reply.buttons)
        return Heard(reply, (*posts, *await self._collect()))

    def labels(self) -> list[str]:
        return [button.label for button in reversed(self._buttons.get(self.place.channel, {}).values())]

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
        label, _, answer = (part.strip() for part in rest.partition("="))
        shown = self._buttons.get(self.place.channel, {}).get(label.casefold())
        button_id = shown.id if shown else await self.service.button_labelled(label, self.place)
        if button_id is None:
            raise Unreadable(f"No button here is labelled {quoted(label)}.")
        reply = await self._execute(Press(button_id, answer or None))
        return replace(reply, text=f"{reply.text}\nOr: {code(f':press {label} = VALUE')}") if reply.form else reply

    async def _wait(self, length: timedelta, posts: list[tuple[Post, tuple[File, ...]]]) -> Reply:
        end = self.now() + length
        while (now := self.now()) < end:
            self._waited += max(min(await self._timers.next_due() or end, end) - now, timedelta(seconds=1))
            await self._timers.tick(unbroken=True)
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

    async def _execute(self, action: Typed | Press, upload: Upload | None = None) -> Reply:
        return await self.service.execute(
            Request(str(next(self._ids)), self.person, self.place, action, upload, self.moderator)
        )

    async def _collect(self) -> list[tuple[Post, tuple[File, ...]]]:
        posts = []
        while due := await self._mail.due():
            for post in due:
                posts.append((post, await self._mail.files_for(post)))
                self._show(post.place.channel, post.buttons)
                await self._mail.sent(post)
        return posts

    def _show(self, channel: str, buttons: tuple[Button, ...]) -> None:
        shown = self._buttons.setdefault(channel, {})
        for button in buttons:
            shown.pop(button.label.casefold(), None)
            shown[button.label.casefold()] = button


def person(name: str) -> Person:
    name = clean(name).removeprefix("@")[:32] or "you"
    return Person(id=name.casefold(), name=name, handle=name)


def _upload(path: Path) -> Upload:
    try:
        with path.open("rb") as file:
            return Upload(path.name, file.read(LARGEST_FILE + 1))
    except (OSError, ValueError) as error:
        raise Unreadable(
            f"file: I cannot open {quoted(clean(str(path)))}: {getattr(error, 'strerror', error)}."
        ) from None


@asynccontextmanager
async def open_table(database: Path, stopped_at: datetime | None = None) -> AsyncIterator[Table]:
    async with open_store(database) as store:
        table = Table(store, stopped_at)
        await table.open()
        yield table
