"""Bringing an attacker to its target: across the board, and to a height that it can strike from."""

from fractions import Fraction

from skyref_rules.army.battle import Act
from skyref_rules.army.deploying import moved
from skyref_rules.army.unit import names
from skyref_rules.board import geometry
from skyref_rules.chronopia import clauses, flight, interrupts, readings
from skyref_rules.chronopia.assault import Assault
from skyref_rules.chronopia.battle import Chronopia
from skyref_rules.chronopia.flight import Level
from skyref_rules.chronopia.model import Model
from skyref_rules.chronopia.moving import break_off, check_crossing, flying_mv, journey_of
from skyref_rules.chronopia.reach import check_gap, check_swat, striking_altitude
from skyref_rules.chronopia.unfinished import Orders
from skyref_rules.core.marks import code
from skyref_rules.core.numbers import inches, show
from skyref_rules.core.ruling import Referee


def close_in(
    ref: Referee, battle: Chronopia, act: Act, assault: Assault, attacker: Model, target: Model, orders: Orders
) -> Chronopia:
    level = _striking_level(ref, assault, attacker, target)
    approach = interrupts.Approach(attacker, altitude=level, target=target)
    after = battle.with_units(attacker.at(Level.aloft(level))) if attacker.airborne else battle
    start, goal, distance = battle.piece(attacker), battle.piece(target), assault.moved
    if start and goal and assault.name == "strike":
        check_gap(ref, geometry.gap(start, goal), assault.weapon)
    elif start and goal:
        journey = journey_of(battle, attacker, [geometry.toward(start, goal)])
        # A typed distance is a way round, which the board cannot follow.
        if distance is None:
            distance = journey.length
            if attacker.airborne:
                check_crossing(ref, journey, max(attacker.altitude, level))
        approach = interrupts.Approach(attacker, journey.path[1:], level, target)
        after = _in_contact(ref, moved(after, journey.end, journey.path), attacker)
        ref.note(distance=distance)
    if distance is not None:
        _check_move(ref, assault, attacker, distance, on_board=bool(start and goal))
    interrupts.check_declared(ref, battle, act, orders, approach)
    leaves = assault.name == "swoop" or (assault.name == "charge" and target not in battle.foes(attacker))
    return break_off(ref, after, attacker) if leaves else after


def _in_contact(ref: Referee, battle: Chronopia, attacker: Model) -> Chronopia:
    """A crowded spot stops no attack: at a real table the attacker would slide round its target."""
    battle = battle.grounded(battle.unit(attacker.id))
    attacker, piece = battle.unit(attacker.id), battle.piece(attacker)
    if piece and (crowd := geometry.overlapping(piece, battle.in_the_way(attacker))):
        others = names(battle.unit(other.unit) for other in crowd)
        ref.say(f"Its base overlaps {others}: shift it with {code('/board place')}.")
    return battle


def _check_move(ref: Referee, assault: Assault, attacker: Model, distance: Fraction, *, on_board: bool) -> None:
    if (mv := assault.mv or attacker.mv) is None:
        return
    left = flight.check_distance(ref, attacker.name, mv, distance, flying=attacker.airborne, run=assault.run)
    if assault.name == "swoop" and on_board and left > 0:
        ref.say(f"It has {inches(left)} of its move left, for {code('/board move')}.", clauses.SWOOP)


def _striking_level(ref: Referee, assault: Assault, attacker: Model, target: Model) -> Fraction:
    if not attacker.airborne:
        if target.airborne:
            size = ref.stat("size", assault.size, attacker.sz, attacker.name)
            check_swat(ref, size, attacker.elevation, target.altitude)
        return attacker.elevation
    # Every model is at least SZ 1, so a flyer that low needs nobody's SZ.
    needs_size = not target.airborne and attacker.altitude > target.elevation + 1
    size = ref.stat("target_size", assault.target_size, target.sz, target.name) if needs_size else 1
    altitude = striking_altitude(attacker.altitude, target.position, size)
    if altitude != attacker.altitude:
        _check_climb(ref, assault, attacker, target, altitude)
    return altitude


def _check_climb(ref: Referee, assault: Assault, attacker: Model, target: Model, altitude: Fraction) -> None:
    mv, bases = assault.mv or flying_mv(ref, attacker), (clauses.CLOSE_COMBAT, readings.FLYER_STRIKING)
    rate = Fraction(0) if assault.name == "strike" else flight.climb_rate(ref, mv)
    descends, change = altitude < attacker.altitude, f"from {show(attacker.altitude)} to {show(altitude)}"
    if altitude > mv.ceiling:
        ref.forbid(f"{target.name} is above {attacker.name}'s ceiling of {mv.ceiling}.", clauses.ALTITUDE, *bases)
    elif abs(altitude - attacker.altitude) > rate:
        nearest = code(f"/fly unit:{attacker.name} to:{show(altitude + (rate if descends else -rate))}")
        ref.forbid(
            f"To strike {target.name} it must go {change}: too far for this action. First {nearest}.",
            clauses.CLIMB,
            *bases,
        )
    else:
        ref.say(f"It {'descends' if descends else 'climbs'} {change} to strike.", *bases)
        if descends and assault.name == "swoop":
            ref.say("It cannot climb again in this action.", clauses.CLIMB)
