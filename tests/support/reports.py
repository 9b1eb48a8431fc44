"""Reports, read as HTML or opened in Chromium at the size of a phone."""

import html
import re
from contextlib import asynccontextmanager
from pathlib import Path

from support.chromium import chromium

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}

NEWER_THAN_SAFARI_15 = """
    for (const kind of [Array, String]) delete kind.prototype.at;
    for (const name of ["findLast", "findLastIndex", "toSorted", "toReversed"]) delete Array.prototype[name];
    delete HTMLDialogElement.prototype.showModal;
"""


async def report_of(table, line="/game report"):
    return Path((await table.do(line)).files[0])


def words(markup):
    """What a reader with no scripts sees."""
    shown = re.sub(r"<(script|style).*?</\1>", "", markup, flags=re.DOTALL)
    return " ".join(html.unescape(re.sub(r"<[^>]*>", "", re.sub("</t[dh]>", " | ", shown))).split())


def part(path, start, end):
    """The words from the element with one id to the next closing tag of a kind."""
    return words(re.search(rf'<\w+ id="{start}".*?</{end}>', path.read_text("utf-8"), re.DOTALL)[0])


@asynccontextmanager
async def phone(**options):
    """A page on which any error, or any request but for the file itself, fails the test."""
    async with chromium() as browser:
        page, faults = await browser.new_page(**PHONE | options), []
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda request: request.is_navigation_request() or faults.append(request.url))
        await page.add_init_script(NEWER_THAN_SAFARI_15)
        yield page
    assert not faults


async def verdict(page, path):
    await page.goto(path.as_uri())
    check = await page.wait_for_selector("#check[class]")
    return await check.get_attribute("class"), await check.inner_text()
