"""Fantasy Triumph's board rulings, as the touch table meets them."""

import pytest

from support.touch import link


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
