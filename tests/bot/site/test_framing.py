"""What is in view on the board, and the names that stand on it."""

import pytest

from support.chromium import needs_browser
from support.touch import lay_out

pytestmark = needs_browser


async def box_of_name(phone, name):
    return await phone.page.locator(".labels .face").filter(has_text=name).bounding_box()


async def middle_of_name(phone, name):
    box = await box_of_name(phone, name)
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


async def test_a_warband_is_dragged_by_its_name_and_an_enemy_is_tapped_by_its(table, phone_of):
    await table.start("other", ana="3x Ace move6 attack(Bolt range24 hit4+)", bo="3x Foe")
    await table.do("/board setup width:36 depth:24", ":as bo", "/board place unit:Foes at:10,20")
    await table.do(":as ana", "/board place unit:Aces at:10,5", "/ready", ":as bo", "/ready")
    ana = await phone_of("ana")
    x, y = await middle_of_name(ana, "Aces")
    await ana.touch("Start", (x, y))
    await ana.touch("Move", (x, y - 40))
    await ana.lift()
    await ana.sees("Aces move", "#draft")
    await ana.page.touchscreen.tap(*await middle_of_name(ana, "Foes"))
    await ana.sees("Bolt Foes", "#sheet")


async def test_names_start_in_view_and_a_wider_window_is_filled(table, phone_of):
    await table.start("other", ana="Westernmost Rifle Company move6", bo="Easternmost Rifle Company move6")
    await table.do("/board setup", ":as bo", "/board place unit:Easternmost at:36,20")
    await table.do(":as ana", "/board place unit:Westernmost at:12,5", "/ready", ":as bo", "/ready")
    ana = await phone_of("ana")
    for name in ("West", "East"):
        box = await box_of_name(ana, name)
        assert 0 <= box["x"] <= 390 - box["width"]

    before = await ana.scale()
    await ana.page.set_viewport_size({"width": 585, "height": 844})
    await ana.page.locator("#board > svg[viewBox^='0 0 585 ']").wait_for()
    assert await ana.scale() == pytest.approx(1.5 * before)


async def test_the_replay_of_a_long_game_opens_at_its_end(table, phone_of):
    await lay_out(table, "island", {"ana": {"Gorgo": "10,5"}, "bo": {"Tanks": "10,15"}})
    await table.do(":as ana", "/board move unit:Gorgo path:4 north")
    watcher = await phone_of("cy")
    # A slider runs to 100 until it is told otherwise.
    last = (await table.game()).position_at
    await watcher.page.route("**/api/moments", lambda route: route.fulfill(json=[1] * 150 + [last]))
    await watcher.press("Menu")
    await watcher.press("Replay")
    await watcher.sees("Gorgo moves 4", "#sheet")


async def test_warbands_yet_to_act_come_first_and_are_shown_with_the_nearest_enemy(table, phone_of):
    await table.start("other", ana="Ace move6; Bowman move6", bo="Foe")
    await table.do("/board setup", ":as bo", "/board place unit:Foe at:30,22", ":as ana")
    await table.do("/board place unit:Ace at:5,5", "/board place unit:Bowman at:10,5", "/ready", ":as bo", "/ready")
    await table.do(":as ana", "/board move unit:Ace path:2 north")
    ana = await phone_of("ana")
    assert await ana.page.locator("#sheet .warband").all_inner_texts() == ["Bowman 1", "✓ Ace 1"]
    await ana.press("Bowman")
    x, _ = await ana.pixel((30, 22))
    assert x < 390
