"""The page in Chromium, at a phone's size and by touch."""

import pytest

from support.chromium import needs_browser
from support.touch import lay_out

pytestmark = needs_browser


async def unit(table, name):
    battle = (await table.game()).battle
    found = battle.find(name)
    return found.code, (piece := battle.piece(found)) and tuple(map(float, piece.at))


async def code(table, name):
    return (await unit(table, name))[0]


async def stands_near(table, name, spot):
    assert (await unit(table, name))[1] == pytest.approx(spot, abs=0.15)


async def test_a_turn_of_chronopia(table, phone_of):
    places = {"ana": {"Guard": "10,5", "Dragonbane": "26,5"}, "bo": {"Archers": "10,18"}}
    await lay_out(table, "chronopia", places)
    ana, bo, watcher = [await phone_of(who) for who in ("ana", "bo", "cy")]
    captain, start = await unit(table, "Captain")

    async def march():
        await ana.press("Guard")
        await ana.drag(captain, (start[0], start[1] + 4), lift=False)
        await ana.sees("2 of 2 actions", "#readout")
        assert await ana.page.locator(".reach").count() == 2
        await ana.lift()
        await ana.confirm()
        await stands_near(table, "Captain", (start[0], start[1] + 4))

    async def climb():
        await ana.press("Dragonbane")
        await ana.press("Altitude up")
        await ana.press("Then done")
        await ana.confirm()
        assert (await table.say("/army show unit:Dragonbane")).facts["altitude"] == 5

    async def shoot():
        await bo.press("Archers")
        await bo.press("Fit")
        await bo.tap(await code(table, "Spearman 1"))
        await bo.sees("%", ".offer")
        await bo.page.locator("#sheet cite").first.wait_for()
        assert await bo.page.locator(".corridor").get_attribute("points")
        await bo.press("Shoot")
        await bo.press("Then done")
        await bo.confirm()

    ana_is_first = (await table.game()).waiting_on == 0
    for activation in (march, shoot, climb) if ana_is_first else (shoot, march, climb):
        await (bo if activation is shoot else ana).sees("Your move", "#status")
        await activation()
    await watcher.sees("Turn 2", "#title")
    assert await watcher.spot_of(captain) == pytest.approx((await unit(table, "Captain"))[1])


async def test_a_turn_of_triumph(table, phone_of):
    places = {"ana": {"King": "10,5", "Spears": "16,5"}, "bo": {"Chief": "10,19", "Archers": "16,19"}}
    await lay_out(table, "triumph", places)
    for who, name, north in (("ana", "Spear 1", 2), ("bo", "Archers 1", -2)):
        phone, (stand, (x, y)) = await phone_of(who), await unit(table, name)
        await phone.tap(stand)
        await phone.press("All 2")
        await phone.drag(stand, (x, y + north))
        await phone.press("Then done")
        await phone.confirm()
        await stands_near(table, name, (x, y + north))
    await phone.sees("Turn 2", "#title")


async def test_a_turn_of_monster_island_by_keyboard_and_mouse(table, phone_of):
    await lay_out(table, "island", {"ana": {"Gorgo": "10,5"}, "bo": {"Ace": "20,20"}})
    desktop = {"viewport": {"width": 1000, "height": 700}, "has_touch": False, "is_mobile": False}
    ana, bo = await phone_of("ana", **desktop), await phone_of("bo", **desktop)
    await ana.page.locator("#board").focus()
    for key in ("n", "Space", "ArrowUp", "ArrowUp", "Shift+ArrowRight", "Space"):
        await ana.page.keyboard.press(key)
    await ana.page.locator("#draft .primary:enabled").press("Enter")
    # Not "Then done", which stays on the page until that Confirm has been answered.
    await ana.page.get_by_role("button", name="Done", exact=True).press("Enter")
    await ana.page.locator("#draft .primary:enabled").press("Enter")
    await bo.sees("Your move")
    await stands_near(table, "Gorgo", (10.1, 7))

    async def mouse_drag(start, end):
        await bo.page.mouse.move(*await bo.pixel(start))
        await bo.page.mouse.down()
        await bo.page.mouse.move(*await bo.pixel(end), steps=2)
        await bo.page.mouse.up()
        await bo.page.locator("#draft .lines[aria-busy=false]").wait_for()

    await bo.button("Fit").click()
    await mouse_drag((20, 20), (20, 14))
    await bo.button("Bend here").click()
    await mouse_drag((20, 14), (23, 12))
    await bo.button("Then done").click()
    await bo.button("Confirm").click()
    await ana.sees("Turn 2", "#title")
    await stands_near(table, "Ace", (23, 12))


async def test_setting_up_by_dragging(table, phone_of):
    await table.start("other", ana="<img src=x> 5pts; 3x Grenadier 10pts")
    ana = await phone_of("ana")
    await ana.press("Table: bare")
    await ana.confirm()
    await ana.press("Add terrain")
    await ana.drag((10, 14), (20, 22))
    await ana.sees("Woods 1", "#sheet")
    await ana.drag((15, 18), (25, 18))
    await ana.press("Close")
    await ana.press("<img src=x>")
    await ana.tap((8, 5))
    await ana.sees("at 8", "#draft")
    await ana.drag("J1", (30, 6))
    await ana.sees("<img src=x>: at", "#draft")
    assert (await table.game()).battle.board.terrain == ()
    await ana.confirm()
    (woods,) = (await table.game()).battle.board.terrain
    assert tuple(map(float, woods.shape.points[0])) == pytest.approx((20, 14), abs=0.3)
    await stands_near(table, "J1", (30, 6))
    assert await ana.page.locator("img").count() == 0


async def test_a_watcher_pinches_measures_and_replays(table, game, phone_of):
    watcher, gorgo = await phone_of("cy"), await code(table, "Gorgo")
    await table.do(":as ana", "/board move unit:Gorgo path:4 north")
    await watcher.sees("Gorgo moves 4")
    await watcher.drag(gorgo, (12, 9))
    assert await watcher.page.locator("#draft").is_hidden()

    before = await watcher.scale()
    await watcher.touch("Start", (100, 200), (300, 200))
    await watcher.touch("Move", (150, 200), (250, 200))
    await watcher.touch("End")
    assert await watcher.scale() == pytest.approx(before / 2, rel=0.1)

    await watcher.press("Ruler")
    await watcher.drag((10, 5), (13, 9))
    await watcher.sees('5"', "#sheet")
    await watcher.press("Menu")
    await watcher.press("Replay")
    await watcher.sees("Gorgo moves 4", "#sheet")
    await watcher.press("Earlier")
    await watcher.page.locator("#sheet").get_by_text("Gorgo moves 4").wait_for(state="hidden")
    assert await watcher.spot_of(gorgo) == [10, 5]


async def test_altered_expired_and_other_seats_links_get_nowhere(table, game, phone_of):
    bo = await phone_of(game.bo)
    await bo.drag(await code(table, "Gorgo"), (10, 8))
    assert await bo.page.locator("#draft").is_hidden()
    for url in (game.bo.replace("#1.1.", "#1.0."), game.ana[:-1] + ("1" if game.ana.endswith("0") else "0")):
        await bo.page.goto("about:blank")
        await bo.page.goto(url)
        await bo.sees("This link does not work")
        assert "Gorgo" not in await bo.page.content()
    await table.do(":wait 8d")
    await (await phone_of(game.ana)).sees("This link does not work")
