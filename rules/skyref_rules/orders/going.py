"""The verb that moves, and a route in words."""

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from skyref_rules.army.battle import Battle
from skyref_rules.army.mentions import Mention, Names
from skyref_rules.board.plane import direction, xy
from skyref_rules.board.state import COMPASS, show_point
from skyref_rules.core.errors import Unreadable
from skyref_rules.core.numbers import show
from skyref_rules.movement.places import have_their_backs_turned
from skyref_rules.movement.route import Climb, Forward, Heading, IntoContact, Leg, Route, Shape, Through, Toward, Wheel
from skyref_rules.movement.route_reading import route_of
from skyref_rules.movement.said import (
    Aim,
    Beside,
    Facing,
    Level,
    Onward,
    Rise,
    SaidLeg,
    Turn,
    Via,
    Within,
    folded,
    leg_of,
    merged,
)
from skyref_rules.orders.naming import called
from skyref_rules.orders.order import Task
from skyref_rules.orders.phrases import synonyms
from skyref_rules.orders.verb import Deed, Detail, Object, Said, Verb
from skyref_rules.play.action import Action, B

NUMBER = r"(?<![0-9])(?:[0-9]+ [0-9]+/[0-9]+|[0-9]+/[0-9]+|[0-9]*[¼-¾]|[0-9]*\.[0-9]+|[0-9]+)"
"""It starts only where its digits do, and they match in one way, so a long run of them is tried just once."""
MEASURE = r"""(?: ?(?:["”″]|''|(?:inch(?:es)?|in(?! \w+ cover)|mu)\b))"""

_FORWARD, BACK, _TOWARD, _CLOSING = map(synonyms, ("forward", "back", "toward", "closing"))
BREAKING_OFF, _TAKING_COVER = synonyms("breaking_off"), synonyms("taking_cover")
_BY_AN_EDGE = 3
_BEARINGS = {0: "forward", 90: "right", 180: "back", 270: "left"}

CROSSING, _GATHERING, _LINING_UP, _CATCHING_UP = map(synonyms, ("crossing", "gathering", "lining_up", "catching_up"))
_ONWARD = (*synonyms("go"), *CROSSING, *_FORWARD, *_CLOSING)
_PLACING = (*synonyms("placing"), *_GATHERING, *_LINING_UP, *_CATCHING_UP, *_TAKING_COVER)
GOING = (*_ONWARD, *_PLACING, *BACK, *_TOWARD, *BREAKING_OFF)
WAY = Detail("route")


@dataclass(frozen=True, eq=False, kw_only=True)
class Go(Verb[B]):
    details: tuple[Detail, ...] = (WAY,)
    example: str = "6 north"
    takes_a_way: bool = True

    into_contact: tuple[str, ...] = ()
    """The synonyms that end against their target."""

    def aims(self, synonym: str) -> bool:
        return synonym in (*_TOWARD, *self.into_contact)

    def read(self, said: Said[B]) -> Task:
        return self.moving(said, **self.read_details(said))

    def moving(self, said: Said[B], kind: type[Action] | None = None, **fields: Any) -> Task:
        parts = [part for deed in said.deeds for part in self._with_its_target(deed)]
        to_see = any(isinstance(part, Aim) and part.to_see for part in parts)
        shape = None if to_see or self.moves_once or len(said.task.units) < 2 else _shape_in(said)
        parts = parts or ([] if shape else [_implied(said.synonym, Onward())])
        match parts:
            case [Via(leg=Onward(distance=None)) as via] if via.has_a_spot and _goes_further(said.deeds[0]):
                parts = [replace(via, leg=Forward(bearing=Fraction(0)))]
            case [Forward(bearing=180, distance=far)] if said.synonym in BACK and _face_away(said):
                parts = [Aim(Mention(nearest=True), away=True, distance=far)]
            case [Forward(bearing=0, distance=far)] if said.synonym == "advance" and not self.moves_once:
                parts = [Aim(Mention(nearest=True), distance=far)] if _face_away(said) else parts
        route = way_of(said, parts)
        route = _ending_in(shape, route, said)
        has_a_distance = any(getattr(leg, "distance", None) for leg in route.legs)
        if has_a_distance and any(deed.every_action and not deed.full_speed for deed in said.deeds):
            raise Unreadable("to go as far as it can, a move takes one direction and no distance.")
        task = self.task(said, kind, route=route, **fields)
        if task.collective and (others := tuple(unit for unit in task.units if unit not in task.bound_for)):
            task = task.but(units=others)  # `Spears follow the Captain`
        arrives = (
            isinstance(part, Beside | Within | Level | Via) or (isinstance(part, Aim) and part.arrives)
            for part in parts
        )
        task = task.but(loose=any(arrives) or said.synonym in synonyms("chasing"))
        return task.but(to_see=True, to_see_by=_course(said, parts)) if to_see else task

    def times(self, said: Said[B], task: Task) -> int:
        """A place takes the actions that it needs, so `double move to 10,14` is one move."""
        route = getattr(task.action, "route", None)
        if route is None or (route.open_ended and len(route.legs) == 1):
            return super().times(said, task)
        is_by_the_inch = length_of(route) and not any(deed.every_action for deed in said.deeds)
        return super().times(said, task) if is_by_the_inch else 1

    def _with_its_target(self, deed: Deed) -> list[SaidLeg | Facing]:
        """`advance 3 on the Ogre` is toward it."""
        if not deed.objects:
            return [_implied(deed.synonym, part) for part in deed.way]
        (preposition, mention), contact = deed.objects[0], deed.synonym in self.into_contact
        is_aimed = self.aims(deed.synonym) or (preposition in ("at", "on", "against") and deed.synonym not in BACK)
        goal: Aim | Beside = Aim(mention, contact=contact)
        if (mention.roof or preposition == "into") and not contact:
            goal, is_aimed = Beside(mention, "on" if mention.roof else "in"), True
        legs = folded([*(part for part in deed.way if not isinstance(part, Facing)), goal])
        if not is_aimed or len(legs) > 1:
            raise Unreadable("I cannot tell where that goes. Write it like 3 toward Ogre, or contact Ogre.")
        return [*legs, *(part for part in deed.way if isinstance(part, Facing))]


def _course(said: Said[Any], parts: list[SaidLeg | Facing]) -> Fraction | None:
    course = next((part.course for part in parts if isinstance(part, Aim) and part.course), None)
    if course is None and said.synonym in BACK:
        course = Forward(bearing=Fraction(180))
    if isinstance(course, Forward) and (piece := said.state.battle.piece(said.units[0])):
        return Fraction(piece.facing + course.bearing) % 360
    return course.compass if isinstance(course, Heading) else None


def _goes_further(deed: Deed) -> bool:
    return deed.every_action or max(deed.times, default=1) > 1


def _shape_in(said: Said[Any]) -> Shape | None:
    return next(filter(None, map(_shape_of, said.deeds)), None) if said.state.battle.board else None


def _shape_of(deed: Deed) -> Shape | None:
    """They `close up` around a friend, but with no more said, on the enemy."""
    if deed.shape or deed.synonym in _LINING_UP:
        return deed.shape or "line"
    closes_up = deed.synonym == "close up" and any(isinstance(part, Via) for part in deed.way)
    return "huddle" if closes_up or deed.synonym in _GATHERING else None


def _ending_in(shape: Shape | None, route: Route, said: Said[Any]) -> Route:
    """Each makes for a friend that they gather on, or one of their own warband. As a block they would stop short."""
    battle = said.state.battle
    match route.legs[-1:]:
        case [Toward(away=False, units=[first, *_]) as leg] if len(said.units) > 1 and shape != "line":
            if shape or battle.unit(first) in battle.warband_of(said.units[0]).standing:
                return route.but(legs=(*route.legs[:-1], leg.but(each=True)))
    return route.but(shape=shape)


def _face_away(said: Said[Any]) -> bool:
    """If so, a step backward would be no retreat, and one forward no advance."""
    return not said.has_earlier_orders and have_their_backs_turned(said.names)


def as_one_leg(first: Deed, second: Deed, *, describes: bool) -> Deed | None:
    """Two clauses that give one move: `north, making for the Tower`, or `hop the wall and run toward Ogre`."""
    if (first.details and second.details) or not (_are_goals(first) and _are_goals(second)):
        return None
    if first.synonym in synonyms("getting_down"):
        return None
    only_sets_off = says_no_way(first) or first.synonym in synonyms("upward")
    match _legs_of(first) or [_implied(first.synonym, Onward())], _legs_of(second):
        case [Aim(at=Mention() as goal, away=False, distance=None)], [] if second.synonym in _TAKING_COVER:
            leg: SaidLeg | None = Beside(goal, "behind")
        case _, [Beside() as place] if first == Deed(first.synonym) and first.synonym in _TAKING_COVER:
            leg = place  # `get out of sight, hide behind the Tower`
        case [Aim(at=Mention() as goal, away=False)], [Beside(of=of, side=side)] if of in (Mention(), goal):
            leg = Beside(goal, side)  # `go to the wall and take cover behind it`
        case [Via(leg=Onward(distance=None)) | Onward(distance=None) as opening], [part] if only_sets_off:
            leg = merged(opening, _implied(second.synonym, part))  # `legs it and hides behind the Tower`
        case [Aim(away=False) as aim], [Beside(side=Fraction() | "left" | "right") as place] if describes:
            leg = Via(place, leg=aim)  # `chase him, going north of the Tower`
        case [before], [part] if describes:
            leg = merged(before, part)
        case [before], [] if describes and second.full_speed:
            leg = merged(before, Onward())
        case _:
            return None
    if leg is None:
        return None
    return replace(
        first,
        objects=(),
        way=(leg,),
        details=first.details + second.details,
        over=first.over + second.over,
        times=first.times + second.times,
        every_action=first.every_action or second.every_action,
        full_speed=first.full_speed or second.full_speed,
        shape=first.shape or second.shape,
    )


def ending_in_its_shape(first: Deed, second: Deed) -> Deed | None:
    """`fall back 3 and form a line` is one move."""
    shape = _shape_of(second)
    if not shape or second.objects or second.details or not all(isinstance(part, Facing) for part in second.way):
        return None
    faces_twice = second.way and any(isinstance(part, Facing) for part in first.way)
    return None if faces_twice else replace(first, shape=shape, way=(*first.way, *second.way))


def _are_goals(deed: Deed) -> bool:
    return all(deed.synonym in _TOWARD or each.preposition == "at" for each in deed.objects)


def _legs_of(deed: Deed) -> list[SaidLeg | Facing]:
    return folded([*deed.way, *(Aim(each.mention) for each in deed.objects)])


def onto_its_roof(first: Deed, second: Deed, names: Names) -> Deed | None:
    """`fly over the Hall and land on the roof` is one move, and so is `take off and land on the Hall`."""
    if (
        second.synonym not in ("land", *synonyms("land"), *synonyms("perching"))
        or first.objects
        or second.way
        or len(second.objects) > 1
    ):
        return None
    if not second.objects:  # `fly to the top of the Hall and land`
        places = (part.at if isinstance(part, Aim) else part.of for part in first.way if isinstance(part, Aim | Beside))
        roofs = [place for place in places if isinstance(place, Mention) and place.roof]
        return replace(second, objects=(Object("on", roofs[0]),)) if roofs else None
    place = second.objects[0].mention
    match first.way:
        case [Aim(at=Mention() as goal, away=False) | Via(place=Mention() as goal)] if not place.names:
            return replace(second, objects=(Object("on", replace(goal, roof=True)),))
        case [] | [Onward(distance=None)] | [Via()] | [Rise(by=None)] if place.names and names.is_terrain(
            place.names[0]
        ):
            return None if first.details else second
    return None


def says_no_way(deed: Deed) -> bool:
    """Whether a move has no direction or goal, as with `advance`, `move up 2` and `go round the Tower`."""
    is_onward = deed.synonym in (
        "move",
        "run",
        "fly",
        *synonyms("fly"),
        *synonyms("run"),
        *synonyms("placing"),
        *synonyms("getting_down"),
        *_ONWARD,
    )
    legs = [leg_of(part) for part in deed.way]
    return (
        is_onward and not (deed.objects or deed.details or deed.shape) and [type(leg) for leg in legs] in ([], [Onward])
    )


def _implied(synonym: str, part: SaidLeg | Facing) -> SaidLeg | Facing:
    """`advance 3` is forward, and `retreat 3` is back."""
    if isinstance(part, Via) and isinstance(part.leg, Onward) and part.leg.distance and synonym in _FORWARD:
        return replace(part, leg=Forward(bearing=Fraction(0), distance=part.leg.distance))
    if isinstance(part, Via) and not part.has_a_spot and synonym in (*_GATHERING, *_LINING_UP, "close up"):
        return Aim(part.place)
    if isinstance(part, Beside) and synonym in _TOWARD:
        return Aim(part)
    if isinstance(part, Onward) and synonym in (*_CLOSING, *BREAKING_OFF):
        return Aim(Mention(unsaid=True), away=synonym in BREAKING_OFF, distance=part.distance)
    if isinstance(part, Onward) and synonym in _CATCHING_UP:
        return Aim(Mention(friends=True), distance=part.distance)
    if part == Onward() and synonym in _TAKING_COVER:
        return Beside(Mention(("cover",)), "behind")
    if isinstance(part, Onward) and not part.up and synonym in (*_FORWARD, *BACK):
        return Forward(bearing=Fraction(180 if synonym in BACK else 0), distance=part.distance)
    if isinstance(part, Forward) and not part.bearing and synonym in BACK:  # `retreat down the table`
        return part.but(bearing=Fraction(180))
    if isinstance(part, Onward) and synonym in _TOWARD:
        return Aim(Mention(), distance=part.distance)
    if isinstance(part, Through) and len(part.points) == 1 and synonym in _TOWARD:
        return Aim(part.points[0])
    return part


def way_of(said: Said[Any], parts: list[SaidLeg | Facing]) -> Route:
    """A route, with the parts that only mean something once it is known who goes."""
    if len(parts) == 1 and isinstance(parts[0], Turn):
        return Route(legs=(), facing=(_facing(said) + parts[0].degrees) % 360)
    return route_of([_onward(said, part) if isinstance(part, Onward) else part for part in parts], said.names)


def _onward(said: Said[Any], part: Onward) -> Forward:
    if part.up and any(getattr(unit, "flies", False) for unit in said.units):
        raise Unreadable("for a flyer, up could be forward or higher. Say forward, or how high, like fly up to 6.")
    if said.state.battle.board and not part.up:
        raise Unreadable("say which way: a compass point, forward, toward a unit or to a point.")
    return Forward(bearing=Fraction(0), distance=part.distance)


def _facing(said: Said[Any]) -> Fraction:
    facings: set[Fraction] = {piece.facing for unit in said.units if (piece := said.state.battle.piece(unit))}
    if len(facings) != 1 or said.has_earlier_orders:
        raise Unreadable("I cannot tell which way they will be facing, so name the new one, like face south.")
    return facings.pop()


def length_of(route: Route) -> Fraction:
    """With no board: the distances that its legs give."""
    given = (leg.distance for leg in route.legs if isinstance(leg, Heading | Forward | Toward))
    return sum((distance for distance in given if distance), Fraction(0))


def way_in_words(battle: Battle[Any], route: Route, seat: int) -> str:
    legs = " then ".join(_leg_in_words(battle, leg, seat) for leg in route.legs)
    legs += f" in a {route.shape}" if route.shape else ""
    if route.facing_toward:
        return f"{legs} facing {_leg_in_words(battle, route.facing_toward, seat).removeprefix('toward ')}".strip()
    return legs.strip() if route.facing is None else f"{legs} facing {facing_in_words(route.facing)}".strip()


def facing_in_words(degrees: Fraction) -> str:
    return show(degrees) if degrees % 45 else COMPASS[int(degrees // 45) % 8]


def _compass_past(battle: Battle[Any], leg: Toward) -> str:
    """`North past the Tower` aims at a point by the table's edge, which would mean nothing to the player."""
    if not (leg.by and leg.point and battle.board) or leg.away:
        return ""
    (x, y), compass = leg.point, direction(xy(leg.by), xy(leg.point))
    is_by_an_edge = min(x, y, battle.board.width - x, battle.board.depth - y) < _BY_AN_EDGE
    return COMPASS[round(compass / 45) % 8] if is_by_an_edge and round(compass) % 45 == 0 else ""


def _leg_in_words(battle: Battle[Any], leg: Leg, seat: int) -> str:
    def whom(ids: tuple[int, ...]) -> str:
        is_anyone = len({battle.warband_of(battle.unit(unit)).name for unit in ids}) > 1
        return "nearest" if is_anyone else called(battle, ids, seat=seat, enemy=True)

    far = f"{show(leg.distance)} " if isinstance(leg, Heading | Forward | Toward) and leg.distance else ""
    match leg:
        case Through():
            return "to " + " ".join(map(show_point, leg.points))
        case Heading():
            return f"{far}{facing_in_words(leg.compass)}"
        case Forward():
            return f"{_BEARINGS[int(leg.bearing)]} {far}".strip()
        case Wheel():
            return f"wheel {'left' if leg.degrees < 0 else 'right'} {show(abs(leg.degrees))}"
        case Toward():
            what = show_point(leg.point) if leg.point else leg.terrain or whom(leg.units)
            by = f" by way of {show_point(leg.by)}" if leg.by else ""
            way = _compass_past(battle, leg) or f"{'away from' if leg.away else 'toward'} {what}"
            return f"{far}{way}{by}"
        case IntoContact():
            return f"contact {whom(leg.touching)}"
        case Climb():
            return f"climb {leg.onto or 'down'}"
