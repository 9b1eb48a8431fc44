import doctest
import re
from pathlib import Path

import pytest

from skyref_bot.commands.table import GROUPS, TABLE
from skyref_bot.reference import pages

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def examples(page):
    return "".join(re.findall(r"```skyref\n(.*?)```", page.read_text("utf-8"), re.DOTALL)).splitlines()


@pytest.mark.parametrize("page", [page for page in PAGES if examples(page)], ids=lambda page: page.name)
async def test_the_examples_run_and_answer_as_shown(table, page):
    for line in examples(page):
        if line[0] in "/:":
            reply = await table.do(line)
        else:
            assert line in re.sub(r" <http.*?>", "", reply.text).splitlines()


async def test_the_readme_shows_the_message_that_its_order_posts(table):
    order, _, *shown, _footer, _buttons = re.search(r"```text\n(.*?)```", PAGES[0].read_text("utf-8"), re.DOTALL)[
        1
    ].splitlines()
    await table.do(":as Sky", "/game new system:chronopia opponent:@Stone dice:own", ":as Stone", "/game join")
    await table.do("/army add list:Ogre 75pts W3 CC13 DAM14 LD12 AR20 MV4; Troll 60pts CC12 DAM12 AR19 MV3", ":as Sky")
    await table.do("/army add list:3x Archer 22pts CC8 RC12 DAM7 LD11 AR17 MV3 range9/20/27 RDAM10")
    await table.do("/board setup width:24 depth:16", "/board deploy", ":as Stone", "/board deploy", "/ready")
    await table.do(":as Sky", "/ready", ":as Stone", "/initiative rolled:2 15", "/done warband:Troll", ":as Sky")
    reply = await table.do(f"{order} confirm:true rolled:4 15 19 8 3")
    assert reply.text.splitlines()[: len(shown)] == shown


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_to_sections_lead_to_a_heading(page):
    for target, section in re.findall(r"\]\((?!http)([^)#]*)#([^)]+)\)", page.read_text("utf-8")):
        headings = re.findall(r"^#+ (.*)", (page.parent / (target or page.name)).read_text("utf-8"), re.MULTILINE)
        assert section in [heading.lower().replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("name", pages())
def test_the_generated_pages_are_current(name):
    assert (ROOT / "docs" / name).read_text("utf-8") == pages()[name], "run make docs"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_commands_exist(page):
    text = page.read_text("utf-8")
    assert all((page.parent / target).exists() for target in re.findall(r'(?:\]\(|src=")(?!http)([^)#"]+)', text))
    named = re.findall(r"`/([a-z]+)(?: ([a-z]+)\b(?!:))?", text)
    assert not [name for name in named if (" ".join(name) if name[0] in GROUPS else name[0]) not in TABLE]


def test_the_library_page_runs_as_shown():
    results = doctest.testfile(str(ROOT / "docs" / "library.md"), module_relative=False, encoding="utf-8")
    assert results.attempted
    assert not results.failed
