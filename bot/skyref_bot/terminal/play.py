"""`skyref play`."""

import asyncio
import sys
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, closing, suppress
from datetime import datetime
from pathlib import Path

from skyref_bot.service.workers import Pool
from skyref_bot.terminal.browser import open_in_browser
from skyref_bot.terminal.scripted import json_line
from skyref_bot.terminal.table import Table, open_table


async def play(
    database: Path, folder: Path, stopped_at: datetime | None, *, as_json: bool, web: bool, port: int | None
) -> None:
    async with AsyncExitStack() as stack:
        # Only the touch table has other players to hold up.
        workers = stack.enter_context(closing(Pool())) if web else None
        table = await stack.enter_async_context(open_table(database, stopped_at, workers))
        link = None
        if web:
            # Scripts start faster without the libraries that they do not need.
            from skyref_bot.terminal.web import on_the_web

            link = await stack.enter_async_context(on_the_web(table, port))
            print(f"Play in your browser: {link}", file=sys.stderr if as_json else sys.stdout, flush=True)
        if as_json:
            async for line in _lines(in_background=web):
                print(json_line(await table.say(line), folder), flush=True)
        else:
            await _for_a_person(table, folder, database.with_name(f"{database.name}.history"), link)


async def _for_a_person(table: Table, folder: Path, history: Path, link: str | None) -> None:
    """Piped lines are a script, which opens no browser and ends with its last line."""
    from rich.console import Console

    from skyref_bot.terminal import screen

    if sys.stdin.isatty():
        if link:
            open_in_browser(link)
        await screen.converse(table, folder, history)
        return
    is_a_script = False
    async for line in _lines(in_background=link is not None):
        is_a_script = True
        screen.show(Console(highlight=False), await table.say(line), folder)
    if link and not is_a_script:
        # Nobody can type here, as under an editor's Run button, so the page is all that there is.
        print("Ctrl-C stops Skyref. Your games are kept.", flush=True)
        open_in_browser(link)
        with suppress(asyncio.CancelledError):
            await asyncio.Event().wait()


async def _lines(*, in_background: bool) -> AsyncIterator[str]:
    """Waiting for a line on a thread is slower, but leaves the touch table free to answer."""
    read = sys.stdin.buffer.readline
    while line := (await asyncio.to_thread(read) if in_background else read()):
        yield line.decode("utf-8-sig", errors="replace")
