"""What a drag means in Chronopia: rough ground shortens it, and onto an enemy it is a charge."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property

import shapely
from shapely.geometry.base import BaseGeometry

from skyref_rules.army.battle import board_of
from skyref_rules.board.plane import XY, rounded, rounded_point
from skyref_rules.board.shapes import union
from skyref_rules.board.state import Piece
from skyref_rules.board.ways import length_of
from skyref_rules.chronopia.battle import Chronopia
from skyref_rules.chronopia.combat.melee import Charge
from skyref_rules.chronopia.flight import pace
from skyref_rules.chronopia.flight.moves import going_of
from skyref_rules.chronopia.model import Model
from skyref_rules.movement.going import Going, Trip
from skyref_rules.movement.route import Route
from skyref_rules.play.dragging import Dragging, Guess
from skyref_rules.play.gaits import Gait


class ChronopiaDragging(Dragging[Chronopia]):
    @property
    def _manner(self) -> pace.Manner:
        return pace.Manner(self.drag.altitude, self.drag.run)

    @cached_property
    def _rough(self) -> BaseGeometry:
        """In a free game it is only pointed out."""
        slowing = pace.rough_kinds(self.ref) if self.state.match.refereed else ()
        rough = union(terrain.footprint.outline for terrain in board_of(self.battle).terrain if terrain.kind in slowing)
        shapely.prepare(rough)
        return rough

    def gaits_of(self, unit: Model) -> list[Gait]:
        """One that takes off makes the whole of that move at its flying pace."""
        flying = self._manner.flies(unit)
        gaits = super().gaits_of(unit)
        return [replace(gait, reach=pace.rate(self.ref, unit, flying=flying, run=gait.run)) for gait in gaits]

    def going(self) -> Going[Model]:
        return going_of(self.battle, self.units, Route.through().but(find_way=True), self._manner)

    def furthest(self, body: Sequence[Piece], way: list[XY], length: float) -> float:
        piece = body[0]
        if self._manner.flies(self.battle.unit(piece.unit)) or not self._rough.intersects(shapely.linestrings(way)):
            return length
        trip = Trip(tuple(piece.but(at=rounded_point(spot)) for spot in way), rounded(length_of(way)))
        on_foot = pace.way_on_foot(self.ref, self.battle, trip)
        return float(on_foot.furthest(rounded(length))) if on_foot.rough else length

    def against(self, enemy: Piece) -> Iterator[Guess]:
        """A flyer may mean only to hover there, so its attacks are left to a tap."""
        if self.drag.via or any(map(self._manner.flies, self.units)):
            return
        foes = self.foes_with(enemy)
        yield [Charge(attacker=unit.id, target=foe.unit, run=self.gait.run) for unit in self.units for foe in foes]
