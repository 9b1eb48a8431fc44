"""`--web`: the start page and the touch table, served to this computer alone."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial

from skyref_bot.config import HostError
from skyref_bot.service.rate_limits import RateLimiter
from skyref_bot.site.serving import serving
from skyref_bot.store.opening import StoreError
from skyref_bot.terminal.start_page import PATH, StartPage
from skyref_bot.terminal.table import Table

log = logging.getLogger(__name__)

USUAL_PORT = 8080
_ANY_FREE_PORT = 0
_A_MINUTE = 600
"""The page's limit on commands. Typed lines have none."""
_SECONDS_A_TICK = 20


@asynccontextmanager
async def on_the_web(table: Table, port: int | None) -> AsyncIterator[str]:
    """Gives the start page's link. A port that was asked for must be free, but the usual one gives way to any other."""
    start = StartPage(table.service)
    limiter = RateLimiter(_A_MINUTE, _A_MINUTE)
    serve = partial(serving, table.service, limiter, "127.0.0.1", more=start.routes(), home=PATH)
    async with AsyncExitStack() as stack:
        try:
            address = await stack.enter_async_context(serve(USUAL_PORT if port is None else port))
        except HostError:
            if port is not None:
                raise
            address = await stack.enter_async_context(serve(_ANY_FREE_PORT))
        stack.callback(asyncio.create_task(_keep_time(table)).cancel)
        yield start.link(address)


async def _keep_time(table: Table) -> None:
    """Typed lines do this too, but someone at the page may never type one."""
    while True:
        await asyncio.sleep(_SECONDS_A_TICK)
        try:
            await table.tick()
        except StoreError as error:
            log.error("%s", error)
