"""What an order costs against /board show, and how long one at the limits holds up another server."""

import asyncio
import tempfile
import time
from functools import partial
from pathlib import Path

from skyref_rules.orders.order import MOST_ACTIONS
from support.ratios import ratio
from support.requests import request, start
from support.table import seated

ARCHER = "24pts CC8 RC12 DAM7 LD11 AR17 MV3 SZ2 range9/20/27 RDAM1"
TARGET = "20pts W50 CC8 DAM7 LD11 AR20 MV3 SZ2"


async def lay_out(table, channel, archers, others):
    await table.do(f":in {channel}")
    await table.start(ana=f"{archers}x Archer {ARCHER}; 5x Spearman {TARGET}", bo=f"{others}x Orc {TARGET}")
    await table.do("/board setup width:72 depth:30", "/board deploy", ":as bo", "/board deploy")


async def succeed(table, channel, line):
    reply = await table.service.execute(request(line, channel=channel))
    assert reply.status == "ok", reply.text


async def worst_wait(table, channel, line):
    """With the reply, which may be a refusal."""
    work, worst = asyncio.create_task(table.service.execute(request(line, channel=channel))), 0
    while not work.done():
        began = time.perf_counter()
        await table.service.execute(request("/status", channel="elsewhere", server="other"))
        await asyncio.sleep(0.005)
        worst = max(worst, time.perf_counter() - began)
    return worst, await work


async def main():
    with tempfile.TemporaryDirectory() as folder:
        async with seated(Path(folder)) as table:
            await lay_out(table, "usual", 12, 17)
            volley = "/order text:Archers shoot nearest"
            show, preview, confirmed = (
                partial(succeed, table, "usual", line) for line in ("/board show", volley, f"{volley} confirm:true")
            )
            await ratio("A 12-model volley's preview against /board show", show, preview, 2, rounds=7)
            await ratio("A 12-model volley against /board show", show, confirmed, 4, rounds=7)

            await lay_out(table, "large", 10, 17)
            await start(table.service, "elsewhere", "other")
            longest = "/order text:Archers " + ", ".join(["shoot nearest"] * (MOST_ACTIONS // 10))
            for title, line in (("preview", longest), ("order", f"{longest} confirm:true")):
                worst, reply = await worst_wait(table, "large", line)
                assert reply.status == "ok", reply.text
                verdict = "met" if worst <= 0.3 else "MISSED"
                print(f"Another server's worst wait during the longest {title}: {worst:.2f} s (at most 0.3: {verdict})")

            for size in (10, 50, 100):
                await lay_out(table, str(size), size, size)
                began = time.perf_counter()
                worst, reply = await worst_wait(table, str(size), volley)
                taken = time.perf_counter() - began
                figures = f"{taken:.2f} s, while another server waits {worst:.2f} s at worst"
                print(f"The preview of a volley, {size} a side: {figures} ({reply.text[:70]!r})")


if __name__ == "__main__":
    asyncio.run(main())
