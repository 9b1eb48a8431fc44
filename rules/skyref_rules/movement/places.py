"""Places that are given by what they are near: `behind the wall`, `north of the Tower`, `into the woods`."""

import math
from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise
from statistics import fmean
from typing import Literal

from skyref_rules.army.battle import board_of
from skyref_rules.army.mentions import Names
from skyref_rules.board import geometry
from skyref_rules.board.plane import XY, Frame, direction, points_around, rounded_point, xy
from skyref_rules.board.spots import aim_at
from skyref_rules.board.state import Kind, Piece, Point, Terrain
from skyref_rules.core.errors import Unreadable
from skyref_rules.movement.marching import group_of
from skyref_rules.movement.surroundings import Surroundings

Side = Fraction | Literal["behind", "in front", "in", "on", "beyond", "between", "left", "right", "home"]
"""A compass bearing, or a side that depends on where the enemy or the movers are."""

_STEP = 0.25
_CLEARANCE = Fraction(1, 4)
_ROUNDING = 0.08
"""More than a point can shift when it is given to a tenth."""


def spot_by(things: Sequence[Piece | Terrain], side: Side, names: Names) -> Point:
    """Where the movers' guide stands to be on one side of some terrain, or of some bases."""
    movers, middle = _movers_to(things, names), _middle(things)
    if side in ("in", "on") and isinstance(things[0], Terrain) and not things[0].is_built:
        return _to_a_tenth(middle)
    bearing = _bearing(things, side, movers, names)
    way = Frame.facing(middle, bearing)
    if side in ("behind", "in front", "beyond") and isinstance(wall := things[0], Terrain) and wall.kind == Kind.WALL:
        way = _out_from_a_wall(wall, bearing, movers) or way
    # Each of a warband finds a free spot as it moves, but one model goes to the very point.
    bases = [piece for _, piece in names.battle.placed() if piece not in movers] if len(movers) == 1 else []
    distance = 0.0
    while any(_is_too_near(movers[0], way.on_table(distance), thing) for thing in (*things, *bases)):
        distance += _STEP
    return _to_a_tenth(way.on_table(distance))


def _out_from_a_wall(wall: Terrain, bearing: float, movers: Sequence[Piece]) -> Frame | None:
    """Square to the face that a bearing leaves by, at the nearest stretch that is as long as the movers are wide."""
    corners = wall.footprint.corners
    if len(corners) != 4:
        return None
    start, end = max(pairwise(corners), key=lambda edge: math.dist(*edge))
    along = direction(start, end)
    east, north = math.sin(math.radians(along)), math.cos(math.radians(along))
    x, y = wall.centre
    places = [(piece.centre[0] - x) * east + (piece.centre[1] - y) * north for piece in movers]
    room = max((math.dist(start, end) - max(places) + min(places)) / 2 - movers[0].reach, 0)
    nearest = Frame.facing(wall.centre, along).on_table(min(max(fmean(places), -room), room))
    return Frame.facing(nearest, along + math.copysign(90, math.sin(math.radians(bearing - along))))


def spot_within(things: Sequence[Piece | Terrain], gap: Fraction, names: Names) -> Point:
    """Where the movers' guide first comes that near to any of some things."""
    _movers_to(things, names)
    if gap < _CLEARANCE:
        raise Unreadable("That is as good as touching. Write it like toward Ogre, or contact Ogre.")
    guide = group_of(names.battle, [unit for unit in names.doers if names.battle.piece(unit)]).guide
    nearest = min(things, key=lambda thing: geometry.gap(guide, thing))
    if (too_far := geometry.gap(guide, nearest) - gap) <= 0:
        raise Unreadable("They are that near already.")
    goal = aim_at(nearest, guide.centre) if isinstance(nearest, Terrain) else nearest.centre
    return _to_a_tenth(Frame.towards(guide.centre, goal).on_table(float(too_far) + _ROUNDING))


def spot_on(roof: Terrain, names: Names) -> Point:
    """Where a flyer comes down: the nearest free spot on top, or for a flock, the middle."""
    movers = _movers(names)
    start = movers[0] if len(movers) == 1 else movers[0].but(at=rounded_point(roof.centre))
    spot = Surroundings(names.battle, names.doers).nearest_spot(start, on=roof, any_level=True)
    if spot is None:
        raise Unreadable(f"There is no room on {roof.name}.")
    others = [piece for _, piece in names.battle.placed() if piece not in movers]
    to_a_tenth = (spot.but(at=point) for point in points_around(spot.centre, parts=10))
    return next((each for each in to_a_tenth if not geometry.overlapping(each, others)), spot).at


def _movers(names: Names) -> list[Piece]:
    if not (movers := [piece for unit in names.doers if (piece := names.battle.piece(unit))]):
        raise Unreadable("I can find that place only in an order, and on a board. Write it like to 10,14.")
    return movers


def _movers_to(things: Sequence[Piece | Terrain], names: Names) -> list[Piece]:
    if (movers := _movers(names)) and not things:
        raise Unreadable("That is not on the board. Write it like to 10,14.")
    return movers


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


def flank(side: Side, names: Names) -> Point:
    """Two thirds of the way from the middle of the table to an edge, or most of the way to a corner."""
    board, compass = board_of(names.battle), side if isinstance(side, Fraction) else _hand(side, names)
    east, north = Frame.facing((0, 0), float(compass)).on_table(0.6 if compass % 90 else 1 / 3)
    return _to_a_tenth((float(board.width) * (0.5 + east), float(board.depth) * (0.5 + north)))


def _hand(side: Side, names: Names) -> Fraction:
    """Left, right or home, as the movers' army looks up or down the table."""
    ours = [piece for unit, piece in names.battle.placed() if unit.seat == names.seat]
    theirs = [piece for unit, piece in names.battle.placed() if unit.seat != names.seat]
    faces_north = not (ours and theirs) or _middle(ours)[1] <= _middle(theirs)[1]
    if side == "home":
        return Fraction(180 if faces_north else 0)
    return Fraction(270 if (side == "left") == faces_north else 90)


def well_past(spot: Point, names: Names, compass: float | None = None) -> Point:
    """Near the table's edge, going on from a spot by a compass bearing, or else straight on from the movers."""
    movers = _movers(names)
    compass = direction(_middle(movers), xy(spot)) if compass is None else compass
    room = geometry.way_to_edge(board_of(names.battle), movers[0].but(at=spot), compass)
    return _to_a_tenth(Frame.facing(xy(spot), compass).on_table(max(room - 1, 0)))


def along(side: Side | None, spot: Point, names: Names) -> float | None:
    """The way that the movers go if they pass a spot on one side of something: north, for its west side."""
    (x, y), (spot_x, spot_y) = _middle(_movers(names)), xy(spot)
    if side in ("left", "right", 90, 270):
        return 0 if spot_y > y else 180
    if side in (0, 180):
        return 90 if spot_x > x else 270
    return None


def level_with(mark: Point, by: Point | None, compass: Fraction | None, names: Names) -> Point:
    """As far up or across the table as a mark, in line with the movers or with a spot that they pass."""
    start = _middle(_movers(names))
    way = math.radians(direction(start, xy(by or mark)) if compass is None else compass)
    (x, y), (mark_x, mark_y) = xy(by) if by else start, xy(mark)
    return _to_a_tenth((mark_x, y) if abs(math.sin(way)) > abs(math.cos(way)) else (x, mark_y))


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
    if side in ("in", "on"):
        return direction(middle, start)
    if side in ("left", "right"):
        return float(_hand(side, names))
    if side == "beyond":
        return direction(start, middle)
    if side == "behind" and isinstance(things[0], Terrain) and things[0].kind == Kind.BUILDING:
        # What they hide from is whoever shoots.
        shooters = [piece for unit, piece in names.battle.placed() if piece in enemies and unit.needs_a_view]
        if shooters:
            return direction(_middle(shooters), middle)
    if enemies and things[0] not in enemies:
        start = min((enemy.centre for enemy in enemies), key=lambda centre: math.dist(centre, middle))
    return direction(start, middle) if side == "behind" else direction(middle, start)


def _is_too_near(mover: Piece, spot: XY, thing: Piece | Terrain) -> bool:
    return geometry.gap(mover.but(at=rounded_point(spot)), thing) < _CLEARANCE


def _middle(things: Sequence[Piece | Terrain]) -> XY:
    return fmean(thing.centre[0] for thing in things), fmean(thing.centre[1] for thing in things)


def _to_a_tenth(spot: XY) -> Point:
    x, y = rounded_point(spot)
    return round(x, 1), round(y, 1)
