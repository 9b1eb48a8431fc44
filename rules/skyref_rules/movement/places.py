"""Places that are given by what they are near: `behind the wall`, `north of the Tower`, `into the woods`."""

import math
from collections.abc import Sequence
from fractions import Fraction
from statistics import fmean
from typing import Literal

from skyref_rules.army.mentions import Names
from skyref_rules.board import geometry
from skyref_rules.board.plane import XY, Frame, direction, rounded_point
from skyref_rules.board.state import Kind, Piece, Point, Terrain
from skyref_rules.core.errors import Unreadable

Side = Fraction | Literal["behind", "in front", "in", "beyond"]
"""A compass bearing, or a side that depends on where the enemy is."""

_STEP = 0.25
_CLEARANCE = Fraction(1, 4)


def spot_by(things: Sequence[Piece | Terrain], side: Side, names: Names) -> Point:
    """Where the movers' guide stands to be on one side of some terrain, or of some bases."""
    movers = [piece for unit in names.doers if (piece := names.battle.piece(unit))]
    if not (movers and things):
        raise Unreadable("I can find that place only in an order, and on a board. Write it like to 10,14.")
    middle = _middle(things)
    if side == "in" and not _is_solid(things[0]):
        return _to_a_tenth(middle)
    way = Frame.facing(middle, _bearing(things, side, movers, names))
    # Each of a warband finds a free spot as it moves, but one model goes to the very point.
    bases = [piece for _, piece in names.battle.placed() if piece not in movers] if len(movers) == 1 else []
    distance = 0.0
    while any(_is_too_near(movers[0], way.on_table(distance), thing) for thing in (*things, *bases)):
        distance += _STEP
    return _to_a_tenth(way.on_table(distance))


def gap_between(one: Sequence[Piece | Terrain], other: Sequence[Piece | Terrain]) -> Point:
    """Half way across the open ground on the line between their middles."""
    if not (one and other):
        raise Unreadable("I can find that place only on a board. Write it like forward 3.")
    start, end = _middle(one), _middle(other)
    way, length = Frame.towards(start, end), math.dist(start, end)
    spots = (way.on_table(step * _STEP) for step in range(int(length / _STEP)))
    solids = [thing.footprint for thing in (*one, *other)]
    if not (open_ground := [spot for spot in spots if not any(solid.holds(spot) for solid in solids)]):
        raise Unreadable("There is no gap between those. Write it like to 10,14.")
    return _to_a_tenth(open_ground[len(open_ground) // 2])


def middle_of_the_table(names: Names) -> Point:
    if (board := names.battle.board) is None:
        raise Unreadable("With no board, give a distance. Write it like forward 3.")
    return board.width / 2, board.depth / 2


def have_their_backs_turned(names: Names) -> bool:
    """Whether a step backward would take the movers toward the enemy's army."""
    movers = [piece for unit in names.doers if (piece := names.battle.piece(unit))]
    enemies = [piece for unit, piece in names.battle.placed() if unit.seat != names.seat]
    if not (movers and enemies):
        return False
    to_the_enemy = direction(_middle(movers), _middle(enemies))
    return all(math.cos(math.radians(to_the_enemy - piece.facing)) < 0 for piece in movers)


def _bearing(things: Sequence[Piece | Terrain], side: Side, movers: Sequence[Piece], names: Names) -> float:
    """Behind is out of the nearest enemy's way. Behind an enemy is its far side."""
    if isinstance(side, Fraction):
        return float(side)
    middle, start = _middle(things), _middle(movers)
    enemies = [piece for unit, piece in names.battle.placed() if unit.seat != names.seat]
    if side == "in":
        return direction(middle, start)
    if side == "beyond":
        return direction(start, middle)
    if enemies and things[0] not in enemies:
        start = min((enemy.centre for enemy in enemies), key=lambda centre: math.dist(centre, middle))
    return direction(start, middle) if side == "behind" else direction(middle, start)


def _is_solid(thing: Piece | Terrain) -> bool:
    return isinstance(thing, Piece) or thing.kind in (Kind.BUILDING, Kind.WALL)


def _is_too_near(mover: Piece, spot: XY, thing: Piece | Terrain) -> bool:
    return geometry.gap(mover.but(at=rounded_point(spot)), thing) < _CLEARANCE


def _middle(things: Sequence[Piece | Terrain]) -> XY:
    return fmean(thing.centre[0] for thing in things), fmean(thing.centre[1] for thing in things)


def _to_a_tenth(spot: XY) -> Point:
    x, y = rounded_point(spot)
    return round(x, 1), round(y, 1)
