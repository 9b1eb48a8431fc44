"""`skyref demo`: a short league game with the bot's own dice. Sky plays by tapping, and Stone by typing orders."""

import tempfile
from dataclasses import dataclass, replace
from pathlib import Path

from rich.console import Console
from rich.text import Text

from skyref_bot.model.reply import Reply
from skyref_bot.terminal.screen import show
from skyref_bot.terminal.table import Heard, Table, open_table

_SET_UP = """
:as Moderator moderator
/league setup channel:#league
:as Sky
/game new system:chronopia opponent:@Stone turns:2 league:true
:as Stone
:press Accept
:press Play
:press Paste a list… = {stone}
:as Sky
:press Play
:press Paste a list… = {sky}
/board setup width:36 depth:28 table:farmland
:press Deploy and Ready
:as Stone
:press Deploy and Ready
:as Sky
:press Ready
""".format(
    stone="Ogre 70pts W3 SZ5 CC12 DAM12 LD12 AR20 MV4 base2; "
    "4x Archer 24pts SZ2 CC8 RC12 DAM7 LD11 AR17 MV3 range9/20/27 RDAM10 band=Bows",
    sky="Flying Dragonbane 100pts W3 SZ4 CC14 DAM13 LD13 AR20 alt4 base2; "
    "3x Drone 22pts SZ2 CC10 DAM9 LD10 AR16 MV3/6:12 alt3 band=Swarm",
)
_ORDERS = {
    "Ogre": "Ogre move toward Dragonbane, wait",
    "Bows": "Bows aim, shoot nearest",
}
_ENDING = ("/board show whole:true", "/verify", "/game report")


@dataclass(frozen=True)
class _Stage:
    table: Table
    console: Console
    folder: Path

    async def say(self, line: str, *, keep_files: bool = False) -> Reply:
        """Nearly every message has a picture, which is too many to save."""
        name, heard = self.table.person.name, await self.table.say(line)
        if not keep_files:
            heard = Heard(replace(heard.reply, files=()), tuple((post, ()) for post, _ in heard.posts))
        if not line.startswith(":as"):
            self.console.print(Text(f"{name}> {line}", "bold blue"))
            show(self.console, heard, self.folder)
        return heard.reply


async def demo(folder: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        async with open_table(Path(scratch) / "demo.db") as table:
            stage = _Stage(table, Console(highlight=False), folder)
            for line in _SET_UP.strip().splitlines():
                await stage.say(line)
            while player := (await table.say("/status")).reply.facts["waiting_on"]:
                await stage.say(f":as {player}")
                await _act(stage, by_order=player == "Stone")
            for line in _ENDING:
                await stage.say(line, keep_files=True)


async def _act(stage: _Stage, *, by_order: bool) -> None:
    """The dice differ each time, so the panel says who is to act, and takes over if a planned order will not do."""
    reply = await stage.say(":press Play")
    order = _ORDERS.get(_first_label(reply)) if by_order else None
    if order and (await stage.table.say(f"/order text:{order}")).reply.status == "ok":
        await stage.say(f"/order text:{order}")
        await stage.say(":press Confirm")
        return
    while reply.private:
        reply = await stage.say(f":press {_first_label(reply)}")


def _first_label(panel: Reply) -> str:
    return (panel.menus[0].choices if panel.menus else panel.buttons)[0].label
