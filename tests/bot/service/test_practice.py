"""The computer opponent in the service."""

import pytest

from skyref_bot.commands.practice.starting import same_again
from skyref_bot.model.request import Request, typed
from support.table import seated

ORCS = "2x Orc 20pts CC11 DAM9 LD11 AR17 MV4 SZ2"
RAIDERS = "2x Raider 15pts move4 save5+ attack(Axe dice2 hit3+)"


@pytest.fixture
async def ana(table):
    await table.do(":as ana")
    return table


async def test_its_move_is_a_post_with_a_reason_that_pings_only_the_player(ana):
    await ana.do(f"/practice system:other list:{RAIDERS}")
    reply = await ana.do("/done")
    assert reply.pings == []
    assert "Skyref: That" in reply.posts[0]["text"]
    assert [user for post in reply.posts for user in post["pings"]] == ["ana"]


async def test_hints_play_a_whole_game(ana):
    await ana.do(f"/practice list:{ORCS} level:easy")
    for _ in range(40):
        if not (await ana.game()).live:
            break
        await ana.do("/hint", ":press Confirm")
    assert (await ana.game()).match.result.counts
    await ana.do("/verify")


async def test_it_concedes_when_its_last_model_falls(ana):
    await ana.do(f"/practice list:{ORCS} level:easy")
    for orc in (await ana.game()).battle.side(1):
        await ana.do(f"/wound unit:{orc.code}")
    result = (await ana.game()).match.result
    assert (result.ending, result.winner) == ("concession", 0)


@pytest.mark.parametrize("terms", ["", f"list:{RAIDERS}"])
async def test_playing_again_brings_back_the_same_armies(ana, terms):
    await ana.do(f"/practice system:other level:hard {terms}")
    first = await ana.game()
    await ana.do("/done", "/done", "/game concede")
    table = ana.table
    await ana.service.execute(Request("again", table.person, table.place, same_again(await ana.game())))
    second = await ana.game()
    assert (second.id, second.notes.practice) == (2, "hard")
    assert [unit.stat_line() for unit in second.battle.units] == [unit.stat_line() for unit in first.battle.units]


async def test_it_carries_on_after_a_restart(tmp_path):
    async with seated(tmp_path) as before:
        await before.do(":as ana", f"/practice system:other list:{RAIDERS}")
        table = before.table
        await before.service.execute(Request("last", table.person, table.place, typed("done")))
        before.service.computer.close()
        assert (await before.game()).waiting_on == 1
    async with seated(tmp_path) as after:
        status = await after.say("/status", "ana")
        assert (status.facts["waiting_on"], status.facts["turn"]) == ("ana", 2)


async def test_it_brings_an_army_of_the_players_points_and_gets_ready(ana):
    await ana.do("/game new system:chronopia opponent:@Skyref", f"/army add list:{ORCS}")
    await ana.do("/army add list:Ogre 75pts W3 SZ5 CC13 DAM14 LD12 AR20 MV4", "/board setup", "/board deploy", "/ready")
    game = await ana.game()
    assert game.match.refereed
    assert 95 <= sum(unit.cost for unit in game.battle.side(1)) <= 115
    assert all(map(game.battle.piece, game.battle.side(1)))


async def test_it_agrees_to_a_setting_and_to_a_take_back(ana):
    await ana.do(f"/practice system:other list:{RAIDERS}", "/game set setting:claims value:agreed")
    start = await ana.game()
    assert start.match.settings == {"claims": "agreed"}
    await ana.do("/order text:Raiders move 3 north confirm:true", f"/dispute entry:{start.entries + 1} reason:a slip")
    game = await ana.game()
    assert game.battle.board.by_unit == start.battle.board.by_unit
    assert not game.match.disputes


@pytest.mark.parametrize("start", [f"/practice system:other list:{RAIDERS}", "/game new system:other"])
async def test_a_game_that_keeps_nobody_waiting_nudges_nobody_and_closes(ana, start):
    await ana.do(start)
    assert (await ana.do(":wait 6d")).posts == []
    [post] = (await ana.do(":wait 2d")).posts
    assert (post["pings"], (await ana.game()).live) == ([], False)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("/game new system:chronopia opponent:@Skyref league:true", "league"),
        ("/game new system:chronopia opponent:@bo level:hard", "level"),
        ("/practice list:Orc 20pts", "CC"),
    ],
)
async def test_no_game_is_started_from_bad_terms(ana, line, cause):
    reply = await ana.say(line)
    assert reply.status != "ok"
    assert cause in reply.text
    assert await ana.game() is None


async def test_an_open_challenge_takes_one_other_player(ana):
    await ana.do("/game new system:island")
    assert (await ana.say("/game join")).status == "refused"
    assert (await ana.say("/game join", "bo")).status == "ok"
    assert (await ana.say("/game join", "cy")).status == "refused"
    assert (await ana.game()).names == ["ana", "bo"]


async def test_it_plays_with_declared_dice(ana):
    await ana.do("/game new system:island opponent:@Skyref dice:declared")
    await ana.do("/army add list:Ape 30pts Reflexes5 Evade5 Toughness1 Life90 damage1", "/ready", "/done")
    game = await ana.game()
    assert (game.waiting_on, game.match.turn, game.battle.side(0)[0].harmed) == (0, 2, True)
    await ana.do("/verify")


@pytest.mark.parametrize("answer", [(":press Decline",), (":press Interrupt", "/done")])
async def test_its_order_waits_for_the_players_interrupt(ana, answer):
    army = "Chronomancer 21pts W9 CC11 DAM9 LD11 AR17 MV3 SZ2; Scout 9pts CC9 DAM9 LD40 AR17 MV3 SZ2"
    await ana.do("/game new system:chronopia opponent:@Skyref", f"/army add list:{army}")
    await ana.do("/board setup width:24 depth:24", "/board deploy", "/ready", "/order text:Scout hold confirm:true")
    asked = await ana.game()
    assert asked.battle.declaration.seat == 1
    await ana.do(*answer)
    game = await ana.game()
    # If it wins the next initiative, it may already have declared another order.
    declared = game.battle.declaration
    assert game.waiting_on == 0 and (declared is None or declared.id > asked.battle.declaration.id)
    assert game.battle.board.by_unit != asked.battle.board.by_unit


async def test_its_hand_over_sets_off_the_players_plan(ana):
    await ana.do(f"/practice system:other list:{RAIDERS}")
    table = ana.table
    for command in typed("done"), typed("plan", text="Raiders move 2 west; done"):
        reply = await ana.service.execute(Request(command.name, table.person, table.place, command))
        assert reply.status == "ok", reply.text
    await ana.service.computer.rest()
    game = await ana.game()
    assert (game.waiting_on, game.match.turn) == (0, 3)


async def test_on_joining_it_tells_only_the_player_to_tap_play(ana):
    reply = await ana.do("/game new system:chronopia opponent:@Skyref")
    assert "• Tap Play" in reply.posts[0]["text"]
