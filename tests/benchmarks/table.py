"""The touch table: the size of its first load, the frame rate of a drag, and what 200 watchers cost other servers.

It runs `skyref run` on the loopback stand-in, with a game of 300 models and 40 pieces of terrain.
"""

import asyncio
import math
import tempfile
from itertools import cycle, islice
from pathlib import Path

import aiohttp

from skyref_bot.service.service import Service
from skyref_bot.service.workers import InProcess
from skyref_bot.store.store import open_store
from support.chromium import BROWSER, chromium
from support.hosting import free_port, running
from support.interactions import ANA, BO, CHANNEL, SERVER
from support.requests import request
from support.stand_in import standing_in
from support.touch import Phone

LARGEST_LOAD, SHARE_OF_EMPTY = 250_000, 0.8
LONGEST_WAIT = 0.3
WATCHERS, MOVES, DRAG_SECONDS = 200, 6, 3
FRAME_RATE = """seconds => new Promise(done => {
    let frames = 0;
    const began = performance.now();
    function count(now) {
        if (now - began >= seconds * 1000) return done(frames / seconds);
        frames++;
        requestAnimationFrame(count);
    }
    requestAnimationFrame(count);
})"""


def verdict(met):
    return "met" if met else "MISSED"


async def prepared(folder, url):
    """Ana's link, and each watcher's own."""
    async with open_store(folder / "skyref.db") as store:
        service = Service(store, InProcess())
        service.web_url = url

        async def say(line, who=ANA):
            reply = await service.execute(request(line, who, CHANNEL, SERVER))
            assert reply.status == "ok", f"{line}: {reply.text}"
            return reply

        armies = ("; ".join(f"10x {name}{letter} 18pts MV3" for letter in "abcdefghijklmno") for name in ("Elf", "Orc"))
        await say(f"/game new system:chronopia opponent:@{BO}")
        await say("/game join", BO)
        for who, army in zip((ANA, BO), armies, strict=True):
            await say(f"/army add list:{army}", who)
        await say("/board setup width:72 depth:48")
        for n in range(40):
            x, y = 2 + n % 10 * 7, 16 + n // 10 * 4
            await say(
                f"/board terrain name:Piece {n} kind:{('woods', 'hill')[n % 2]} shape:rect {x},{y} {x + 4},{y + 3}"
            )
        for who in (ANA, BO):
            await say("/board deploy", who)
        await say("/roll")
        users = [ANA, *(str(5000 + n) for n in range(WATCHERS))]
        return [(await say("/board open", user)).facts["url"] for user in users]


async def first_load(phone):
    sizes = "performance.getEntries().map(entry => entry.transferSize ?? 0)"
    size = sum(await phone.page.evaluate(sizes))
    print(f"First load, headers and game included: {size / 1000:.0f} KB (under 250: {verdict(size < LARGEST_LOAD)})")


async def drag_rate(browser, phone):
    empty = await (await browser.new_page()).evaluate(FRAME_RATE, DRAG_SECONDS)
    await phone.page.bring_to_front()
    await phone.page.locator(".warband").get_by_text("Elfas").tap()
    await phone.page.locator(".reach").first.wait_for()
    await phone.press("Fit")
    x, y = await phone.pixel("J1")
    await phone.touch("Start", (x, y))
    await phone.touch("Move", (x, y - 20))
    await phone.page.locator(".ghost .counter").first.wait_for()
    counting, clock = (
        asyncio.create_task(phone.page.evaluate(FRAME_RATE, DRAG_SECONDS)),
        asyncio.get_running_loop().time,
    )
    while not counting.done():
        await phone.touch("Move", (x + 15 * math.sin(3 * clock()), y - 30 + 15 * math.cos(3 * clock())))
    assert await phone.page.locator(".ghost .counter").count() == 10
    await phone.touch("Cancel")
    rate = counting.result()
    met = verdict(rate >= SHARE_OF_EMPTY * empty)
    print(f"A drag with 300 models: {rate:.0f} frames a second, against {empty:.0f} on an empty page ({met})")


async def watch(session, url, seen):
    address, _, ticket = url.partition("#")
    headers = {"Authorization": f"Bearer {ticket}"}
    while True:
        query = {"after": seen[url], "seen": seen[url]} if url in seen else {}
        async with session.get(f"{address}api/view", params=query, headers=headers) as got:
            assert got.status in (200, 204), await got.text()
            await asyncio.sleep(int(got.headers.get("Retry-After", 0)))
            if got.status == 200:
                # Parsing the whole of it 200 times over would delay this process's own stopwatch.
                seen[url] = int((await got.read()).partition(b",")[0].partition(b":")[2])


async def roll_elsewhere(stand_in):
    """A new user each time, whom no rate limit stops. The wait is for the whole answer, deferred or not."""
    payload = stand_in.command("roll", who=str(10**6 + len(stand_in.exchanges)), where="600") | {"guild_id": "801"}
    began = asyncio.get_running_loop().time()
    assert "Roll" in (await (await stand_in.deliver(payload))).text
    return asyncio.get_running_loop().time() - began


async def worst_wait(stand_in, urls):
    """Another server's, while watchers arrive and then follow some moves."""
    seen, waits = {}, []

    async def play():
        while len(seen) < len(urls):
            await asyncio.sleep(0.05)
        for way in islice(cycle(("north", "south")), MOVES):
            before = max(seen.values(), default=0)
            await (await stand_in.slash("board move", ANA, unit="Elfas", path=f"0.2 {way}"))
            await asyncio.sleep(1)
            while any(entries <= before for entries in seen.values()):
                await asyncio.sleep(0.05)

    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as session, asyncio.TaskGroup() as tasks:
        watching = [tasks.create_task(watch(session, url, seen)) for url in urls]
        playing = tasks.create_task(asyncio.wait_for(play(), 120))
        while not playing.done():
            waits.append(await roll_elsewhere(stand_in))
            await asyncio.sleep(0.01)
        for task in watching:
            task.cancel()
    return max(waits)


async def watchers_cost(stand_in, urls):
    # The first move starts a worker, which is no fault of the watchers.
    await (await stand_in.slash("board move", ANA, unit="Elfbs", path="0.2 north"))
    alone, watched = await worst_wait(stand_in, []), await worst_wait(stand_in, urls)
    figures = f"{watched * 1000:.0f} ms with {len(urls)} watchers, against {alone * 1000:.0f} ms with none"
    met = verdict(watched <= LONGEST_WAIT)
    print(f"Another server's worst wait: {figures} (at most {LONGEST_WAIT * 1000:.0f}: {met})")


async def main():
    listen = f"127.0.0.1:{free_port()}"
    with tempfile.TemporaryDirectory() as name:
        folder, url = Path(name), f"http://{listen}/"
        ana, *watchers = await prepared(folder, url)
        async with (
            standing_in(against_spec=False) as stand_in,
            running(stand_in, folder, web_url=url, web_listen=listen),
        ):
            await roll_elsewhere(stand_in)
            await watchers_cost(stand_in, watchers)
            if BROWSER is None:
                print("No Chromium on PATH, so the page's size and frame rate are not measured.")
                return
            async with chromium() as browser:
                phone = await Phone.open(browser, ana)
                await first_load(phone)
                await drag_rate(browser, phone)


if __name__ == "__main__":
    asyncio.run(main())
