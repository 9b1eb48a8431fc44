"""Routes as people type them. The grammar is in route.lark."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from lark import Token, Transformer, v_args

from skyref_rules.army.battle import Battle
from skyref_rules.army.mentions import EDGES, Mention, Names, Trait
from skyref_rules.board.reading import read_facing, read_path, read_point
from skyref_rules.board.state import MOST_PATH_POINTS, Piece, Point, Terrain
from skyref_rules.core.errors import Unreadable
from skyref_rules.core.names import DETAIL, pick
from skyref_rules.core.numbers import read_angle, read_measure, read_whole, show
from skyref_rules.movement.parsing import Parsing, Stuck
from skyref_rules.movement.places import Side, gap_between, is_built, middle_of_the_table, spot_by, spot_within
from skyref_rules.movement.route import Climb, Forward, Heading, IntoContact, Leg, Route, Through, Toward, Wheel

MOST_LEGS = 8

_EXAMPLES = "6 north, forward 3, toward Ogre, away from Ogre, contact Ogre, wheel left 45, climb Tower or to 10,14"
_SPELT = "one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_IN_FIGURES = {"an": "1", "half": "1/2"} | {word: str(n) for n, word in enumerate(_SPELT, 1)}


@dataclass(frozen=True)
class Onward:
    """A distance or `up`, with no direction. The verb may imply one."""

    distance: Fraction | None = None
    up: bool = False
    is_round: bool = False
    """`round the Chapel`, which needs the next action to say where to."""


@dataclass(frozen=True)
class Turn:
    """Degrees to the left are negative."""

    degrees: Fraction


@dataclass(frozen=True)
class Aside:
    """`left 2`, which is a step to that side, or in a flight's path a turn."""

    step: Forward


@dataclass(frozen=True)
class Aim:
    """A leg whose name has yet to be looked up, since `it` depends on what comes before."""

    at: Mention | Point
    away: bool = False
    contact: bool = False
    distance: Fraction | None = None


@dataclass(frozen=True)
class Beside:
    """`behind the wall`, which is a point once it is known who goes there."""

    of: Mention
    side: Side


@dataclass(frozen=True)
class Within:
    """`to within 2 of the Ogre`."""

    of: Mention
    gap: Fraction


@dataclass(frozen=True)
class Rise:
    """`climb 2`, or with no distance one action's worth. Downward is negative."""

    by: Fraction | None = None
    is_utmost: bool = False


@dataclass(frozen=True)
class Facing:
    way: Fraction | Mention
    """A compass bearing, or whom they face."""


SaidLeg = Leg | Onward | Turn | Aside | Aim | Beside | Within | Rise


def read_route(text: str, battle: Battle[Any], seat: int) -> Route:
    """Read any move that a player of this seat may type, with `then` between its legs."""
    names = Names(battle, seat)
    try:
        parts = Parsing(" ".join(text.partition(DETAIL)[0].split()), names).read(RouteParts(names))
    except Stuck as error:
        raise Unreadable(str(error) if " like " in str(error) else f"{error} Write it like {_EXAMPLES}.") from None
    return route_of(parts, names)


def route_of(parts: Sequence[SaidLeg | Facing], names: Names) -> Route:
    facing = None
    if parts and isinstance(last := parts[-1], Facing):
        parts, facing = parts[:-1], last.way
    points = tuple(point for part in parts if isinstance(part, Through) for point in part.points)
    if len(points) > MOST_PATH_POINTS:
        raise Unreadable(f"The path has too many points: {len(points)}, and the limit is {MOST_PATH_POINTS}.")
    if parts and all(isinstance(part, Through) for part in parts):
        parts = [Through(points=points)]
    if len(parts) > MOST_LEGS:
        raise Unreadable(f"The move has {len(parts)} parts, and the limit is {MOST_LEGS}.")
    legs = tuple(_leg(part, names) for part in parts)
    if not isinstance(facing, Mention):
        return Route(legs=legs, facing=facing)
    if facing == Mention() and legs and isinstance(legs[-1], Toward):  # `away from Ogre, facing him`
        return Route(legs=legs, facing_toward=legs[-1].but(away=False, distance=None))
    return Route(legs=legs, facing_toward=_toward(Toward(away=False), facing, names))


def _leg(part: SaidLeg | Facing, names: Names) -> Leg:
    match part:
        case Facing():
            raise Unreadable("A facing ends a move. Write it like 3 north then 2 east facing west.")
        case Onward():
            raise Unreadable(f"That is not a point, and has no direction. Write it like {_EXAMPLES}.")
        case Turn():
            raise Unreadable("That is an angle, and this move cannot turn by one. Write it like facing east.")
        case Rise():
            raise Unreadable("Say what is climbed, or to what altitude. Write it like climb Tower, or fly up to 6.")
        case Aside():
            return _leg(part.step, names)
        case Heading(distance=0) | Forward(distance=0) | Aim(distance=0):
            raise Unreadable("A distance of 0 goes nowhere. Give more, or none for one action's worth.")
        case Aim(at=Mention() as mention, contact=True):
            return IntoContact(touching=_units(mention, names))
        case Aim(at=Mention(roof=True) as mention, away=False, distance=None):
            return _leg(Beside(mention, "on"), names)
        case Aim(at=Mention() as mention):
            leg = _toward(Toward(away=part.away, distance=part.distance), mention, names)
            names.last_terrain = leg.terrain
            return leg
        case Within():
            return Through(points=(spot_within(_things(part.of, names), part.gap, names),))
        case Beside(side="on") if (ground := names.ground(part.of)) and is_built(ground):
            return Climb(onto=ground.name)
        case Beside():
            return Through(points=(spot_by(_things(part.of, names), part.side, names),))
        case Aim():
            return Toward(away=part.away, distance=part.distance, point=part.at)
    return part


def _things(mention: Mention, names: Names) -> Sequence[Piece | Terrain]:
    if ground := names.ground(mention):
        return [ground]
    units = map(names.battle.unit, _units(mention, names))
    return [piece for unit in units if (piece := names.battle.piece(unit))]


def _toward(leg: Toward, mention: Mention, names: Names) -> Toward:
    if ground := names.ground(mention):
        return leg.but(terrain=ground.name)
    return leg.but(units=_units(mention, names))


def _units(mention: Mention, names: Names) -> tuple[int, ...]:
    if mention.first:
        raise Unreadable("A move has one goal. Write it like toward Ogre.")
    if not names.is_anyone(mention):
        return tuple(unit.id for unit in names.units(mention, own=False))
    if enemies := tuple(unit.id for unit, _ in names.battle.placed() if unit.seat != names.seat):
        return enemies
    raise Unreadable("No enemy is on the board.")


def aimed(way: Heading | Forward | Onward, aim: Aim) -> Heading | Aim:
    """`6 north toward Ogre` is whole before it names him. Otherwise the direction only describes the way to him."""
    return way if way.distance and isinstance(way, Heading) else replace(aim, distance=way.distance)


def _in_figures(number: str) -> str:
    first, _, unit = number.lower().replace("a couple of", "two").partition(" ")
    return f"{_IN_FIGURES[first]} {unit.removeprefix('an ')}" if first in _IN_FIGURES else number


def of_type(terminal: str, parts: Sequence[Any]) -> list[Token]:
    return [part for part in parts if isinstance(part, Token) and part.type == terminal]


def count_in(words: Sequence[Token]) -> int | None:
    return next((read_whole(_in_figures(count), 1) for count in of_type("NUMBER", words)), None)


@v_args(inline=True)
class RouteParts(Transformer[Token, Any]):
    """Each method makes the value of the rule in route.lark that has its name."""

    def __init__(self, names: Names) -> None:
        super().__init__(visit_tokens=False)
        self.names = names

    def route(self, *parts: SaidLeg | Facing) -> Sequence[SaidLeg | Facing]:
        return parts

    def distance(self, number: Token) -> Fraction:
        return read_measure(_in_figures(number))

    def onward(self, up: Token | None, distance: Fraction) -> Onward:
        return Onward(distance, up=bool(up))

    def up(self, word: Token) -> Onward:
        return Onward(up=True)

    def course(self, *parts: Any) -> SaidLeg:
        distance = next((part for part in parts if isinstance(part, Fraction)), None)
        way, *aim = (part for part in parts if isinstance(part, Heading | Forward | Aim))
        if isinstance(way, Aim):
            return replace(way, distance=distance)
        if aim and isinstance(aim[0], Aim):
            return aimed(way.but(distance=distance), aim[0])
        if isinstance(way, Forward) and way.bearing in (90, 270) and parts[-1] is distance:
            return Aside(way.but(distance=distance))
        return way.but(distance=distance)

    def heading(self, *words: Token) -> Heading:
        return Heading(compass=_compass(words[-1]))

    def bearing(self, *words: Token) -> Forward:
        return Forward(bearing=Fraction(180 if words[-1].type == "BACK" else 0))

    def side(self, *words: Token) -> Forward:
        return Forward(bearing=Fraction(270 if words[-1][0] in "lL" else 90))

    def aim(self, *parts: Any) -> Aim:
        place = read_point(parts[-1]) if isinstance(parts[-1], Token) else parts[-1]
        return Aim(place, away=bool(of_type("AWAY", parts)))

    def leaving_for(self, away: Token, left: Mention, toward: Token, goal: Mention) -> Aim:
        return Aim(goal)

    def within(self, gap: Token, target: Mention) -> Within:
        return Within(target, self.distance(gap))

    def closer(self) -> Aim:
        return Aim(Mention(unsaid=True))

    def beside(self, words: Token, target: Mention) -> Beside:
        side = words.lower()
        if point := re.search("(?:north|south|east|west)(?:[- ]?(?:east|west))?", side):
            return Beside(target, _compass(point[0]))
        if side in ("inside", "onto"):
            return Beside(target, "in" if side == "inside" else "on")
        if "left" in side or "right" in side:
            return Beside(target, "left" if "left" in side else "right")
        if side.endswith("side of") or side == "beyond":
            return Beside(target, "beyond")
        return Beside(target, "in front" if "front" in side else "behind")

    def middle(self, *words: Token) -> Aim:
        return Aim(middle_of_the_table(self.names))

    def gap(self, *words: Token) -> Aim:
        one, other = (_things(Mention((str(name),)), self.names) for name in of_type("NAME", words))
        return Aim(gap_between(one, other))

    def going_round(self, terrain: Token, aim: Aim | None = None) -> Aim | Onward:
        """A move toward something goes round what is in its way without being told."""
        if terrain.lower() not in self.names.kinds_of_ground:
            pick(terrain, self.names.terrain, "terrain")
        if aim is None:
            return Onward(is_round=True)
        if aim.away:
            raise Unreadable("A move away goes in a straight line. Write it like to 10,14.")
        return aim

    def crossing(self, name: Token) -> Beside:
        return Beside(Mention((str(name),)), "beyond")

    def rise(self, far: Fraction | Token | None = None) -> Rise:
        return Rise(is_utmost=True) if isinstance(far, Token) else Rise(far)

    def through(self, *words: Token) -> Through:
        return Through(points=read_path(words[-1].lower().replace("via", "to").replace("through", "to")))

    def contact(self, target: Mention) -> Aim:
        return Aim(target, contact=True)

    def climb(self, name: Token) -> Climb:
        return Climb(onto=pick(name, self.names.terrain, "terrain"))

    def climb_down(self, *name: Token) -> Climb:
        return Climb(onto=None)

    def wheel(self, *parts: Token | Forward) -> Wheel:
        if len(parts) != 2:
            raise Unreadable("A wheel needs a side and an angle. Write it like wheel left 45.")
        degrees = self.turn(*parts).degrees
        if not 0 < abs(degrees) <= 180:
            raise Unreadable(f"A wheel turns more than 0° and at most 180°, and that is {show(abs(degrees))}°.")
        return Wheel(degrees=degrees)

    def turn(self, *parts: Any) -> Turn:
        side, angle = parts if isinstance(parts[0], Forward) else reversed(parts)
        if (degrees := read_angle(_in_figures(angle))) < 0:
            raise Unreadable("An angle cannot be negative. Say left or right.")
        return Turn(-degrees if side.bearing == 270 else degrees)

    def turn_around(self) -> Turn:
        return Turn(Fraction(180))

    def facing(self, way: Token) -> Facing:
        return Facing(_compass(way) if way.type == "COMPASS" else read_facing(way))

    def facing_toward(self, *parts: Any) -> Facing:
        return Facing(parts[-1])

    def units(self, *words: Any) -> Mention:
        count, (name,), some = count_in(words), of_type("NAME", words), of_type("SOME", words)
        every = bool(count or some or of_type("ALL", words))
        mention = replace(self.described(*words), names=(str(name),), every=every, count=count, some=bool(some))
        return replace(mention, roof=bool(of_type("ROOF", words)))

    def described(self, *words: Any) -> Mention:
        return words[-1] if isinstance(words[-1], Mention) else Mention(trait=_trait(words))

    def foe(self, name: Token) -> Mention:
        return Mention(trait="engaged", foe=str(name))

    def another(self, among: Mention | None = None) -> Mention:
        return replace(among or Mention(), nearest=True, another=True)

    def several(self, first: Mention, *others: Mention) -> Mention:
        return replace(first, names=tuple(name for each in (first, *others) for name in each.names))

    def one_first(self, *targets: Mention) -> Mention:
        return replace(self.several(*targets[:-1]), first=targets[-1].names[0])

    def nearest(self, among: Mention | None = None) -> Mention:
        return replace(among or Mention(), nearest=True)

    def roof(self, word: Token) -> Mention:
        return Mention(roof=True)

    def pronoun(self, word: Token) -> Mention:
        return Mention()


def _trait(words: Sequence[Token]) -> Trait | None:
    said = " ".join((*of_type("TRAIT", words), *of_type("WHICH", words))).lower()
    if not said:
        return None
    if re.search("wounded|injured|damaged", said):
        return "wounded"
    if said.endswith("most"):
        return next(edge for edge in EDGES if said.startswith(edge))
    if "leader" in said:
        return "leader"
    return "free" if re.search("not|isn'?t|aren'?t|unengaged|free", said) else "engaged"


def _compass(words: str) -> Fraction:
    points = [word for word in words.lower().split() if word not in ("due", "heading", "straight", "directly")]
    return read_facing("".join(points).partition("ward")[0])
