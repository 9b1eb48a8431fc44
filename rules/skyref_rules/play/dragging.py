"""What a drag might mean. A game only guesses here, and `orders.dragged` puts the guesses to the judge."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cached_property, partial
from typing import Any, Generic

from skyref_rules.army.battle import board_of, piece_of
from skyref_rules.board import geometry
from skyref_rules.board.plane import SLACK, XY, points_around, rounded_point, xy
from skyref_rules.board.spots import nearest_room
from skyref_rules.board.state import Piece, Point
from skyref_rules.board.ways import first_part, length_of
from skyref_rules.core.ruling import Referee
from skyref_rules.movement.detours import ways_for
from skyref_rules.movement.going import Going
from skyref_rules.movement.legs import SHORT_OF_A_BASE
from skyref_rules.movement.marching import plan
from skyref_rules.movement.reach import Rings, ground_in_reach, rings_of
from skyref_rules.movement.route import IntoContact, Route, Through
from skyref_rules.movement.snapping import shifted
from skyref_rules.movement.surroundings import Surroundings
from skyref_rules.play.action import Action, B, State
from skyref_rules.play.gaits import Gait
from skyref_rules.play.moves import Drag, Move

Guess = Sequence[Action]
"""One action for them all, or one for each."""

_FALLING_SHORT = (1, 0.97, 0.9, 0.8, 0.65, 0.5, 0.35, 0.2)
"""The shares of its way that are tried in turn, for a move that the judge refuses."""
_LEAST_MOVE = 0.1
_MOST_SHADED = 6
"""The ground of a few models that stand far apart holds nearly all of the others'."""
_LOOKS_ROUND = 3
_ELBOW_ROOM = 0.02


class Dragging(Generic[B]):
    """The methods here suit units that walk."""

    def __init__(self, state: State[B], drag: Drag) -> None:
        self.state, self.battle, self.drag = state, state.battle, drag
        self.ref = Referee(state.match.settings)
        self.units = [self.battle.unit(unit) for unit in drag.units]

    # What a game may change.

    def gaits_of(self, unit: Any) -> list[Gait]:
        return self.state.system.gaits(self.ref, self.battle, unit)

    def going(self) -> Going[Any]:
        return self.state.system.going(self.battle, self.move(Route(legs=(), find_way=True)))

    def furthest(self, body: Sequence[Piece], way: list[XY], length: float) -> float:
        """How far the first of some bases gets along a way, with a move of that length over open ground."""
        return length

    def against(self, enemy: Piece) -> Iterator[Guess]:
        """What it means to drag them onto an enemy."""
        touching = tuple(each.unit for each in self.foes_with(enemy))
        yield [self.move(Route(legs=(*self.first_legs, IntoContact(touching=touching))))]

    def snaps(self, goal: XY) -> Iterator[Guess]:
        """The exact things that a finger could mean by taking the guide near a spot."""
        there = shifted(self.pieces, goal)
        for enemy in self.enemies_met(there if self.gait.rigid else [there[self.pieces.index(self.held)]]):
            if not self.is_too_far(min(geometry.gap(piece, enemy) for piece in self.pieces)):
                yield from self.against(enemy)

    def move_to(self, point: Point) -> Action:
        return self.move(Route(legs=(Through(points=(*self.drag.via, point)),), facing=self.drag.facing))

    def on_the_spot(self) -> Action:
        return self.move(Route(legs=self.first_legs, facing=self.drag.facing))

    def guesses(self) -> Iterator[Guess]:
        """The likeliest first."""
        if not self.is_on_the_board or self.drag.to is None:
            yield [self.on_the_spot()]
            return
        yield from self.snaps(self.goal)
        way = self._way_to(self._with_room(self.goal))
        length = min(length_of(way), self._limit(way, length_of(way)))
        if length < length_of(way):
            yield from self.snaps(first_part(way, length)[-1])
        for share in _FALLING_SHORT:
            part = (length - self._spent) * share
            if part >= _LEAST_MOVE and (end := self._end_of(way, self._spent + part)):
                yield [self.move_to(end)]
        # They get nowhere, and the judge can say best why.
        most = max(self.lengths, default=math.inf) - _LEAST_MOVE
        yield [self.move_to(rounded_point(first_part(self._way_to(self.goal), most)[-1]))]

    def reach(self) -> list[Rings]:
        """The ground that they could cover with one action, with two, and so on."""
        if not (self.is_on_the_board and self.lengths):
            return []
        lengths = [length - self._spent for length in self.lengths if length > self._spent]
        pieces = shifted(self.pieces, self.drag.via[-1]) if self.drag.via else self.pieces
        bodies = [pieces] if self.gait.rigid else [[piece] for piece in _spread_out(pieces, _MOST_SHADED)]
        each = [ground_in_reach(self.around, body, lengths, partial(self.furthest, body)) for body in bodies if lengths]
        return [rings_of(board_of(self.battle), areas) for areas in zip(*each, strict=True)]

    def headings(self) -> list[list[XY]]:
        """Lines that show how they must go."""
        return []

    # The movers.

    @cached_property
    def gaits(self) -> list[Gait]:
        """Those that they all have, at the pace of the slowest."""
        each = [{gait.name: gait for gait in self.gaits_of(unit)} for unit in self.units]
        return [_slowest([gaits[name] for gaits in each]) for name in each[0] if all(name in gaits for gaits in each)]

    @cached_property
    def gait(self) -> Gait:
        chosen = (gait for gait in self.gaits if (gait.run, gait.on_foot) == (self.drag.run, self.drag.on_foot))
        return next(chosen, self.gaits[0] if self.gaits else Gait("Move", on_foot=True))

    @property
    def lengths(self) -> list[float]:
        """Over open ground, with each number of actions."""
        reach = self.gait.reach
        return [float(reach * count) for count in range(1, self.gait.actions + 1)] if reach else []

    @cached_property
    def _spent(self) -> float:
        """The length of the way as far as its last bend."""
        return length_of([self.pieces[0].centre, *map(xy, self.drag.via)])

    def is_too_far(self, distance: Fraction) -> bool:
        """For the gait that is chosen. A game may allow more, but as a run that the player has not asked for."""
        return self.state.match.refereed and bool(self.lengths) and distance > max(self.lengths) + SLACK

    @property
    def is_on_the_board(self) -> bool:
        return all(map(self.battle.piece, self.units))

    @cached_property
    def pieces(self) -> list[Piece]:
        """The guide's comes first."""
        guide = plan(Referee(), self.battle, self.units, Route(legs=()), Going(rigid=self.gait.rigid)).guide.unit
        return sorted((piece_of(self.battle, unit) for unit in self.units), key=lambda piece: piece.unit != guide)

    @cached_property
    def held(self) -> Piece:
        return next((piece for piece in self.pieces if piece.unit == self.drag.held), self.pieces[0])

    @property
    def goal(self) -> XY:
        """Where the finger would put the guide."""
        assert self.drag.to is not None
        (x, y), (held_x, held_y), (guide_x, guide_y) = self.drag.to, self.held.centre, self.pieces[0].centre
        return x - held_x + guide_x, y - held_y + guide_y

    @property
    def stays(self) -> bool:
        """Whether the finger has come back to where they set out from."""
        if self.drag.to is None or self.drag.via or not self.is_on_the_board:
            return False
        return math.dist(self.drag.to, self.held.centre) <= max(self.drag.leeway / 2, _LEAST_MOVE)

    @cached_property
    def around(self) -> Surroundings[Any]:
        return Surroundings(self.battle, self.units, self.going())

    @property
    def first_legs(self) -> tuple[Through, ...]:
        return (Through(points=self.drag.via),) if self.drag.via else ()

    def move(self, route: Route) -> Move:
        gait, drag = self.gait, self.drag
        return Move(units=drag.units, route=route, run=gait.run, on_foot=gait.on_foot, altitude=drag.altitude)

    def enemies_met(self, pieces: Sequence[Piece]) -> list[Piece]:
        """Those that some bases all but touch, the nearest first. Any that the movers touch already are left out."""
        # Models often mean to stop near an enemy, and stands hardly ever do.
        met, leeway = [], self.drag.leeway if self.gait.rigid else self.drag.leeway / 3
        for piece in pieces:
            for other in self.around.crowd(piece, leeway):
                if self.battle.unit(other.unit).seat != self.state.seat:
                    met.append((geometry.gap(piece, other), math.dist(piece.centre, other.centre), other))
        near = (other for gap, _, other in sorted(met, key=lambda each: each[:2]) if gap <= leeway)
        return [other for other in dict.fromkeys(near) if all(geometry.gap(own, other) for own in self.pieces)][:2]

    def foes_with(self, enemy: Piece) -> list[Piece]:
        """A warband that is dragged onto one model spreads itself over all of that model's warband."""
        if self.gait.rigid or len(self.units) == 1:
            return [enemy]
        band = self.battle.warband_of(self.battle.unit(enemy.unit)).standing
        return list(filter(None, map(self.battle.piece, band)))

    def has_room(self, pieces: Sequence[Piece]) -> bool:
        return all(map(self.around.has_room, pieces))

    def _with_room(self, goal: XY, within: tuple[XY, float] | None = None) -> XY:
        """The nearest spot for the guide that has them all on the table, and a block or the guide on free ground."""
        board = board_of(self.battle)
        goal = nearest_room(board.surface, shifted(self.pieces, goal), []) or goal
        body = shifted(self._body, goal)
        solid = self.around.solid_for(self._body, ())
        crowd = [other for piece in body for other in self.around.crowd(piece, 4 * piece.reach)]
        near = geometry.within(solid, geometry.bounds_around(body, _LOOKS_ROUND))
        avoiding = [(thing, self._margin(thing)) for thing in dict.fromkeys([*near, *crowd])]
        return nearest_room(board.surface, body, avoiding, within) or goal

    @property
    def _body(self) -> list[Piece]:
        """A warband bends round its guide, and a block does not."""
        return self.pieces if self.gait.rigid else self.pieces[:1]

    def _margin(self, thing: Any) -> float:
        """To touch an enemy would start a fight."""
        is_an_enemy = isinstance(thing, Piece) and self.battle.unit(thing.unit).seat != self.state.seat
        return SHORT_OF_A_BASE if is_an_enemy else _ELBOW_ROOM

    def _way_to(self, goal: XY) -> list[XY]:
        """The guide's. If there is none, it is the straight line, and the judge finds how far that is open."""
        fixed = [self.pieces[0].centre, *map(xy, self.drag.via)]
        onward = ways_for(self.around, self._body, fixed[0]).shortest(fixed[-1], (goal,))
        return [*fixed, *(onward[1:] if onward else [goal])]

    def _limit(self, way: list[XY], wanted: float) -> float:
        """A finger that goes just beyond some number of actions does not mean to spend another."""
        (x, y), limit = way[0], math.inf
        for length in self.lengths:
            if self.gait.rigid:
                limit = self.furthest(self.pieces, way, length)
            else:
                beside = ([(a - x + each.centre[0], b - y + each.centre[1]) for a, b in way] for each in self.pieces)
                limit = min(self.furthest([each], own, length) for each, own in zip(self.pieces, beside, strict=True))
            if wanted <= limit + self.drag.leeway:
                return limit
        # In free play the players count for themselves.
        return limit if self.state.match.refereed else math.inf

    def _end_of(self, way: list[XY], length: float) -> Point | None:
        """The point so far along a way, or if that is taken, the nearest with room that is no further to go."""
        *_, before, end = first_part(way, length)
        most = math.dist(before, end)
        if not self.has_room(shifted(self._body, end)):
            end = self._with_room(end, (before, most))
        if math.dist(end, way[0]) < _LEAST_MOVE / 2:
            return None
        points = (point for point in points_around(end, parts=100) if math.dist(before, xy(point)) <= most + 1e-6)
        return next((point for point in points if self.has_room(shifted(self._body, point))), None)


def _spread_out(pieces: Sequence[Piece], count: int) -> list[Piece]:
    """Each is the furthest from all those before it."""
    chosen = [pieces[0]]
    while len(chosen) < min(count, len(pieces)):
        chosen.append(max(pieces, key=lambda piece: min(math.dist(piece.centre, each.centre) for each in chosen)))
    return chosen


def _slowest(alike: Sequence[Gait]) -> Gait:
    return replace(
        alike[0],
        reach=min((gait.reach for gait in alike if gait.reach is not None), default=None),
        actions=min(gait.actions for gait in alike),
        ceiling=min(gait.ceiling for gait in alike),
    )
