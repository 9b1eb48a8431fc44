"""The verb that moves, and a route in words."""

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from skyref_rules.army.battle import Battle
from skyref_rules.army.mentions import Mention
from skyref_rules.board.state import COMPASS, show_point
from skyref_rules.core.errors import Unreadable
from skyref_rules.core.numbers import show
from skyref_rules.movement.places import have_their_backs_turned
from skyref_rules.movement.route import Climb, Forward, Heading, IntoContact, Leg, Route, Through, Toward, Wheel
from skyref_rules.movement.route_reading import Aim, Beside, Facing, Onward, SaidLeg, Turn, aimed, route_of
from skyref_rules.orders.naming import called
from skyref_rules.orders.order import Task
from skyref_rules.orders.phrases import synonyms
from skyref_rules.orders.verb import Deed, Detail, Object, Said, Verb
from skyref_rules.play.action import B

NUMBER = r"(?<![0-9])(?:[0-9]+ [0-9]+/[0-9]+|[0-9]+/[0-9]+|[0-9]*[¼-¾]|[0-9]*\.[0-9]+|[0-9]+)"
"""It starts only where its digits do, and they match in one way, so a long run of them is tried just once."""
MEASURE = r"""(?: ?(?:["”″]|''|(?:inch(?:es)?|in(?! \w+ cover)|mu)\b))"""

_FORWARD, BACK, _TOWARD, _CLOSING = map(synonyms, ("forward", "back", "toward", "closing"))
BREAKING_OFF, _TAKING_COVER = synonyms("breaking_off"), synonyms("taking_cover")
_BEARINGS = {0: "forward", 90: "right", 180: "back", 270: "left"}

GOING = (*synonyms("go"), *synonyms("placing"), *_FORWARD, *BACK, *_TOWARD, *_CLOSING, *BREAKING_OFF, *_TAKING_COVER)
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
        return self.task(said, route=self.read_way(said), **self.read_details(said))

    def read_way(self, said: Said[B]) -> Route:
        parts = [part for deed in said.deeds for part in self._with_its_target(deed)]
        parts = parts or [_implied(said.synonym, Onward())]
        match parts:
            case [Forward(bearing=180, distance=far)] if said.synonym in BACK and _face_away(said):
                parts = [Aim(Mention(nearest=True), away=True, distance=far)]
        route = way_of(said, parts)
        if any(deed.every_action for deed in said.deeds) and not (route.open_ended and len(route.legs) == 1):
            raise Unreadable("to go as far as it can, a move takes one direction and no distance.")
        return route

    def _with_its_target(self, deed: Deed) -> list[SaidLeg | Facing]:
        """`advance 3 on the Ogre` is toward it."""
        if not deed.objects:
            return [_implied(deed.synonym, part) for part in deed.way]
        (preposition, mention), way = deed.objects[0], list(deed.way)
        onward = way.pop(0) if way and isinstance(way[0], Onward) else Onward()
        assert isinstance(onward, Onward)
        contact = deed.synonym in self.into_contact
        if mention.roof and not (contact or way or onward.distance):
            return [Beside(mention, "on")]
        if preposition in ("into", "in") and not (contact or way):
            return [Beside(mention, "in")]
        is_aimed = self.aims(deed.synonym) or (preposition in ("at", "on", "against") and deed.synonym not in BACK)
        if not is_aimed or (contact and onward.distance) or any(not isinstance(part, Facing) for part in way):
            raise Unreadable("I cannot tell where that goes. Write it like 3 toward Ogre, or contact Ogre.")
        return [Aim(mention, contact=contact, distance=onward.distance), *way]


def _face_away(said: Said[Any]) -> bool:
    """If so, a step backward would be no retreat."""
    return not said.has_earlier_orders and have_their_backs_turned(said.names)


def course_of(first: Deed, second: Deed) -> SaidLeg | None:
    """A direction and then its goal, as one leg."""
    goals = [Aim(each.mention) for each in second.objects if second.synonym in _TOWARD]
    match first.way or [_implied(first.synonym, Onward())], [*goals, *second.way]:
        case [Heading() | Forward() | Onward() as way], [Aim(distance=None) as aim] if not _says_how(second):
            return aimed(way, aim)
    return None


def last_place(first: Deed, second: Deed) -> Beside | None:
    """`go to the wall and take cover behind it` is one move, to behind the wall."""
    match first.way, second.way or [_implied(second.synonym, Onward())]:
        case [Aim(at=Mention() as goal, away=False, distance=None)], [Beside() as place] if not _says_how(second):
            if place.of in (Mention(), goal):
                return replace(place, of=goal)
    return None


def onto_its_roof(first: Deed, second: Deed) -> Deed | None:
    """`fly over the Hall and land on the roof` is one move, onto the Hall."""
    match first.way, second.objects:
        case [Aim(at=Mention() as goal, away=False) | Beside(of=goal)], [Object(mention=Mention(roof=True, names=()))]:
            return replace(second, objects=(Object("on", replace(goal, roof=True)),))
    return None


def _says_how(deed: Deed) -> bool:
    return bool(deed.details or deed.times or deed.every_action)


def says_no_way(deed: Deed) -> bool:
    """Whether a move is only onward, as `advance`, `move up 2` and `close in` are."""
    is_onward = deed.synonym in ("move", "run", "rush", *synonyms("go"), *_FORWARD, *_CLOSING)
    return is_onward and not (deed.objects or deed.details) and [type(part) for part in deed.way] in ([], [Onward])


def _implied(synonym: str, part: SaidLeg | Facing) -> SaidLeg | Facing:
    """`advance 3` is forward, and `retreat 3` is back."""
    if isinstance(part, Onward) and part.is_round:
        raise Unreadable("say where they go, like round the Tower toward Ogre.")
    if isinstance(part, Onward) and synonym in (*_CLOSING, *BREAKING_OFF):
        return Aim(Mention(unsaid=True), away=synonym in BREAKING_OFF, distance=part.distance)
    if part == Onward() and synonym in _TAKING_COVER:
        return Beside(Mention(("cover",)), "behind")
    if isinstance(part, Onward) and not part.up and synonym in (*_FORWARD, *BACK):
        return Forward(bearing=Fraction(180 if synonym in BACK else 0), distance=part.distance)
    if isinstance(part, Forward) and not part.bearing and synonym in BACK:  # `retreat down the table`
        return part.but(bearing=Fraction(180))
    if isinstance(part, Onward) and part.up and synonym in _TOWARD:
        raise Unreadable("say whom they go toward.")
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
    if route.facing_toward:
        return f"{legs} facing {_leg_in_words(battle, route.facing_toward, seat).removeprefix('toward ')}".strip()
    return legs if route.facing is None else f"{legs} facing {facing_in_words(route.facing)}".strip()


def facing_in_words(degrees: Fraction) -> str:
    return show(degrees) if degrees % 45 else COMPASS[int(degrees // 45) % 8]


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
            return f"{far}{'away from' if leg.away else 'toward'} {what}"
        case IntoContact():
            return f"contact {whom(leg.touching)}"
        case Climb():
            return f"climb {leg.onto or 'down'}"
