"""A move as a player asks for it, before anybody works out where it leads."""

from typing import Literal

from skyref_rules.board.state import Point
from skyref_rules.core.frozen import Frozen
from skyref_rules.core.numbers import Exact


class Through(Frozen):
    """`12,14 15,20`, or `to 10,14`."""

    points: tuple[Point, ...]


class Heading(Frozen):
    """`6 north`. With no distance it is one action's worth, as are `Forward` and `Toward`."""

    compass: Exact
    distance: Exact | None = None


class Forward(Frozen):
    """`forward 3`, or with a bearing from the way it faces, `back 1` (180) or `left 2` (270), without turning."""

    bearing: Exact
    distance: Exact | None = None


class Wheel(Frozen):
    """`wheel right 45`. Degrees to the left are negative."""

    degrees: Exact


class Toward(Frozen):
    """`4 toward Ogre`, or `away from Ogre`. The target is the nearest of some units, some terrain or a point."""

    away: bool
    units: tuple[int, ...] = ()
    terrain: str | None = None
    point: Point | None = None
    distance: Exact | None = None
    by: Point | None = None
    """A spot to pass on the way, unless they are past it already."""
    each: bool = False
    """Each mover heads for its own nearest of the units, and they do not keep their formation."""


class IntoContact(Frozen):
    """`contact Spear 2`. Given several units, each mover takes the nearest that it can reach."""

    touching: tuple[int, ...]


class Climb(Frozen):
    """`climb Tower`, or with no terrain, `climb down`."""

    onto: str | None


# Each has a required field that the others lack, so a stored leg needs no tag to say which it is.
Leg = Through | Heading | Forward | Wheel | Toward | IntoContact | Climb


Shape = Literal["line", "huddle"]


class Route(Frozen):
    legs: tuple[Leg, ...]
    facing: Exact | None = None
    """The way that everyone faces at the end, if the player says."""
    facing_toward: Toward | None = None
    """Or what they face."""
    shape: Shape | None = None
    """How a warband forms up where the move ends. With none, it keeps the shape that it has."""
    find_way: bool = False
    """Its points are places to get to, round whatever is between. Otherwise the lines between them are the path."""

    @classmethod
    def through(cls, *points: Point) -> "Route":
        return cls(legs=(Through(points=points),))

    @property
    def sets_facing(self) -> bool:
        return self.facing is not None or self.facing_toward is not None

    @property
    def goes_nowhere(self) -> bool:
        return not (self.legs or self.sets_facing or self.shape)

    @property
    def may_go_round(self) -> bool:
        """Whether it says where to go, and leaves the way open."""
        return any(
            (isinstance(leg, Toward) and not leg.away) or (isinstance(leg, Through) and self.find_way)
            for leg in self.legs
        )

    @property
    def open_ended(self) -> bool:
        """Whether it leaves a distance to the movers' allowance."""
        lengths = (leg.distance for leg in self.legs if isinstance(leg, Heading | Forward | Toward))
        return None in lengths or (self.shape is not None and not self.legs)
