"""The commands that the page gives through forms, and those that it cannot."""

import re
from pathlib import Path

import pytest
from playwright.async_api import expect

import skyref_rules
from skyref_bot.site.words import shown
from skyref_rules.core.marks import code
from support.chromium import needs_browser
from support.touch import lay_out, link


@pytest.fixture
def give(table, ask):
    sent = []

    async def give(url, name="", **more):
        sent.append(name)
        return await ask(url, "command", {"name": name, "id": f"command {len(sent)}", "at": await at(table)} | more)

    return give


async def at(table):
    return (await table.game()).position_at


@pytest.mark.parametrize(
    ("name", "values"),
    [
        *((name, {}) for name in ("privacy forget", "board open", "games", "game new", "practice", "play", "tap")),
        ("army delete", {"name": "Mine"}),
        ("game settle", {"reverse": True, "reason": "mine"}),
        ("shoot", {}),
        ("status", {"game": "1"}),
        ("lose", {"player": "bo"}),
        ("mark", {"units": True}),
        ("army add", {"file": "Tank 3pts"}),
    ],
)
async def test_a_link_gives_only_this_game_s_commands_and_options(table, game, give, name, values):
    before = await table.game()
    assert (await give(game.ana, name, values=values)).status == 400
    assert await table.game() == before


async def test_a_watcher_gives_none_and_is_offered_none(table, game, ask, give):
    assert (await ask(game.watcher, "view")).json["seat"] is None
    assert (await give(game.watcher, "roll")).status == (await ask(game.watcher, "suggest", {})).status == 403


async def test_only_a_button_that_was_offered_to_the_link_can_be_pressed(table, game, give):
    (confirm,) = [each for each in (await give(game.ana, "hint")).json["buttons"] if each["label"] == "Confirm"]
    before = await at(table)
    assert (await give(game.bo, **confirm["press"])).status == 400
    assert (await give(game.ana, **confirm["press"] | {"button": "/privacy show"})).status == 400
    assert await at(table) == before
    assert (await give(game.ana, **confirm["press"])).json["ok"] and await at(table) > before


async def test_what_changes_the_game_is_posted_once_and_a_question_is_not(table, game, ask, give):
    assert "Gorgo" in str((await give(game.ana, "army show")).json) and not (await table.say("")).posts
    wound = {"name": "wound", "values": {"unit": "Gorgo"}, "id": "one wound", "at": await at(table)}
    answers = [(await ask(game.ana, "command", wound)).json["answer"] for _ in range(2)]
    assert "already" in answers[1] and len((await table.say("")).posts) == 1


async def test_an_old_link_learns_nothing_of_the_channel_s_next_game_and_keeps_its_report(table, game, give):
    await table.do(":as ana", "/game concede")
    await table.start("other", ana="Secret weapon 5pts")
    before = await table.game()
    for name, values in (("army show", {}), ("log", {}), ("dispute", {"entry": "3", "reason": "no"})):
        answer = await give(game.ana, name, values=values)
        assert answer.json["stale"] and "Secret" not in answer.text
    assert [file["name"] for file in (await give(game.ana, "game report")).json["files"]] == ["game-1-report.html"]
    assert await table.game() == before


@pytest.mark.parametrize(
    ("text", "on_the_page"),
    [
        (f"Say {code('/done')}.", "Say “Done”."),
        (f"bo is to finish entry 9: {code('/chronopia resolve')}.", "bo is to finish entry 9."),
        (f"This game is over. Start another with {code('/game new')}.", "This game is over."),
        (f"First {code('/fly unit:Roc to:2')}.", "First “Fly” (unit Roc, to 2)."),
        ("ana disputes entry 3: “you said /done”.", "ana disputes entry 3: “you said /done”."),
    ],
)
def test_a_command_goes_by_the_name_of_its_button(text, on_the_page):
    assert shown(text, []) == on_the_page


def test_the_rules_mark_every_command_that_they_name():
    """Or the page would tell a player to type it."""
    root = Path(skyref_rules.__file__).parent
    bare = re.compile(r"(?:with|[Uu]se|Add|then|\.) /(?:army|board|chronopia|triumph|island)\b.*")
    files = [*root.rglob("*.py"), *root.rglob("words.toml")]
    assert [found for file in files for found in bare.findall(file.read_text(encoding="utf-8"))] == []


@needs_browser
async def test_dice_wounds_marks_falls_and_undo(table, game, phone_of):
    ana = await phone_of("ana")
    await ana.give("Roll dice", dice="2d6")
    await ana.sees("2d6", "#latest")
    await ana.press("Gorgo", "#sheet")
    await ana.give("Mark", mark="angry")
    await ana.sees("angry", "#latest")
    await ana.give("Take back")
    await ana.sees("undone", "#latest")

    await ana.give("Wound", unit="Nessie")
    await ana.sees("Nessie", "#drawer .ruling.no")
    await ana.page.locator("#drawer [name=unit]").fill("Gor")
    await ana.press("Gorgo", "#drawer")
    await ana.page.locator("#drawer form .primary").tap()
    await ana.page.locator("#drawer").wait_for(state="hidden")
    gorgo = (await table.game()).battle.find("Gorgo")
    assert gorgo.harmed and not gorgo.marks

    await ana.give("Ask the rules", question="What happens when a flyer falls?")
    await ana.page.locator("#drawer cite").first.wait_for()
    assert not re.search(r"(?<!\w)/[a-z]", await ana.page.locator("body").inner_text())


@needs_browser
async def test_a_modifier_changes_the_chance_and_the_roll(table, phone_of):
    await lay_out(table, "island", {"ana": {"Gorgo": "10,5"}, "bo": {"Tank 1": "10,7"}})
    ana = await phone_of("ana")
    await ana.press("Gorgo", "#sheet")
    await ana.tap((await table.game()).battle.find("Tank 1").code)
    await ana.sees("91%", "button.offer")
    await ana.press("Modifier down")
    await ana.sees("84%", "button.offer")
    await ana.press("Attack Tank 1")
    await ana.confirm()
    assert (await table.game()).notes.last_roll.action["fields"]["modifier"] == -1


@needs_browser
async def test_an_army_is_listed_and_a_missing_evade_is_given(table, phone_of):
    await table.start("island", bo="Tank 3pts Move5 Reflexes2 Evade12 Toughness6 Life10 damage4")
    ana = await phone_of("ana")
    await ana.press("Add a list")
    await ana.page.locator("#drawer textarea").fill("Gorgo 30pts Move7 Reflexes5 Toughness8 Life40 damage6")
    await ana.page.locator("#drawer form .primary").tap()
    await ana.page.locator("#drawer").wait_for(state="hidden")
    await ana.page.locator("button.barred", has_text="Ready").tap()
    await ana.sees("Evade", "#drawer")
    await ana.press("Edit stats", "#drawer")
    await ana.page.locator("#drawer [name=unit]").fill("Gorgo")
    await ana.page.locator("#drawer [name=stats]").fill("Evade15")
    await ana.page.locator("#drawer form .primary").tap()
    await ana.page.locator("button.offer:not(.barred)", has_text="Ready").tap()
    await ana.confirm()
    assert (await table.game()).match.ready == (0,)


@needs_browser
async def test_an_entry_is_disputed_from_the_log_and_agreed(table, game, phone_of):
    entry = (await table.do(":as ana", "/wound unit:Tank 1")).facts["entry"]
    ana, bo = await phone_of("ana"), await phone_of("bo")
    await bo.press("Log", "#tools")
    await bo.press(f"Entry {entry}")
    await bo.press("Dispute", "#drawer")
    await bo.page.locator("#drawer [name=reason]").fill("<b>never</b> hit")
    await bo.page.locator("#drawer form .primary").tap()
    await ana.sees("<b>never</b> hit", "#questions")
    await ana.press("Agree", "#questions")
    await ana.page.locator("#questions").wait_for(state="hidden")
    assert not (await table.game()).battle.find("Tank 1").harmed


@needs_browser
async def test_a_practice_game_is_hinted_conceded_reported_and_played_again(table, phone_of):
    await table.do(":as ana", "/practice system:island level:easy")
    ana, watcher = await phone_of("ana"), await phone_of(await link(table, "cy"))
    before = await at(table)
    await ana.press("Hint", "#tools")
    await ana.press("Confirm", "#drawer")
    await ana.page.locator("#drawer").wait_for(state="hidden")
    assert await at(table) > before
    await table.service.computer.rest()
    await ana.page.reload()

    await ana.give("Concede")
    await ana.sees("Defeat", "#ending")
    await watcher.sees("Skyref wins (by concession)", "#ending")
    await expect(watcher.page.locator("#ending button")).to_have_text(["Look at the table"])
    assert "Discord" not in await ana.page.locator("body").inner_text()
    await ana.press("Report", "#ending")
    async with ana.page.expect_download() as saving:
        await ana.page.get_by_role("link", name="Save").tap()
    assert b"concession" in (await (await saving.value).path()).read_bytes()

    await ana.press("Close")
    await ana.press("Play again", "#ending")
    await ana.sees("Your move", "#status")
    again = await table.game()
    assert (again.id, again.live, again.battle.system, again.notes.practice) == (2, True, "island", "easy")


@pytest.mark.parametrize("system", ["chronopia", "triumph", "island", "other"])
async def test_no_two_forms_have_one_label(table, ask, system):
    await table.start(system)
    labels = [form["label"] for form in (await ask(await link(table, "ana"), "view")).json["seat"]["forms"]]
    assert len(set(labels)) == len(labels)
    assert ("Change a result" in labels) == (system == "triumph")


@needs_browser
async def test_the_armies_and_the_settings_open_over_the_panel_until_it_is_touched(table, game, phone_of):
    ana = await phone_of("ana")
    await ana.press("Menu", "#tools")
    await ana.press("Armies", "#drawer")
    await ana.sees("Gorgo", "#drawer .ruling")
    await ana.page.locator("#sheet").dispatch_event("pointerdown")
    await expect(ana.page.locator("#drawer")).to_be_hidden()
    await ana.give("Settings")
    await ana.sees("Propose a change", "#drawer .ruling")
    assert not (await table.say("")).posts
