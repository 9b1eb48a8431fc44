"""What ten times the units and terrain cost /board look and /board show, picture included."""

import asyncio
import random
import tempfile
from functools import partial
from pathlib import Path

from support.ratios import ratio
from support.requests import request
from support.table import seated

KINDS = ["hill", "building", "wall", "woods", "rough"]


async def lay_out(table, units):
    """Two models in opposite corners, and everything else scattered between them."""
    rng, each = random.Random(units), units // 2
    await table.do(f":in {units}")
    await table.start(ana=f"{each}x Drone 22pts alt4", bo=f"{each}x Archer 24pts")
    await table.do("/board setup width:72 depth:48")
    for number in range(units // 3):
        x, y = rng.randrange(4, 64), rng.randrange(4, 42)
        await table.do(
            f"/board terrain name:Piece {number} kind:{rng.choice(KINDS)} shape:rect {x},{y} {x + 3},{y + 2}"
        )
    spots = [(1, 1), (71, 47), *rng.sample([(x, y) for x in range(3, 70, 2) for y in range(3, 46, 2)], units - 2)]
    for number, (x, y) in enumerate(spots):
        await table.do(f"/board place unit:{('Drone', 'Archer')[number % 2]} {number // 2 + 1} at:{x},{y}")


async def main():
    with tempfile.TemporaryDirectory() as folder:
        async with seated(Path(folder)) as table:

            async def draw(line, units):
                assert (await table.service.execute(request(line, channel=str(units)))).files

            await lay_out(table, 30)
            await lay_out(table, 300)
            for line in ("/board look shooter:Drone 1 target:Archer 1", "/board show"):
                title = f"{line[:11]} with 300 units against 30"
                await ratio(title, partial(draw, line, 30), partial(draw, line, 300), 5, rounds=11)


if __name__ == "__main__":
    asyncio.run(main())
