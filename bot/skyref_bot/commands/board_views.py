"""/board look and /board show."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import Any

from skyref_bot.calls.call import Call
from skyref_bot.calls.spec import Command, may, need
from skyref_bot.calls.wording import worded
from skyref_bot.commands.options import EnemyUnit, OwnUnit, Unit
from skyref_bot.model.reply import Button, File, Reply
from skyref_bot.model.request import typed
from skyref_bot.pictures.scene import Look as Corridor
from skyref_bot.pictures.scene import Scene, Token, alt_text
from skyref_rules.army.battle import Battle
from skyref_rules.army.deploying import board_of, piece_of
from skyref_rules.board import geometry
from skyref_rules.board.reading import read_point
from skyref_rules.board.state import Piece, Point, Terrain
from skyref_rules.chronopia import looking
from skyref_rules.chronopia.battle import Chronopia
from skyref_rules.chronopia.model import Model
from skyref_rules.core.errors import Unreadable
from skyref_rules.core.numbers import inches, show
from skyref_rules.core.ruling import Referee, Ruling
from skyref_rules.island.arc import arc
from skyref_rules.island.battle import Island
from skyref_rules.island.entity import Entity
from skyref_rules.island.on_board import bearing
from skyref_rules.position import Position
from skyref_rules.triumph import combat
from skyref_rules.triumph.battle import Triumph
from skyref_rules.triumph.on_board import terrain_under
from skyref_rules.triumph.stand import Stand
from skyref_rules.triumph.troops import HIDING


def picture(
    position: Position, names: Sequence[str], around: Point | None = None, look: Corridor | None = None
) -> File:
    # Pillow is large, and most games never draw anything.
    from skyref_bot.pictures.drawing import draw

    battle: Battle[Any] = position.battle
    scene = Scene(
        board=board_of(battle),
        tokens=tuple(_token(unit) for unit, _ in battle.placed()),
        players=names,
        title=f"{battle.title}, {position.match.turn_of}",
        measure=battle.measure,
        up=tuple(_token(unit) for unit in battle.units if isinstance(unit, Stand) and unit.up and not unit.lost),
        around=around,
        look=look,
    )
    return File("board.png", draw(scene), alt_text(scene))


def _token(unit: Any) -> Token:
    if isinstance(unit, Model):
        return Token(unit.id, unit.name, unit.seat, unit.altitude or None, "Wait" if unit.waiting else "")
    return Token(
        unit.id,
        unit.name,
        unit.seat,
        note="General" if isinstance(unit, Stand) and unit.general else "",
        shows_facing=True,
    )


class Show(Command):
    """A picture of the board"""

    around: Unit | None = may("Zoom in on a unit, or on a point like 10,14")


async def show_board(command: Show, call: Call) -> Reply:
    game, around = call.game, None
    battle: Battle[Any] = game.battle
    if (triumph := call.battle(Triumph)) and triumph.board is None:
        return _offer_table(call.ref, triumph)
    board = board_of(battle)
    if command.around and "," in command.around.partition(" · ")[0]:
        around = read_point(command.around)
        if not (0 <= around[0] <= board.width and 0 <= around[1] <= board.depth):
            raise Unreadable(f"around: that is off the table, which is {show(board.width)} by {show(board.depth)}.")
    elif command.around:
        around = piece_of(battle, battle.find(command.around, own=call.seat)).at
    return Reply(f"The board in {game.match.turn_of}.", picture=partial(picture, game.position, game.names, around))


def _offer_table(ref: Referee, battle: Triumph) -> Reply:
    width, depth = battle.usual_table(ref)
    button = Button("Set it up", typed("board setup", width=show(width), depth=show(depth)))
    ruling = ref.ruling("This game has no board yet. Make one with /board setup.")
    return replace(worded(ruling, button, status="invalid"), private=True)


class Look(Command):
    """Range, sight and cover between two units, with a picture"""

    shooter: OwnUnit = need("The unit that looks")
    target: EnemyUnit = need("The unit looked at")


async def look(command: Look, call: Call) -> Reply:
    game, ref = call.game, call.ref
    battle: Battle[Any] = call.armies(type(game.battle))
    shooter = battle.find(command.shooter, own=call.seat)
    target = battle.find(command.target, enemy_of=shooter.seat)
    if shooter.id == target.id:
        raise Unreadable("target: that is the shooter itself.")
    start, _ = piece_of(battle, shooter), piece_of(battle, target)
    if isinstance(battle, Chronopia):
        ruling, corridor = _chronopia_look(ref, battle, shooter, target)
    elif isinstance(battle, Triumph):
        ruling, corridor = _triumph_look(ref, battle, shooter, target)
    else:
        assert isinstance(battle, Island)
        ruling, corridor = _island_look(ref, battle, shooter, target)
    zoom = None if corridor.outline else start.at
    return replace(worded(ruling), picture=partial(picture, game.position, game.names, zoom, corridor))


def _chronopia_look(ref: Referee, battle: Chronopia, shooter: Model, target: Model) -> tuple[Ruling, Corridor]:
    view, ruling = looking.look(ref, battle, shooter, target)
    blockers = tuple(thing.name if isinstance(thing, Terrain) else thing.unit for thing in view.blockers)
    return ruling, Corridor(view.outline, blockers, ruling.answer)


def _triumph_look(ref: Referee, battle: Triumph, shooter: Stand, target: Stand) -> tuple[Ruling, Corridor]:
    ends = piece_of(battle, shooter), piece_of(battle, target)
    apart = f"They are {show(_measure(ref, *ends))} MU apart."
    terrain = terrain_under(ref, battle, shooter), terrain_under(ref, battle, target)
    ruling = combat.shoot(ref, *terrain, target_flies=target.flies, shooter_flies=shooter.flies)
    under = (piece for end in ends for piece in geometry.under(board_of(battle), end))
    blockers = () if ruling.allowed else tuple(piece.name for piece in under if piece.kind.value in HIDING)
    return _drawn(ruling, apart, ends, blockers)


def _island_look(ref: Referee, battle: Island, entity: Entity, target: Entity) -> tuple[Ruling, Corridor]:
    ends = piece_of(battle, entity), piece_of(battle, target)
    apart = f"They are {inches(_measure(ref, *ends))} apart."
    if entity.flies:
        ruling = arc(ref, bearing(ref, battle, entity, target), entity.power)
    else:
        ruling = ref.ruling(f"{entity.name} has no Flight listed, so the flyers' arc does not limit it.")
    return _drawn(ruling, apart, ends)


def _measure(ref: Referee, start: Piece, end: Piece) -> Fraction:
    distance = geometry.gap(start, end)
    ref.note(distance=distance, range=distance)
    return distance


def _drawn(
    ruling: Ruling, apart: str, ends: tuple[Piece, Piece], blockers: tuple[str, ...] = ()
) -> tuple[Ruling, Corridor]:
    """The ruling with the distance added, and the corridor to draw."""
    ruling = replace(ruling, answer=f"{ruling.answer} {apart}")
    return ruling, Corridor(geometry.corridor(*ends, (), ()).outline, blockers, ruling.answer)
