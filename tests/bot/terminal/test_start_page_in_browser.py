"""From the printed link to a game, with nothing typed."""

import pytest

from skyref_bot.terminal.web import on_the_web
from support.chromium import chromium, needs_browser
from support.table import seated
from support.touch import PHONE

pytestmark = needs_browser


@pytest.fixture
async def page(tmp_path):
    async with seated(tmp_path) as players, on_the_web(players.table, 0) as link, chromium() as browser:
        page, errors = await browser.new_page(**PHONE, reduced_motion="reduce"), []
        page.set_default_timeout(60_000)
        page.on("pageerror", errors.append)
        await page.goto(link)
        yield page
        assert errors == []


async def press(page, *names):
    for name in names:
        await page.get_by_role("button", name=name).first.tap()


async def sees(page, within, text):
    await page.locator(within).get_by_text(text).first.wait_for()


async def test_a_newcomer_is_coached_and_can_leave_and_come_back(page):
    await page.get_by_text("Monster Island").tap()
    await press(page, "Start the game")
    await sees(page, "#coach", "Move Cragback")
    await press(page, "Show me", "Confirm")
    await sees(page, "#coach cite", "Flight changes")
    await press(page, "Menu")
    await page.get_by_role("link", name="Start page").tap()
    await press(page, "Against Skyref, easy")
    await sees(page, "#coach", "Fly Duskwing")


async def test_a_refused_list_is_kept_and_two_players_take_turns(page):
    await page.get_by_text("Wargame", exact=True).tap()
    await page.get_by_text("2 players").tap()
    await page.get_by_text("Paste an army list").tap()
    army = page.get_by_label("Player 2's army")
    await army.fill("Orc move6 move7")
    await press(page, "Start the game")
    await sees(page, "#refusal", "Player 2's list")
    await page.reload()
    await page.get_by_text("2 players").tap()
    assert await army.input_value() == "Orc move6 move7"
    await army.fill("2x Orc move6 attack(Axe hit3+)")
    await press(page, "Start the game")
    await sees(page, "#status", "Player 1")
    await press(page, "Done", "Confirm")
    await sees(page, "#status", "Player 2")
    await sees(page, "#sheet", "Orcs")
    await page.reload()
    await press(page, "Done", "Confirm")
    await sees(page, "#title", "Turn 2")
    await sees(page, "#status", "Player 1")
