from types import SimpleNamespace

import aiohttp
import pytest

from support.touch import lay_out, link, served


@pytest.fixture
async def table(tmp_path):
    async with served(tmp_path) as table:
        yield table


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
