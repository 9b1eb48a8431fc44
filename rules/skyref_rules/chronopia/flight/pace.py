"""How far a model goes in an action, what slows it, and how many actions a move takes."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction

from skyref_rules.board import geometry
from skyref_rules.board.plane import rounded
from skyref_rules.board.state import Kind, Terrain
from skyref_rules.chronopia import clauses, readings
from skyref_rules.chronopia.battle import Chronopia
from skyref_rules.chronopia.flight import words
from skyref_rules.chronopia.flight.altitude import MODEL_HEIGHT, WOODED, actions_to_climb
from skyref_rules.chronopia.model import Model
from skyref_rules.chronopia.stats import Movement
from skyref_rules.core.basis import Basis
from skyref_rules.core.ruling import Referee
from skyref_rules.movement.going import Blocks, Going, Trip, on_foot

_ROUGH = (Kind.ROUGH, Kind.SWAMP)
_ALSO_ROUGH = (*WOODED, Kind.RIVER, Kind.STREAM)
_LEAST_MOVE = Fraction(1)
"""What an action covers in rough ground, however slow the model."""


def rate(ref: Referee, model: Model, *, flying: bool, run: bool = False) -> Fraction | None:
    """One action's distance, if its MV is known."""
    return _speed(ref, model.mv, flying=flying, run=run) if model.mv else None


def allowance(ref: Referee, mv: Movement, *, flying: bool, run: bool) -> Fraction:
    """One action's distance, with the working for a run."""
    speed = _speed(ref, mv, flying=flying, run=run)
    if run:
        in_the_air = (clauses.RUN,) if flying else ()
        ref.say(words.run_covers(speed=speed), *in_the_air, readings.RUN_RATE, readings.RUNNING)
    return speed


def _speed(ref: Referee, mv: Movement, *, flying: bool, run: bool) -> Fraction:
    speed = Fraction(mv.air if flying else mv.ground)
    return speed * ref.number(readings.RUN_RATE) if run else speed


def distance_basis(mv: Movement | None, *, flying: bool) -> Basis:
    """What says how far a model goes. The flying rules speak only of models that can fly."""
    if flying:
        return clauses.MV_STAT
    return clauses.EARTHBOUND if mv and mv.air else readings.GROUND_MOVEMENT


def check_distance(ref: Referee, name: str, mv: Movement, distance: Fraction, *, flying: bool, run: bool) -> Fraction:
    """Check one action's move, and give what is left of it."""
    speed = allowance(ref, mv, flying=flying, run=run)
    if distance > speed:
        bases = [distance_basis(mv, flying=flying)]
        if not speed:
            advice = words.has_to_take_off() if mv.air else words.never_moves()
        elif not run and distance <= speed * ref.number(readings.RUN_RATE):
            advice = words.a_run_would_reach()
            bases.append(readings.RUN_RATE)
        else:
            advice = words.takes_more_actions(actions=math.ceil(distance / speed))
        too_far = words.move_too_far(length=distance, cost=None, model=name, speed=speed, left=None, advice=advice)
        ref.forbid(too_far, *bases)
    return speed - distance


def walking(battle: Chronopia) -> Blocks[Model]:
    return on_foot(battle, lambda model: Fraction(model.sz or MODEL_HEIGHT))


def going_on_foot(battle: Chronopia) -> Going[Model]:
    return Going(blocks=walking(battle), level=lambda model: model.level, bases=(readings.IN_THE_WAY,))


@dataclass(frozen=True)
class Way:
    """One model's path, as far as its cost goes."""

    length: Fraction
    rough: Sequence[tuple[float, float]] = ()
    """The parts that are in rough ground, as distances from the start."""
    share: Fraction = Fraction(1)
    """How much of its MV a model keeps in those."""

    @property
    def in_rough(self) -> Fraction:
        return min(rounded(sum(end - start for start, end in self.rough)), self.length)

    @property
    def cost(self) -> Fraction:
        """The MV that it uses."""
        return self.length + self.in_rough * (1 / self.share - 1)

    def actions(self, rate: Fraction) -> int:
        if not self.rough and self.length <= rate:
            return 1
        at_least_an_inch = math.ceil(self.length / min(rate, _LEAST_MOVE))
        return max(min(math.ceil(self.cost / rate), at_least_an_inch), 1)

    def furthest(self, rate: Fraction) -> Fraction:
        """How far along it one action gets."""
        left, reached = float(rate), 0.0
        for start, end in self.rough:
            if start - reached >= left:
                break
            left -= start - reached
            slowed = min(end - start, left * float(self.share))
            left, reached = left - slowed / float(self.share), start + slowed
        to_a_hundredth = Fraction(math.floor(round((reached + left) * 100, 3)), 100)
        return max(to_a_hundredth, min(rate, _LEAST_MOVE))


def rough_kinds(ref: Referee) -> tuple[Kind, ...]:
    return _ROUGH if ref.choice(readings.ROUGH_KINDS) == "rough-and-swamp" else (*_ROUGH, *_ALSO_ROUGH)


def way_on_foot(ref: Referee, battle: Chronopia, trip: Trip) -> Way:
    kinds = rough_kinds(ref)
    rough = [terrain for terrain in terrain_near(battle, trip) if terrain.kind in kinds]
    if not rough:
        return Way(trip.length)
    return Way(trip.length, geometry.stretches_in(rough, trip.move.path), ref.number(readings.ROUGH_GROUND))


def terrain_near(battle: Chronopia, trip: Trip) -> list[Terrain]:
    return geometry.within(battle.board.terrain, geometry.bounds_around(trip.poses)) if battle.board else []


@dataclass(frozen=True)
class Manner:
    """How some models move."""

    altitude: Fraction | None = None
    run: bool = False
    slowed: bool = False
    """Rough ground counts. In a free game it is only pointed out."""
    budget: Callable[[Model], int | None] | None = None
    """The most actions that a model may take, or None for any number. With no budget the move is one action."""

    def flies(self, model: Model) -> bool:
        return model.airborne or bool(self.altitude)


def actions_for(ref: Referee, model: Model, way: Way, manner: Manner, to_height: Fraction | None = None) -> int:
    """Count the actions for one model's way and any change of height, and object if there are too many."""
    if model.mv is None:
        ref.say(words.distance_unchecked(model=model), readings.GROUND_MOVEMENT)
        return 1
    flying, most = manner.flies(model), manner.budget(model) if manner.budget else 1
    climbing = 1 if to_height is None else actions_to_climb(ref, model.mv, [model.level, to_height], most)
    speed = allowance(ref, model.mv, flying=flying, run=manner.run)
    is_slowed = bool(way.rough) and manner.slowed
    if not speed or (way.length > speed and not manner.budget and not is_slowed):
        check_distance(ref, model.name, model.mv, way.length, flying=flying, run=manner.run)
        return 1
    if is_slowed:
        ref.say(words.rough_ground_slows(), readings.ROUGH_GROUND, readings.ROUGH_KINDS)
    elif way.rough:
        if way.actions(speed) > Way(way.length).actions(speed):
            ref.say(words.rough_ground_left_to_you(), readings.ROUGH_GROUND)
        way = Way(way.length)
    needed = way.actions(speed)
    if most is not None and needed > most and not ref.objects:
        _forbid_too_far(ref, model, way, manner, speed, most)
    needed = max(needed, climbing)
    return needed if most is None else min(needed, most)


def _forbid_too_far(ref: Referee, model: Model, way: Way, manner: Manner, speed: Fraction, most: int) -> None:
    bases = [distance_basis(model.mv, flying=manner.flies(model))]
    if way.rough:
        bases.append(readings.ROUGH_GROUND)
    running = speed * ref.number(readings.RUN_RATE)
    if not manner.run and way.actions(running) <= most:
        advice = words.a_run_would_reach()
        bases.append(readings.RUN_RATE)
    else:
        at_a_run = None if manner.run else way.furthest(running * most)
        advice = words.can_go(furthest=way.furthest(speed * most), at_a_run=at_a_run)
    cost, left = way.cost if way.rough else None, most if manner.budget else None
    too_far = words.move_too_far(length=way.length, cost=cost, model=model.name, speed=speed, left=left, advice=advice)
    ref.forbid(too_far, *bases)
