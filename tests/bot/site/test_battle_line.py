"""Fantasy Triumph's board rulings, as the touch table meets them."""

import pytest

from support.touch import lay_out, link


@pytest.fixture
async def line(table, ask):
    """Two of ana's Spears face a Warband and overlap it, and her King is in the zone of another."""
    await table.start("triumph", ana="King (Knights) general; 2x Spear", bo="2x Warband")
    await table.do("/board setup", ":as ana", "/game set setting:dice value:own", ":as bo", "/agree")
    await table.do("/board place unit:Warband 1 at:10,11 facing:S", "/board place unit:Warband 2 at:20,12 facing:S")
    await table.do(":as ana", "/board place unit:Spears at:11,10", "/board place unit:King at:20,10")
    await table.do("/ready", ":as bo", "/ready", ":as ana", "/roll rolled:6")
    return await link(table, "ana"), {unit.name: unit.id for unit in (await table.game()).battle.units}


async def draft(table, step, **more):
    at = (await table.game()).position_at
    return {"steps": [step], "id": f"draft at {at}", "at": at, **more}


def labelled(answer, label):
    return next(offer for offer in answer.json.get("seat", answer.json)["offers"] if offer["label"] == label)


@pytest.mark.parametrize(
    ("stand", "to", "why"), [("King", (24, 10), "ZOC of Warband 2"), ("Spear 1", (10, 8), "cannot disengage")]
)
async def test_a_drag_is_refused_with_the_rule(table, ask, line, stand, to, why):
    url, ids = line
    step = {"kind": "move", "units": [ids[stand]], "path": [to]}
    assert why in (await ask(url, "preview", await draft(table, step))).json["refusal"]["answer"]


async def test_a_combat_counts_its_overlap_and_its_result_can_be_changed(table, ask, line):
    url, ids = line
    assert labelled(await ask(url, "view"), "Hand over without fighting")["hands_over"]
    fight = labelled(await ask(url, "pick", {"units": [ids["Spear 1"]], "target": ids["Warband 1"]}), "Fight Warband 1")
    assert "overlapped by Spear 2" in str(fight["why"])
    assert (await ask(url, "confirm", await draft(table, fight["step"], rolled="3 3"))).json["ok"]
    assert (await table.game()).battle.board.piece(ids["Warband 1"]).at == (10, 12)

    evade = labelled(await ask(url, "pick", {"units": [ids["Spear 1"]]}), "Result: Evade for Warband 1")
    assert (await ask(url, "confirm", await draft(table, evade["step"]))).json["ok"]
    assert (await table.game()).battle.board.piece(ids["Warband 1"]).at == (10, 16)
    assert labelled(await ask(url, "view"), "Done")


async def test_a_blow_is_not_shown_beside_the_refusal_of_a_shot(ask, line):
    url, ids = line
    touching = await ask(url, "pick", {"units": [ids["Spear 1"]], "target": ids["Warband 1"]})
    apart = await ask(url, "pick", {"units": [ids["King"]], "target": ids["Warband 2"]})
    assert "look" not in touching.json and "1 MU apart" in apart.json["look"]["answer"]


@pytest.fixture
async def eagles(table):
    """Ana has 6 command points, and two Eagles that are far from the Chief."""
    await lay_out(table, "triumph", {"ana": {"King": "20,5", "Eagles": "24,5"}, "bo": {"Chief": "10,12"}}, ready=False)
    await table.do(":as ana", "/game set setting:dice value:own", ":as bo", "/agree")
    await table.do("/ready", ":as ana", "/ready", "/roll rolled:6")
    battle = (await table.game()).battle
    return await link(table, "ana"), [battle.find(name).id for name in ("Eagle 1", "Eagle 2")]


async def test_a_move_is_priced_in_command_points(table, ask, eagles):
    url, _ = eagles
    assert (await ask(url, "view")).json["seat"]["to_spend"] == "6 command points left."
    for text in ("Eagles forward 2", "Eagles forward 2; done"):
        preview = await ask(url, "preview", {"steps": [{"kind": "words", "text": text}]})
        assert preview.json["cost"] == "1 command point, which leaves 5"


async def test_what_a_finger_does_has_no_button(table, ask, eagles):
    url, units = eagles
    assert [offer["label"] for offer in (await ask(url, "pick", {"units": units})).json["offers"]] == ["Up"]


async def test_stands_are_shown_where_to_land_only_once_they_may_and_land_facing_the_enemy(table, ask, eagles):
    url, units = eagles
    await table.do("/up stands:Eagles")
    assert (await ask(url, "pick", {"units": units})).json["is_spent"]
    assert (await ask(url, "reach", {"finger": {"units": units}})).json["areas"] == []

    await table.do("/done", ":as bo", "/roll rolled:1", "/done", ":as ana", "/roll rolled:6")
    picked = (await ask(url, "pick", {"units": units})).json
    assert (picked["is_spent"], picked["offers"]) == (False, [])
    for finger, facing in (({"to": (10, 20)}, 180), ({"to": (10, 4)}, 0), ({"to": (10, 20), "facing": 90}, 90)):
        ends = (await ask(url, "drag", {"finger": {"units": units, **finger}})).json["ends"]
        assert [end["facing"] for end in ends] == [facing, facing]


async def test_the_command_roll_is_not_asked_for_during_set_up(table, ask):
    await lay_out(table, "triumph", {"ana": {"King": "20,5"}, "bo": {"Chief": "10,12"}}, ready=False)
    assert "for command" not in (await ask(await link(table, "ana"), "view")).text


async def test_an_automatic_roll_is_not_put_down_to_whoever_handed_over(table, ask):
    await lay_out(table, "triumph", {"ana": {"King": "20,5"}, "bo": {"Chief": "10,12"}})
    await table.do(":as ana", "/done")
    roll = (await ask(await link(table, "ana"), "view")).json["log"][-1]
    assert "for command" in roll["text"] and roll["seat"] is None


async def test_a_draw_at_the_turn_limit_says_that_losses_do_not_count(table, ask):
    await table.start("triumph", "turns:1", ana="King (Knights) general; 2x Spear", bo="2x Warband")
    url = await link(table, "ana")
    assert (await ask(url, "view")).json["turn"] == "Turn 1 of 1"
    await table.do(":as ana", "/roll", "/lose stands:Spear 1", "/done", ":as bo", "/done")
    view = (await ask(url, "view")).json
    assert view["scores"] == {"casualties": ["4/16", "0/16"]}
    ending = view["ending"]
    assert ending["heading"] == "A draw" and "losses do not decide" in ending["lines"][1]
