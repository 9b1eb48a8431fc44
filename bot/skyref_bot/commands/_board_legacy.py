"""/board move and place for games whose System has no `move` or `place` yet. Delete a game's branch with its hook."""

from typing import Any

from skyref_bot.calls.call import Call
from skyref_bot.calls.wording import worded
from skyref_bot.commands.triumph.up import land, movers
from skyref_bot.model.reply import Button, Reply
from skyref_bot.model.request import typed
from skyref_rules.board.reading import read_path
from skyref_rules.chronopia.profiles import read_movement
from skyref_rules.play.system import System
from skyref_rules.triumph import on_board as triumph_board
from skyref_rules.triumph.battle import Triumph

SHOW = Button("Board", typed("board show"), acts=False)


def lacks(call: Call, hook: str) -> bool:
    system = call.game.system
    return system.name != "other" and getattr(type(system), hook) is getattr(System, hook)


def place(command: Any, call: Call) -> Reply | None:
    battle = call.battle(Triumph)
    if battle and any(stand.up for stand in battle.find_all(command.unit, own=call.seat)):
        return land(call, *movers(call, command.unit), None, command.at, command.facing)
    return None


async def move(command: Any, call: Call) -> Reply:
    mv = read_movement(command.mv) if command.mv else None
    command = command.but(path=read_path(command.path), mv=mv, over=bool(command.over))
    ref, _ = call.ref, call.act().seat
    if triumph := call.battle(Triumph):
        stands = triumph.find_all(command.unit) if command.forced else movers(call, command.unit)[1]
        triumph, ruling = triumph_board.move(ref, triumph, stands, command.path, command.facing, forced=command.forced)
        call.play(triumph)
        return worded(ruling, SHOW)
    raise AssertionError("every other game has its own hook")
