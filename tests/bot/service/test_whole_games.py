"""Seeded games through the service, with every action chosen from what the rules offer."""

import json
import random
from pathlib import Path

import pytest

from skyref_bot.calls.acting import buttons_for
from skyref_bot.model.request import Press, Request
from skyref_bot.terminal.table import person
from skyref_rules.journal.export import verify
from skyref_rules.referee import Circumstances
from support.armies import ARMIES, some_offer
from support.table import NOW

PLAYERS = ("ana", "bo")
SET_UP = (":as ana", "/board setup width:30 depth:20", "/board deploy", ":as bo", "/board deploy")
READY = (":as ana", "/ready", ":as bo", "/ready")
MISCHIEF = (
    "/done",
    "/endturn",
    "/decline",
    "/undo",
    "/ready",
    "/ready off:true",
    "/agree",
    "/chronopia declare intent:move",
    "/away length:2d",
    "/game end",
    "/amend modifier:2",
    "/dispute entry:{entry} reason:no",
    "/dispute entry:{entry} reason:no",
    "/lose stands:{unit}",
    "/wound unit:{unit}",
)


def an_offer(game, seat, rng):
    return some_offer(game.position, seat, Circumstances(game.entries + 1), rng)


async def take(table, game, seat, offer):
    async def offered():
        (button,) = buttons_for(game, [offer])
        return table.store.buttons.add(button, game.place, game.id, NOW)

    button = await table.store.transact(offered)
    request = Request(button.id, person(PLAYERS[seat]), game.place, Press(button.id))
    reply = await table.service.execute(request)
    assert reply.status == "ok", f"{offer.label}: {reply.text}"


@pytest.mark.parametrize("system", ARMIES)
async def test_a_refereed_game_ends_with_every_die_on_record(table, system):
    rng = random.Random(system)
    await table.start(system, "turns:2", *ARMIES[system])
    await table.do(*SET_UP, *READY)
    while (game := await table.game()).live:
        assert game.entries < 400
        await take(table, game, game.waiting_on, an_offer(game, game.waiting_on, rng))
    export = json.loads(Path((await table.do("/game export")).files[0]).read_bytes())
    assert verify(export).rolls == game.seal.rolls == len(export["receipts"])
    assert game.seal.rolls or system == "other"


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("system", ["chronopia", "triumph", "island"])
async def test_if_one_player_stops_answering_the_other_can_end_the_game(table, system, seed):
    rng = random.Random(f"{system}{seed}")
    await table.start(system, "turns:2", *ARMIES[system])
    await table.do(":as ana", *(SET_UP if seed % 3 else ()), *(READY if seed % 2 else ()))
    for _ in range(rng.randrange(25)):
        game, seat = await table.game(), rng.randrange(2)
        if rng.random() < 0.5 and (offer := an_offer(game, seat, rng)):
            await take(table, game, seat, offer)
        else:
            line = rng.choice(MISCHIEF).format(
                entry=rng.randint(1, game.entries), unit=rng.choice(game.battle.units).code
            )
            await table.say(line, PLAYERS[seat])

    staying = rng.randrange(2)
    for _ in range(120):
        game = await table.game()
        if game.settled:
            break
        await table.do(f":as {PLAYERS[staying]}")
        if game.on_the_clock != staying:
            await table.do(":wait 3d")
            await table.say("/absent report")
            await table.say("/absent claim")
        elif game.match.result:
            await table.do(f"/decline proposal:{dispute_for(game, staying).id}")
        elif (await table.say("/endturn")).status != "ok":
            await take(table, game, staying, an_offer(game, staying, rng))
    assert game.settled, (await table.say("/status")).text


def dispute_for(game, seat):
    """One that waits for this player: the other's to answer, or their own to withdraw."""
    return next(dispute for dispute in game.match.disputes if (dispute.seat == seat) == dispute.declined)


async def test_a_history_of_several_pages_is_read_whole_and_in_order(table):
    await table.start()
    await table.do(*["/roll"] * 230)
    export = json.loads(Path((await table.do("/game export")).files[0]).read_bytes())
    assert [entry["n"] for entry in export["journal"]] == list(range(1, 233))
    assert verify(export).rolls == 230
