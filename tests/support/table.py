"""A terminal table for tests: the real service on a real SQLite file, with a stopped clock."""

import itertools
import random
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from types import SimpleNamespace

from skyref_bot.model import seal
from skyref_bot.terminal.scripted import as_json
from skyref_bot.terminal.table import open_table

NOW = datetime(2026, 1, 5, 12, tzinfo=UTC)


class Players:
    def __init__(self, table, folder):
        self.table, self.folder = table, folder
        self.service, self.store = table.service, table.service.store

    async def say(self, line, who=None):
        """The reply, with the fields of `skyref play --json`. A bug fails the test."""
        if who:
            await self.table.say(f":as {who}")
        reply = SimpleNamespace(**as_json(await self.table.say(line), self.folder))
        assert "bug" not in reply.facts, line
        return reply

    async def do(self, *lines):
        """Lines that must all succeed. Gives the last reply."""
        for line in lines:
            reply = await self.say(line)
            assert reply.status == "ok", f"{line} -> {reply.text}"
        return reply

    async def start(self, system="chronopia", terms="", ana="", bo=""):
        """A joined game between ana and bo, with ana acting."""
        await self.do(":as ana", f"/game new system:{system} opponent:@bo {terms}", ":as bo", "/game join")
        await self.do(*([f"/army add list:{bo}"] if bo else []), ":as ana", *([f"/army add list:{ana}"] if ana else []))

    def seed_the_dice(self, monkeypatch):
        """Before a game is made, so that it has the same dice on every run."""
        monkeypatch.setattr(seal, "secrets", SimpleNamespace(token_bytes=random.Random(17).randbytes))
        monkeypatch.setattr(self.table, "_ids", itertools.count())  # They salt the dice.

    async def game(self):
        return await self.store.transact(lambda: self.store.games.latest(self.table.place))


@asynccontextmanager
async def seated(folder, now=NOW):
    async with open_table(folder / "skyref.db", now) as table:
        yield Players(table, folder)
