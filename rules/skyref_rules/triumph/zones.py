"""Zones of control on the board: whose bind a move, and whether they allow it."""

import math
from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise

from skyref_rules.board import geometry
from skyref_rules.board.plane import Frame
from skyref_rules.board.state import Base, Piece
from skyref_rules.core.ruling import Referee
from skyref_rules.movement.going import Trip
from skyref_rules.triumph import clauses, readings, words
from skyref_rules.triumph.battle import Triumph, is_ruled
from skyref_rules.triumph.edges import are_in_combat, is_ahead, is_at
from skyref_rules.triumph.on_board import enemies_of, within
from skyref_rules.triumph.stand import Stand

_LEEWAY = 0.05
"""In MU: a drag or a rounded slant is never quite exact."""
_STRAIGHT = math.cos(math.radians(5))


class _Zones:
    """The enemy's zones, as one stand meets them on its trip."""

    def __init__(self, battle: Triumph, trip: Trip, enemies: Sequence[Piece], depth: Fraction) -> None:
        self.trip, flies = trip, battle.unit(trip.unit).flies
        nearby = geometry.within(enemies, geometry.bounds_around(trip.poses, float(depth) + 1))
        self.owners = {piece.unit: piece for piece in nearby if not battle.unit(piece.unit).camp}
        self.zones = {unit: zone_ahead_of(piece, depth) for unit, piece in self.owners.items()}
        heeded = [zone for unit, zone in self.zones.items() if not flies or battle.unit(unit).has_missiles]
        self.met = [
            (met, met.what.unit) for met in geometry.contacts(trip.poses, heeded) if isinstance(met.what, Piece)
        ]
        self.fought = [other.unit for other in within(trip.end, nearby, Fraction(0)) if are_in_combat(trip.end, other)]
        self.at_the_end = [zone.unit for zone in geometry.overlapping(trip.end, self.zones.values()) if self.fought]
        """Those that it ends in, if it ends in combat."""

    def forbidding(self) -> list[int]:
        """The zones that it meets first decide. Once it has backed out of those, the next do."""
        left = self.met
        while left:
            first = [(met, unit) for met, unit in left if met.distance <= left[0][0].distance + Fraction(_LEEWAY)]
            if self._stays() or any(self._closes(unit, self.trip.start.but(at=met.at)) for met, unit in first):
                break
            if not any(self._moves_straight_away(unit) for _, unit in first):
                return [unit for _, unit in first]
            left = left[len(first) :]
        return [] if set(self.at_the_end) & set(self.fought) else self.at_the_end

    def _stays(self) -> bool:
        return all(math.dist(pose.centre, self.trip.start.centre) <= _LEEWAY for pose in self.trip.poses)

    def _closes(self, unit: int, entering: Piece) -> bool:
        """It ends against that enemy's front, or nearer to it and still in a zone, as a line on a slant may be."""
        enemy, end = self.owners[unit], self.trip.end
        if is_at("front", enemy, end, or_its_corners=True):
            return True
        gained = geometry.gap(entering, enemy) - geometry.gap(end, enemy)
        lines_up = math.dist(end.centre, enemy.centre) < math.dist(entering.centre, enemy.centre)
        is_nearer = gained > 0 or (lines_up and gained >= -_LEEWAY)
        return is_nearer and bool(geometry.overlapping(end, [self.zones[each] for _, each in self.met]))

    def _moves_straight_away(self, unit: int) -> bool:
        """While in the zone it goes the way that the enemy faces, or to its own rear if that leads away."""
        enemy = self.owners[unit]
        for here, there in pairwise(self.trip.poses):
            if here.at == there.at or not geometry.contacts([here, there], [self.zones[unit]]):
                continue
            away = _share_along(enemy.facing, here, there)
            if away < _STRAIGHT and not (
                away > 0 and _share_along(self.trip.start.facing + 180, here, there) >= _STRAIGHT
            ):
                return False
        return True


def _share_along(compass: Fraction, here: Piece, there: Piece) -> float:
    """1 for a step that goes just that way, and 0 for one straight across it."""
    ahead, _ = Frame.facing(here.centre, float(compass)).seen(there.centre)
    return ahead / math.dist(here.centre, there.centre)


def zone_ahead_of(piece: Piece, depth: Fraction) -> Piece:
    """The ground straight ahead of a stand."""
    ahead = ((piece.base.depth or piece.base.width) + depth) / 2
    (centre,), _ = geometry.fly(piece, [(Fraction(0), ahead)])
    return piece.but(at=centre, base=Base(width=piece.base.width, depth=depth))


def in_zone_of(ref: Referee, battle: Triumph, enemy: Stand, stand: Stand) -> bool:
    ours, theirs = battle.piece(stand), battle.piece(enemy)
    if not (ours and theirs) or enemy.camp:
        return False
    return is_ahead(theirs, ours, far=ref.number(readings.ZOC_DEPTH), wide=Fraction(0))


def check_zones(ref: Referee, battle: Triumph, trips: Sequence[Trip], *, goes_up: bool = False) -> None:
    mover, depth = battle.unit(trips[0].unit), ref.number(readings.ZOC_DEPTH)
    pieces = [piece for _, piece in enemies_of(battle, mover)]
    ruled, flight = is_ruled(ref, readings.IN_A_ZOC), (clauses.ZOC,) if mover.flies else ()
    bound, binding = [], set[int]()
    for trip in trips:
        zones = _Zones(battle, trip, pieces, depth)
        if entered := [unit for _, unit in zones.met] + ([] if goes_up else zones.at_the_end):
            bound.append(battle.unit(trip.unit))
            binding.update(entered)
        if entered and ruled and not (goes_up or ref.objects) and (forbidding := zones.forbidding()):
            said = words.held_by_zoc(stand=bound[-1], enemies=[battle.unit(unit) for unit in forbidding])
            ref.forbid(said, *flight, readings.IN_A_ZOC, readings.ZOC_DEPTH)
    ref.note(zoc=bool(bound))
    if not bound or ref.objects:
        return
    enemies = [battle.unit(unit) for unit in sorted(binding)]
    if not ruled:
        ref.warn(words.zoc_binds(enemies=enemies, stands=bound), *flight, readings.ZOC_DEPTH)
    elif goes_up:
        ref.say(words.up_from_zoc(enemies=enemies), *flight, readings.UP_FROM_A_ZOC)
    else:
        ref.say(words.zoc_allows(enemies=enemies), *flight, readings.IN_A_ZOC)
