"""/play, through the terminal's table."""

import json
import random
import re
from dataclasses import replace
from pathlib import Path

import pytest

from skyref_bot.model.request import typed
from skyref_bot.pictures import png
from skyref_rules.journal.export import verify
from skyref_rules.registry import GAMES
from support.armies import ARMIES
from support.requests import request
from support.table import seated
from support.tapping import tap_through, taps_in

FOOT = "CC11 DAM8 LD11 AR18 MV3 SZ2"


async def facing_off(table, ana=f"3x Guard 18pts {FOOT}; Scout 20pts {FOOT}", bo=None, at=None):
    """A refereed game on a bare board, in which ana has the first activation."""
    await table.start(terms="dice:own turns:2", ana=ana, bo=bo or f"Ogre 75pts W3 {FOOT}; Pike 18pts {FOOT} brace")
    await table.do("/board setup width:48 depth:36", ":as bo")
    for unit, spot in (at or {"Ogre": "10,30", "Pike": "30,30"}).items():
        await table.do(f"/board place unit:{unit} at:{spot}")
    await table.do(":as ana", "/board place unit:Guards at:10,4", "/board place unit:Scout at:30,4", "/ready")
    await table.do(":as bo", "/ready", "/initiative rolled:15 2", ":as ana")


async def y_of(table, unit):
    return (await table.do(f"/army show unit:{unit}")).facts["y"]


async def test_with_no_game_it_leads_to_one(table):
    reply = await table.do("/play")
    assert reply.private and "/game new" in reply.text


async def test_five_taps_take_the_busier_player_from_the_invitation_to_the_first_move(table):
    await table.do(":as ana", "/game new system:chronopia opponent:@bo", f"/army add list:3x Guard 18pts {FOOT}")
    await table.do(":as bo", ":press Accept", f"/army add list:Ogre 75pts {FOOT}")
    await table.do(":press Play", ":press Table: farmland", ":press Deploy and Ready")
    await table.do(":as ana", ":press Deploy and Ready")
    assert (await table.do("/status")).facts["refereed"]


async def test_a_saved_list_and_missing_stats_are_part_of_setting_up(table):
    await table.start(ana="2x Guard 18pts CC11 DAM8 LD11 SZ2")
    await table.do("/army save name:Old guard", ":in another")
    await table.start()
    assert (await table.do("/play")).choices == ["Old guard"]
    assert "AR" in (await table.do(":press Old guard", ":press Play")).text
    assert "MV" in (await table.do(":press Give the stats… = AR18", ":press Play")).text
    assert "Table: farmland" in (await table.do(":press Give the stats… = MV3", ":press Play")).buttons


async def test_a_table_that_was_chosen_meanwhile_is_not_replaced(table):
    await table.start(ana=f"Guard 18pts {FOOT}", bo=f"Ogre 75pts {FOOT}")
    await table.do("/play", ":as bo", "/play", ":press Table: farmland", ":as ana")
    reply = await table.do(":press Table: bare")
    assert reply.private and "Deploy" in reply.buttons and (await table.game()).battle.board.terrain


async def test_two_actions_take_six_taps_and_make_one_message(table):
    await facing_off(table)
    preview = await table.do(":press Play", ":press Guards", ":press Move", ":press north", ":press Move north for 2")
    assert preview.private and preview.facts["actions"] == 6 and preview.files
    assert await y_of(table, "Guard 2") == 4
    done = await table.do(":press Confirm")
    assert (done.private, done.posts, done.pings, len(done.files)) == (False, [], ["bo"], 1)
    assert await y_of(table, "Guard 2") == 10
    assert (await table.do(":press Play")).text.startswith("Waiting for bo")
    assert (await table.do(":as bo", ":press Play")).choices == ["Ogre", "Pike"]


async def test_targets_come_nearest_first_with_what_matters(table):
    await facing_off(table, at={"Ogre": "32,7", "Pike": "30,7"})
    await table.do("/done", ":as bo", "/wait units:Pike", "/done", ":as ana")
    targets = (await table.do("/play", ":press Scout", ":press Charge")).choices
    assert re.fullmatch(r'Pike · 2" · \d+% · will Brace', targets[0])
    assert re.fullmatch(r'Ogre · 2.6" · \d+%', targets[1])


async def test_in_an_all_out_attack_those_out_of_reach_close_in(table):
    await facing_off(table, at={"Ogre": "4,4", "Pike": "30,30"})
    preview = await table.do("/play", ":press Guards", ":press All attack")
    assert preview.facts["actions"] == 5 and "charge" in preview.text and "toward" in preview.text


async def test_an_order_in_the_making_outlives_a_restart_and_follows_to_another_device(tmp_path):
    async with seated(tmp_path) as table:
        await facing_off(table)
        await table.do("/play", ":press Guards", ":press Move")
    async with seated(tmp_path) as table:
        assert "Confirm" in (await table.do(":as ana", ":press north")).buttons
    async with seated(tmp_path) as table:
        assert "Guards move north" in (await table.do(":as ana", "/play")).text
        await table.do(":press Confirm")
        assert await y_of(table, "Guard 2") == 7
        assert "Confirm" not in (await table.do("/play")).buttons


async def test_only_its_owner_can_use_a_panel(table):
    await facing_off(table)
    await table.do("/play", ":press Guards", ":press Move", ":press north")
    for who in ("bo", "cy"):
        for label in ("Confirm", "Move north for 2 actions"):
            assert (await table.say(f":press {label}", who)).status == "refused"
    assert await y_of(table, "Guard 2") == 4
    assert (await table.do(":press Play")).private


async def test_a_double_tap_does_nothing_twice(table):
    await facing_off(table)
    await table.do("/play", ":press Guards", ":press Move", ":press north")
    assert (await table.do(":press north")).facts["actions"] == 3
    await table.do(":press Confirm")
    await table.say(":press Confirm")
    assert await y_of(table, "Guard 2") == 7


async def test_a_preview_of_an_older_position_is_shown_afresh(table):
    await facing_off(table)
    await table.do("/play", ":press Guards", ":press Move", ":press north", ":as bo", "/wound unit:Ogre", ":as ana")
    assert "Confirm" in (await table.do(":press Confirm")).buttons
    assert await y_of(table, "Guard 2") == 4
    await table.do(":press Confirm")
    assert await y_of(table, "Guard 2") == 7


async def test_the_waiting_player_is_shown_a_proposal_and_an_interrupt(table):
    await facing_off(table, bo=f"Chronomancer 85pts W2 {FOOT}", at={"Chronomancer": "30,14"})
    await table.do("/game end", "/play", ":press Scout", ":press Move", ":press north", ":press Confirm", ":as bo")
    buttons = (await table.do("/play")).buttons
    assert [label.split()[0] for label in buttons[:4]] == ["Agree", "Decline", "Interrupt", "Decline"]
    await table.do(":press Decline")
    assert await y_of(table, "Scout") == 7


async def test_conceding_is_out_of_the_way_and_asks_first(table):
    await facing_off(table)
    assert "Concede" not in (await table.do("/play")).buttons
    assert (await table.do(":press More", ":press Concede")).private
    await table.do(":press Yes, concede")
    assert "over" in (await table.do("/play")).text


async def test_a_hand_over_and_a_nudge_say_and_show_what_was_missed(table):
    await facing_off(table)
    for number in (1, 2, 3):
        await table.do(f"/board move unit:Guard {number} path:3 north")
    hand_over = await table.do("/wound unit:Pike", "/done")
    (nudge,) = (await table.do(":wait 25h")).posts
    for text, files, buttons in (
        (hand_over.text, hand_over.files, hand_over.buttons),
        (nudge["text"], nudge["files"], nudge["buttons"]),
    ):
        assert "Pike destroyed; Guards moved" in text and len(text.splitlines()) <= 10
        assert len(files) == 1 and "Play" in buttons


async def test_with_no_board_a_shot_is_offered_in_each_range_band(table):
    bows = f"{FOOT} RC12 range9/20/27 band=Bows"
    ana = f"Captain 9pts {bows} leader; Archer 9pts {bows}"
    await table.start(terms="dice:own", ana=ana, bo=f"2x Pike 9pts {FOOT}")
    await table.do("/ready", ":as bo", "/ready", "/initiative rolled:15 2", ":as ana")
    targets = (await table.do("/play", ":press Bows", ":press Shoot")).choices
    assert [label.partition(" · ")[0] for label in targets[:3]] == [f'Pike 1 within {top}"' for top in (9, 20, 27)]
    assert (await table.do(f":press {targets[1]}")).facts["actions"] == 2
    assert not (await table.do(":press Back", ":press Hail of Arrows", ":press seeing 2")).private


async def test_a_jet_with_no_room_to_fly_is_not_left_stuck(table):
    jet = "Jet (Fighter Jet) flight18 Evade17 Toughness3 Life4"
    await table.start("island", ana=jet, bo="Gorgo Move7 Evade15 Toughness8 Life40")
    await table.do("/board setup width:6 depth:6", "/board place unit:Jet at:3,3", ":as bo", "/board deploy")
    await table.do("/ready", ":as ana", "/ready")
    assert "Fall out of the sky" in (await table.do("/play", ":press Jet")).choices


def eagerly(chance):
    """At random, but seldom giving up a move, or the armies would never meet."""

    def choose(reply, labels):
        if reply.choices and chance.random() < 0.6:
            return chance.choice(reply.choices[:2])
        return chance.choice([label for label in labels if label != "Ready, with no board"])

    return choose


@pytest.mark.parametrize("system", GAMES)
@pytest.mark.parametrize("style", ["first", "random", "no board"])
async def test_a_game_is_finished_by_taps_alone(table, monkeypatch, system, style):
    monkeypatch.setattr(png, "draw", lambda scene: b"")  # Hundreds of pictures would take minutes.
    await table.do(":as ana", f"/game new system:{system} opponent:@bo turns:{1 if style == 'first' else 2}")
    if style != "first":
        # On Monster Island the panel asks for a missing range in a box, which a tap cannot fill.
        first, second = (army.replace("Life", "range12 Life") for army in ARMIES[system])
        await table.do(f"/army add list:{first}", ":as bo", "/game join", f"/army add list:{second}")
        await table.do(*(["/board setup width:24 depth:16"] if style == "random" else ["/ready", ":as ana", "/ready"]))
    await tap_through(table, (lambda _, labels: labels[0]) if style == "first" else eagerly(random.Random(17)))
    assert (await table.game()).match.result.counts
    export = json.loads(Path((await table.do("/game export")).files[0]).read_text("utf-8"))
    verify(export)


async def test_nothing_under_more_is_refused(table):
    await facing_off(table)
    await table.do("/board move unit:Scout path:north", "/game end")
    for way_in in (["/play", ":press More"], ["/play", ":press More", ":press Settings and disputes"]):
        for label in taps_in(await table.do(*way_in)):
            await table.do(*way_in, f":press {label}")


async def test_a_stall_on_the_panel_waits_for_agreement(table):
    stats = "Reflexes5 Evade15 Toughness8 Life40 damage6"
    await table.do(":as ana", "/game new system:island opponent:@bo", f"/army add list:Jet flight20 {stats}")
    await table.do(":as bo", "/game join", f"/army add list:Gorgo Move7 {stats}")
    await table.do(
        "/game set setting:claims value:agreed", ":as ana", "/agree", ":as bo", "/ready", ":as ana", "/ready"
    )
    proposed = await table.do("/play", ":press Jet", ":press Fall", ":press Confirm")
    assert "proposes Jet stalling" in proposed.text and proposed.pings == ["bo"]
    assert "falls" in (await table.do(":as bo", ":press Agree")).text


async def test_a_hails_template_is_proposed_from_its_button_in_a_league_game(table):
    bow = "SZ2 CC8 RC12 DAM8 LD12 AR15 MV3 range9/17/27 band=Bows"
    await table.do(":as mo moderator", "/league setup channel:#league")
    await table.start(terms="dice:own league:true", ana=f"Cap 30pts {bow} leader; 4x Archer 24pts {bow}")
    await table.do("/board setup", "/board place unit:Bows at:20,10", ":as bo", f"/army add list:Ogre 75pts W3 {FOOT}")
    await table.do("/board place unit:Ogre at:20,20", "/ready", ":as ana", "/ready", "/initiative rolled:20 1")
    proposed = await table.do("/chronopia hail leader:Cap rolled:2", ":press Template on Ogre")
    assert "proposes a template over Ogre" in proposed.text and proposed.pings == ["bo"]


async def test_a_button_whose_draft_is_in_words_is_out_of_date(table):
    await facing_off(table)
    game = await table.game()
    step = {"units": [game.battle.find("Scout").id], "pick": {"verb": "Wait"}, "words": "Scout wait"}
    panel = json.dumps({"game": game.id, "at": game.position_at, "screen": "preview", "steps": [step]})
    reply = await table.service.execute(replace(request("/play"), action=typed("play", panel=panel)))
    assert "out of date" in reply.text and reply.menus


async def test_a_draft_whose_target_has_been_removed_starts_again(table):
    await facing_off(table)
    await table.do(":press Play", ":press Guards", ":press Move", ":press toward Ogre")
    await table.do(":as bo", "/army remove unit:Ogre", ":as ana", "/agree")
    assert "Guards" in " ".join((await table.do("/play")).choices)


async def test_whoever_loses_their_ready_or_may_dispute_a_claim_is_pinged(table):
    await table.do(":as mo moderator", "/league setup channel:#league")
    await table.start(terms="league:true", ana=f"Guard 18pts W2 {FOOT}", bo=f"Ogre 75pts W3 {FOOT}")
    assert (await table.do(":as bo", "/ready", ":as ana", "/wound unit:Guard")).pings == ["bo"]
    assert (await table.do("/wound unit:Ogre")).pings == ["bo"]
