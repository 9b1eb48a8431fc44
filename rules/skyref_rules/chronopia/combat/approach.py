"""An attacker's move: across the board, to a height that it can strike from, and after a swoop, on again."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import takewhile

from skyref_rules.army.battle import board_of, piece_of
from skyref_rules.board import geometry
from skyref_rules.board.plane import Frame, direction, rounded, rounded_point, xy
from skyref_rules.board.spots import spots_touching
from skyref_rules.board.state import Piece, Point, Terrain
from skyref_rules.chronopia import clauses, readings
from skyref_rules.chronopia.battle import Chronopia
from skyref_rules.chronopia.combat import reach, words
from skyref_rules.chronopia.flight.airspace import (
    check_crossing,
    flying_mv,
    met_on_the_way,
    striking_gap,
    surroundings,
    terrain_around,
)
from skyref_rules.chronopia.flight.altitude import Level, climb_rate
from skyref_rules.chronopia.flight.pace import Way, check_distance, rate, way_on_foot
from skyref_rules.chronopia.model import Model
from skyref_rules.chronopia.stats import Movement
from skyref_rules.core.messages import Message
from skyref_rules.core.ruling import Referee
from skyref_rules.movement.deploying import moved
from skyref_rules.movement.going import Going, Trip
from skyref_rules.movement.marching import plan
from skyref_rules.movement.route import Route
from skyref_rules.movement.surroundings import Surroundings

_ROUNDING = Fraction(1, 200)
"""A spot is kept to a thousandth of an inch, which must not put a target at exactly MV out of range."""
_STEP_BACK = 0.25
_SHORT_OF_TERRAIN = 0.002


@dataclass(frozen=True)
class Closing:
    """How an attacker comes to its target. What the player leaves out comes from the army and the board."""

    name: str
    """A swoop, a charge or a strike."""
    size: int | None = None
    target_size: int | None = None
    weapon: Fraction = Fraction(0)
    moved: Fraction | None = None
    run: bool = False
    mv: Movement | None = None


@dataclass(frozen=True)
class Closed:
    """The battle with an attacker at its target, or past it."""

    battle: Chronopia
    path: tuple[Point, ...] = ()
    """Empty if it has not moved on the board."""
    left: Fraction | None = None
    """What remains of its move, if that is known."""


def close_in(ref: Referee, battle: Chronopia, closing: Closing, attacker: Model, target: Model) -> Closed:
    if attacker.airborne:
        altitude = _altitude_to_strike(ref, closing, attacker, target)
        battle = battle.with_units(attacker.taken_to(ref, Level.aloft(altitude)))
    start, distance = battle.piece(attacker), closing.moved
    if closing.name == "strike":
        if (gap := striking_gap(ref, battle, attacker, target, closing.weapon)) is not None:
            reach.check_gap(ref, gap, closing.weapon)
    elif start and battle.piece(target):
        battle, distance = _cross_the_board(ref, battle, closing, attacker, target)
    arrived, end = battle.unit(attacker.id), battle.piece(attacker)
    if not attacker.airborne:
        _check_height_on_foot(ref, closing, arrived, target)
    left = None
    if distance is not None and (mv := closing.mv or attacker.mv):
        left = check_distance(ref, attacker.name, mv, distance, flying=attacker.airborne, run=closing.run)
    if closing.name == "swoop" or (closing.name == "charge" and not battle.are_engaged(attacker, target)):
        battle = reach.break_off(ref, battle, attacker)
    return Closed(battle, (end.at,) if end and start and end.at != start.at else (), left)


def straight_way(ref: Referee, battle: Chronopia, start: Piece, end: Piece) -> Way:
    return way_on_foot(ref, battle, Trip((start, end), geometry.travel(start, [end.at], (), ()).length))


def bogged_down(
    ref: Referee, battle: Chronopia, model: Model, end: Piece | None, *, run: bool = False
) -> Message | None:
    """The objection, if rough ground keeps a model from a spot that it would otherwise reach in an action."""
    start, move = battle.piece(model), rate(ref, model, flying=False, run=run)
    if not (start and end and move) or model.airborne:
        return None
    way = straight_way(ref, battle, start, end)
    if way.in_rough and way.actions(move) > 1:
        return words.rough_ground_stops_the_charge(gets=way.furthest(move), length=way.length)
    return None


def _cross_the_board(
    ref: Referee, battle: Chronopia, closing: Closing, attacker: Model, target: Model
) -> tuple[Chronopia, Fraction]:
    """The battle with the attacker on the nearest free spot against its target, and the distance there."""
    arriving, start, goal = battle.unit(attacker.id), piece_of(battle, attacker), piece_of(battle, target)
    around = surroundings(battle, arriving, attacker.altitude)

    def is_free(spot: Piece) -> bool:
        return around.has_room(spot) and not terrain_around(battle, arriving, spot)

    spots = spots_touching(start, goal)
    nearest = next(filter(is_free, spots), None)
    if nearest is None:
        ref.forbid(words.no_room_to_attack(attacker=attacker, target=target))
    end = nearest or start.but(at=geometry.toward(start, goal))
    blocked = met_on_the_way(around, arriving, start, end, ignoring=[goal])
    if blocked and closing.moved is not None:
        ref.say(words.typed_way_round(obstacle=around.name(blocked.what)), readings.CLEAR_WAY)
    elif blocked:
        in_view = takewhile(lambda spot: not around.is_behind(goal, start, spot), spots)
        ways_in = (spot for spot in in_view if not met_on_the_way(around, arriving, start, spot))
        clear = next(filter(is_free, ways_in), None)
        if clear is None:
            _forbid_blocked(ref, battle, closing, attacker, blocked)
        end = clear or end
    journey = geometry.travel(start, [end.at], around.board.terrain if attacker.airborne else (), ())
    if closing.moved is None:
        check_crossing(ref, journey, max(attacker.altitude, arriving.altitude))
    gap = geometry.gap(start, goal)
    distance = ref.stat("moved", closing.moved, gap if abs(journey.length - gap) < _ROUNDING else journey.length)
    ref.note(distance=distance)
    battle = moved(ref, battle, end, [start.at, end.at]).grounded(arriving)
    if nearest and (crowd := geometry.overlapping(end, battle.in_the_way(battle.unit(attacker.id)))):
        ref.forbid(words.attack_ends_on_a_base(attacker=attacker, others=[battle.unit(each.unit) for each in crowd]))
    return battle, distance


def _forbid_blocked(
    ref: Referee, battle: Chronopia, closing: Closing, attacker: Model, blocked: geometry.Contact
) -> None:
    what = blocked.what
    if isinstance(what, Terrain):
        if not attacker.airborne:  # A flyer's altitude is checked against all that it crosses.
            ref.forbid(words.terrain_blocks_the_charge(terrain=what, distance=blocked.distance), readings.CLEAR_WAY)
    elif closing.name == "swoop":
        ref.forbid(words.swoop_touches_another_first(other=battle.unit(what.unit)), clauses.SWOOP)
    else:
        ref.forbid(words.model_blocks_the_charge(other=battle.unit(what.unit)), readings.CLEAR_WAY)


def _check_height_on_foot(ref: Referee, closing: Closing, attacker: Model, target: Model) -> None:
    if not target.airborne and reach.at_one_level(attacker.elevation, target.elevation):
        return
    strikes_down = not target.airborne and target.elevation < attacker.elevation
    size = ref.stat("size", closing.size, attacker.sz or (1 if strikes_down else None), attacker.name)
    if target.airborne:
        reach.check_swat(ref, size, attacker.elevation, target.altitude)
    else:
        target_size = ref.stat("target_size", closing.target_size, target.sz or 0, target.name)
        reach.check_on_foot(ref, size, attacker.elevation, target.elevation, target_size)


def _altitude_to_strike(ref: Referee, closing: Closing, attacker: Model, target: Model) -> Fraction:
    # Every model is at least SZ 1, so a flyer that low needs nobody's SZ.
    needs_size = not target.airborne and attacker.altitude > target.elevation + 1
    size = ref.stat("target_size", closing.target_size, target.sz, target.name) if needs_size else 1
    altitude = reach.striking_altitude(attacker.altitude, target.position, size)
    if altitude != attacker.altitude:
        _check_climb(ref, closing, attacker, target, altitude)
    return altitude


def _check_climb(ref: Referee, closing: Closing, attacker: Model, target: Model, end: Fraction) -> None:
    mv, bases = closing.mv or flying_mv(ref, attacker), (clauses.CLOSE_COMBAT, readings.FLYER_STRIKING)
    start, most = attacker.altitude, Fraction(0) if closing.name == "strike" else climb_rate(ref, mv)
    if end > mv.ceiling:
        said = words.target_above_the_ceiling(attacker=attacker, target=target, ceiling=mv.ceiling)
        ref.forbid(said, clauses.ALTITUDE, *bases)
    elif abs(end - start) > most:
        first = end + most if end < start else end - most
        said = words.too_far_to_climb_and_strike(attacker=attacker, target=target, start=start, end=end, first=first)
        ref.forbid(said, clauses.CLIMB, *bases)
    else:
        ref.say(words.comes_to_striking_height(start=start, end=end), *bases)
        if end < start and closing.name == "swoop":
            ref.say(words.no_climb_after_the_swoop(), clauses.CLIMB)


def fly_on(ref: Referee, closed: Closed, flyer: Model, target: Model, came_from: Point, route: Route | None) -> Closed:
    """The rest of a swoop's move. With no route it goes straight on."""

    def blocks(_: Model, thing: Model | Terrain) -> bool:
        if isinstance(thing, Terrain):
            return thing.height >= flyer.altitude
        return thing.seat != flyer.seat and thing.id != target.id and thing.stands_up_to(flyer)

    battle, left, start = closed.battle, closed.left, piece_of(closed.battle, flyer)
    bases = clauses.OVER_TERRAIN, readings.CROSSING_TERRAIN, readings.FLYING_ON
    going: Going[Model] = Going(allowance=lambda _: left, blocks=blocks, bases=bases)
    if route:
        trip = plan(ref, battle, [flyer], route, going).guide
        end, path, length = trip.end, trip.path, trip.length
        if left is not None and length > left:
            ref.forbid(words.swoop_flies_on_too_far(left=left, length=length), clauses.SWOOP)
    else:
        end, length = _straight_on(Surroundings(battle, [flyer], going), start, came_from, left or Fraction(0))
        path = (end.at,)
    if not length:
        ref.say(words.swoop_cannot_fly_on(), clauses.SWOOP)
        return closed
    ref.say(words.swoop_flies_on(length=length, to=end.at), clauses.SWOOP)
    after = moved(ref, battle, end, [came_from, start.at, *path])
    return Closed(after, (*closed.path, *path), None if left is None else left - length)


def check_gone_past(ref: Referee, closed: Closed, flyer: Model, target: Model) -> None:
    """Object to a swoop that ends by its target with some of its move unused."""
    gap = closed.battle.gap(flyer, target)
    if gap is not None and gap <= reach.ARMS_LENGTH and (closed.left is None or closed.left > _STEP_BACK):
        ref.forbid(words.swoop_must_fly_on(target=target, gap=reach.ARMS_LENGTH), clauses.SWOOP, readings.FLYING_ON)


def _straight_on(around: Surroundings[Model], start: Piece, came_from: Point, left: Fraction) -> tuple[Piece, Fraction]:
    """The furthest legal spot along its line."""
    compass = direction(xy(came_from), xy(start.at))

    def after(length: float) -> Piece:
        spot = rounded_point(Frame.facing(xy(start.at), compass).on_table(length))
        return start.but(at=spot, facing=rounded(compass) % 360)

    length = min(float(left), geometry.way_to_edge(board_of(around.battle), start, compass))
    if length > 0 and (blocked := around.obstacle([start, after(length)])):
        length = float(blocked.distance) - (_SHORT_OF_TERRAIN if isinstance(blocked.what, Terrain) else 0)
    while length > 0 and not around.has_room(after(length)):
        length -= _STEP_BACK
    return (after(length), rounded(length)) if length > 0 else (start, Fraction(0))
