"""Setting up the board, and moving on it."""

from dataclasses import replace
from typing import Annotated, Any, Literal

from skyref_bot.calls.call import Call
from skyref_bot.calls.outcome import Outcome
from skyref_bot.calls.proposing import propose
from skyref_bot.calls.spec import As, Command, hidden, may, need
from skyref_bot.calls.wording import worded
from skyref_bot.commands import completion, island
from skyref_bot.commands.chronopia import on_board
from skyref_bot.commands.options import MV, Facing, Measure, Modifier, Name, OwnUnits, Path, Size, Spot, reads
from skyref_bot.commands.triumph.up import land, movers
from skyref_bot.model.reply import Button, Reply
from skyref_bot.model.request import typed
from skyref_rules.army import deploying
from skyref_rules.army.battle import Battle
from skyref_rules.army.unit import check_own, check_standing, names
from skyref_rules.board import geometry, tables
from skyref_rules.board.reading import read_shape
from skyref_rules.board.state import LONGEST_SIDE, Board, Kind, Shape, Terrain, show_point
from skyref_rules.chronopia import moving
from skyref_rules.chronopia.battle import Chronopia
from skyref_rules.chronopia.heights import note_height
from skyref_rules.core.errors import Unreadable
from skyref_rules.core.names import pick
from skyref_rules.core.numbers import show
from skyref_rules.core.words import counted
from skyref_rules.island import on_board as island_board
from skyref_rules.island.battle import Island
from skyref_rules.triumph import on_board as triumph_board
from skyref_rules.triumph.battle import Triumph

SHORTEST_SIDE = 6
_SHOW = Button("Board", typed("board show"), acts=False)

TerrainKind = Literal[
    "hill", "building", "wall", "woods", "village", "wooded hill", "rough", "swamp", "river", "stream"
]


class Setup(Command):
    """Give this game a board, or resize it"""

    width: Measure = need("Left to right, in inches or MU")
    depth: Measure = need("Bottom to top")
    table: Annotated[str, As(completes=completion.among(lambda: tables.NAMES))] | None = may(
        f"Ready-made terrain: {', '.join(tables.NAMES)}"
    )


async def setup(command: Setup, call: Call) -> Outcome | Reply:
    call.act(before_play=True)
    battle: Battle[Any] = call.game.battle
    for option, side in (("width", command.width), ("depth", command.depth)):
        if not SHORTEST_SIDE <= side <= LONGEST_SIDE:
            raise Unreadable(f"{option}: the limit is {SHORTEST_SIDE} to {LONGEST_SIDE}, and that is {show(side)}.")
    board = (battle.board or Board(width=command.width, depth=command.depth)).but(
        width=command.width, depth=command.depth
    )
    if command.table:
        board = board.but(terrain=tables.ready_made(command.table, board.width, board.depth))
    for terrain in board.terrain:
        _check(board, terrain)
    for _, piece in battle.placed():
        deploying.check_on_table(battle.but(board=board), piece)
    call.ref.say("Points are across,up from the bottom left corner. Add /board terrain, then /board place.")
    return _change(
        call,
        battle,
        board,
        f"a board of {show(board.width)} by {show(board.depth)} with {counted(len(board.terrain), 'piece')} of terrain",
    )


def _check(board: Board, terrain: Terrain) -> None:
    if fault := geometry.terrain_fault(board, terrain):
        raise Unreadable(fault)


def _change(call: Call, battle: Battle[Any], board: Board, what: str) -> Outcome | Reply:
    """Adding terrain is open to all. Once play has begun, changing what is there needs agreement."""
    old = battle.board
    alters = old is not None and (
        (old.width, old.depth) != (board.width, board.depth) or not set(old.terrain) <= set(board.terrain)
    )
    if alters and call.game.match.begun and not call.agreed:
        return propose(call, what)
    battle = battle.but(board=board)
    call.play(battle.grounded(*battle.units))
    return worded(call.ref.ruling(f"Done: {what}."), _SHOW)


class AddTerrain(Command):
    """Put terrain on the board, or change a piece of that name"""

    name: Name = need("What to call it")
    kind: TerrainKind = need("What it is")
    shape: Annotated[Shape, reads(read_shape)] = need("rect 10,14 12,15 or circle 5,5 3 or poly 1,1 4,1 4,5")
    height: Measure | None = may("The height of its top above the table")


async def add_terrain(command: AddTerrain, call: Call) -> Outcome | Reply:
    call.act(before_play=True)
    battle: Battle[Any] = call.game.battle
    board, kind = deploying.board_of(battle), Kind(command.kind)
    height = tables.USUAL_HEIGHT[kind] if command.height is None else command.height
    terrain = Terrain(name=command.name, kind=kind, shape=command.shape, height=height)
    _check(board, terrain)
    if call.battle(Chronopia):
        note_height(call.ref, terrain, measured=command.height is not None)
    elif command.height is None:
        call.ref.say("Its height is only for the picture: this game's flight rules use none.")
    return _change(
        call, battle, board.with_terrain(terrain), f"{terrain.name} ({kind}, {show(height)} high) on the board"
    )


class Clear(Command):
    """Take a piece of terrain off the board"""

    name: Annotated[str, As(completes=completion.terrain_names)] = need("The piece")


async def clear(command: Clear, call: Call) -> Outcome | Reply:
    call.act(before_play=True)
    board = deploying.board_of(call.game.battle)
    terrain = pick(command.name, {piece.name: piece for piece in board.terrain}, "terrain")
    return _change(call, call.game.battle, board.without_terrain(terrain.name), f"taking {terrain.name} off the board")


class Place(Command):
    """Put a unit, or a whole warband, on the board"""

    unit: OwnUnits = need("A unit, a warband, or several with commas between")
    at: Spot = need("Where its centre goes, like 10,14")
    facing: Facing | None = may("Like N or 90, clockwise from the top")


async def place(command: Place, call: Call) -> Reply:
    seat = call.act(before_play=True).seat
    battle: Battle[Any] = call.game.battle
    units = battle.find_all(command.unit, own=seat)
    if call.battle(Triumph) and any(stand.up for stand in units):
        return land(call, *movers(call, command.unit), None, command.at, command.facing)
    check_standing(call.ref, *units)
    if call.game.match.begun and any(battle.piece(unit) for unit in units):
        call.ref.say("It was on the board already, and no move is checked. /board move checks one.")
    call.play(deploying.place(call.ref, battle, units, command.at, command.facing))
    if models := call.battle(Chronopia):
        for unit in units:
            moving.check_not_buried(call.ref, models, unit)
    return worded(call.ref.ruling(f"{names(units)}: at {show_point(command.at)}."), _SHOW)


class Move(Command):
    """Move a unit along a path, for one action"""

    unit: OwnUnits = need("The unit. In Fantasy Triumph, a group too")
    path: Path = need("Points to pass through, like 12,14 15,20")
    altitude: Measure | None = may("Chronopia: the altitude it ends at")
    run: bool = may("Chronopia: it runs or accelerates", False)
    forced: bool = may("A spell, the weather or a combat result moves it", False)
    facing: Facing | None = may("Fantasy Triumph: the way it ends up facing")
    mv: MV | None = may("Chronopia: its MV, if the army list lacks it")
    size: Size | None = may("Chronopia: its SZ for a crash, if the army list lacks it")
    flight: Measure | None = may("Monster Island: its Flight score, if the army list lacks it")
    over: bool = may("Monster Island: it passes above buildings and bases", False)
    on_foot: bool = may("Monster Island: it is not flying on this move", False)
    modifier: Modifier = hidden(0)


async def move(command: Move, call: Call) -> Reply:
    ref, seat = call.ref, call.act().seat
    if triumph := call.battle(Triumph):
        stands = triumph.find_all(command.unit) if command.forced else movers(call, command.unit)[1]
        triumph, ruling = triumph_board.move(ref, triumph, stands, command.path, command.facing, forced=command.forced)
        call.play(triumph)
        return worded(ruling, _SHOW)
    if entities := call.battle(Island):
        entity = entities.find(command.unit, own=seat)
        piece = deploying.piece_of(entities, entity)
        if (entity.flies or command.flight) and not (command.forced or command.on_foot):
            legs = island_board.legs_through(piece, command.path)
            return island.fly(call, entity, legs, command.flight, entity.power, over=command.over)
        if not command.forced:
            check_own(ref, seat, entity)
        entities, ruling = island_board.shift(ref, entities, piece, command.path)
        call.play(entities)
        return worded(ruling, _SHOW)
    if command.forced:
        ruled = await on_board.push(call, command.unit, command.path, command.altitude, command.size, command.modifier)
    else:
        ruled = on_board.move(call, command.unit, command.path, command.altitude, command.mv, run=command.run)
    return replace(ruled, buttons=(*ruled.buttons, _SHOW))
