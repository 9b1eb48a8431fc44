"""Plans on the touch table: by the page's requests, and in Chromium at a phone's size."""

from support.chromium import chromium, needs_browser
from support.touch import Phone, lay_out, link


async def test_only_its_owner_is_sent_a_plan(table, ask, game):
    async def what_others_get():
        pick = {"units": [game.ids["Tank 1"]], "planning": True}
        asked = [("view", None), ("moments", None), ("pick", pick)]
        return [(await ask(url, *request)).text for url in (game.ana, game.watcher) for request in asked]

    before = await what_others_get()
    draft = await game.walk(to=(9, 12), unit="Tank 1") | {"planning": True}
    left = await ask(game.bo, "confirm", draft)
    assert left.json["ok"], left.text
    (plan,) = (await ask(game.bo, "view")).json["seat"]["plans"]
    assert [ghost["at"] for ghost in plan["ghosts"]] == [[9, 12]]
    assert await what_others_get() == before
    assert (await table.do("/status")).posts == []


@needs_browser
async def test_a_plan_is_dragged_shown_as_a_ghost_and_run(table):
    await lay_out(table, "island", {"ana": {"Gorgo": "10,5"}, "bo": {"Tanks": "10,15"}})
    tank = (await table.game()).battle.find("Tank 1")
    async with chromium() as browser:
        ana, bo = [await Phone.open(browser, await link(table, who)) for who in ("ana", "bo")]
        x, y = await bo.spot_of(tank.code)

        async def leave():
            await bo.drag(tank.code, (x, y - 3))
            await bo.press("Regardless")
            await bo.sees("regardless", "#draft")
            await bo.press("Leave as a plan")
            await bo.sees("regardless", ".plans")

        await leave()
        assert [await phone.page.locator(".planned .trail").count() for phone in (ana, bo)] == [0, 1]
        await bo.press("Remove")
        await bo.confirm()
        await bo.page.locator(".planned").wait_for(state="detached")
        await leave()
        await table.do(":as ana", "/done")
        await bo.page.locator(".planned").wait_for(state="detached")
        assert (await table.game()).battle.piece(tank).at[1] < y - 2
        assert [*ana.errors, *bo.errors] == []
