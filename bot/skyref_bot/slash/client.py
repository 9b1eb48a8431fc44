"""The discord.py client, which keeps the gateway connection and hands every interaction to the desk."""

import logging
from typing import Any

import discord

from skyref_bot.config import Config
from skyref_bot.service.service import Service
from skyref_bot.slash.courier import Courier
from skyref_bot.slash.desk import Desk
from skyref_bot.slash.registration import register
from skyref_bot.slash.trouble import described

log = logging.getLogger(__name__)

PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, embed_links=True, attach_files=True
)

# Otherwise every start warns that voice, which the bot never uses, is not installed.
discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


class Bot(discord.Client):
    def __init__(self, service: Service, config: Config, **options: Any) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            max_ratelimit_timeout=30,
            **options,
        )
        self.service = service
        self.courier = Courier(self, service)
        self.desk = Desk(self, service, config, after=self.courier.notice_new_posts)
        # discord.py has no public hook ahead of building its Interaction, Member and Message, and none is needed.
        self._connection.parsers["INTERACTION_CREATE"] = self.desk.take

    async def setup_hook(self) -> None:
        try:
            await register(self, self.service.table)
        except (discord.HTTPException, discord.RateLimited) as error:
            log.error("Could not register the commands, so Discord keeps those it had: %s", described(error))

    async def on_connect(self) -> None:
        log.info("Connected as %s. Servers: %d.", self.user, len(self.guilds))

    def connected(self) -> bool:
        return self.ws is not None and self.ws.open

    async def finish(self, grace: float) -> None:
        await self.desk.close(grace)
        await self.courier.close(grace)
        await self.close()


class ShardedBot(Bot, discord.AutoShardedClient):
    def connected(self) -> bool:
        shards = self.shards.values()
        return len(shards) == self.shard_count and not any(shard.is_closed() for shard in shards)


def make_bot(service: Service, config: Config) -> Bot:
    if config.shards == 1:
        return Bot(service, config)
    return ShardedBot(service, config, shard_count=config.shards or None)
