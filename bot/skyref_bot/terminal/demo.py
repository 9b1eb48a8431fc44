"""`skyref demo`: a short league game, played through the real commands with real dice."""

import tempfile
from functools import partial
from pathlib import Path

from rich.console import Console
from rich.text import Text

from skyref_bot.terminal.screen import show
from skyref_bot.terminal.table import Table, open_table

_GAME = """
:as Moderator moderator
/league setup channel:#league
:as Sky
/game new system:chronopia opponent:@Stone turns:2 league:true
:as Stone
:press Accept
/army add list:Ogre 70pts W3 SZ5 CC12 DAM12 AR20 base2; Captain 30pts SZ2 LD13 band=Bows leader
/army add list:4x Archer 24pts SZ2 AR17 band=Bows; 2x Spearman 18pts SZ2 CC11 DAM8 AR18 brace band=Spears
:as Sky
/army add list:Flying Dragonbane 100pts W3 SZ4 CC14 DAM13 LD13 AR20 alt7 base2
/army add list:3x Drone 22pts SZ2 CC10 DAM9 LD10 AR16 alt4 band=Swarm
/board setup width:36 depth:24
/board terrain name:Tower kind:building shape:rect 24,10 28,14 height:9
/board terrain name:Old Wood kind:woods shape:poly 2,9 8,8 10,13 7,17 2,15
/board terrain name:Knoll kind:hill shape:circle 30,20 3.5
/board terrain name:Wall kind:wall shape:rect 11,16.5 17,17 height:1
/board place unit:Dragonbane at:19,4
/board place unit:Swarm at:29,5
:as Stone
/board place unit:Ogre at:20,16
/board place unit:Bows at:13,19
/board place unit:Spears at:29,19
/wait units:Spears
:as Sky
/board move unit:Dragonbane path:19,10
/board move unit:Drone 1 path:23,7
/board move unit:Drone 3 path:31,10
/endturn
:as Stone
/range shooter:Archer 1 target:Dragonbane long_beyond:12
/chronopia hail leader:Captain sees:4
/wound unit:Drone 2
/endturn
:as Sky
/swoop attacker:Dragonbane target:Ogre
/board move unit:Drone 3 path:31,15 altitude:3
/swoop attacker:Drone 3 target:Spearman 2
/board show
/endturn
:as Stone
/endturn
/verify
/game report
"""


async def demo(folder: Path) -> None:
    console = Console(highlight=False)
    with tempfile.TemporaryDirectory() as scratch:
        async with open_table(Path(scratch) / "demo.db") as table:
            for line in _GAME.strip().splitlines():
                await _play(table, console, folder, line)


async def _play(table: Table, console: Console, folder: Path, line: str) -> None:
    """Play a line, and then whatever steps its dice lead to."""
    name, heard = table.person.name, await table.say(line)
    if not line.startswith(":as"):
        console.print(Text(f"{name}> {line}", "bold blue"))
        show(console, heard, folder)
    steps = [button for button in heard.reply.buttons if button.acts]
    if steps and await _step_is_owed(table):
        await _play(table, console, folder, f":press {steps[0].label}")


async def _step_is_owed(table: Table) -> bool:
    store = table.service.store
    game = await store.transact(partial(store.games.latest, table.place))
    return bool(game and game.battle.owed())
