"""Keeps a crowd of interactions moving through the same stage together."""

import asyncio


async def let_others_catch_up() -> None:
    """Call this between two stages of an answer. With nobody else in hand it costs one turn of the event loop.

    Reading, ruling, wording and sending each run different code. One stage done for many commands in a row finds its
    code still in the processor's caches, so a busy bot answers more in a second.
    """
    await asyncio.sleep(0)
