import pytest

from skyref_bot.model.game import Entry
from skyref_bot.web.drawing import scene_json
from skyref_bot.web.playback import playback_json
from support.chromium import needs_browser
from support.table import seated

STATS = "CC12 DAM10 AR18 LD10 SZ2 MV4"


class Watcher:
    """Somebody who last looked when this was made."""

    def __init__(self, table, game):
        self.table, self.then = table, game

    async def entries(self):
        return await self.table.store.games.entries(self.then.id, self.then.entries + 1)

    async def playback(self):
        return playback_json(await self.entries(), self.then.position, (await self.table.game()).position)

    async def scene(self):
        return scene_json((await self.table.game()).position, self.then.names, since=[self.then.position])


@pytest.fixture
async def table(tmp_path):
    async with seated(tmp_path) as table:
        archers = f"2x Archer 20pts {STATS} RC12 range20/25/30 RDAM10"
        await table.start(ana=archers, bo=f"Griffin 70pts W3 {STATS}; Goblin 10pts {STATS}")
        await table.do("/game set setting:dice value:own", ":as bo", "/agree", ":as ana")
        await table.do("/board setup width:36 depth:24", "/board place unit:Archers at:10,4", ":as bo")
        await table.do("/board place unit:Griffin at:6,16", "/board place unit:Goblin at:16,16", ":as ana")
        yield table


@pytest.fixture
async def watcher(table):
    return Watcher(table, await table.game())


async def volley(table):
    await table.do("/board move unit:Archers path:1 north then 1 east")
    await table.do(
        "/shoot shooter:Archer 1 target:Griffin rolled:5 19", "/shoot shooter:Archer 2 target:Goblin rolled:3 20"
    )


async def test_a_warband_s_move_shots_dice_and_harm_are_one_beat(table, watcher):
    await volley(table)
    playback = await watcher.playback()
    (beat,), names = playback["beats"], {unit["id"]: unit["name"] for unit in playback["cast"]}
    assert beat["title"] == "Archers → Griffin and Goblin"
    assert [len(move["path"]) for move in beat["moves"]] == [3, 3]
    assert [(names[attack["target"]], attack["hit"]) for attack in beat["attacks"]] == [
        ("Griffin", True),
        ("Goblin", True),
    ]
    assert [(roll["name"], [tuple(die.values()) for die in roll["dice"]]) for roll in beat["rolls"]] == [
        ("to hit", [(5, "≤ 12", True), (3, "≤ 12", True)]),
        ("armour", [(19, "≤ 8", False), (20, "≤ 8", False)]),
    ]
    assert [(names[note["unit"]], note["text"]) for note in beat["notes"]] == [("Griffin", "−1"), ("Goblin", "−1")]
    assert [names[unit] for unit in beat["leaving"]] == ["Goblin"]
    assert not any("wounds_taken" in unit for unit in playback["cast"])


async def test_a_shooter_that_then_moves_does_so_in_another_beat(table, watcher):
    await table.do("/shoot shooter:Archer 1 target:Griffin rolled:19", "/board move unit:Archer 1 path:1 south")
    shot, move = (await watcher.playback())["beats"]
    assert ([attack["hit"] for attack in shot["attacks"]], shot["moves"], len(move["moves"])) == ([False], [], 1)


async def test_what_was_undone_is_not_played(table, watcher):
    await table.do("/board move unit:Archers path:1 north", "/undo")
    assert await watcher.playback() is None


async def test_entries_that_store_no_events_play_nothing(table, watcher):
    await volley(table)
    old = [Entry({"n": entry.body["n"]}, entry.hash) for entry in await watcher.entries()]
    assert playback_json(old, watcher.then.position, (await table.game()).position) is None


@needs_browser
async def test_the_page_plays_it_and_then_shows_the_table_as_it_is(table, watcher, showing):
    await volley(table)
    page = await showing(await watcher.scene())
    await page.evaluate("playback => { window.played = board.play(playback) }", await watcher.playback())
    assert not await page.locator(".fallen").is_visible()
    await page.locator(".die").nth(3).wait_for()
    assert await page.locator(".roll").all_text_contents() == ["to hit≤ 1253", "armour≤ 81920"]
    assert await page.locator(".passed").all_text_contents() == ["5", "3"]
    tray, griffin = [await page.locator(part).bounding_box() for part in (".tray", ".stage [data-code=Y1]")]
    assert tray["y"] > griffin["y"] + griffin["height"]
    await page.locator(".note.harm").first.wait_for(state="attached")
    await page.evaluate("played")
    assert await page.locator(".fallen").is_visible() and not await page.locator(".playback, .offstage").count()


@needs_browser
async def test_a_tap_skips_it_and_picks_nothing(table, watcher, showing):
    await volley(table)
    page = await showing(await watcher.scene())
    await page.evaluate(
        "playback => { board.play({ ...playback, beats: Array(9).fill(playback.beats[0]) }) }", await watcher.playback()
    )
    await page.touchscreen.tap(200, 300)
    assert await page.evaluate("[board.playing, taps.length]") == [False, 0]


@needs_browser
async def test_a_long_absence_still_takes_only_a_few_seconds(table, watcher, showing):
    await volley(table)
    page, playback = await showing(await watcher.scene()), await watcher.playback()
    waited = await page.evaluate(
        """async (playback) => {
            let waited = 0;
            const later = setTimeout;
            window.setTimeout = (then, time) => ((waited += time), later(then));
            await board.play(playback);
            return waited;
        }""",
        playback | {"beats": playback["beats"] * 200},
    )
    assert 5000 < waited <= 8000


@needs_browser
async def test_reduced_motion_turns_it_off(table, watcher, showing):
    await volley(table)
    page = await showing(await watcher.scene(), reduced_motion="reduce")
    assert not await page.evaluate("playback => (board.play(playback), board.playing)", await watcher.playback())
