"""What the page says is so, at the moments that matter. These run in Chromium, at a phone's size."""

import asyncio
import re

import pytest
from playwright.async_api import expect

from support.chromium import needs_browser
from support.touch import lay_out

pytestmark = needs_browser

FOOT = "CC11 DAM9 LD11 AR17 MV3 SZ2"
BOW = f"{FOOT} RC12 range9/20/27"
NOTE_ANY_PLAYBACK = """new MutationObserver(() => (window.played ||= Boolean(document.querySelector("#board.playing"))))
    .observe(document, { subtree: true, attributeFilter: ["class"] })"""


async def code(table, name):
    return (await table.game()).battle.find(name).code


async def chronopia(table, ana, bo, *places):
    """A free game, in which it is ana's move. Each place is who, a unit and where."""
    await table.start(ana=ana, bo=bo)
    await table.do("/board setup width:36 depth:36")
    for who, unit, at in places:
        await table.do(f":as {who}", f"/board place unit:{unit} at:{at} facing:{0 if who == 'ana' else 180}")
    await table.do(":as ana", "/roll")


async def aim(table, phone, warband, target):
    await phone.press(warband, "#sheet")
    await phone.press("Fit")
    await phone.tap(await code(table, target))


@pytest.fixture
async def attacking(table, phone_of):
    """Ana's page, with an attack ready to confirm."""

    async def attacking(*settings):
        await lay_out(
            table, "island", {"ana": {"Gorgo": "10,5"}, "bo": {"Tank 1": "10,7", "Ace": "20,20"}}, ready=False
        )
        await table.do(*settings, ":as ana", "/ready", ":as bo", "/ready")
        ana = await phone_of("ana")
        await aim(table, ana, "Gorgo", "Tank 1")
        await ana.press("Attack Tank 1")
        await ana.page.locator("#draft .primary:enabled").wait_for()
        return ana

    return attacking


@pytest.mark.parametrize("arrives", [True, False], ids=["the reply is lost", "the order is lost"])
async def test_an_order_of_unknown_fate_cannot_be_changed_and_is_done_once(table, attacking, arrives):
    ana, lost = await attacking(), asyncio.Event()

    async def lose(route):
        if arrives and not lost.is_set():
            await route.fetch()
        lost.set()
        await route.abort()

    await ana.page.route("**/api/confirm", lose)
    await ana.press("Confirm")
    await ana.sees("may have arrived", "#notice")
    await ana.drag(await code(table, "Gorgo"), (7, 5))
    await ana.page.reload()
    await ana.sees("may have arrived", "#notice")
    await expect(ana.button("Undo")).to_be_disabled()
    assert (await table.game()).seal.rolls == arrives

    await ana.page.unroute("**/api/confirm")
    await ana.page.locator("#draft").wait_for(state="hidden")
    game = await table.game()
    assert (game.seal.rolls, game.battle.piece(game.battle.find("Gorgo")).at) == (1, (10, 5))


async def test_an_unsent_order_outlasts_a_reload_and_a_changed_table(table, game, phone_of):
    ana = await phone_of("ana")
    await ana.drag(await code(table, "Gorgo"), (10, 8))
    await ana.page.locator("#draft .primary:enabled").wait_for()
    await ana.page.route("**/api/view?after=*", lambda route: None)
    await ana.page.reload()
    await ana.page.locator("#draft .primary:enabled").wait_for()

    # With its news held up, the page confirms a position that has gone.
    await table.do(":as ana", "/mark units:Gorgo mark:angry")
    await ana.press("Confirm")
    await ana.sees("nothing was done", "#notice")
    await ana.sees("angry", "#latest")
    await ana.confirm()
    battle = (await table.game()).battle
    assert battle.piece(battle.find("Gorgo")).at[1] > 7


async def test_a_refused_confirm_says_why_after_the_opponent_s_entry(table, attacking):
    ana = await attacking(":as ana", "/game set setting:dice value:own", ":as bo", "/agree")
    await ana.page.get_by_label("Real dice").fill("9 1 1")
    await ana.press("Confirm")
    await expect(ana.page.locator("#draft .ruling.no")).to_contain_text("9")
    await ana.page.get_by_label("Real dice").fill("1 1 1")
    await ana.confirm()
    assert (await table.game()).notes.last_roll.faces == (1, 1, 1)


async def test_an_interrupt_is_asked_over_a_pick_and_its_answer_ends_the_wait(table, phone_of):
    drone = "Drone 22pts SZ2 CC10 DAM9 LD10 AR16 alt2"
    await chronopia(table, drone, f"Archer 22pts {BOW} interrupt", ("ana", "Drone", "10,10"), ("bo", "Archer", "10,14"))
    ana, bo = await phone_of("ana"), await phone_of("bo")
    await bo.press("Archer", "#sheet")
    await aim(table, ana, "Drone", "Archer")
    await ana.press("Swoop")
    await ana.confirm()
    await ana.sees("Waiting for bo", "#status")

    await bo.sees("Your answer is needed", "#status")
    await expect(bo.page.locator("#sheet h2")).to_contain_text("Archer")
    assert "/" not in await bo.page.locator("#questions").inner_text()
    await bo.press("Decline", "#questions")
    await ana.page.locator("#status").get_by_text("Waiting for bo").wait_for(state="hidden")
    assert (await table.game()).notes.last_roll.seat == 0
    await expect(ana.page.locator("#sheet .ruling")).to_have_count(0)
    await expect(ana.page.locator("#latest")).to_contain_text(re.compile("swoop", re.I))


@pytest.mark.parametrize(
    ("spot", "terrain", "why"),
    [
        ("10,35", (), "27"),
        ("10,15", ("/board terrain name:Keep kind:building shape:rect 5,8 15,11 height:6",), "cannot see"),
    ],
    ids=["out of range", "blocked"],
)
async def test_an_attack_that_cannot_be_made_is_red_and_says_why(table, phone_of, spot, terrain, why):
    await table.start(ana=f"Archer 22pts {BOW}", bo=f"Ogre 22pts {FOOT}")
    await table.do("/board setup width:36 depth:36", *terrain, "/board place unit:Archer at:10,2")
    await table.do(":as bo", f"/board place unit:Ogre at:{spot}", "/roll")
    ana = await phone_of("ana")
    await aim(table, ana, "Archer", "Ogre")
    await expect(ana.page.locator("#sheet .ruling.no", has_text="Shoot?")).to_contain_text(why)
    assert await ana.page.locator(".corridor.blocked").count() == 1
    assert await ana.page.locator("#sheet .ruling.yes").count() == 0


async def test_an_offered_charge_is_not_refused_when_its_chargers_crowd_each_other(table, phone_of):
    spots = [("ana", "Pike 1", "9.3,11.2"), ("ana", "Pike 2", "10.2,10.2"), ("ana", "Pike 3", "8.4,8.6")]
    await chronopia(
        table, f"3x Pike 18pts {FOOT}; Cook 5pts {FOOT}", f"Ogre 22pts {FOOT}", *spots, ("bo", "Ogre", "10,14")
    )
    ana = await phone_of("ana")
    await aim(table, ana, "Pike", "Ogre")
    await ana.page.locator("button.offer:not(.barred)", has_text=re.compile("^Charge Ogre[0-9]")).tap()
    await ana.confirm()
    assert (await table.game()).notes.last_roll.seat == 0


async def test_each_its_nearest_takes_in_those_who_can_hit_only_a_neighbour(table, phone_of):
    archers = [("ana", "Archer 1", "3,3"), ("ana", "Archer 2", "33,3")]
    goblins = [("bo", "Goblin 1", "3,20"), ("bo", "Goblin 2", "33,20")]
    await chronopia(table, f"2x Archer 22pts {BOW}", f"2x Goblin 9pts {FOOT}", *archers, *goblins)
    ana = await phone_of("ana")
    await aim(table, ana, "Archer", "Goblin 1")
    await ana.sees("1 of 2", "button.offer")
    await ana.press("each its nearest")
    await ana.confirm()
    assert (await table.game()).seal.rolls == 3


async def test_end_turn_says_what_it_gives_up(table, phone_of):
    places = {"ana": {"Guard": "10,5", "Dragonbane": "26,5"}, "bo": {"Archers": "10,18", "Ogre": "20,18"}}
    await lay_out(table, "chronopia", places)
    who = ("ana", "bo")[(await table.game()).waiting_on]
    phone = await phone_of(who)
    await phone.press("End turn")
    await phone.sees(re.compile(r"(Guard and .*Dragonbane|Ogre and Archers) will not act in this turn"), "#draft")


async def test_the_last_thing_that_happened_is_in_view_and_played_back_once(table, game, phone_of):
    bo = await phone_of(game.bo, reduced_motion="no-preference")
    await bo.page.goto("about:blank")
    await table.do(":as ana", "/order text:Gorgo 4 north; done confirm:true")
    await bo.page.add_init_script(NOTE_ANY_PLAYBACK)
    await bo.page.goto(game.bo)
    await expect(bo.page.locator("#latest")).to_contain_text("Gorgo moves 4")
    await expect(bo.page.locator("#latest")).to_be_in_viewport(ratio=1)
    assert (await bo.page.locator("#board").bounding_box())["height"] > 0.65 * 844
    assert await bo.page.evaluate("window.played")
    await bo.page.reload()
    await bo.sees("Your move", "#status")
    assert not await bo.page.evaluate("window.played")


async def test_a_redraw_leaves_a_button_under_the_finger(table, game, phone_of):
    ana = await phone_of("ana")
    box = await ana.button("Done").bounding_box()
    await ana.touch("Start", (box["x"] + 10, box["y"] + 10))
    held = await ana.button("Done").element_handle()
    await table.do(":as bo", "/roll dice:3d6")
    await ana.sees("3d6", "#latest")
    assert await held.evaluate("button => button.isConnected")


async def test_on_a_wide_screen_the_panel_is_beside_the_board(table, game, phone_of):
    ana = await phone_of("ana", viewport={"width": 1280, "height": 800}, is_mobile=False)
    await ana.press("Menu")
    board, panel, menu = [await ana.page.locator(part).bounding_box() for part in ("#board", "aside", "#drawer")]
    assert board["height"] == 800 and board["width"] <= min(panel["x"], menu["x"])
