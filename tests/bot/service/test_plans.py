"""What the casebook cannot show of plans: their secrecy, a crash, the absence clock, and whole games."""

import asyncio
import re
from pathlib import Path

import pytest

from skyref_bot.model.request import Autocomplete
from skyref_bot.service import planned
from support.armies import ARMIES
from support.requests import request
from support.table import seated
from support.visiting import visits_to_finish

FOOT = "20pts CC12 DAM10 LD12 AR20 MV3 SZ2"
SIDES = {system: armies[0] for system, armies in ARMIES.items()} | {
    "other": "2x Marine 10pts W9 move6 attack(Rifle range24 hit4+); Scout 10pts W9 move6 attack(Knife hit4+)"
}
HAND_OVER = "/order text:Orcs hold; done confirm:true"


async def with_bo_to_move(table, terms="dice:own"):
    await table.start(terms=terms, ana=f"2x Spear {FOOT}; 2x Bow {FOOT}", bo=f"2x Orc {FOOT}; 2x Goblin {FOOT}")
    await table.do("/board setup", "/board deploy", "/ready", ":as bo", "/board deploy", "/ready")
    await table.do(":as ana", "/initiative rolled:20 1", "/order text:Spears hold; done confirm:true")


async def height_of(table, name):
    battle = (await table.game()).battle
    return battle.piece(battle.find(name)).at[1]


async def seen_by_others(table):
    seen = []
    for who in ("bo", "cy moderator"):
        await table.do(f":as {who}")
        lines = ["/status", "/log from:1", "/army show", "/board show", "/play", "/plan", "/privacy show", "/undo"]
        for line in (*lines, "/game export", "/game report", "/order text:Orcs move 2 south; done"):
            reply = vars(await table.say(line))
            seen.append(reply | {"files": [Path(file).read_bytes() for file in reply["files"]]})
    for name in ("order", "plan"):
        asked = request("/status", "bo")
        typing = Autocomplete(person=asked.person, place=table.table.place, command=name, option="text", text="")
        seen.append(await table.service.complete(typing))
    return seen


async def test_nothing_that_anyone_else_can_ask_for_changes_when_a_plan_is_left(tmp_path):
    async with seated(tmp_path) as table:
        await with_bo_to_move(table)
        before = await seen_by_others(table)
        left = await table.say("/plan text:Bows move 2.713 north regardless", "ana")
        assert (left.private, left.posts, left.facts) == (True, [], {"plans": 1})
        assert await seen_by_others(table) == before


async def test_a_stop_says_in_public_only_that_there_was_one(tmp_path):
    async with seated(tmp_path) as table:
        await with_bo_to_move(table)
        await table.do("/plan text:Bows move 2.713 north unless an enemy is within 99", ":as bo")
        (post,) = (await table.do(HAND_OVER)).posts
        assert post["text"].startswith("ana, your plans have stopped") and post["pings"] == ["ana"]
        assert "Bow" not in post["text"]
        assert not re.search(r"2\.713|within 99", str(await seen_by_others(table)))


@pytest.mark.parametrize("then", ["/status", ":press Stop the order", "/order text:Bows hold; done confirm:true"])
async def test_a_plan_that_pauses_shows_nothing_that_has_not_run(tmp_path, then):
    async with seated(tmp_path) as table:
        bows = f"2x Bow {FOOT} RC12 range30/60/90 RDAM5"
        await table.start(terms="dice:own", ana=f"Spear {FOOT}; {bows}", bo=f"2x Orc {FOOT}; 2x Goblin {FOOT}")
        await table.do("/board setup", "/board deploy", "/ready", ":as bo", "/board deploy", "/ready")
        await table.do(":as ana", "/initiative rolled:20 1", "/order text:Spear hold; done confirm:true")
        await table.do("/plan text:Bow 1 move 1 north, then shoot Orc 1; Bow 2 move 2.713 south", ":as bo")
        (post,) = (await table.do(HAND_OVER)).posts
        assert "ana's plan waits for real dice" in post["text"]
        seen = [post, await seen_by_others(table), await table.do(":as ana", then)]
        assert "2.713" not in str(seen)


@pytest.mark.parametrize(("meanwhile", "left"), [("/status", 1), ("/plan clear:true", 0), ("/plan text:Bows hold", 1)])
async def test_an_undo_brings_back_the_plan_that_its_move_had_let_lapse(tmp_path, meanwhile, left):
    async with seated(tmp_path) as table:
        await with_bo_to_move(table)
        await table.do(":as bo", HAND_OVER, ":as ana", "/plan text:Bows move 2 north")
        await table.do("/order text:Bows move 1 north; done confirm:true")
        assert (await table.do("/plan")).facts == {"plans": 0}
        listed = await table.do(meanwhile, "/undo", "/plan")
        assert listed.facts == {"plans": left}
        assert ("Bows move 2 north" in listed.text) == (meanwhile == "/status")


async def test_declared_dice_name_only_the_move_that_sets_a_plan_off(tmp_path):
    async with seated(tmp_path) as table:
        await table.start("other", "dice:declared", SIDES["other"], "Ork 10pts W9 move6")
        await table.do("/board setup width:20 depth:20", "/board deploy", "/ready", ":as bo", "/board deploy", "/ready")
        await table.do(":as ana", "/done", "/plan text:Marines shoot Ork", ":as bo")
        declared, ran = (await table.do("/order text:Ork move 1 south; done confirm:true")).posts
        assert (declared["kind"], ran["kind"]) == ("declaration", "order")
        assert "Ork move 1 south" in declared["text"] and "Marine" not in declared["text"]
        assert ran["text"].startswith("As ana planned") and "Salted by its declaration" in ran["text"]
        assert (await table.do("/verify")).facts["rolls"] == 1


async def test_skyref_sets_off_a_plan_and_then_plays_on(tmp_path, monkeypatch):
    async with seated(tmp_path) as table:
        table.seed_the_dice(monkeypatch)
        await table.do(":as ana", f"/practice system:other level:easy list:{SIDES['other']}")
        await table.do("/plan text:Scout hold regardless", "/done")
        await table.service.computer.rest()
        game = await table.game()
        assert (game.match.turn, game.waiting_on, game.notes.plans) == (3, game.seat_of("ana"), {})


async def test_the_end_of_the_game_erases_the_plans_and_shows_none(tmp_path):
    async with seated(tmp_path) as table:
        await with_bo_to_move(table)
        ended = await table.do("/plan text:Bows move 2.713 north", "/game concede")
        assert "2.713" not in str(ended)
        assert (await table.game()).notes.plans == {}


async def test_a_plan_outlasts_a_restart_and_runs_once_through_a_failure(tmp_path, monkeypatch):
    hand_over = request(HAND_OVER, "bo")
    async with seated(tmp_path) as table:
        await with_bo_to_move(table)
        await table.do("/plan text:Bows move 2 north")
        start, entries = await height_of(table, "Bow 1"), (await table.game()).entries

    async with seated(tmp_path) as table:
        with monkeypatch.context() as patch:
            # This is the last thing that a run does, when all its entries have been made.
            patch.setattr(planned, "send", lambda *_: 1 / 0)
            assert (await table.service.execute(hand_over)).status == "refused"
    async with seated(tmp_path) as table:
        assert (await table.game()).entries == entries
        first, again = await asyncio.gather(*(table.service.execute(hand_over) for _ in range(2)))
        assert (first.status, again.repeated) == ("ok", True)
    async with seated(tmp_path) as table:
        assert (await table.service.execute(hand_over)).repeated
        posts = [post for line in (":as bo", "/verify") for post in (await table.do(line)).posts]
        assert [post["kind"] for post in posts] == ["order"]
        assert await height_of(table, "Bow 1") == start + 2


async def test_a_plan_is_no_word_from_a_player_who_is_being_waited_for(tmp_path):
    async with seated(tmp_path) as table:
        await table.start(terms="dice:own", ana=f"Spear {FOOT}; Bow {FOOT}; Pike {FOOT}", bo=f"Orc {FOOT}")
        await table.do("/board setup", "/board deploy", "/ready", ":as bo", "/board deploy", "/ready")
        await table.do(":as ana", "/plan text:Spear move 1 north", ":as bo", "/plan text:Orc hold", ":wait 2d")
        before = await table.game()
        ran = await table.do("/initiative rolled:20 1")
        after = await table.game()
        assert [post["kind"] for post in ran.posts] == ["order", "order"]
        assert before.on_the_clock == after.on_the_clock == 0
        assert after.notes.clock == before.notes.clock
        assert after.notes.last_acted[0] == before.notes.last_acted[0]


@pytest.mark.parametrize("system", ["chronopia", "triumph", "island", "other"])
async def test_a_whole_game_can_be_played_with_plans(tmp_path, monkeypatch, system):
    async with seated(tmp_path) as table:
        table.seed_the_dice(monkeypatch)
        await table.start(system, "turns:2", SIDES[system], SIDES[system])
        await table.do("/board setup width:40 depth:40", "/board deploy", "/ready", ":as bo", "/board deploy", "/ready")
        # In so short a game, each side may well be hurt before its only plans come due.
        await visits_to_finish(table, planning=True, conditions="regardless")
        game = await table.game()
        entries = await table.store.transact(lambda: table.store.games.entries(game.id))
        assert any(entry.body["command"].startswith("/plan") for entry in entries)
        assert (await table.do("/verify")).facts["entries"] == game.entries
