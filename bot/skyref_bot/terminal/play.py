"""`skyref play`."""

import sys
from datetime import datetime
from pathlib import Path

from skyref_bot.terminal.scripted import json_line
from skyref_bot.terminal.table import open_table


async def play(database: Path, folder: Path, stopped_at: datetime | None, *, as_json: bool) -> None:
    async with open_table(database, stopped_at) as table:
        lines = (line.decode("utf-8-sig", errors="replace") for line in sys.stdin.buffer)
        if as_json:
            for line in lines:
                print(json_line(await table.say(line), folder), flush=True)
            return

        # Scripts start faster without the libraries that only a person needs.
        from rich.console import Console

        from skyref_bot.terminal import screen

        if sys.stdin.isatty():
            await screen.converse(table, folder, database.with_name(f"{database.name}.history"))
        else:
            for line in lines:
                screen.show(Console(highlight=False), await table.say(line), folder)
