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
