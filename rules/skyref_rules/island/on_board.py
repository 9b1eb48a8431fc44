"""A flight path flown on the board, from where an Entity stands and the way it faces."""

from collections.abc import Sequence
from fractions import Fraction

from skyref_rules.army.battle import board_of, piece_of
from skyref_rules.board import geometry
from skyref_rules.board.state import Piece, Point, Terrain
from skyref_rules.core.ruling import Referee
from skyref_rules.island import readings, words
from skyref_rules.island.battle import Island
from skyref_rules.island.entity import Entity
from skyref_rules.island.flying import Leg, cut_short
from skyref_rules.movement.deploying import check_on_table, check_room, moved
from skyref_rules.movement.going import Trip

_NO_TURN = Fraction(1, 10)
"""Degrees. Less than this comes from rounding a point, and must not use up a turn."""


def bearing(ref: Referee, battle: Island, entity: Entity, target: Entity) -> Fraction:
    ref.say(words.between_centres(), readings.BETWEEN_CENTRES)
    return geometry.bearing(piece_of(battle, entity), piece_of(battle, target))


def legs_through(piece: Piece, path: Sequence[Point]) -> list[Leg]:
    """The turns and runs that pass through some points."""
    legs = []
    for point in path:
        step = geometry.travel(piece, [point], (), ())
        legs.append(Leg(turn_between(piece.facing, step.end.facing), step.length))
        piece = step.end
    return legs


def turn_between(before: Fraction, after: Fraction) -> Fraction:
    """The shorter way from one facing to another, in degrees to the right."""
    turn = (after - before + 180) % 360 - 180
    return turn if abs(turn) > _NO_TURN else Fraction(0)


def heading(trip: Trip) -> Fraction:
    """The way that a flyer is going as its trip ends."""
    return geometry.travel(trip.start, trip.path, (), ()).end.facing


def fly(
    ref: Referee, battle: Island, piece: Piece, legs: Sequence[Leg], *, over: bool
) -> tuple[Island, list[Leg], Entity | Terrain | None]:
    """The battle after the flight, the part of the path that was flown, and what stopped it there."""
    points, _ = geometry.fly(piece, legs)
    solid = (terrain for terrain in board_of(battle).terrain if terrain.is_built)
    journey = geometry.travel(piece, points, solid, battle.in_the_way(battle.unit(piece.unit)))
    # Terrain that it starts on is terrain that it is already above.
    below = [contact.what for contact in geometry.travel(piece, (), board_of(battle).terrain, ()).contacts]
    contact = None if over else next((c for c in journey.contacts if c.what not in below), None)
    struck: Entity | Terrain | None = None
    if contact:
        struck = contact.what if isinstance(contact.what, Terrain) else battle.unit(contact.what.unit)
        legs = cut_short(legs, contact.distance)
        ref.say(words.in_the_way(struck=struck, distance=contact.distance), readings.IN_THE_WAY)
    points, facing = geometry.fly(piece, legs)
    end = piece.but(at=contact.at if contact else points[-1] if points else piece.at, facing=facing)
    check_on_table(battle, piece, points)
    check_on_table(battle, end)
    check_room(ref, battle, battle.unit(piece.unit), end)
    ref.say(words.path_ends(at=end.at, facing=facing))
    ref.note(x=end.at[0], y=end.at[1], facing=facing)
    return moved(ref, battle, end, [piece.at, *points[:-1], end.at]), list(legs), struck
