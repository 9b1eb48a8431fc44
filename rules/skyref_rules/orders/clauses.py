"""An order's words as clauses, each with who and a deed. The grammar is in order.lark."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from lark import Token, v_args
from lark.tree import Meta

from skyref_rules.army.mentions import Mention, Names
from skyref_rules.core.errors import Unreadable
from skyref_rules.movement.route import Shape
from skyref_rules.movement.route_parts import RouteParts, count_in, edge_in, of_type
from skyref_rules.movement.said import Aim, Via, folded
from skyref_rules.orders.common import DONE, HOLDING
from skyref_rules.orders.subjects import Everyone, Half, Member, Numbered, Rest, Those, Who
from skyref_rules.orders.verb import Deed, Object, OrderGrammar

_MADE = {"two": 2, "both": 2, "three": 3, "2": 2, "3": 3, "4": 4}
_ALL = {"all", "remaining", "rest"}
"""How many, as in `makes two attacks` and `use the remaining shots`."""


@dataclass(frozen=True)
class Clause:
    who: Who | None
    deed: Deed
    start: int
    end: int
    if_able: bool
    follows: frozenset[str] = frozenset()
    """The kinds of break before it, such as STOP."""

    @property
    def is_a_second_choice(self) -> bool:
        return not self.follows.isdisjoint(("OTHERWISE", "IF_DEAD"))


class _Exception(NamedTuple):
    """`except Orc 3, who fights the Griffin`."""

    who: Who
    deed: Deed | None
    end: int


def _times(words: str) -> int:
    if digit := re.search("[2-4]", words):
        return int(digit[0])
    if words == "again" or words.startswith(("once", "a second", "one more")):
        return 1
    return 3 if words.startswith("thr") else 2


def _shape(words: str) -> Shape:
    return "line" if re.search("line|rank", words, re.I) else "huddle"


def _include(more: Who, clauses: list[Clause]) -> None:
    """`Chief included` adds him to those who were last named, and `except the Chief` takes him away."""
    for index, clause in reversed(list(enumerate(clauses))):
        if who := clause.who:
            who = replace(who, members=(*who.members, *more.members), excepted=(*who.excepted, *more.excepted))
            clauses[index] = replace(clause, who=who)
            return
    if not more.members:
        raise Unreadable("say first who does that.")
    clauses[0] = replace(clauses[0], who=more)  # `kill the Troll, all four swordsmen`


def _move_first(way: Aim, clauses: list[Clause]) -> None:
    last = clauses[-1]
    clauses[-1:] = (
        replace(last, deed=Deed("move", way=(way,))),
        replace(last, who=None, follows=frozenset(), if_able=True),
    )


def _narrow_the_target(to: Mention, clauses: list[Clause]) -> None:
    last = clauses[-1]
    if last.deed.synonym in HOLDING:
        return
    preposition, target = last.deed.objects[-1] if last.deed.objects else ("", to)
    if target.trait not in (None, to.trait):
        raise Unreadable("name the target, since I can pick it out in only one way.")
    objects = (*last.deed.objects[:-1], Object(preposition, replace(target, trait=to.trait)))
    clauses[-1] = replace(last, deed=replace(last.deed, objects=objects))


@v_args(inline=True)
class OrderParts(RouteParts):
    """Each method makes the value of the rule in order.lark that has its name."""

    def __init__(self, names: Names, book: OrderGrammar[Any]) -> None:
        super().__init__(names)
        self.book = book

    def order(self, *parts: Clause | Who | _Exception | Aim | Mention | Token) -> list[Clause]:
        clauses: list[Clause] = []
        breaks: set[str] = set()
        for part in parts:
            if isinstance(part, Token):
                breaks.add(part.type)
            elif isinstance(part, Who):
                _include(part, clauses)
            elif isinstance(part, _Exception):
                _include(Who((), part.who.members, part.who.start, part.who.end), clauses)
                clauses += [Clause(part.who, part.deed, part.who.start, part.end, False)] if part.deed else []
            elif isinstance(part, Aim):
                _move_first(part, clauses)
            elif isinstance(part, Mention):
                _narrow_the_target(part, clauses)
            else:
                clauses.append(replace(part, follows=part.follows | breaks))
                breaks = set()
        return clauses

    def second_choice(self, clause: Clause, condition: Token | None) -> Clause:
        """`or at the Troll if they can't see it`."""
        deed = clause.deed
        is_a_lesser_one = (deed.objects and not deed.synonym) or (deed.every_action and not (deed.objects or deed.way))
        if condition is None and (clause.who or not is_a_lesser_one):
            raise Unreadable("I cannot choose. Give a second choice like charge Ogre, otherwise move toward it.")
        return replace(clause, follows=frozenset({"OTHERWISE"}))

    @v_args(inline=True, meta=True)
    def included(self, meta: Meta, member: Member) -> Who:
        return Who((member,), (), meta.start_pos, meta.end_pos)

    @v_args(inline=True, meta=True)
    def excluded(self, meta: Meta, *parts: Any) -> _Exception:
        members = tuple(part for part in parts if not isinstance(part, Deed))
        deed = parts[-1] if isinstance(parts[-1], Deed) else None
        return _Exception(Who(members, (), meta.start_pos, meta.end_pos), deed, meta.end_pos)

    def moving_first(self) -> Aim:
        return Aim(Mention(unsaid=True), to_see=True)

    def sparing(self) -> Mention:
        return Mention(trait="free")

    @v_args(inline=True, meta=True)
    def clause(self, meta: Meta, who: Who | None, deed: Deed, condition: Token | None) -> Clause:
        if condition and condition.type == "IF_IT_FELL":  # `then the Troll if the first one dies`
            return Clause(who, deed, meta.start_pos, meta.end_pos, if_able=False, follows=frozenset({"IF_DEAD"}))
        return Clause(who, deed, meta.start_pos, meta.end_pos, bool(condition))

    def deed(self, *parts: Any) -> Deed:
        verbs, labels = of_type("VERB", parts), of_type("LABEL", parts)
        synonym = self.book.synonym_in(verbs[0]) if verbs else ""
        objects = tuple(part for part in parts if isinstance(part, Object))
        way = tuple(folded(part for part in parts if not isinstance(part, Token | Object)))
        if of_type("SPREAD", parts):
            objects = tuple(each._replace(mention=replace(each.mention, every=True)) for each in objects)
        if synonym == "finished" and objects:  # `finish him` does not hand over.
            synonym = "finish off"
        how_often = [words.lower() for words in of_type("TIMES", parts)] + ["two moves"] * (synonym == "double move")
        if any(getattr(leg, "distance", None) for leg in way):  # A distance takes the actions that it needs.
            how_often = [words for words in how_often if not re.search("actions|moves", words)]
        made = {word for words in of_type("MAKES", parts) for word in words.lower().split()}
        return Deed(
            synonym=synonym,
            label=str(labels[0]) if labels else "",
            objects=objects,
            way=way,
            details=tuple(map(str, of_type("DETAIL", parts))),
            times=(
                *map(_times, how_often),
                *[2] * (synonym in ("double tap", "double shot")),
                *(times for word, times in _MADE.items() if word in made),
            ),
            only_once="once" in how_often,
            every_action=bool(of_type("EVERY_ACTION", parts) or of_type("FULL_SPEED", parts) or made & _ALL),
            full_speed=bool(of_type("FULL_SPEED", parts)),
            spreads=bool(of_type("SPREAD", parts)),
            shape=next((_shape(words) for words in of_type("SHAPE", parts)), None),
            over=tuple(
                part.place
                for part in parts
                if isinstance(part, Via) and part.crosses and isinstance(part.place, Mention)
            ),
        )

    def again_at(self, *parts: Mention | Token) -> Deed:
        return self.deed(*(part if isinstance(part, Token) else Object("at", part) for part in parts))

    def again(self, *parts: Object | Token) -> Deed:
        return replace(self.deed(*parts), repeats=True)

    def over_to(self) -> Deed:
        return Deed(DONE.verb)

    def located(self, *parts: Any) -> Mention:
        *who, landmark = parts
        near = Mention((str(landmark),)) if landmark.type == "NAME" else Mention(roof=landmark.type == "ROOF")
        mention = who[0] if who and isinstance(who[0], Mention) else Mention(every=True, count=count_in(who))
        return replace(mention, near=near)

    def on_a_side(self, *parts: Any) -> Mention:
        *who, side = parts
        mention = who[0] if who and isinstance(who[0], Mention) else Mention(count=count_in(who))
        return replace(mention, trait=edge_in(side.split()[-1]))

    def the_one(self) -> Those:
        return Those(1)

    def half(self, *name: Token) -> Half:
        return Half(Mention(tuple(map(str, name)), every=True))

    def numbered(self, numbers: Token) -> Numbered:
        return Numbered(str(numbers))

    def those(self, *words: Token) -> Those:
        return Those(count_in(words) or 2)

    def governed(self, *parts: Any) -> Object:
        *preposition, mention = parts
        return Object(preposition[0].lower().split()[-1] if preposition else "", mention)

    @v_args(inline=True, meta=True)
    def who(self, meta: Meta, *parts: Any) -> Who:
        *members, excepted = parts
        return Who(tuple(members), excepted or (), meta.start_pos, meta.end_pos)

    def excepted(self, *parts: Any) -> Sequence[Member]:
        return (*parts[0], parts[1]) if len(parts) > 1 else parts

    def rest(self, *parts: Any) -> Rest:
        (word,) = of_type("REST", parts)
        if of_type("WHICH", parts) and not any(isinstance(part, Mention) for part in parts):
            return Rest(of=self.described(*parts))
        if among := next((part for part in parts if isinstance(part, Mention)), None):
            return Rest(of=replace(among, count=None, every=True), count=among.count)
        return Rest(count=count_in(parts), or_the_army=word.lower().endswith("else"))

    def rest_of_the_army(self, *words: Token) -> Everyone:
        return Everyone(is_the_rest=True)

    def army(self, *words: Token) -> Everyone:
        return Everyone()

    def everyone(self, *words: Token) -> Everyone:
        return Everyone(or_the_warband=True)

    def codes(self, *codes: Token) -> Mention:
        return Mention(tuple(map(str, codes)))

    def foremost(self, *words: Token) -> Mention:
        return Mention(tuple(map(str, of_type("NAME", words))), count=count_in(words) or 1, nearest=True)

    def able(self, *words: Token) -> Mention:
        return Mention(tuple(map(str, of_type("NAME", words))), every=True)

    def all(self, word: Token) -> Everyone:
        return Everyone(or_those_named=True)
