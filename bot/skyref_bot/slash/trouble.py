"""The ways that a request to Discord fails."""

from collections.abc import Iterator

import aiohttp
import discord

UNREACHABLE = (aiohttp.ClientError, OSError, discord.RateLimited)
"""Failures that are no `HTTPException`. A timeout is an `OSError`."""

FIRST_WAIT = 2.0
LONGEST_WAIT = 300.0
"""Seconds between tries. At this rate a day of failures spends under a third of Discord's 1,000 logins."""

_MISSING_PERMISSIONS = 50013


def lengthening_waits() -> Iterator[float]:
    wait = FIRST_WAIT
    while True:
        yield wait
        wait = min(wait * 2, LONGEST_WAIT)


def lacks_permission(error: discord.HTTPException) -> bool:
    return error.code == _MISSING_PERMISSIONS


def described(error: BaseException) -> str:
    """For the log. aiohttp's own words may quote an address, and an interaction's address is a secret."""
    return " ".join(str(error).split()) if isinstance(error, discord.DiscordException) else type(error).__name__
