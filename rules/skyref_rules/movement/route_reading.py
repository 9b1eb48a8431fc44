"""Routes as people type them, with their names looked up and their places found."""

from collections.abc import Sequence
from typing import Any

from skyref_rules.army.battle import Battle
from skyref_rules.army.mentions import Mention, Names
from skyref_rules.board.state import MOST_PATH_POINTS, Piece, Point, Terrain
from skyref_rules.core.errors import Unreadable
from skyref_rules.core.names import DETAIL
from skyref_rules.movement.parsing import Parsing, Stuck
from skyref_rules.movement.places import (
    along,
    flank,
    gap_between,
    level_with,
    spot_by,
    spot_within,
    well_past,
)
from skyref_rules.movement.route import Climb, Forward, Heading, IntoContact, Leg, Route, Through, Toward
from skyref_rules.movement.route_parts import RouteParts
from skyref_rules.movement.said import Aim, Aside, Beside, Facing, Level, Onward, Rise, SaidLeg, Turn, Via, Within

MOST_LEGS = 8

_EXAMPLES = "6 north, forward 3, toward Ogre, away from Ogre, contact Ogre, wheel left 45, climb Tower or to 10,14"


def read_route(text: str, battle: Battle[Any], seat: int) -> Route:
    """Read any move that a player of this seat may type, with `then` between its legs."""
    names = Names(battle, seat)
    try:
        parts = Parsing(" ".join(text.partition(DETAIL)[0].split()), names).read(RouteParts(names))
    except Stuck as error:
        raise Unreadable(str(error) if " like " in str(error) else f"{error} Write it like {_EXAMPLES}.") from None
    return route_of(parts, names)


def route_of(parts: Sequence[SaidLeg | Facing], names: Names) -> Route:
    facing = None
    if parts and isinstance(last := parts[-1], Facing):
        parts, facing = parts[:-1], last.way
    points = tuple(point for part in parts if isinstance(part, Through) for point in part.points)
    if len(points) > MOST_PATH_POINTS:
        raise Unreadable(f"The path has too many points: {len(points)}, and the limit is {MOST_PATH_POINTS}.")
    if parts and all(isinstance(part, Through) for part in parts):
        parts = [Through(points=points)]
    if len(parts) > MOST_LEGS:
        raise Unreadable(f"The move has {len(parts)} parts, and the limit is {MOST_LEGS}.")
    legs = tuple(_leg(part, names) for part in parts)
    if not isinstance(facing, Mention):
        return Route(legs=legs, facing=facing)
    if facing == Mention() and legs and isinstance(legs[-1], Toward):  # `away from Ogre, facing him`
        return Route(legs=legs, facing_toward=legs[-1].but(away=False, distance=None))
    return Route(legs=legs, facing_toward=_toward(Toward(away=False), facing, names))


def _leg(part: SaidLeg | Facing, names: Names) -> Leg:
    match part:
        case Facing():
            raise Unreadable("A facing ends a move. Write it like 3 north then 2 east facing west.")
        case Onward():
            raise Unreadable(f"That is not a point, and has no direction. Write it like {_EXAMPLES}.")
        case Turn():
            raise Unreadable("That is an angle, and this move cannot turn by one. Write it like facing east.")
        case Rise():
            raise Unreadable("Say what is climbed, or to what altitude. Write it like climb Tower, or fly up to 6.")
        case Aside():
            return _leg(part.step, names)
        case Heading(distance=0) | Forward(distance=0) | Aim(distance=0):
            raise Unreadable("A distance of 0 goes nowhere. Give more, or none for one action's worth.")
        case Aim(at=Mention() as mention, contact=True):
            return IntoContact(touching=_units(mention, names))
        case Aim(at=Mention(roof=True) as mention, away=False, distance=None):
            return _leg(Beside(mention, "on"), names)
        case Aim(at=Mention() as mention):
            leg = _toward(Toward(away=part.away, distance=part.distance), mention, names)
            names.last_terrain = leg.terrain
            return leg
        case Aim():
            return Toward(away=part.away, distance=part.distance, point=_spot(part.at, names))
        case Level():
            return Through(points=(level_with(_spot(part.mark, names), None, part.compass, names),))
        case Within(is_a_second_goal=True):
            raise Unreadable("A move has one goal. Write it like toward Ogre, or to within 8 of Ogre.")
        case Within():
            return Through(points=(spot_within(_things(part.of, names), part.gap, names),))
        case Beside(of=Mention() as mention, side="on") if (ground := names.ground(mention)) and ground.is_built:
            return Climb(onto=ground.name)
        case Beside():
            return Through(points=(_spot(part, names),))
        case Via():
            return _by_way_of(part, names)
    return part


def _by_way_of(via: Via, names: Names) -> Leg:
    """With no goal of its own, the leg heads for a point well past the place."""
    spot, leg = _spot(via.place, names), via.leg
    by = spot if via.has_a_spot else None
    match leg:
        case Onward() if not (by or via.crosses):
            raise Unreadable("say where they go, like round the Tower toward Ogre.")
        case Onward(distance=None):
            return Through(points=(spot,))
        case Level():
            return Through(points=(level_with(_spot(leg.mark, names), by, leg.compass, names),))
        case Heading() | Forward() if via.crosses and not by:
            return leg
        case Heading():
            return Toward(away=False, point=well_past(spot, names, float(leg.compass)), by=by, distance=leg.distance)
        case Onward() | Forward():
            side = via.place.side if isinstance(via.place, Beside) else None
            point = well_past(spot, names, along(side, spot, names))
            return Toward(away=False, point=point, by=by, distance=leg.distance)
    match last := _leg(leg, names):
        case Through():
            return Through(points=(spot, *last.points))
        case Toward(away=False):
            return last.but(by=by)
    return last


def _spot(place: Mention | Point | Beside, names: Names) -> Point:
    match place:
        case Mention():
            return spot_by(_things(place, names), "beyond", names)
        case Beside(of=Mention(names=[one, other]), side="between"):
            return gap_between(_things(Mention((one,)), names), _things(Mention((other,)), names))
        case Beside(of=Mention() as mention):
            return spot_by(_things(mention, names), place.side, names)
        case Beside():
            return flank(place.side, names)
    return place


def _things(mention: Mention, names: Names) -> Sequence[Piece | Terrain]:
    if ground := names.ground(mention):
        return [ground]
    units = map(names.battle.unit, _units(mention, names))
    return [piece for unit in units if (piece := names.battle.piece(unit))]


def _toward(leg: Toward, mention: Mention, names: Names) -> Toward:
    if ground := names.ground(mention):
        return leg.but(terrain=ground.name)
    return leg.but(units=_units(mention, names))


def _units(mention: Mention, names: Names) -> tuple[int, ...]:
    if mention.first:
        raise Unreadable("A move has one goal. Write it like toward Ogre.")
    if not names.is_anyone(mention):
        return tuple(unit.id for unit in names.units(mention, own=False))
    if enemies := tuple(unit.id for unit, _ in names.battle.placed() if unit.seat != names.seat):
        return enemies
    raise Unreadable("No enemy is on the board.")
