"""Drags in Chromium, by a finger that is a few pixels off."""

import math
from fractions import Fraction

import pytest

from support.chromium import needs_browser
from support.clumsy import ClumsyPhone
from support.touch import lay_out

pytestmark = needs_browser
_SHOWS_THE_FAR_SIDE = """() => {
    const {x, width} = document.querySelector('.overlay').viewBox.baseVal;
    return x + width >= 36;
}"""


@pytest.fixture
def phone():
    return ClumsyPhone


async def piece(table, name):
    battle = (await table.game()).battle
    return battle.piece(battle.find(name))


async def code(table, name):
    return (await table.game()).battle.find(name).code


async def start_with_real_dice(table, first_roll):
    """So that ana moves first, and can do all that the test asks."""
    await table.do(":as ana", "/game set setting:dice value:own", ":as bo", "/agree", "/ready", ":as ana", "/ready")
    await table.do(first_roll)


async def test_a_warband_goes_round_a_building_and_a_flyer_takes_off(table, phone_of):
    places = {"ana": {"Guard": "10,5", "Dragonbane": "26,5"}, "bo": {"Ogre": "10,21"}}
    await lay_out(table, "chronopia", places, ready=False)
    await table.do(":as ana", "/board terrain name:Hut kind:building shape:rect 9.5,6.5 10.5,7.5")
    await table.do("/fly unit:Dragonbane to:0")
    await start_with_real_dice(table, "/initiative rolled:20 1")
    ana = await phone_of("ana")

    await ana.tap(await code(table, "Dragonbane"))
    await ana.shades((26, 7), but_not=(26, 15))
    await ana.press("Altitude up")
    await ana.shades((26, 15))
    await ana.drag(await code(table, "Dragonbane"), (26, 15), lift=False)
    await ana.sees("2 of 2 actions", "#readout")
    await ana.lift()
    await ana.press("Undo")
    await ana.press("Undo")

    await ana.tap(await code(table, "Captain"))
    await ana.tap(await code(table, "Captain"))
    await ana.shades((10, 9), but_not=(10, 7))
    await ana.drag(await code(table, "Captain"), (10, 16), lift=False)
    await ana.sees("the nearest that the rules allow", "#readout")
    assert await ana.page.locator(".ghost .counter").count() == 3
    await ana.lift()
    await ana.confirm()
    assert 10 < (await piece(table, "Captain")).at[1] < 11


async def test_a_stand_snaps_to_contact_and_a_landing_leaves_the_page_in_play(table, phone_of):
    places = {"ana": {"King": "10,8", "Eagles": "24,5"}, "bo": {"Chief": "10.5,12"}}
    await lay_out(table, "triumph", places, ready=False)
    await start_with_real_dice(table, "/roll rolled:6")
    await table.do("/up stands:Eagles", "/done", ":as bo", "/roll rolled:1", "/done")
    await table.do(":as ana", "/roll rolled:6")
    ana = await phone_of("ana")
    await ana.press("Fit")

    await ana.press("Eagles")
    await ana.shades((20, 14), but_not=(13, 14))
    await ana.tap((16, 13))
    await ana.sees("down at", "#draft")
    await ana.confirm()
    assert not (await table.game()).battle.find("Eagle 1").up

    await ana.drag(await code(table, "King"), (10.5, 10.9))
    await ana.sees("contact Chief", "#draft")
    await ana.confirm()
    assert (await piece(table, "King")).at == (Fraction("10.5"), 11)
    assert not (await table.game()).match.proposals


async def test_a_jet_is_shown_its_heading_and_keeps_to_it(table, phone_of):
    await lay_out(table, "island", {"ana": {"Gorgo": "10,5"}, "bo": {"Ace": "20,20"}})
    await table.do(":as ana", "/done")
    bo, ace = await phone_of("bo"), await code(table, "Ace")
    await bo.press("Fit")
    await bo.tap(ace)
    await bo.shades((28, 12), but_not=(28, 21))
    assert await bo.page.locator(".overlay .heading").count() == 3
    await bo.drag(ace, (28, 12))
    await bo.sees(" L", "#draft")
    await bo.drag(ace, (20, 10))
    await bo.confirm()
    ended = await piece(table, "Ace")
    assert (ended.at[0], ended.facing, float(ended.at[1])) == (20, 180, pytest.approx(10, abs=0.7))


async def test_an_army_can_be_dragged_about_before_its_deployment_is_confirmed(table, phone_of):
    await table.start("triumph", ana="King (Knights) general; 3x Spear", bo="Chief (Elite Foot) general")
    await table.do("/board setup width:36 depth:24")
    ana = await phone_of("ana")
    await ana.press("Deploy")
    await ana.page.locator(".counter").first.wait_for()
    await ana.drag(await code(table, "King"), (5, 3))
    await ana.sees("King: at", "#draft")
    await ana.confirm()
    assert (await piece(table, "King")).centre == pytest.approx((5, 3), abs=0.7)
    assert await piece(table, "Spear 1")


async def test_a_rank_keeps_its_shape_in_set_up_and_your_own_model_is_always_picked(table, phone_of):
    await table.start("other", ana="3x Trooper 15pts move6 attack(Rifle range24 hit4+)", bo="Raider 15pts move7")
    await table.do("/board setup width:36 depth:24", ":as bo", "/board place unit:Raider at:18,20", ":as ana")
    await table.do(*(f"/board place unit:Trooper {number} at:{3 * number},3" for number in (1, 2, 3)))
    ana, trooper = await phone_of("ana"), await code(table, "Trooper 2")
    await ana.sees("Your deployment zone", "#board")
    await ana.drag(trooper, (18, 4))
    await ana.confirm()
    first, second, third = [await piece(table, f"Trooper {number}") for number in (1, 2, 3)]
    assert (second.at[0] - first.at[0], third.at[0] - second.at[0], third.at[1]) == (3, 3, first.at[1])

    await table.do("/ready", ":as bo", "/ready")
    await ana.page.locator(".zone").first.wait_for(state="detached")
    await ana.tap(await code(table, "Raider"))
    await ana.tap(trooper)
    await ana.shades((18, 9))
    await ana.drag(trooper, (18, 10.5))
    await ana.confirm()
    assert 5 < math.dist((await piece(table, "Trooper 2")).centre, second.centre) <= 6


async def test_a_drag_can_be_lengthened_taken_back_and_left_as_a_plan(table, phone_of):
    stats = "60pts CC12 DAM10 LD11 AR17 SZ2"
    await table.start("chronopia", ana=f"Harpy {stats} MV3/6:12 alt9", bo=f"Ogre {stats} MV4")
    await table.do("/board setup width:36 depth:24", "/board place unit:Harpy at:18,12")
    await table.do(":as bo", "/board place unit:Ogre at:18,12")
    await start_with_real_dice(table, "/initiative rolled:20 1")
    bo, ogre = await phone_of("bo"), await code(table, "Ogre")
    await bo.press("Fit")

    # The enemy flyer is just above it.
    await bo.tap(ogre)
    await bo.shades((25, 12), but_not=(29, 12))
    await bo.drag(ogre, (30, 12))
    await bo.sees("Ogre move to 2", "#draft")
    await bo.press("Run")
    await bo.shades((29, 12))
    await bo.page.locator("#draft .lines[aria-busy=false]").get_by_text("Ogre run").wait_for()
    assert await bo.spot_of(ogre) == pytest.approx((30, 12), abs=0.5)

    await bo.drag(ogre, (18, 12))
    await bo.page.locator("#draft").wait_for(state="hidden")
    await bo.drag(ogre, (21, 12))
    await bo.press("Leave as a plan")
    await bo.page.locator(".planned").first.wait_for(state="attached")


async def test_a_drag_to_the_side_of_the_screen_pans_the_table(table, game, phone_of):
    ana = await phone_of("ana")
    await ana.page.locator("#board").press("+")
    assert not await ana.page.evaluate(_SHOWS_THE_FAR_SIDE)
    x, y = await ana.pixel(await code(table, "Gorgo"))
    await ana.touch("Start", (x, y))
    await ana.touch("Move", (388, y))
    await ana.page.wait_for_function(_SHOWS_THE_FAR_SIDE)
    await ana.lift()
    await ana.confirm()
    assert (await piece(table, "Gorgo")).centre == pytest.approx((17, 5), abs=0.2)
