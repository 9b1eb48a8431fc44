"""The board as some movers find it: what is in their way, and where they can stand."""

import math
from collections.abc import Iterable, Sequence
from copy import copy
from fractions import Fraction
from functools import partial
from itertools import islice, pairwise
from typing import Generic, Self

from skyref_rules.army.battle import Battle, board_of
from skyref_rules.army.roster import U
from skyref_rules.board import geometry
from skyref_rules.board.geometry import Contact
from skyref_rules.board.plane import Frame, rounded, rounded_point
from skyref_rules.board.spots import nearest_clear, spots_touching
from skyref_rules.board.state import Base, Piece, Point, Rect, Terrain
from skyref_rules.movement.going import Going

_PIN = Base(width=Fraction(1, 100))
_SEARCHES = (2, 6, 18)
"""How far to look for room. Looking close by first keeps a crowded table cheap."""
_MOST_TARGETS = 6
_MOST_WAYS_IN = 20
"""Free spots to try against one base. Any more are round its far side, where no straight way leads."""


class Surroundings(Generic[U]):
    """The movers are lifted off the board. `settle` puts each back, so that the next keeps clear of it."""

    def __init__(self, battle: Battle[U], movers: Iterable[U], going: Going[U] | None = None) -> None:
        self.battle, self.board, self.going = battle, board_of(battle), going or Going()
        lifted = {unit.id for unit in movers}
        self._bases = {piece.unit: piece for unit, piece in battle.placed() if unit.id not in lifted}
        self._blocking: dict[tuple[int, int | str], bool] = {}

    def settle(self, piece: Piece) -> None:
        self._bases[piece.unit] = piece

    def apart(self) -> Self:
        """A copy to try things out in, where settling leaves this one as it is."""
        other = copy(self)
        other._bases = dict(self._bases)
        return other

    def name(self, thing: Piece | Terrain) -> str:
        return thing.name if isinstance(thing, Terrain) else self.battle.unit(thing.unit).name

    def met(self, poses: Sequence[Piece]) -> tuple[Contact, ...]:
        """All the terrain and bases that a trip goes into, in order, whether or not they block it."""
        return geometry.contacts(poses, [*self._terrain_near(poses), *self._bases_near(poses)])

    def perch(self, piece: Piece) -> Terrain | None:
        """The highest thing that it stands on and could not have walked onto."""
        solid = [terrain for terrain in geometry.under(self.board, piece) if self._blocks(piece, terrain)]
        return max(solid, key=lambda terrain: terrain.height, default=None)

    def obstacle(self, poses: Sequence[Piece], ignoring: Sequence[Piece | Terrain] = ()) -> Contact | None:
        """The first thing that blocks a trip. For one that starts on a roof, that may be the roof's edge."""
        if self.going.blocks is None:
            return None
        start, bounds = poses[0], geometry.bounds_around(poses)
        solid = [terrain for terrain in geometry.within(self.board.terrain, bounds) if self._blocks(start, terrain)]
        perch = self.perch(start) if solid else None
        things: list[Piece | Terrain] = [each for each in solid if not perch or each.height > perch.height]
        bases = geometry.within(self._bases.values(), bounds)
        things += [other for other in bases if other.unit != start.unit and self._blocks(start, other)]
        if not (things or perch):
            return None
        contacts = geometry.contacts(poses, [thing for thing in things if thing not in ignoring])
        found = [contact for contact in contacts if not _only_leaves(poses, contact)]
        if perch and perch not in ignoring and (edge := _edge_of(perch, poses)):
            found.append(edge)
        return min(found, key=lambda contact: contact.distance, default=None)

    def is_behind(self, target: Piece, start: Piece, spot: Piece) -> bool:
        """Whether a spot against a round base is on its far side, so that the straight way there goes through it."""
        if start.base.depth or target.base.depth or not self._blocks(start, target):
            return False
        return Frame.towards(target.centre, spot.centre).seen(start.centre)[0] < 0

    def solid_for(self, pieces: Sequence[Piece], ignoring: Sequence[Piece | Terrain]) -> list[Piece | Terrain]:
        """All that blocks the first of some movers, but for what any of them was set down partly on."""
        things: list[Piece | Terrain] = [*self.board.terrain, *self._bases.values()]
        ignored = set(map(id, ignoring))
        solid = [thing for thing in things if id(thing) not in ignored and self._blocks(pieces[0], thing)]
        near = geometry.within(solid, geometry.bounds_around(pieces))
        under = {id(thing) for thing in near if any(geometry.overlaps(piece, thing.footprint) for piece in pieces)}
        return [thing for thing in solid if id(thing) not in under]

    def bases_under(self, piece: Piece) -> list[Piece]:
        """The bases that it would overlap there as seen from above, whatever their levels."""
        return geometry.overlapping(piece, self._bases.values())

    def lying_on(self, piece: Piece) -> list[Piece]:
        """The bases that it would collide with there."""
        return [other for other in self.bases_under(piece) if self.collides(piece, other)]

    def crowd(self, piece: Piece, distance: float) -> list[Piece]:
        """The bases that it might collide with if it stood within a distance of there."""
        return [other for other in self._bases_near([piece], distance + piece.reach) if self.collides(piece, other)]

    def has_room(self, piece: Piece) -> bool:
        return geometry.on_table(self.board, piece) and not self.lying_on(piece)

    def nearest_spot(
        self,
        piece: Piece,
        within: Sequence[tuple[Point, float]] = (),
        *,
        zone: Rect | None = None,
        on: Terrain | None = None,
        off: Terrain | None = None,
        any_level: bool = False,
        searches: Sequence[float] = _SEARCHES,
    ) -> Piece | None:
        """The legal spot nearest to where a base is: on the table, on no base, and in nothing that blocks it.

        `any_level` keeps it clear of bases above and below, for a mover whose own level is about to change.
        """
        leaving = [off] if off else []
        fitted = nearest_clear(self.board, piece, leaving, within, zone=zone, on=on)
        if fitted is None:
            return None
        for radius in searches:
            solid = (each for each in self._terrain_near([fitted], radius) if self._blocks(piece, each))
            things: list[Piece | Terrain] = [each for each in solid if not on or each.height > on.height]
            bases = self._bases_near([fitted], radius)
            things += [*leaving, *(other for other in bases if any_level or self.collides(piece, other))]
            limits = [*within, (fitted.at, radius)]
            if spot := nearest_clear(self.board, piece, things, limits, zone=zone, on=on):
                return spot
        return None

    def contact_spot(self, piece: Piece, targets: Iterable[Piece]) -> Piece | None:
        """The nearest free spot against one of some bases that it can go straight to."""
        for target in sorted(targets, key=lambda target: math.dist(piece.centre, target.centre))[:_MOST_TARGETS]:
            free = filter(self.has_room, spots_touching(piece, target))
            for spot in islice(free, _MOST_WAYS_IN):
                # A stand swings into line as it arrives, so its corner may cut the target's.
                lining_up = [target] if piece.base.depth else []
                if not self.obstacle([piece, spot], lining_up):
                    return spot
        return None

    def _terrain_near(self, poses: Sequence[Piece], margin: float = 0) -> list[Terrain]:
        return geometry.within(self.board.terrain, geometry.bounds_around(poses, margin))

    def _bases_near(self, poses: Sequence[Piece], margin: float = 0) -> list[Piece]:
        nearby = geometry.within(self._bases.values(), geometry.bounds_around(poses, margin))
        return [other for other in nearby if other.unit != poses[0].unit]

    def _blocks(self, piece: Piece, thing: Piece | Terrain) -> bool:
        if self.going.blocks is None:
            return False
        pair = piece.unit, thing.name if isinstance(thing, Terrain) else thing.unit
        if pair not in self._blocking:
            what = thing if isinstance(thing, Terrain) else self.battle.unit(thing.unit)
            self._blocking[pair] = self.going.blocks(self.battle.unit(piece.unit), what)
        return self._blocking[pair]

    def collides(self, piece: Piece, other: Piece) -> bool:
        collides = self.going.collides or self.battle.at_one_level
        return collides(self.battle.unit(piece.unit), self.battle.unit(other.unit))


def _only_leaves(poses: Sequence[Piece], contact: Contact) -> bool:
    """Whether a base that was set down partly on something goes off it, and its centre does not go in."""
    start, thing = poses[0], contact.what
    if contact.distance or not geometry.overlaps(start, thing.footprint):
        return False
    if isinstance(thing, Piece):
        return True
    return not geometry.contacts([pose.but(base=_PIN) for pose in poses], [thing])


def _edge_of(perch: Terrain, poses: Sequence[Piece]) -> Contact | None:
    travelled = 0.0
    for before, after in pairwise(poses):
        start, end = before.centre, after.centre
        if start != end and (distance := geometry.way_on(perch, start, end)) is not None:
            edge = Frame.towards(start, end).on_table(distance)
            return Contact(perch, rounded(travelled + distance), partial(rounded_point, edge))
        travelled += math.dist(start, end)
    return None
