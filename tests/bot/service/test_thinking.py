"""A large game's commands are worked out on a thread, and stored only if the game is still the same."""

import asyncio
import threading
from dataclasses import replace

from skyref_bot.commands.table import TABLE
from skyref_bot.service.service import Service
from support.requests import request

ARMY = "40x Archer 24pts W9 CC8 RC12 DAM7 LD11 AR17 MV3 SZ2 range9/20/27 RDAM1"


def held_up(table, name):
    """A service in which one command waits, on whatever thread it runs, until it is let go."""
    arrived, let_go, spec = threading.Event(), threading.Event(), TABLE[name]

    async def handler(command, call):
        arrived.set()
        assert let_go.wait(10)
        return await spec.handler(command, call)

    return Service(table.store, table.service.clock, TABLE | {name: replace(spec, handler=handler)}), arrived, let_go


async def test_another_server_is_answered_while_a_large_game_is_ruled_on(table):
    await table.start(ana=ARMY, bo=ARMY.replace("Archer", "Orc"))
    service, arrived, let_go = held_up(table, "wound")
    slow = asyncio.create_task(service.execute(request("/wound unit:Archer 1")))
    await asyncio.to_thread(arrived.wait, 10)
    assert (await service.execute(request("/roll", channel="elsewhere", server="other"))).status == "ok"
    assert not slow.done()
    let_go.set()
    assert (await slow).status == "ok"


async def test_a_roll_that_is_overtaken_is_made_again_from_the_next_secret(table):
    await table.start(ana=ARMY, bo=ARMY.replace("Archer", "Orc"))
    service, arrived, let_go = held_up(table, "roll")
    slow = asyncio.create_task(service.execute(request("/roll")))
    await asyncio.to_thread(arrived.wait, 10)
    await table.do("/roll")
    let_go.set()
    assert (await slow).stamp.roll == 2
    assert (await table.game()).seal.rolls == 2
    assert "fail" not in (await table.do("/verify")).text


async def test_commands_sent_together_to_a_large_game_all_count(table):
    await table.start(ana=ARMY, bo=ARMY.replace("Archer", "Orc"))
    replies = await asyncio.gather(*(table.service.execute(request("/roll")) for _ in range(5)))
    assert [reply.stamp.roll for reply in replies] == [1, 2, 3, 4, 5]


async def test_a_handler_that_writes_is_run_in_the_queue(table):
    await table.start(ana=ARMY, bo=ARMY.replace("Archer", "Orc"))
    await table.do("/reminders off:true", "/army save name:Bows")
    assert "Bows" in (await table.do("/privacy show")).text
