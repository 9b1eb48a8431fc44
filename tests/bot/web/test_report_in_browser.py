"""The report's check, its replay and its printing, in Chromium."""

import shutil
from pathlib import Path

import pytest
from playwright.async_api import expect

from support.chromium import needs_browser
from support.reports import phone, report_of, verdict
from support.table import seated

pytestmark = needs_browser

AWKWARD = "</script><i>&amp'\u00a0ドラゴン🐉"
FORGERIES = [
    ('class="stands">ana wins', 'class="stands">bo wins', "The headline is not the log's"),
    ("Points: ana 0.50", "Points: ana 2.50", "The headline is not the log's"),
    ('class="answer">Entry 10 is undone', 'class="answer">Entry 10 stands', "Entry 11 is not shown"),
    ('class="command">/wound', 'class="command">/lose', "Entry 10 is not shown"),
    ('"dice": [[20,', '"dice": [[19,', "has been changed"),
    ("<td>0.50</td>", "<td>1.5</td>", "fingerprint"),
    (' struck"', '"', "fingerprint"),
    ('"at":[5,9]', '"at":[6,9]', "fingerprint"),
    ("<title>Chronopia: ana", "<title>Chronopia: cy", "fingerprint"),
    ("<main>", "<h1>bo wins</h1><main>", "fingerprint"),
    ('<script type="application/json" id="export">', '<script type="application/json">', "fingerprint"),
]


async def played(table):
    await table.start(terms="turns:2 time_limit:9d", ana=f'"{AWKWARD}" 10pts', bo="Ogre 75pts W3")
    await table.do("/board setup width:20 depth:20", "/board place unit:J2 at:5,5")
    await table.do(":as bo", "/board place unit:Ogre at:15,15", ":as ana", "/board move unit:J2 path:5,9")
    await table.do(f"/roll for:{AWKWARD}", "/wound unit:Ogre", "/undo", "/wound unit:Ogre")
    await table.do("/range distance:3 target:Ogre", "/board move unit:J2 path:9,9")
    await table.do("/endturn", ":as bo", "/endturn", "/endturn", ":as ana", "/endturn")
    return await table.do("/game report")


async def test_the_check_holds_until_anything_that_a_reader_sees_is_changed(table):
    reply = await played(table)
    path = Path(reply.files[0])
    honest = path.read_text("utf-8")
    async with phone() as page:
        state, message = await verdict(page, path)
        assert state == "holds", message
        fingerprint = reply.facts["fingerprint"][:16]
        assert fingerprint in message and fingerprint in reply.text
        for true, false, cause in FORGERIES:
            assert true in honest, true
            path.write_text(honest.replace(true, false, 1), "utf-8")
            state, message = await verdict(page, path)
            assert state == "fails" and cause in message, false


async def test_a_report_with_no_room_for_its_log_is_not_green(table, monkeypatch):
    whole = Path((await played(table)).files[0]).read_bytes()
    monkeypatch.setattr("skyref_bot.web.report.page.LARGEST_BODY", whole.index(b"</main>") - whole.index(b"<main>"))
    async with phone() as page:
        assert (await verdict(page, await report_of(table)))[0] == "partly"


async def opened(page, path, section=None):
    """With a turn's board drawn, which waits until it is near."""
    await page.goto(path.as_uri())
    if section:
        await page.locator(f"#{section} figure").scroll_into_view_if_needed()
        await page.wait_for_selector(f"#{section} .board", state="attached")


async def two_on_a_board(table, system="chronopia", ana="Scout 20pts MV4", bo="Ogre 75pts W3; Imp 10pts"):
    await table.start(system, ana=ana, bo=bo)
    await table.do("/board setup width:20 depth:20", "/board place unit:Scout at:5,5")
    await table.do(":as bo", "/board place unit:Ogre at:15,15", "/board place unit:Imp at:15,13.7", ":as ana")


async def reverse(table, entry):
    return (await table.do(":as bo", f"/dispute entry:{entry} reason:no", ":as ana", "/agree")).facts["entry"]


async def test_each_step_is_replayed_on_a_board_that_zooms(table):
    path = Path((await played(table)).files[0])
    async with phone(reduced_motion="reduce") as page:
        await opened(page, path, "deployment")
        assert await page.locator("#deployment [data-code=J2]").get_attribute("transform") == "translate(5 -5)"
        await page.locator("#deployment").get_by_role("button", name="Zoom in").tap()
        await page.tap("#next")
        assert await page.locator("#player [data-code=J2]").get_attribute("transform") == "translate(5 -9)"
        assert "ドラゴン🐉" in await page.inner_text("#caption")
        picture = page.locator("#player-board .overlay")
        before = float((await picture.get_attribute("viewBox")).split()[2])
        await page.tap("#zoom-in")
        assert float((await picture.get_attribute("viewBox")).split()[2]) < before
        await page.tap("#next")
        assert "Undone" in await page.inner_text("#caption")
        assert await page.evaluate("document.documentElement.scrollWidth") == 390


async def test_a_reversed_move_leaves_no_trail_until_its_reversal_is_reversed(table):
    await two_on_a_board(table)
    move = (await table.do("/board move unit:Scout path:5,9")).facts["entry"]
    reversal = await reverse(table, move)
    async with phone(reduced_motion="reduce") as page:
        await opened(page, await report_of(table), "turn-1")
        await expect(page.locator("#turn-1 .trail")).to_have_count(0)
        await page.tap(f"#entry-{reversal} summary")
        await page.tap(f"#entry-{reversal} button")
        await expect(page.locator("#player [data-code=J3]")).to_have_attribute("transform", "translate(5 -5)")
        await expect(page.locator("#player .trail")).to_have_count(0)

        await reverse(table, reversal)
        await opened(page, await report_of(table), "turn-1")
        await expect(page.locator("#turn-1 .trail")).to_have_count(1)
        assert await page.eval_on_selector_all(".struck", "all => all.map((each) => each.id)") == [f"entry-{reversal}"]
        await expect(page.locator(f"#entry-{move} .tag")).to_contain_text("Reversed, then restored")


async def test_an_opening_up_is_in_turn_one_and_its_stand_is_deployed(table):
    await two_on_a_board(table, "triumph", "Scout (Bad Horse) fly; Spear", "Ogre (Knights); Imp (Spear)")
    up = (await table.do("/up stands:Scout")).facts["entry"]
    async with phone() as page:
        await opened(page, await report_of(table), "deployment")
        await expect(page.locator("#deployment .counter")).to_have_count(3)
        await expect(page.locator(f"#turn-1 #entry-{up}")).to_be_attached()
        await expect(page.locator("#turn-1 .summary")).to_contain_text("ana had Scout (J3) go Up.")
        await page.tap("#turn-1 [role=img]")
        await page.touchscreen.tap(*await centre_of(page.locator("#player .went-up")))
        await expect(page.locator("#caption")).to_contain_text("ana's Scout (J3), gone Up")


async def test_a_turns_board_opens_with_its_trails_and_names_the_fallen(table):
    await two_on_a_board(table)
    await table.do("/board move unit:Scout path:5,9", "/wound unit:Imp", "/wound unit:Ogre")
    async with phone() as page:
        await opened(page, await report_of(table), "turn-1")
        await page.tap("#turn-1 [role=img]")
        await expect(page.locator("#player .trail")).to_have_count(1)
        await page.touchscreen.tap(*await centre_of(page.locator("#player .fallen").first))
        await expect(page.locator("#caption")).to_have_text("bo's Imp (Y2), lost.")


async def centre_of(element):
    box = await element.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


async def test_back_closes_the_replay_and_closing_it_leaves_no_history(table):
    path = Path((await played(table)).files[0])
    async with phone() as page:
        await opened(page, path, "turn-1")
        for leave in (page.go_back, lambda: page.tap("#close"), lambda: page.keyboard.press("Escape")):
            await page.get_by_role("button", name="Replay turn 1").tap()
            await expect(page.locator("#player")).to_be_visible()
            await leave()
            await expect(page.locator("#player")).to_be_hidden()
            await page.wait_for_function("() => history.state === null")
            await expect(page.locator("#turn-1 figure")).to_be_in_viewport()
        assert page.url == path.as_uri()


async def test_no_name_breaks_within_a_word(table):
    names = "Bartholomew_the_2nd", "Wolfeschlegelstein"
    await table.do(f":as {names[0]}", f"/game new system:triumph opponent:@{names[1]}", f":as {names[1]}", "/game join")
    await table.do("/army add list:2x Spear", "/lose stands:Spear 1", "/game concede")
    async with phone() as page:
        await opened(page, await report_of(table))
        tops = "all => all.map((name) => new Set([...name.getClientRects()].map((box) => box.top)).size)"
        assert max(await page.eval_on_selector_all(".name bdi", tops)) == 1
        assert await page.evaluate("document.documentElement.scrollWidth") == 390


async def test_a_shot_is_replayed_as_an_arrow(table):
    await table.start(terms="dice:own", ana="Archer 22pts RC12 SZ2 Longbow 9/20/27 RDAM10", bo="Ogre 75pts SZ5 AR20")
    await table.do("/board setup width:20 depth:20", "/board place unit:Archer at:5,5")
    await table.do(":as bo", "/board place unit:Ogre at:5,12", ":as ana")
    await table.do("/order text:Archer shoot Ogre confirm:true rolled:19")
    async with phone() as page:
        assert (await verdict(page, await report_of(table)))[0] == "holds"
        await page.get_by_role("button", name="Replay turn 1").tap()
        await expect(page.locator("#player .trail.attack")).to_have_count(1)
        await expect(page.locator("#player .die")).to_contain_text("19")


async def test_it_has_a_dark_mode_and_prints_whole_in_light(table):
    path = Path((await played(table)).files[0])
    paper = "getComputedStyle(document.body).backgroundColor"
    async with phone(color_scheme="dark") as page:
        await page.goto(path.as_uri())
        assert await page.evaluate(paper) == "rgb(22, 25, 29)"
        await page.emulate_media(media="print")
        await page.evaluate("dispatchEvent(new Event('beforeprint'))")
        assert await page.evaluate(paper) == "rgb(255, 255, 255)"
        assert await page.locator("figure .board").count() == 3
        assert await page.locator(".command:visible").count() == (await table.game()).entries
        assert (await page.pdf()).startswith(b"%PDF")


@pytest.mark.parametrize("release", ["1.0", "1.1"])
async def test_games_from_earlier_releases_give_whole_reports_that_hold(tmp_path, release):
    shutil.copy(Path(__file__).parents[2] / "releases" / release / "database.sqlite3", tmp_path / "skyref.db")
    async with seated(tmp_path) as table, phone() as page:
        for number in range(1, 5):
            game = await table.store.transact(lambda number=number: table.store.games.numbered(number))
            await table.do(f":in {game.place.channel}")
            state, message = await verdict(page, await report_of(table, f"/game report game:{number}"))
            assert state == "holds", message
            await expect(page.locator(".entry")).to_have_count(game.entries)
        await expect(page.locator("#turn-1 .summary")).to_contain_text("on Ogre")
        await opened(page, await report_of(table), "turn-1")
        await expect(page.locator("#turn-1 .trail")).to_have_count({"1.0": 0, "1.1": 1}[release])
