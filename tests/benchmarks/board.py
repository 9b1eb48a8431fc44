"""What a large game costs /board look and /board show, picture included, and what a warband's move costs."""

import asyncio
import random
import tempfile
from functools import partial
from itertools import cycle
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


async def compare_moves(table, system, stats):
    """Twelve models and one, there and back, in a game of 20 a side."""
    await table.do(f":in {system}")
    ana = f"12x Spearman {stats}; 7x Archer {stats}; Ogre {stats}"
    await table.start(system, ana=ana, bo=f"20x Goblin {stats}")
    await table.do("/board setup width:72 depth:48 table:farmland")
    for unit, at in (("Spearmen", "30,7"), ("Archers", "45,7"), ("Ogre", "20,7"), ("Goblins", "36,42")):
        await table.do(f"/board place unit:{unit} at:{at}")

    async def move(unit, directions):
        reply = await table.service.execute(
            request(f"/board move unit:{unit} path:2 {next(directions)}", "ana", system)
        )
        assert reply.status == "ok", reply.text

    one, twelve = (partial(move, unit, cycle(["north", "south"])) for unit in ("Ogre", "Spearmen"))
    await ratio(f"A 12-model warband's move against one model's ({system})", one, twelve, 5, rounds=41)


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
            await compare_moves(table, "island", "20pts")
            await compare_moves(table, "chronopia", "20pts MV3")


if __name__ == "__main__":
    asyncio.run(main())
