"""What a group might do, in outline: whom to attack and where to go. An idea is far quicker to try than an order."""

import cmath
import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import product
from typing import Any, NamedTuple

from skyref_rules.board.state import Terrain
from skyref_rules.core.ruling import Referee
from skyref_rules.movement.route import Route, Toward
from skyref_rules.opponent.sketch import Figure, Sketch
from skyref_rules.opponent.sketching import COVER, is_in_cover
from skyref_rules.orders import intents
from skyref_rules.orders.order import Task
from skyref_rules.orders.writing import task_of
from skyref_rules.play.action import State
from skyref_rules.play.gaits import Gait
from skyref_rules.play.moves import Move

_MOST_TARGETS = 4
_MOST_GOALS = 2
_WALKS = ((180, 1), (0, 1), (0, 0.5), (180, 0.5), (125, 1), (-125, 1), (65, 1), (-65, 1))
"""Each is a turn in degrees from the way to the nearest enemy, and a share of one action's move."""
_DASHES = ((180, 1), (0, 0.7), (110, 1), (-110, 1))
"""The same, with a share of the most that it can go."""
_BANKS, _FLIGHTS = (0, 35, -35, 70, -70), (0.4, 0.8)
"""The same for what turns slowly, from the way that it is facing."""


class Step(NamedTuple):
    by: complex
    gait: Gait
    actions: int
    into_cover: bool

    @property
    def is_a_walk(self) -> bool:
        return self.actions == 1 and not self.gait.run


class Idea(NamedTuple):
    targets: tuple[int, ...] = ()
    """With none, each attacks whoever is nearest."""
    step: Step | None = None
    attacks: bool = True
    moves_first: bool = False


class Ideas:
    """For one group."""

    def __init__(self, state: State[Any], sketch: Sketch, units: Sequence[int]) -> None:
        self._state, self._sketch, self._units = state, sketch, tuple(units)
        self._figures = sketch.of(units)
        self._centre = centre_of(self._figures)
        self._enemies = sorted(sketch.enemies, key=lambda enemy: abs(enemy.at - self._centre))

    def attacks(self) -> list[Idea]:
        """On the nearest enemies, and then on each of the nearest warbands."""
        bands: dict[str, list[int]] = {}
        for enemy in self._enemies:
            bands.setdefault(enemy.band, []).append(enemy.id)
        named = list(bands.values())[:_MOST_TARGETS] if len(bands) > 1 else []
        return [Idea(), *(Idea(tuple(sorted(band))) for band in named)] if self._figures and bands else []

    def moves(self, targets: tuple[int, ...]) -> Iterator[Idea]:
        """Each step, with an attack before it or after it where that can be made, and otherwise by itself."""
        for step in self.steps():
            ways = [Idea(targets, step), Idea(targets, step, moves_first=True)]
            with_attacks = list(filter(self.comes_to_blows, ways))
            yield from with_attacks or [Idea(step=step, attacks=False)]

    def comes_to_blows(self, idea: Idea) -> bool:
        return self._act_out(self._sketch.copy(), idea)

    def acted_out(self, idea: Idea) -> Sketch:
        sketch = self._sketch.copy()
        self._act_out(sketch, idea)
        return sketch

    def _act_out(self, sketch: Sketch, idea: Idea) -> bool:
        """Gives whether anybody attacked."""
        step, attacked = idea.step, False
        targets = idea.targets or [enemy.id for enemy in self._enemies]
        has_an_action_left = not (idea.attacks or (step and (step.gait.run or step.actions == step.gait.actions)))
        guards = sketch.valuation.has_guards and has_an_action_left
        for figure in sketch.of(self._units):
            figure.on_guard = guards and not sketch.is_pinned(figure)
            if step and idea.moves_first:
                _take(figure, step)
            if idea.attacks:
                attacked |= sketch.attack(figure, targets, other_move=abs(step.by) - 0.01 if step else 0)
            if step and not idea.moves_first:
                _take(figure, step)
        sketch.finish(self._units)
        return attacked

    def tasks(self, idea: Idea) -> list[Task]:
        attack = [intents.attack(self._state, self._units, idea.targets)] if idea.attacks else []
        if idea.step is None:
            return attack
        end, gait = self._centre + idea.step.by, idea.step.gait
        point = Fraction(round(end.real * 2), 2), Fraction(round(end.imag * 2), 2)
        route = Route(legs=(Toward(away=False, point=point),))
        move = task_of(self._state, Move(units=self._units, route=route, run=gait.run, on_foot=gait.on_foot))
        moves = [move] * idea.step.actions if move else []
        return moves + attack if idea.moves_first else attack + moves

    def steps_to_goals(self) -> Iterator[Step]:
        return self._steps_to(self._sketch.valuation.goals(), _MOST_GOALS)

    def steps(self) -> Iterator[Step]:
        if not (self._gaits and self._enemies):
            return
        yield from self._steps_to([terrain for terrain in self._state.battle.board.terrain if terrain.kind in COVER], 1)
        gaits, slowest = self._gaits, self._slowest()
        walk, fastest = gaits[0], max(gaits, key=_furthest)
        stride, dash = float(walk.reach or 0), _furthest(fastest)
        if slowest.heading:
            for degrees, share in product(_BANKS, _FLIGHTS):
                yield from self._step(cmath.phase(slowest.heading) + math.radians(degrees), stride * share, walk)
        ahead = cmath.phase(self._enemies[0].at - self._centre)
        for gait in (gait for gait in gaits if not gait.run and (gait.on_foot or not slowest.heading)):
            for degrees, share in _WALKS:
                yield from self._step(ahead + math.radians(degrees), float(gait.reach or 0) * share, gait)
        for degrees, share in _DASHES if dash > stride else ():
            yield from self._step(ahead + math.radians(degrees), dash * share, fastest)

    def _steps_to(self, places: Sequence[Terrain], most: int) -> Iterator[Step]:
        """To the nearest few, at a walk and as fast as it can."""
        if not self._gaits:
            return
        walk, fastest = self._gaits[0], max(self._gaits, key=_furthest)
        for way in sorted((complex(*place.centre) - self._centre for place in places), key=abs)[:most]:
            for gait, reach in dict.fromkeys([(walk, float(walk.reach or 0)), (fastest, _furthest(fastest))]):
                yield from self._step(cmath.phase(way), min(reach, abs(way)), gait)

    @cached_property
    def _gaits(self) -> list[Gait]:
        """Those of its slowest. There are none if it is not free to move."""
        state, battle = self._state, self._state.battle
        if not (battle.board and self._figures) or any(map(self._sketch.is_pinned, self._figures)):
            return []
        gaits = state.system.gaits(Referee(state.match.settings), battle, battle.unit(self._slowest().id))
        return [gait for gait in gaits if gait.reach and gait.actions]

    def _slowest(self) -> Figure:
        return min(self._figures, key=lambda figure: figure.sort.pace)

    def _step(self, angle: float, length: float, gait: Gait) -> Iterator[Step]:
        """As far as the table goes. There is none if that is hardly any way at all."""
        battle, by = self._state.battle, cmath.rect(length, angle)
        width, depth = float(battle.board.width), float(battle.board.depth)
        for figure in self._figures:
            end, edge = figure.at + by, figure.radius
            by = complex(min(max(end.real, edge), width - edge), min(max(end.imag, edge), depth - edge)) - figure.at
        if abs(by) >= 1:
            end, piece = self._centre + by, battle.piece(battle.unit(self._figures[0].id))
            into_cover = is_in_cover(battle, piece.but(at=(Fraction(round(end.real)), Fraction(round(end.imag)))))
            yield Step(by, gait, math.ceil(abs(by) / float(gait.reach or 1) - 0.01), into_cover)


def centre_of(figures: Sequence[Figure]) -> complex:
    return sum(figure.at for figure in figures) / max(len(figures), 1)


def _take(figure: Figure, step: Step) -> None:
    figure.at += step.by
    figure.heading = step.by / abs(step.by) if figure.heading and not step.gait.on_foot else 0j
    figure.in_cover, figure.is_trapped = step.into_cover, False


def _furthest(gait: Gait) -> float:
    return float(gait.reach or 0) * gait.actions
