"""The parts of a move as they were said, and how several of them make one leg."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from fractions import Fraction

from skyref_rules.army.mentions import Mention
from skyref_rules.board.state import Point
from skyref_rules.movement.places import Side
from skyref_rules.movement.route import Forward, Heading, Leg, Through


@dataclass(frozen=True)
class Onward:
    """A distance or a word such as `up`, with no direction. The verb may imply one."""

    distance: Fraction | None = None
    up: bool = False


@dataclass(frozen=True)
class Turn:
    """Degrees to the left are negative."""

    degrees: Fraction


@dataclass(frozen=True)
class Aside:
    """`left 2`, which is a step to that side, or in a flight's path a turn."""

    step: Forward


@dataclass(frozen=True)
class Beside:
    """`behind the wall`, which is a point once it is known who goes there."""

    of: Mention | None
    """With none it is a side of the table, as in `the left flank`."""
    side: Side


@dataclass(frozen=True)
class Aim:
    """A leg whose name has yet to be looked up, since `it` depends on what comes before."""

    at: Mention | Point | Beside
    away: bool = False
    contact: bool = False
    distance: Fraction | None = None
    arrives: bool = False
    """`To the wall`, and not only toward it."""
    to_see: bool = False
    """`To where they can see the Ogre`."""
    course: Heading | Forward | None = None
    """Which way they go to see him."""


@dataclass(frozen=True)
class Within:
    """`to within 2 of the Ogre`."""

    of: Mention
    gap: Fraction
    is_a_second_goal: bool = False


@dataclass(frozen=True)
class Level:
    """`level with the Tower`, which says how far they go, and not which way."""

    mark: Point | Beside
    compass: Fraction | None = None


@dataclass(frozen=True)
class Via:
    """`round the west side of the Chapel`, or `over the wall`, and the leg that goes that way."""

    place: Mention | Point | Beside
    crosses: bool = False
    leg: "SaidLeg" = Onward()

    @property
    def has_a_spot(self) -> bool:
        """Whether it says which side of a thing they pass."""
        return not isinstance(self.place, Mention)


@dataclass(frozen=True)
class Rise:
    """`climb 2`, or with no distance one action's worth. Downward is negative."""

    by: Fraction | None = None
    is_utmost: bool = False


@dataclass(frozen=True)
class Facing:
    way: Fraction | Mention
    """A compass bearing, or whom they face."""


SaidLeg = Leg | Onward | Turn | Aside | Aim | Beside | Within | Level | Via | Rise
Goal = Aim | Beside | Within | Through


def leg_of(part: SaidLeg | Facing) -> SaidLeg | Facing:
    """A part without whatever it goes round or over."""
    return part.leg if isinstance(part, Via) else part


def folded(parts: Iterable[SaidLeg | Facing]) -> list[SaidLeg | Facing]:
    """Words may come in any order, and each joins the leg before it if it can: `south 4 past the Tower`."""
    legs: list[SaidLeg | Facing] = []
    for part in parts:
        if legs and (whole := merged(legs[-1], part)):
            legs[-1] = whole
        else:
            legs.append(part)
    return legs


def merged(first: SaidLeg | Facing, second: SaidLeg | Facing) -> SaidLeg | None:
    """Two parts as one leg, unless they have to be two."""
    match first, second:
        case Via(place=Mention() as mention), Via(place=Beside(of=None, side=side), leg=Onward(distance=None)):
            return replace(first, place=Beside(mention, side))  # `round the Hall on the west side`
        case Beside(of=Mention()), Via(place=Beside(of=None, side=side), leg=Onward(distance=None)):
            return replace(first, side=side)
        case Via(), Via():
            return _by_way_of(second if second.has_a_spot else first, merged(first.leg, second.leg))
        case Via(), _:
            return _by_way_of(first, merged(first.leg, second))
        case Forward(bearing=90 | 270, distance=None) as side, Via(place=Mention() as mention, crosses=False):
            return replace(second, place=Beside(mention, "right" if side.bearing == 90 else "left"))
        case _, Via():
            return _by_way_of(second, merged(first, second.leg))
        case Heading(distance=None), Level():
            return replace(second, compass=first.compass)
        case Forward(bearing=0, distance=None) | Onward(distance=None), Level():
            return second
        case (Beside() as place) | Aim(at=Beside() as place, away=False, distance=None), Level():
            return Via(place, leg=second)
        case Forward(bearing=90 | 270, distance=None) as step, Onward(distance=Fraction() as far):
            return Aside(step.but(distance=far))
        case Aside(), Aim():
            return merged(first.step, second)
        case Onward(up=False), Onward(up=True):
            return _going(second, first.distance)
        case _, Onward():
            return _going(first, second.distance)
        case Onward(), _:
            return _going(second, first.distance)
        case (Forward(bearing=0 | 180) as vague, Heading() as way) | (Heading() as way, Forward(bearing=0) as vague):
            return _going(way, vague.distance)
        case Heading() | Forward(), Aim() | Beside() | Within() | Through():
            return _on_course(first, second)
        case Aim(away=False, contact=False) | Beside(), Heading(distance=None):
            return first
        case Beside(), Heading():
            return second
    return _one_goal(first, second) if isinstance(first, Goal) and isinstance(second, Goal) else None


def _by_way_of(via: Via, leg: SaidLeg | None) -> SaidLeg | None:
    """A move to a goal finds its way, so it need only be told a side."""
    if leg is None or (isinstance(leg, Goal) and not via.has_a_spot):
        return leg
    return replace(via, leg=leg)


def _going(leg: SaidLeg | Facing, distance: Fraction | None) -> SaidLeg | None:
    """A leg with a distance, unless it has one already."""
    match leg:
        case Onward() | Heading() | Forward() | Aside() | Aim() | Beside() | Within() | Through() if distance is None:
            return leg
        case Heading(distance=None) | Forward(distance=None):
            return leg.but(distance=distance)
        case Onward(distance=None) | Aim(distance=None, contact=False):
            return replace(leg, distance=distance)
        case Beside():
            return Aim(leg, distance=distance)
        case Through(points=[point]):
            return Aim(point, distance=distance)
    return None


def _on_course(way: Heading | Forward, goal: Goal) -> SaidLeg | None:
    """`6 north toward Ogre` is whole before it names him. Otherwise the direction only describes the way there."""
    if isinstance(goal, Aim) and goal.contact:
        return None
    if isinstance(goal, Through | Within):
        return goal
    if isinstance(goal, Aim) and isinstance(goal.at, Beside) and goal.at.side == "between" and not goal.away:
        return Via(goal.at, leg=way)
    if isinstance(goal, Aim) and goal.to_see and not way.distance:
        return replace(goal, course=way)
    only_describes = isinstance(way, Heading) or (isinstance(goal, Aim) and goal.to_see)
    return way if way.distance and only_describes else _going(goal, way.distance)


def _one_goal(first: Goal, second: Goal) -> SaidLeg | None:
    """The second only describes the first, as in `behind the wall next to the Bows`, unless it is the plainer."""
    match first, second:
        case (Through(), Through()) | (_, Aim(contact=True)) | (_, Aim(distance=Fraction())):
            return None
        case Aim(at=Mention() as mention, away=False), Aim(at=Beside(of=None, side=side)):
            return replace(first, at=Beside(mention, side))  # `the Tower's east side`
        case (Beside(side=Fraction() | "between") as place) | Aim(at=Beside(side="between") as place), Aim(away=False):
            return Via(place, leg=replace(second, distance=getattr(first, "distance", None)))
        case Aim(away=False, at=at), Within(of=of) if of in (at, Mention()) and isinstance(at, Mention):
            return replace(second, of=at)
        case _, Within():
            return replace(second, is_a_second_goal=True)
        case Aim(away=True), _:
            return _going(second, first.distance)
    return second if isinstance(second, Through) else first
