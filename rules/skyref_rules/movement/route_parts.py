"""What each rule of route.lark stands for."""

import re
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any

from lark import Token, Transformer, v_args
from lark.tree import Meta

from skyref_rules.army.mentions import EDGES, Mention, Names, Trait
from skyref_rules.board.reading import read_facing, read_path, read_point
from skyref_rules.board.state import Point
from skyref_rules.core.errors import Unreadable
from skyref_rules.core.names import pick
from skyref_rules.core.numbers import read_angle, read_measure, read_whole, show
from skyref_rules.movement.places import (
    Side,
    middle_of_the_table,
)
from skyref_rules.movement.route import Climb, Forward, Heading, Through, Wheel
from skyref_rules.movement.said import Aim, Beside, Facing, Level, Onward, Rise, SaidLeg, Turn, Via, Within, folded

_SPELT = "one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_IN_FIGURES = {"an": "1", "half": "1/2"} | {word: str(n) for n, word in enumerate(_SPELT, 1)}
_TO_A_FRIEND = re.compile("to (?:help|support|(?:re)?join|reinforce|protect|cover|screen|rescue|guard|back)", re.I)
FOUGHT_BY = re.compile(
    r"(?:that |who |which )?(?:the |my |our )?([\w ]{1,30}?)(?: is| are|'s) (?:fighting|(?:engaged|in \w+) with)\b",
    re.I,
)
_ALL_THE_WAY = re.compile("next to|beside|alongside", re.I)
_ON_THE_PICTURE = {"top": "north", "bottom": "south", "left": "west", "right": "east"}
_SIDES: dict[str, Side] = {
    "top": Fraction(0),
    "bottom|below": Fraction(180),
    "left": "left",
    "right": "right",
    "onto": "on",
    "inside|^in$|middle|cent": "in",
    "front|near": "in front",
    "far|other|opposite|beyond": "beyond",
    "^(?:table |board )?edge$|zone|baseline": "home",
}


def _in_figures(number: str) -> str:
    if number.lower() == "an inch and a half":
        return "1.5"
    if vague := re.match("a (?:couple|bit|little|touch)|slightly|(a few)", number.lower()):
        return "3" if vague[1] else "2"
    first, _, unit = number.lower().partition(" ")
    return f"{_IN_FIGURES[first]} {unit.removeprefix('an ')}" if first in _IN_FIGURES else number


def of_type(terminal: str, parts: Sequence[Any]) -> list[Token]:
    return [part for part in parts if isinstance(part, Token) and part.type == terminal]


def count_in(words: Sequence[Token]) -> int | None:
    counts = (*of_type("NUMBER", words), *of_type("COUNT", words))
    return next((read_whole(_in_figures(count), 1) for count in counts), None)


@v_args(inline=True)
class RouteParts(Transformer[Token, Any]):
    """Each method makes the value of the rule in route.lark that has its name."""

    def __init__(self, names: Names) -> None:
        super().__init__(visit_tokens=False)
        self.names = names

    def route(self, *steps: list[SaidLeg | Facing]) -> list[SaidLeg | Facing]:
        return [leg for step in steps for leg in step]

    def step(self, *parts: SaidLeg | Facing) -> list[SaidLeg | Facing]:
        return folded(parts)

    def itself(self, part: SaidLeg) -> SaidLeg:
        return part

    def distance(self, number: Token) -> Fraction:
        return read_measure(_in_figures(number).replace("more ", ""))

    def onward(self, distance: Fraction) -> Onward:
        return Onward(distance)

    def particle(self, word: Token) -> Onward:
        return Onward(up=word.type == "UP")

    def heading(self, *words: Token) -> Heading:
        return Heading(compass=_compass(words[-1]))

    def bearing(self, *words: Token) -> Forward:
        return Forward(bearing=Fraction(180 if words[-1].type == "BACK" else 0))

    def side(self, *words: Token) -> Forward:
        return Forward(bearing=Fraction(270 if words[-1][0] in "lL" else 90))

    def aim(self, *parts: Any) -> Aim:
        place = read_point(parts[-1]) if isinstance(parts[-1], Token) else parts[-1]
        if place == Mention() and any(_TO_A_FRIEND.match(words) for words in of_type("TOWARD", parts)):
            place = Mention(friends=True)
        arrives = any(_ALL_THE_WAY.search(words) for words in of_type("TOWARD", parts))
        return Aim(place, away=bool(of_type("AWAY", parts)), arrives=arrives)

    def to_see(self, target: Mention | None = None) -> Aim:
        return Aim(target or Mention(unsaid=True), to_see=True)

    def arriving_at(self, target: Mention) -> Aim:
        return Aim(target, arrives=True)

    def inside(self, target: Mention) -> Beside:
        return Beside(target, "in")

    def arriving(self, place: Point | Beside) -> Aim | Beside:
        return place if isinstance(place, Beside) and place.of and place.side != "between" else Aim(place)

    def via(self, *parts: Any) -> Via:
        return Via(self.aim(*parts).at, crosses=bool(of_type("PAST", parts)))

    def within(self, gap: Token, target: Mention) -> Within:
        return Within(target, self.distance(gap))

    def level(self, mark: Mention | Point | Beside) -> Level:
        return Level(Beside(mark, "in") if isinstance(mark, Mention) else mark)

    def leaving(self, name: Token) -> Onward:
        return Onward()

    def catch_up(self) -> Aim:
        return Aim(Mention(friends=True))

    def closer(self) -> Aim:
        return Aim(Mention(unsaid=True))

    def into_the_fight(self) -> Aim:
        return Aim(Mention(unsaid=True), arrives=True)

    def beside(self, words: Token, target: Mention) -> Beside:
        return Beside(target, _side(words.lower()))

    def flank(self, words: Token) -> Beside:
        return Beside(None, _side(words.lower()))

    def middle(self) -> Point:
        return middle_of_the_table(self.names)

    def gap(self, one: Token, other: Token) -> Beside:
        return Beside(Mention((str(one), str(other))), "between")

    def rise(self, far: Fraction | Token | None = None) -> Rise:
        return Rise(is_utmost=True) if isinstance(far, Token) else Rise(far)

    def through(self, *words: Token) -> Through:
        return Through(points=read_path(words[-1].lower().replace("via", "to").replace("through", "to")))

    def contact(self, target: Mention) -> Aim:
        return Aim(target, contact=True)

    def climb(self, name: Token, *roof: Token) -> Climb | Beside:
        if name.lower() in self.names.kinds_of_ground:
            return Beside(Mention((str(name),)), "on")
        return Climb(onto=pick(name, self.names.terrain, "terrain"))

    def climb_a_roof(self, roof: Token) -> Beside:
        return Beside(Mention(roof=True), "on")

    def climb_down(self, *name: Token) -> Climb:
        return Climb(onto=None)

    def wheel(self, *parts: Token | Forward) -> Wheel:
        if len(parts) != 2:
            raise Unreadable("A wheel needs a side and an angle. Write it like wheel left 45.")
        degrees = self.turn(*parts).degrees
        if not 0 < abs(degrees) <= 180:
            raise Unreadable(f"A wheel turns more than 0° and at most 180°, and that is {show(abs(degrees))}°.")
        return Wheel(degrees=degrees)

    def side_wheel(self, words: Token, degrees: Token) -> Wheel:
        return self.wheel(self.side(words), degrees)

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

    @v_args(inline=True, meta=True)
    def units(self, meta: Meta, *words: Any) -> Mention:
        count, (name,), some = count_in(words), of_type("NAME", words), of_type("SOME", words)
        every = bool(count or some or of_type("ALL", words) or of_type("UNIT", words))
        mention = replace(self.described(*words), names=(str(name),), every=every, count=count, some=bool(some))
        mention = replace(mention, band=any("model" not in word for word in of_type("UNIT", words)))
        return replace(mention, roof=bool(of_type("ROOF", words)), is_definite=meta.start_pos < words[0].start_pos)

    def described(self, *words: Any) -> Mention:
        return words[-1] if isinstance(words[-1], Mention) else Mention(trait=_trait(words), count=count_in(words))

    def foe(self, name: Token) -> Mention:
        found = FOUGHT_BY.fullmatch(name) if name.type == "FOUGHT_BY" else None
        return Mention(trait="engaged", foe=found[1] if found else str(name))

    def by_its_code(self, described: Mention, code: Token) -> Mention:
        return Mention((str(code),))

    def another(self, *among: Mention | Token) -> Mention:
        return replace(self.nearest(*among), another=True)

    def friends(self) -> Mention:
        return Mention(friends=True)

    def several(self, first: Mention, *others: Mention) -> Mention:
        return replace(first, names=tuple(name for each in (first, *others) for name in each.names))

    def one_first(self, *targets: Mention) -> Mention:
        return replace(self.several(*targets[:-1]), first=targets[-1])

    def nearest(self, *among: Mention | Token) -> Mention:
        mentions = [each for each in among if isinstance(each, Mention)]
        return replace(self.several(*mentions or [Mention()]), nearest=True)

    def nearest_alike(self) -> Mention:
        return Mention(nearest=True, alike=True)

    def roof(self, word: Token) -> Mention:
        return Mention(roof=True)

    def pronoun(self, word: Token) -> Mention:
        return Mention()


def _trait(words: Sequence[Token]) -> Trait | None:
    said = " ".join((*of_type("TRAIT", words), *of_type("WHICH", words))).lower()
    if not said:
        return "leader" if of_type("TITLE", words) else None
    if re.search("wounded|injured|hurt|damaged", said):
        return "wounded"
    if edge := edge_in(re.sub("^(?:on|at) the (?:far )?", "", said)):
        return edge
    if re.search("leader|boss", said):
        return "leader"
    if re.search("straggler|stray|out of command", said):
        return "astray"
    if re.search("rear|hind|f[au]rthest|back", said):
        return "furthest"
    if re.search("fl[yi]er|bird|airborne", said):
        return "flyer"
    return "free" if re.search("not|(?:is|are|do)n'?t|unengaged|free", said) else "engaged"


def edge_in(words: str) -> Trait | None:
    """Left and right are as the picture has them."""
    words = re.sub("left|right", lambda side: _ON_THE_PICTURE[side[0]], words.lower())
    return next((edge for edge in EDGES if words.startswith(edge)), None)


def _side(words: str) -> Side:
    if re.match(r"[ns][ew]\b", words):
        return _compass(words[:2])
    if corner := re.match("(top|bottom)[- ](left|right)", words):
        return _compass(f"{_ON_THE_PICTURE[corner[1]]}-{_ON_THE_PICTURE[corner[2]]}")
    if point := re.search("(?:north|south|east|west)(?:[- ]?(?:east|west))?", words):
        return _compass(point[0])
    return next((side for pattern, side in _SIDES.items() if re.search(pattern, words)), "behind")


def _compass(words: str) -> Fraction:
    if words.lower().startswith(("top", "bottom")):
        return Fraction(0 if words[0] in "tT" else 180)
    points = [word for word in words.lower().split() if word not in ("due", "heading", "straight", "directly")]
    return read_facing("".join(points).partition("ward")[0])
