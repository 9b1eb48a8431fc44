"""Starts the bot, and stops it cleanly."""

import asyncio
import logging
import signal
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import discord

from skyref_bot.config import Config, HostError
from skyref_bot.service.service import Service
from skyref_bot.slash.client import PERMISSIONS, Bot, make_bot
from skyref_bot.slash.logs import start_logging
from skyref_bot.slash.trouble import UNREACHABLE, described
from skyref_bot.slash.tuning import tune
from skyref_bot.store.store import open_store

log = logging.getLogger(__name__)

GRACE = 20.0
"""Seconds to wait for commands in hand, and then for posts on their way."""

_WRONG_TOKEN = "Discord does not accept the token: reset it in the developer portal, under Bot, and use the new one."
_CLOSE_CODES = {
    4004: _WRONG_TOKEN,
    4010: "Discord does not accept that number of shards: set shards = 0 to let it choose.",
    4011: "The bot is in too many servers for its shards: set shards = 0 to let Discord choose.",
}


async def run(config: Config) -> None:
    token = config.checked_token()
    start_logging(config.log_level, token)
    async with open_store(config.database) as store:
        bot = make_bot(Service(store), config)
        tune()
        serving = asyncio.create_task(_serve(bot, token))
        ticking = asyncio.create_task(bot.courier.keep_time(bot.connected))
        signalled = asyncio.create_task(_signalled())
        try:
            await asyncio.wait((serving, signalled), return_when=asyncio.FIRST_COMPLETED)
            if serving.done():
                serving.result()
            log.info("Stopping, once the commands in hand are done.")
        finally:
            ticking.cancel()
            await bot.finish(GRACE)
            serving.cancel()
            signalled.cancel()
            await asyncio.gather(serving, ticking, signalled, return_exceptions=True)


async def invite_link(config: Config) -> str:
    """Logging in proves the token. It opens no gateway connection, so a running bot is not disturbed."""
    token = config.checked_token()
    async with discord.Client(intents=discord.Intents(guilds=True)) as client:
        with _explained():
            await client.login(token)
        return _invitation(client)


async def _serve(bot: Bot, token: str) -> None:
    with _explained():
        await bot.login(token)
        print(f"Invite the bot to a server: {_invitation(bot)}", flush=True)
        try:
            await bot.connect()
        except AttributeError:
            # When its very first connection fails, discord.py tries to resume one that it never had.
            if bot.ws is None:
                raise HostError("Discord's gateway cannot be reached: check the network and any firewall.") from None
            raise


async def _signalled() -> None:
    stop = asyncio.Event()
    # Windows has no such handlers. There Ctrl-C cancels `run`, which then stops in the same way.
    with suppress(NotImplementedError):
        for number in (signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    await stop.wait()


def _invitation(client: discord.Client) -> str:
    assert client.application is not None
    if client.application.interactions_endpoint_url:
        raise HostError("Commands would not reach the bot: clear Interactions Endpoint URL in the developer portal.")
    return discord.utils.oauth_url(client.application.id, permissions=PERMISSIONS)


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except discord.LoginFailure:
        raise HostError(_WRONG_TOKEN) from None
    except discord.ConnectionClosed as error:
        raise HostError(_CLOSE_CODES.get(error.code, f"Discord closed the connection (code {error.code}).")) from None
    except discord.HTTPException as error:
        raise HostError(f"Discord would not let the bot log in (HTTP {error.status}): try again later.") from None
    except (discord.GatewayNotFound, *UNREACHABLE) as error:
        cause = "it is busy or down" if isinstance(error, discord.DiscordException) else described(error)
        raise HostError(f"Discord cannot be reached ({cause}): check the network, and try again.") from None
