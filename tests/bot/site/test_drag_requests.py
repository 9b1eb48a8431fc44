"""What the server takes from a drag."""

from support.touch import lay_out, link


async def dragged(ask, game, to, url=None, **more):
    finger = {"units": [game.ids["Gorgo"]], "to": to, "leeway": 0.5} | more
    return await ask(url or game.ana, "drag", {"finger": finger})


async def test_confirm_does_what_the_drag_showed(table, ask, game):
    answer = (await dragged(ask, game, (30, 5))).json
    assert (answer["figure"], answer["ends"][0]["at"]) == ('7"', [17, 5])
    at = (await table.game()).position_at
    assert (await ask(game.ana, "confirm", {"steps": [answer["step"]], "id": "first draft", "at": at})).json["ok"]
    assert (await table.game()).battle.board.piece(game.ids["Gorgo"]).at == (17, 5)


async def test_a_step_that_has_been_altered_is_turned_away(ask, game):
    step = (await dragged(ask, game, (30, 5))).json["step"]
    step["comes_to"][0]["task"] = step["comes_to"][0]["task"].replace("17", "16")
    assert "not offered" in (await ask(game.ana, "preview", {"steps": [step]})).json["error"]


async def test_a_drag_that_gets_nowhere_has_a_reason_and_no_step(ask, game):
    answer = (await dragged(ask, game, (10, 9), game.bo)).json
    assert answer == {"why": "Gorgo is not yours to move."}
    assert (await dragged(ask, game, (10, 9), game.watcher)).status == 403
    assert "finger.to" in (await dragged(ask, game, (10, "far"))).json["error"]


async def test_a_flyer_that_holds_up_done_is_named_with_no_advice_to_type(table, ask):
    await lay_out(table, "island", {"ana": {"Gorgo": "10,5"}, "bo": {"Ace": "20,20"}})
    await table.do(":as ana", "/done")
    (done,) = (await ask(await link(table, "bo"), "view")).json["seat"]["offers"]
    assert done["why"]["answer"].startswith("A minimum move is still owed by Ace")
    assert "true" not in done["why"]["answer"] and done["why"]["advised"] == []


async def test_a_charge_that_meets_another_enemy_is_not_called_no_charge(table, ask):
    stats = "CC12 DAM10 LD10 AR17 MV4 SZ2"
    await table.start("chronopia", ana=f"Troll {stats}", bo=f"2x Orc {stats}")
    await table.do("/board setup", "/board place unit:Troll at:10,5", ":as bo")
    await table.do("/board place unit:Orc 1 at:10,6.5", "/board place unit:Orc 2 at:10,7.6")
    finger = {"units": [(await table.game()).battle.find("Troll").id], "to": (10, 7.2), "leeway": 1}
    answer = (await ask(await link(table, "ana"), "drag", {"finger": finger})).json
    assert answer["what"].startswith("Troll charge Orc 1")
    assert answer["why"] == "Orc 1 is in the way."
