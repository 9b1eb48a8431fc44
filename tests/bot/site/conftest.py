from types import SimpleNamespace

import aiohttp
import pytest
from playwright.async_api import async_playwright, expect

from support.chromium import running_chromium
from support.touch import Phone, lay_out, link, served


@pytest.fixture
async def table(tmp_path, monkeypatch):
    async with served(tmp_path) as table:
        table.seed_the_dice(monkeypatch)
        yield table


@pytest.fixture(scope="session")
def browser_address(tmp_path_factory):
    expect.set_options(timeout=20_000)
    with running_chromium(tmp_path_factory.mktemp("chromium")) as address:
        yield address


@pytest.fixture
def phone():
    """The kind that `phone_of` opens."""
    return Phone


@pytest.fixture
async def phone_of(table, browser_address, phone):
    """Opens the table for someone, or at a link. A script's error fails the test."""
    phones = []
    async with async_playwright() as playwright:
        browser = await playwright.chromium.connect_over_cdp(browser_address)

        async def phone_of(who, **device):
            phones.append(await phone.open(browser, who if "#" in who else await link(table, who), **device))
            return phones[-1]

        yield phone_of
        await browser.close()
    assert [error for each in phones for error in each.errors] == []


@pytest.fixture
async def ask(table):
    """Asks the server as the page behind a link would."""
    async with aiohttp.ClientSession() as session:

        async def ask(url, path, body=None):
            headers = {"Authorization": f"Bearer {url.partition('#')[2]}"}
            method = "GET" if body is None else "POST"
            async with session.request(method, f"{table.url}api/{path}", json=body, headers=headers) as response:
                text = await response.text()
                json = await response.json() if text else None
                return SimpleNamespace(status=response.status, json=json, text=text, headers=response.headers)

        ask.session = session
        yield ask


@pytest.fixture
async def game(table):
    """Monster Island, in which ana moves first: her Gorgo faces bo's two tanks."""
    await lay_out(table, "island", {"ana": {"Gorgo": "10,5"}, "bo": {"Tanks": "10,15"}})
    ids = {unit.name: unit.id for unit in (await table.game()).battle.units}
    ana, bo, watcher = [await link(table, who) for who in ("ana", "bo", "cy")]

    async def walk(to=(10, 9), unit="Gorgo", id="first draft"):
        step = {"kind": "move", "units": [ids[unit]], "path": [to], "on_foot": True}
        return {"steps": [step], "id": id, "at": (await table.game()).position_at}

    return SimpleNamespace(ana=ana, bo=bo, watcher=watcher, ids=ids, walk=walk)
