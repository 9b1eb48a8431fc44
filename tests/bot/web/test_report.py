"""What the report says, with no scripts."""

import re

from skyref_bot.web.report import old_entries, page, steps
from support.reports import part, report_of, words

HOSTILE = "</script><img src=x onerror=document.write(1)>"
BOTH_END = (":as ana", "/endturn", ":as bo", "/endturn", ":as ana")


async def last_entry(table):
    return (await table.game()).entries


async def reverse(table, entry, more=""):
    await table.do(":as bo", f"/dispute entry:{entry} reason:no {more}", ":as ana", "/agree")


async def turns_table(table):
    return part(await report_of(table), "turns", "table")


async def test_users_text_stays_text(table):
    await table.start(terms=f"turns:2 objective:{HOSTILE}", ana=f'"{HOSTILE}" 10pts', bo="Ogre 75pts W3")
    await table.do("/board setup width:20 depth:20", "/board place unit:script at:5,5", "/wound unit:Ogre")
    await table.do(f"/roll for:{HOSTILE}")
    markup = (await report_of(table)).read_text("utf-8")
    assert "<img" not in markup and "&lt;/script&gt;" in markup
    assert "The rules cited" in markup and "1 d20" in markup


async def test_the_headline_is_in_decimals_and_every_turn_has_a_summary_and_a_link(table):
    await table.start(terms="turns:3", ana="Ogre 146pts W3", bo="Ogre 112pts")
    await table.do("/wound unit:Y1", *BOTH_END, *BOTH_END, "/wound unit:J2 wounds:2", *BOTH_END[:4])
    path = await report_of(table)
    assert part(path, "headline", "h1") == "ana wins (the last turn ended). Victory Points: ana 2.24, bo ≈1.95."
    assert part(path, "turns", "table").endswith(
        "Turn 1 | 2.24 | 0.00 | bo lost Ogre (Y1). | Turn 2 | 2.24 | 0.00 | No wounds or losses. | "
        "Turn 3 | 2.24 | ≈1.95 | ana took 2 wounds on Ogre (J2). |"
    )
    markup = path.read_text("utf-8")
    assert set(re.findall(r'href="#([^"]*)', markup)) <= set(re.findall(r' id="([^"]*)', markup))
    assert "ana brings 1 unit" in part(path, "deployment", "section")


async def test_what_was_undone_amended_or_not_applied_is_marked_where_it_stands(table):
    await table.start(ana="Archer 20pts RC12", bo="Ogre 75pts W3")
    await table.do("/wound unit:Ogre", "/undo")
    undo = await last_entry(table)
    await table.do("/roll dice:d20", "/amend modifier:2", ":as bo", "/agree", ":as ana")
    await table.do("/wound unit:Archer", "/amend modifier:3", ":as bo", "/agree")
    path = await report_of(table)
    assert f"Undone: see entry {undo}" in part(path, f"entry-{undo - 1}", "summary")
    assert f"Amended: see entry {undo + 3}" in part(path, f"entry-{undo + 1}", "summary")
    assert "Not applied" in part(path, f"entry-{undo + 6}", "summary")
    assert path.read_text("utf-8").count(' struck"') == 3
    assert part(path, "turns", "table").endswith("Turn 1 | 0.00 | 0.40 | ana lost Archer (J2). |")


async def test_a_later_reversal_changes_the_turn_of_the_entry_that_it_reverses(table):
    await table.start("triumph", ana="2x Spears", bo="3x Knights")
    lost = (await table.do("/lose stands:Knights 1,Knights 2")).facts["entry"]
    await table.do("/done", ":as bo", "/done", ":as ana", "/done", ":as bo", "/done")
    await reverse(table, lost, "unit:Knights 1")
    path = await report_of(table)
    assert f"Reversed for Knights 1: see entry {await last_entry(table)}" in part(path, f"entry-{lost}", "summary")
    assert "Turn 1 | 0 | 4 | bo lost Knights 2 (Y2). | Turn 2 | 0 | 4 | No wounds or losses. |" in part(
        path, "turns", "table"
    )
    await reverse(table, lost)
    path = await report_of(table)
    assert "Turn 1 | 0 | 0 | No wounds or losses. |" in part(path, "turns", "table")
    assert f'id="entry-{lost}" class="entry side0 struck"' in path.read_text("utf-8")


async def test_a_correction_counts_only_as_far_as_it_stands_itself(table):
    await table.start("triumph", ana="2x Spears", bo="3x Knights")
    lost = (await table.do("/lose stands:Knights 1,Knights 2")).facts["entry"]
    await table.do("/done", ":as bo", "/done", ":as ana")
    await reverse(table, lost)
    reversal = await last_entry(table)
    await reverse(table, reversal, "unit:Knights 2")
    assert "Turn 1 | 0 | 4 | bo lost Knights 2 (Y2). | Turn 2 | 0 | 4 | No" in await turns_table(table)
    await reverse(table, await last_entry(table))
    assert "Turn 1 | 0 | 0 | No wounds or losses. | Turn 2 | 0 | 0 | No" in await turns_table(table)


async def test_a_model_is_not_lost_once_an_earlier_wound_is_reversed(table):
    await table.start(bo="Ogre 100pts W2; Imp 10pts")
    first = (await table.do("/wound unit:Ogre")).facts["entry"]
    await table.do(*BOTH_END, "/wound unit:Ogre")
    await reverse(table, first)
    assert "No wounds or losses. | Turn 2 | 1 | 0 | bo took 1 wound on Ogre (Y1). |" in await turns_table(table)


async def test_an_amended_roll_counts_as_it_was_ruled_again(table):
    await table.start(terms="dice:own", ana="Archer 22pts RC12 SZ2 Longbow 9/20/27 RDAM10", bo="Imp 50pts SZ2 AR20")
    await table.do("/shoot shooter:Archer target:Imp distance:5 rolled:12 20", "/amend modifier:-1")
    assert "No wounds or losses." in await turns_table(table)
    await table.do("/amend modifier:1", ":as bo", "/agree")
    assert "bo lost Imp (Y1)." in await turns_table(table)


async def test_a_game_stored_with_no_events_is_told_alike(table, monkeypatch):
    await table.start("triumph", ana="Eagle (Bad Horse) fly; Spear", bo="3x Knights")
    await table.do("/up stands:Eagle", "/lose stands:Knights 1", "/undo", "/done", ":as bo", "/done", ":as ana")
    await reverse(table, (await table.do("/lose stands:Knights 2,Knights 3")).facts["entry"], "unit:Knights 2")
    from_events = await turns_table(table)
    assert "ana had Eagle (J4) go Up. | Turn 2 | 1.50 | 4.00 | bo lost Knights 3 (Y3). |" in from_events
    monkeypatch.setattr(old_entries, "last_old_entry", len)
    assert await turns_table(table) == from_events


async def test_the_first_releases_corrections_are_read_from_its_words(table, monkeypatch):
    monkeypatch.setattr("skyref_bot.service.recording._taken_back", lambda before, game: {})
    monkeypatch.setattr(old_entries, "last_old_entry", len)
    await table.start(bo="Ogre 75pts W3")
    undone = (await table.do("/wound unit:Ogre")).facts["entry"]
    await table.do("/undo", "/wound unit:Ogre wounds:2")
    await reverse(table, undone + 2)
    path = await report_of(table)
    assert f"Undone: see entry {undone + 1}" in part(path, f"entry-{undone}", "summary")
    assert f"Reversed: see entry {undone + 4}" in part(path, f"entry-{undone + 2}", "summary")
    assert part(path, "turns", "table").endswith("No wounds or losses. |")


async def test_an_order_reads_as_one_activation_and_is_undone_whole(table):
    await table.start(ana="Scout 20pts MV4; Ogre 75pts MV4")
    await table.do("/board setup width:30 depth:30", "/board place unit:Scout at:5,5", "/board place unit:Ogre at:15,5")
    await table.do("/order text:Scout move 3 north; Ogre move 3 north confirm:true", "/undo")
    markup = (await report_of(table)).read_text("utf-8")
    (order,) = re.findall(r'<details class="order.*?</details>\s*</details>', markup, re.DOTALL)
    assert "ana orders Scout move 3 north; Ogre move 3 north Undone 2 units move." in words(order)
    assert order.count('class="entry') == order.count("Undone: see") == 2


async def test_a_long_order_is_folded_into_its_summary(table):
    await table.start(terms="dice:own", ana="4x Archer 22pts RC12 SZ2 range9/15/20 RDAM10", bo="Imp 9pts W3 SZ2 AR15")
    await table.do("/board setup width:30 depth:30", "/board place unit:Archers at:5,5", ":as bo")
    await table.do("/board place unit:Imp at:5,12", ":as ana")
    await table.do("/order text:Archers shoot Imp once confirm:true rolled:19 19 19 5 19")
    (heading,) = re.findall(r'<details class="order side0">.*?</summary>', (await report_of(table)).read_text(), re.S)
    assert words(heading).endswith("1 hit from 4 attacks. bo took 1 wound on Imp (Y1).")


async def test_a_reversal_by_a_tap_is_marked(table):
    await table.start(bo="Ogre 75pts W3")
    wound = (await table.do("/wound unit:Ogre")).facts["entry"]
    await table.do(":as bo", f"/dispute entry:{wound} reason:no", ":as ana", ":press Agree")
    assert "Reversed: see entry" in part(await report_of(table), f"entry-{wound}", "summary")


async def test_a_held_result_and_a_reopened_one_are_shown(table):
    await table.start("triumph", ana="6x Spears", bo="6x Knights")
    lost = (await table.do("/lose stands:Knights 1,Knights 2,Knights 3,Knights 4")).facts["entry"]
    await table.do("/done", ":as bo", f"/dispute entry:{lost} reason:no")
    path = await report_of(table)
    assert part(path, "headline", "h1").endswith(
        "As it stands, ana wins (an army broke). Casualties suffered: ana 0, bo 16."
    )
    assert "Disputed" in part(path, f"entry-{lost}", "summary")
    await table.do(":as ana", "/agree")
    shown = words((await report_of(table)).read_text("utf-8"))
    assert (
        "Still being played. Casualties suffered: ana 0, bo 0." in shown
        and "had an earlier result, which a dispute took back" in shown
    )


async def test_a_moderators_correction_and_voiding_are_shown(table):
    await table.do(":as mo moderator", "/league setup channel:#league")
    await table.start(terms="turns:1 league:true", bo="Ogre 75pts W3")
    await table.do("/wound unit:Ogre", *BOTH_END[:4])
    assert "A moderator has" not in (await report_of(table)).read_text("utf-8")
    await table.do(":as mo moderator", "/league amend game:1 opponent_vp:2/3 reason:miscounted")
    shown = words((await report_of(table)).read_text("utf-8"))
    assert "A moderator has corrected this result (league game 1) to ana 0.50, bo ≈0.67: a win for bo." in shown
    await table.do("/league void game:1 reason:replayed")
    markup = (await report_of(table)).read_text("utf-8")
    assert "A moderator has voided this result" in markup and 'class="overruled"' in markup


async def test_real_dice_are_called_unproved_at_the_top(table):
    await table.start("other", terms="dice:own")
    await table.do("/roll dice:d6 rolled:4")
    top = words((await report_of(table)).read_text("utf-8").partition("</header>")[0])
    assert "Still being played." in top and "Unproved: 1 roll of real dice" in top


async def test_a_report_that_would_not_fit_says_what_it_leaves_out(table, monkeypatch):
    await table.start(terms="turns:30", ana="Ogre 75pts")
    await table.do("/board setup width:20 depth:20", "/board place unit:Ogre at:5,5", *BOTH_END * 5)
    markup = (await report_of(table)).read_bytes()
    for left_out in ("each entry's working.", "the entries.", "the entries and the boards.", "all before turn 4."):
        room = markup.index(b"</main>") - markup.index(b"<main>")
        monkeypatch.setattr(page, "LARGEST_BODY", room)
        markup = (await report_of(table)).read_bytes()
        assert markup.index(b"</main>") - markup.index(b"<main>") < room
        assert f" {left_out} /log has every entry" in words(markup.decode())


async def test_a_huge_game_keeps_the_ends_of_its_turns_and_says_what_it_skipped(table, monkeypatch):
    await table.start(terms="turns:30", ana="Ogre 75pts W9")
    await table.do("/board setup width:20 depth:20", "/board place unit:Ogre at:5,5")
    await table.do(*("/wound unit:Ogre", *BOTH_END) * 4)
    monkeypatch.setattr(steps, "_UNITS_READ", 21 * 6)
    path = await report_of(table)
    assert "too large to replay move by move" in path.read_text("utf-8")
    assert part(path, "turns", "table").count("ana took 1 wound") == 4
