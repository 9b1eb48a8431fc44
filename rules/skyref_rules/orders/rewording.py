"""Puts one clause plainly, whatever is around it: `I charge my Knight at the Ogre` is `Knight charge Ogre`."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from skyref_rules.army.mentions import Mention, Names
from skyref_rules.movement.route import Forward, Heading
from skyref_rules.movement.said import Aim, Beside, Facing, Onward, SaidLeg, Via, folded, leg_of
from skyref_rules.orders.clauses import Clause
from skyref_rules.orders.going import (
    CROSSING,
    Go,
)
from skyref_rules.orders.intents import ATTACK
from skyref_rules.orders.subjects import Who
from skyref_rules.orders.verb import Deed, Object, OrderGrammar, Verb

_A_SHARE_EACH = re.compile(r"\b(?:an?|one) \w+(?: \w+)? each\b|\beach \w+ (?:at |on )?a different\b", re.I)
AT_THE_NEXT = Deed(ATTACK, objects=(Object("", Mention(nearest=True)),))
_JOINING_IN = ("help", "help out", "join in with")
_ENDS_A_MOVE = ("stop", "halt", "end", "finished")


@dataclass(frozen=True)
class Rewording:
    text: str
    names: Names
    book: OrderGrammar[Any]

    def plain_clauses(self, clauses: Iterable[Clause]) -> Iterator[Clause]:
        for whole in clauses:
            for clause in self._after_its_move(whole):
                yield self._as_it_is_aimed(self._with_its_doer(replace(clause, deed=self._plainly(clause.deed))))

    def _verb(self, deed: Deed) -> Verb[Any]:
        verb = self.book.by_synonym.get(deed.synonym, self.book.verbs[0])
        return self.book.by_name.get("run", verb) if deed.full_speed and verb is self.book.verbs[0] else verb

    def _after_its_move(self, clause: Clause) -> list[Clause]:
        """`wait behind the wall` is a move and then a Wait."""
        deed, verb = clause.deed, self._verb(clause.deed)
        is_at_a_place = deed.way and all(isinstance(part, Beside) for part in deed.way)
        if not is_at_a_place or verb.takes_a_way or verb.takes_a_target or not verb.is_an_action:
            return [clause]
        move = replace(clause, deed=Deed("go", way=deed.way))
        return [move, replace(clause, who=None, follows=frozenset(), deed=replace(deed, way=()))]

    def _plainly(self, deed: Deed) -> Deed:
        """Without the words that only describe it."""
        verb = self._verb(deed)
        if deed.synonym == "run at" and deed.full_speed:
            return _with_one_target(replace(deed, synonym=ATTACK, full_speed=False))
        if verb.takes_a_target:
            match deed.objects:
                case [target, Object("at", place)] if self._is_terrain(place):  # `the ranger at the wall`
                    deed = replace(deed, objects=(target, Object("by", place)))
            return _with_one_target(deed)
        if deed.synonym in _ENDS_A_MOVE and (deed.way or deed.details):  # `and ends at height 3`
            return replace(deed, synonym="")
        if deed.synonym in ("hang back", "stand", "sit", "hover") and deed.way:
            return replace(deed, synonym=self.book.verbs[0].name)
        match deed.objects:
            case [Object("", mention)] if deed.synonym in CROSSING and self._is_terrain(mention):
                return replace(deed, objects=(), way=tuple(folded([Via(mention, crosses=True), *deed.way])))
            case [] if isinstance(verb, Go) and (goal := goal_of(deed)) and goal.another and not goal.names:
                return AT_THE_NEXT  # `and on to the next one`
            case [] if deed.way == (Aim(Mention(unsaid=True), arrives=True),) and isinstance(verb, Go):
                return replace(deed, synonym=self.book.synonym_in("charge") or ATTACK, way=())  # `goes in too`
            case [] if isinstance(verb, Go) and (goal := _on_top_of(deed)) and self._is_an_enemy(goal):
                return Deed(ATTACK, objects=(Object("", goal),))  # `drops down onto the Ogre`
            case [Object("into", mention)] if isinstance(verb, Go) and self._is_an_enemy(mention):
                return _with_one_target(replace(deed, synonym=ATTACK))
            case [Object("", mention)] if isinstance(verb, Go) and not verb.aims(deed.synonym) and mention != Mention():
                return _with_one_target(replace(deed, synonym=ATTACK)) if self._is_an_enemy(mention) else deed
        return deed

    def _as_it_is_aimed(self, clause: Clause) -> Clause:
        """`charge a spearman each`, and `help the Thane`, which is against any whom he is fighting."""
        deed, target = clause.deed, goal_of(clause.deed)
        if target and deed.synonym in _JOINING_IN and self._is_a_friend_in_a_fight(target):
            foes = Mention(trait="engaged", foe=target.names[0])
            return replace(clause, deed=Deed(ATTACK, objects=(Object("", foes),)))
        shared = _A_SHARE_EACH.search(self.text, clause.start, clause.end + len(" each"))
        if shared and target and target.nearest and self._verb(deed).takes_a_target:
            return replace(clause, deed=replace(deed, spreads=True))
        return clause

    def _is_a_friend_in_a_fight(self, mention: Mention) -> bool:
        if len(mention.names) != 1 or not self.names.is_own(mention.names[0]):
            return False
        return any(map(self.names.foes_of, self.names.units(Mention(mention.names, every=True), own=True)))

    def _is_terrain(self, mention: Mention) -> bool:
        return bool(mention.names) and self.names.is_terrain(mention.names[0])

    def _is_an_enemy(self, mention: Mention) -> bool:
        return not (mention.roof or self._is_terrain(mention) or any(map(self.names.is_own, mention.names)))

    def _with_its_doer(self, clause: Clause) -> Clause:
        """It may follow the verb: `move the Pikes`, `charge my Knight at Ogre`, `shoot Ogre with the Bows`."""
        deed = clause.deed
        is_the_target = len(deed.objects) == 1 and not deed.way and self._verb(deed).aims(deed.synonym)
        if not (deed.synonym or deed.repeats) or is_the_target:
            return clause
        able = [each for each in deed.objects if each.preposition in ("with", "using")]
        for doer in able or [each for each in deed.objects[:1] if not (each.preposition or clause.who)]:
            if doer.mention.names and self.names.is_own(doer.mention.names[0]):
                others = tuple(each for each in deed.objects if each is not doer)
                if clause.who and any(isinstance(part, Beside) for part in deed.way):  # `behind the wall with the Bows`
                    return replace(clause, deed=replace(deed, objects=others))
                members = [replace(doer.mention, names=(name,)) for name in doer.mention.names]
                who = clause.who or Who((), (), clause.start, clause.end)
                who = replace(who, members=(*who.members, *members))
                return replace(clause, who=who, deed=self._plainly(replace(deed, objects=others)))
        return clause


def _with_one_target(deed: Deed) -> Deed:
    """In `shoot back over the wall at the Ogre by the Tower`, the Tower says which, and the rest says nothing."""
    objects = list(deed.objects)
    way: list[SaidLeg | Facing] = []
    for part in deed.way:
        part = leg_of(part)
        match part:
            case Aim(at=Mention() as mention, away=False, distance=None) | Beside(of=Mention() as mention):
                objects.append(Object("by" if objects else "", mention))
            case Heading(distance=None) if not objects:
                way.append(part)
            case _ if not says_how(part):
                way.append(part)
    if (
        len(objects) > 1
        and objects[-1].preposition in ("by", "on")
        and objects[-2].preposition not in ("with", "using")
    ):
        near = objects.pop().mention
        objects[-1] = objects[-1]._replace(mention=replace(objects[-1].mention, near=near))
    match objects:
        case [first, Object("", Mention(names=(), trait=None, nearest=True))]:  # `whichever orc is easiest to hit`
            objects = [first._replace(mention=replace(first.mention, nearest=True))]
        case [Object("", Mention(names=(), trait=None)), Object(_, Mention(names=[_, *_])) as named]:
            objects = [named._replace(mention=replace(named.mention, nearest=True))]  # `one orc`, `takes it at any orc`
        case [Object(_, Mention(trait="engaged", foe="")) as first, Object("", Mention(names=[foe]))]:
            objects = [first._replace(mention=replace(first.mention, foe=foe))]  # `the orc that is fighting Archer 6`
    return replace(deed, objects=tuple(objects), way=tuple(way))


def says_how(part: SaidLeg | Facing) -> bool:
    """Whether it has no distance and no goal, as with `in`, `back` and `over the wall`."""
    part = leg_of(part)
    return isinstance(part, Onward | Heading | Forward) and part.distance is None


def _on_top_of(deed: Deed) -> Mention | None:
    return next((part.of for part in deed.way if isinstance(part, Beside) and part.side == "on"), None)


def goal_of(deed: Deed) -> Mention | None:
    legs = (leg_of(part) for part in deed.way)
    aims = (leg.at for leg in legs if isinstance(leg, Aim) and isinstance(leg.at, Mention))
    return deed.objects[0].mention if deed.objects else next(aims, None)
