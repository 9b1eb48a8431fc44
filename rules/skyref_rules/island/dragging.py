"""What a drag means on Monster Island, where a flyer that cannot Hover keeps to its heading and its turns."""

import math
from collections.abc import Iterator
from fractions import Fraction

import shapely

from skyref_rules.army.battle import board_of
from skyref_rules.board import geometry
from skyref_rules.board.plane import XY, Frame
from skyref_rules.board.spots import nearest_room
from skyref_rules.board.state import Piece
from skyref_rules.island import on_board
from skyref_rules.island.battle import Island
from skyref_rules.island.entity import Entity
from skyref_rules.island.flying import SHARPEST, Leg
from skyref_rules.island.moves import Maneuver, walking
from skyref_rules.island.steering import Path, Steering
from skyref_rules.movement.going import Going
from skyref_rules.movement.legs import SHORT_OF_A_BASE
from skyref_rules.movement.reach import Rings, rings_of, under_bases
from skyref_rules.movement.snapping import shifted
from skyref_rules.movement.surroundings import Surroundings
from skyref_rules.play.dragging import Dragging, Guess

_ROOM_FOR_TIDYING = 0.2
_TURN_MARK = 1.5
"""The length of the lines that show its sharpest turns."""


class IslandDragging(Dragging[Island]):
    def going(self) -> Going[Entity]:
        return walking(self.ref, self.battle) if self.gait.on_foot else Going()

    def guesses(self) -> Iterator[Guess]:
        if not (self._are_steered and self.drag.to):
            yield from super().guesses()
            return
        # If it has no turn left for the facing, the refusal says so, and it flies all the same.
        for facing in dict.fromkeys((self.drag.facing, None)):
            around, flights, stuck = self.around.apart(), [], []
            for piece in self.pieces:
                around.settle(piece)
            for piece, wanted in zip(self.pieces, shifted(self.pieces, self.goal), strict=True):
                legs = self._flight(around, piece, wanted, facing)
                if _has_room(around, piece, legs):
                    flights.append(Maneuver(entity=piece.unit, path=legs))
                    around.settle(_after(piece, legs))
                else:
                    stuck.append(Maneuver(entity=piece.unit, path=legs))
            # One that has nowhere to go is the reason given, and does not hold back the rest.
            yield from filter(None, (stuck, flights))

    def reach(self) -> list[Rings]:
        if not self._are_steered:
            return super().reach()
        areas = []
        for piece in self.pieces if self.gait.actions else ():
            sweeps = (shapely.make_valid(shapely.Polygon(sweep)) for sweep in self._steering(piece).sweeps())
            areas.append(under_bases(shapely.union_all([sweep.buffer(SHORT_OF_A_BASE) for sweep in sweeps]), [piece]))
        return [rings_of(board_of(self.battle), areas)] if areas else []

    def headings(self) -> list[list[XY]]:
        """Each one's straight line, and from the first point where it may turn, its sharpest turns."""
        lines = []
        for piece in self.pieces if self._are_steered and self.gait.actions else ():
            steering = self._steering(piece)
            lines.append([steering.start.end, steering.start.then(0, steering.most).end])
            if steering.turns > 0 and steering.run_up < steering.most:
                corner = steering.start.then(0, steering.run_up)
                turns = (Frame.facing(corner.end, corner.facing + turn) for turn in (SHARPEST, -SHARPEST))
                lines += [[corner.end, turn.on_table(_TURN_MARK)] for turn in turns]
        return lines

    @property
    def _are_steered(self) -> bool:
        flying = self.is_on_the_board and not self.gait.on_foot and all(entity.flight for entity in self.units)
        return flying and not all(entity.hover for entity in self.units)

    def _fixed_legs(self) -> tuple[Leg, ...]:
        return tuple(on_board.legs_through(self.pieces[0], self.drag.via))

    def _steering(self, piece: Piece, goal: XY = (0, 0)) -> Steering:
        """From the end of the legs that are fixed."""
        entity, legs = self.battle.unit(piece.unit), self._fixed_legs()
        for leg in legs:
            entity = entity.but(flown=entity.flown.then(leg))
        return Steering(entity, _after(piece, legs), entity.flight or Fraction(0), goal)

    def _flight(
        self, around: Surroundings[Entity], piece: Piece, wanted: Piece, facing: Fraction | None
    ) -> tuple[Leg, ...]:
        """The path with room that ends nearest to the finger. One dragged onto an enemy pulls up facing it."""
        if enemies := [other for other in self.enemies_met([wanted]) if not geometry.gap(wanted, other)]:
            steering = self._steering(piece, enemies[0].centre)
            paths = steering.toward(piece.reach + enemies[0].reach + _ROOM_FOR_TIDYING, None)
        else:
            crowd = [(other, _ROOM_FOR_TIDYING) for other in around.crowd(wanted, 4 * wanted.reach)]
            goal = nearest_room(around.board.surface, [wanted], crowd) or wanted.centre
            steering = self._steering(piece, goal)
            paths = sorted(steering.toward(0, None), key=lambda path: self._merit(path, steering.start, goal))
        flights = [(*self._fixed_legs(), *steering.tidied(path)) for path in paths]
        legs = next((legs for legs in flights if _has_room(around, piece, legs)), flights[0])
        turn = on_board.turn_between(_after(piece, legs).facing, facing) if facing is not None else 0
        return (*legs, Leg(Fraction(turn), Fraction(0))) if turn else legs

    def _merit(self, path: Path, start: Path, goal: XY) -> tuple[bool, float, int, Fraction]:
        """The least is the best. A finger that is nearly on the heading means it, even short of the least move."""
        _, aside = Frame.facing(start.end, start.facing).seen(goal)
        turns = sum(bool(leg.turn) for leg in path.legs)
        strays = bool(turns) and abs(aside) <= self.drag.leeway
        return strays, round(math.dist(path.end, goal), 1), turns, path.length


def _after(piece: Piece, legs: tuple[Leg, ...]) -> Piece:
    points, facing = geometry.fly(piece, legs)
    return piece.but(at=points[-1], facing=facing) if points else piece


def _has_room(around: Surroundings[Entity], piece: Piece, legs: tuple[Leg, ...]) -> bool:
    points, _ = geometry.fly(piece, legs)
    return around.has_room(_after(piece, legs)) and not geometry.leaves_table(around.board, piece, points)
