"""The ways that a request to Discord fails."""

import aiohttp
import discord

UNREACHABLE = (aiohttp.ClientError, OSError, discord.RateLimited)
"""Failures that are no `HTTPException`. A timeout is an `OSError`."""


def described(error: BaseException) -> str:
    """For the log. aiohttp's own words may quote an address, and an interaction's address is a secret."""
    return " ".join(str(error).split()) if isinstance(error, discord.DiscordException) else type(error).__name__
