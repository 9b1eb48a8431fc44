"""Whether a command or a reminder pass slows down as a game, or the number of games, grows."""

import asyncio
import random
import tempfile
from pathlib import Path

from skyref_bot.service.timers import Timers
from support.ratios import ratio
from support.requests import request, start
from support.table import seated

ARMY = "/army add list:15x Spearman 18pts W99 SZ2"


async def done(service, *lines, channel):
    for line in lines:
        reply = await service.execute(request(line, channel=channel))
        assert reply.status == "ok", reply.text


async def long_games(service):
    for channel, entries in (("short", 300), ("long", 3000)):
        await start(service, channel)
        await done(service, ARMY, channel=channel)
        await asyncio.gather(*(done(service, "/roll", channel=channel) for _ in range(entries)))

    def play(channel):
        return lambda: done(service, "/roll", "/wound unit:Spearman 1", "/undo", "/status", "/log", channel=channel)

    await ratio("Five commands at entry 3,000 against entry 300", play("short"), play("long"), 1.2, rounds=40)


async def fill(service, games):
    async def one(channel):
        await start(service, channel)
        await done(service, ARMY, channel=channel)

    for first in range(0, games, 500):
        await asyncio.gather(*(one(str(number)) for number in range(first, first + 500)))


async def many_games(few, many):
    await fill(few, 1000)
    await fill(many, 10_000)
    rng = random.Random(1)

    def roll(service, games):
        return lambda: done(service, "/roll", channel=str(rng.randrange(games)))

    await ratio("/roll in any of 10,000 live games against 1,000", roll(few, 1000), roll(many, 10_000), 1.2, 1500)
    await ratio("A reminder pass, 10,000 games against 1,000", Timers(few).tick, Timers(many).tick, 1.5, 500)


async def main():
    with tempfile.TemporaryDirectory() as folder:
        async with seated(Path(folder, "few")) as few, seated(Path(folder, "many")) as many:
            await long_games(few.service)
            await many_games(few.service, many.service)


if __name__ == "__main__":
    asyncio.run(main())
