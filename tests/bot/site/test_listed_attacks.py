"""Attacks from the army list, as the touch table meets them."""

import pytest

from support.touch import link

FOOT = "CC8 DAM6 LD13 AR16 MV3"
GAMES = {
    "other": ("3x Ace move6 attack(Bolt range24 hit4+)", "3x Foe", "4 1 1"),
    "chronopia": (f"Aces PW14 {FOOT} attack(Bolt PW-3 range24 DAM14)", f"3x Foe {FOOT}", "11 20"),
    "island": ("Aces Reflexes5 Evade9 Toughness1 attack(Bolt range24 damage1)", "3x Foe Evade9 Toughness1", "6 6 6 6"),
}


@pytest.mark.parametrize("system", GAMES)
@pytest.mark.parametrize("target", ["Foe 1", "Foe 3"])
async def test_a_tap_on_any_model_of_a_warband_offers_the_attack(table, ask, system, target):
    ana, bo, faces = GAMES[system]
    await table.start(system, ana=ana, bo=bo)
    await table.do("/board setup", ":as ana", "/game set setting:dice value:own", ":as bo", "/agree")
    await table.do("/board place unit:Foes at:10,20", ":as ana", "/board place unit:Aces at:10,5")
    url, game = await link(table, "ana"), await table.game()

    pick = {"units": [unit.id for unit in game.battle.side(0)], "target": game.battle.find(target).id}
    (bolt,) = (offer for offer in (await ask(url, "pick", pick)).json["offers"] if offer["label"].startswith("Bolt"))
    draft = {"steps": [bolt["step"]], "id": "first draft", "at": game.position_at, "rolled": faces}
    assert (await ask(url, "confirm", draft)).json["ok"]
    assert sum(unit.destroyed for unit in (await table.game()).battle.side(1)) == 1


async def test_a_volley_at_a_whole_warband_names_the_warband(table, ask):
    await table.start("other", ana=GAMES["other"][0], bo="3x Foe")
    await table.do("/board setup", "/board place unit:Aces at:10,5", ":as bo", "/board place unit:Foes at:10,20")
    url, battle = await link(table, "ana"), (await table.game()).battle
    pick = {"units": [unit.id for unit in battle.side(0)], "target": battle.find("Foe 3").id}
    (bolt,) = (offer for offer in (await ask(url, "pick", pick)).json["offers"] if offer["label"].startswith("Bolt"))
    assert "Aces use Bolt on Foes" in (await ask(url, "preview", {"steps": [bolt["step"]]})).text


async def test_an_attack_that_could_miss_is_not_offered_as_certain(table, ask):
    await table.start("island", ana="Ace Reflexes5 attack(Bolt range24 damage1)", bo="Foe Evade9 Toughness1")
    await table.do("/board setup", "/board place unit:Ace at:10,5", ":as bo", "/board place unit:Foe at:10,20")
    battle = (await table.game()).battle
    pick = {"units": [battle.find("Ace").id], "target": battle.find("Foe").id}
    offers = (await ask(await link(table, "ana"), "pick", pick)).json["offers"]
    assert {offer["detail"] for offer in offers if offer["label"].startswith("Bolt")} == {"99%"}
