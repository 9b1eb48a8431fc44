"""What a drag means in Triumph: into contact, into line with a friend, straight on, or down from Up."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from itertools import islice

import shapely
from shapely.geometry.base import BaseGeometry

from skyref_rules.army.battle import board_of
from skyref_rules.board import geometry
from skyref_rules.board.plane import XY, Frame, rounded_point, xy
from skyref_rules.board.shapes import hull
from skyref_rules.board.spots import spots_touching
from skyref_rules.board.state import Piece, Point
from skyref_rules.board.ways import first_part, length_of
from skyref_rules.core.ruling import Referee
from skyref_rules.movement.going import Going, Plan, Trip
from skyref_rules.movement.reach import Rings, rings_of
from skyref_rules.movement.route import Forward, IntoContact, Leg, Route, Through, Wheel
from skyref_rules.movement.snapping import lined_up, shifted
from skyref_rules.play.action import Action
from skyref_rules.play.dragging import Dragging, Guess
from skyref_rules.play.placing import nearest_place
from skyref_rules.triumph import readings
from skyref_rules.triumph.battle import Triumph
from skyref_rules.triumph.movement import SHORT_OF_THE_WOODS, going_of
from skyref_rules.triumph.on_board import enemies_of, touching_enemies
from skyref_rules.triumph.passing import check_leaving
from skyref_rules.triumph.stand import Stand
from skyref_rules.triumph.troops import SLOWING
from skyref_rules.triumph.up import CLEAR_OF_ENEMY, ComeDown
from skyref_rules.triumph.zones import check_zones, zone_ahead_of

_CLEAR = CLEAR_OF_ENEMY + 0.02
_STANDING_OFF = 0.6
"""From the edge that a stand has been dragged round to, before it closes."""
_HALVINGS = 4


class TriumphDragging(Dragging[Triumph]):
    def going(self) -> Going[Stand]:
        return going_of(self.battle, self.gait.reach or Fraction(0), flies=self._flies)

    def guesses(self) -> Iterator[Guess]:
        if self._are_up and self.drag.to:
            place = nearest_place(self.state, replace(self.drag, facing=self._facing_down_at(self.drag.to)), _CLEAR)
            yield [ComeDown(stands=place.units, at=place.at, facing=place.facing)]
        else:
            yield from super().guesses()

    def _facing_down_at(self, spot: XY) -> Fraction | None:
        """Unless they are turned, up or down the table towards the nearest enemy that can fight back."""
        foes = [piece for piece in self._enemies if not self.battle.unit(piece.unit).camp]
        if self.drag.facing is not None or not foes:
            return self.drag.facing
        nearest = min(foes, key=lambda piece: math.dist(piece.centre, spot))
        return Fraction(0 if nearest.centre[1] >= spot[1] else 180)

    def reach(self) -> list[Rings]:
        if not self._are_up:
            return super().reach()
        if not any(self.state.turns.can_act(self.ref, self.battle, stand) for stand in self.units):
            return []
        board = board_of(self.battle)
        too_near = shapely.union_all([piece.footprint.outline.buffer(_CLEAR) for piece in self._enemies])
        return [rings_of(board, [shapely.box(0, 0, *xy(board.surface.high)).difference(too_near)])]

    def snaps(self, goal: XY) -> Iterator[Guess]:
        yield from super().snaps(goal)
        friends = (piece for stand, piece in self.battle.placed() if stand.seat == self.state.seat)
        friends = (piece for piece in friends if piece.unit not in self.drag.units)
        for first, *_ in islice(
            filter(self.has_room, lined_up(shifted(self.pieces, goal), friends, self.drag.leeway)), 2
        ):
            yield [self.move(Route(legs=(Through(points=(*self.drag.via, first.at)),), facing=first.facing))]
        ahead, aside = self._frame.seen(goal)
        if abs(aside) <= self.drag.leeway < abs(ahead) and not self.drag.via and self.drag.facing is None:
            yield from self._straight(ahead)

    def _straight(self, ahead: float) -> Iterator[Guess]:
        """A hair off its line, a stand would turn that hair, and could not back out of a zone."""
        far = Fraction(round(abs(ahead) * 10), 10)
        if self.gait.reach and far > self.gait.reach:
            far = self.gait.reach
        if self.has_room(shifted(self.pieces, self._frame.on_table(math.copysign(far, ahead)))):
            yield [self.move(Route(legs=(Forward(bearing=Fraction(0 if ahead > 0 else 180), distance=far),)))]

    def against(self, enemy: Piece) -> Iterator[Guess]:
        """Left alone they would meet its nearest edge. One that is dragged round to another goes there first."""
        if len(self.pieces) == 1 and not self.drag.via:
            nearest, meant = (next(spots_touching(each, enemy), None) for each in (self.held, *self._at_the_finger))
            if nearest and meant and meant.facing != nearest.facing:
                outside = Frame.facing(meant.centre, float(meant.facing)).on_table(-_STANDING_OFF)
                legs = Through(points=(rounded_point(outside),)), IntoContact(touching=(enemy.unit,))
                yield [self.move(Route(legs=legs))]
        yield from super().against(enemy)

    def move_to(self, point: Point) -> Action:
        """A line cannot turn where it stands, and so wheels."""
        if not (wheel := self._wheel):
            return super().move_to(point)
        return self.move(Route(legs=(*wheel, Through(points=(*self.drag.via, point)))))

    def on_the_spot(self) -> Action:
        return self.move(Route(legs=(*self._wheel, *self.first_legs))) if self._wheel else super().on_the_spot()

    def furthest(self, body: Sequence[Piece], way: list[XY], length: float) -> float:
        length = min(length, length_of(way))
        if self._flies and length > (rate := float(self.gait.reach or 0) / 2):
            slowing = [terrain for terrain in board_of(self.battle).terrain if terrain.kind.value in SLOWING]
            met = (contact for trip in _trips(body, way) for contact in geometry.contacts(trip.poses, slowing))
            length = min([length, *(max(rate, float(contact.distance - SHORT_OF_THE_WOODS)) for contact in met)])
        if not self._is_held(body, first_part(way, length)):
            return length
        least, most = 0.0, length
        for _ in range(_HALVINGS):
            middle = (least + most) / 2
            least, most = (least, middle) if self._is_held(body, first_part(way, middle)) else (middle, most)
        return least

    def _is_held(self, body: Sequence[Piece], way: list[XY]) -> bool:
        """Whether a zone of control, or the combat that they are in, forbids a way."""
        if not (self._are_engaged or self._zones.intersects(_swept(body, way))):
            return False
        ref, trips = Referee(self.ref.settings), _trips(body, way)
        ref.refereed = self.state.match.refereed
        if self._are_engaged:
            check_leaving(ref, self.battle, Plan(self.battle, tuple(trips), trips[0]).after, self.units)
        if not ref.objects and (bound := [trip for trip in trips if self._zones.intersects(_ground_of(trip))]):
            check_zones(ref, self.battle, bound)
        return ref.objects

    @property
    def _flies(self) -> bool:
        return all(stand.flies for stand in self.units)

    @property
    def _are_up(self) -> bool:
        return all(stand.up for stand in self.units)

    @cached_property
    def _are_engaged(self) -> bool:
        return bool(touching_enemies(self.battle, self.units))

    @cached_property
    def _enemies(self) -> list[Piece]:
        return [piece for _, piece in enemies_of(self.battle, self.units[0])]

    @cached_property
    def _zones(self) -> BaseGeometry:
        """The ground where the rule is worth asking."""
        depth = self.ref.number(readings.ZOC_DEPTH)
        heeded = (piece for piece in self._enemies if not self._flies or self.battle.unit(piece.unit).has_missiles)
        zones = shapely.union_all([zone_ahead_of(piece, depth).footprint.outline for piece in heeded])
        shapely.prepare(zones)
        return zones

    @property
    def _frame(self) -> Frame:
        return Frame.facing(self.pieces[0].centre, float(self.pieces[0].facing))

    @property
    def _at_the_finger(self) -> list[Piece]:
        return shifted(self.pieces, self.goal)

    @property
    def _wheel(self) -> tuple[Leg, ...]:
        if self.drag.facing is None or len(self.units) == 1 or not self.is_on_the_board:
            return ()
        degrees = (self.drag.facing - self.pieces[0].facing + 180) % 360 - 180
        return (Wheel(degrees=degrees),) if degrees else ()


def _trips(body: Sequence[Piece], way: list[XY]) -> list[Trip]:
    poses = zip(*(shifted(body, spot) for spot in way), strict=True)
    return [Trip(each, Fraction(0)) for each in poses]


def _swept(body: Sequence[Piece], way: list[XY]) -> BaseGeometry:
    """A shape that holds all the ground that some stands cross as the first goes along a way."""
    x, y = body[0].centre
    corners = [corner for piece in body for corner in piece.footprint.corners]
    return hull([(across + right - x, up + ahead - y) for across, up in way for right, ahead in corners])


def _ground_of(trip: Trip) -> BaseGeometry:
    return _swept([trip.start], [pose.centre for pose in trip.poses])
