"""Gathers an order's clauses into actions, since one may take several: `move 3 north, then 2 east`."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import pairwise, takewhile
from typing import Any

from skyref_rules.army.mentions import Mention
from skyref_rules.movement.said import Aim, Facing, Onward, Rise, Turn, Via, folded
from skyref_rules.orders.clauses import Clause
from skyref_rules.orders.common import DONE, HandOver, Hold
from skyref_rules.orders.going import (
    BREAKING_OFF,
    Go,
    as_one_leg,
    ending_in_its_shape,
    onto_its_roof,
    says_no_way,
)
from skyref_rules.orders.intents import ATTACK, BY_THEIR_ARMS
from skyref_rules.orders.phrases import synonyms
from skyref_rules.orders.rewording import AT_THE_NEXT, Rewording, goal_of, says_how
from skyref_rules.orders.subjects import Everyone
from skyref_rules.orders.verb import Deed, Object, Verb

_DONE_FIRST = re.compile(r"\w+ing(?: \w+){0,3}? first\b", re.I)
_AIMED = re.compile(r"\b(?:aim(?:s|ing)? first|aimed)\b", re.I)
_AND_THEN = re.compile(r"\b(?:and|then)\b", re.I)
_THE_OTHER_SHARE = re.compile(r"\b(?:rest|others?|half|[0-9]-[0-9])\b", re.I)
_ANOTHER_COUNT = re.compile(r"(?:,| and) (?:one|two|three|four|the (?:rest|others?)) (?:on|at)\b", re.I)

_FROM_AFAR = ("shoot", "use", "aim")
_COUNTS = ("one", "two", "both", "three", "1", "2", "3")


_HELP = re.compile(r"\bhelps?\b", re.I)


@dataclass
class Sentence:
    """One action."""

    verb: Verb[Any]
    first: Clause
    deeds: list[Deed]
    end: int
    looks_ahead_to: int = 0
    """Where the action starts whose target it has taken."""
    only_says_who: bool = False
    """Those that follow share it out."""


class Gathering(Rewording):
    def sentences(self, clauses: Iterable[Clause]) -> list[Sentence]:
        sentences: list[Sentence] = []
        for clause in self.plain_clauses(clauses):
            last = sentences[-1] if sentences else None
            if is_verbless := clause.deed.objects and not (clause.deed.synonym or clause.deed.repeats):
                clause = self._with_its_verb(clause, last)
            if last is None:
                sentences.append(self._sentence(clause))
            elif _AIMED.search(self.text, clause.start, clause.end + len(" first")) and _take_aim(sentences, clause):
                continue
            elif self._is_only_a_heading(last, clause):
                sentences[-1] = self._sentence(clause)
            elif clause.who and last.first.who and self._is_a_move_made_first(last, clause):
                sentences.insert(-1, self._sentence(clause))
            elif not (clause.who or clause.follows) and _DONE_FIRST.match(self.text, clause.start):
                # In `Bows fire, aiming first`, the Aim takes the Bows from the shot.
                first = self._sentence(replace(clause, who=last.first.who, follows=last.first.follows))
                sentences[-1:] = first, replace(last, first=replace(last.first, who=None, follows=frozenset()))
            elif is_verbless and self._is_shared_out(last, clause):
                last.only_says_who = True  # `Bows shoot twice, half at the Ogre and half at the Troll`
                sentences.append(self._sentence(clause))
            elif self._only_leads_up_to(last, clause):
                sentences[-1] = self._sentence(replace(clause, who=last.first.who, follows=last.first.follows))
            elif self._only_says_how_often(last, clause):
                _say_how_often(sentences, clause)
            elif not self._goes_on(last, clause):
                sentences.append(self._sentence(self._after(last, clause)))
        sentences = _with_done_last(sentences)
        for sentence, following in pairwise(sentences):
            _share_a_target(sentence, following)
        return sentences

    def _sentence(self, clause: Clause) -> Sentence:
        return Sentence(self._verb(clause.deed), clause, [clause.deed], clause.end)

    def _with_its_verb(self, clause: Clause, last: Sentence | None) -> Clause:
        """`then at the Troll` has that of the attack before it. With none, `everyone on the Ogre` is an attack."""
        if not (last and last.verb.takes_a_target) or last.verb.name == "aim":
            return replace(clause, deed=replace(clause.deed, synonym=BY_THEIR_ARMS[0]))
        before = last.deeds[0]
        # `until it's dead` leaves only the actions that it cannot use.
        follows = clause.follows | {"OTHERWISE"} if before.every_action and not clause.who else clause.follows
        times = clause.deed.times or (before.times if clause.who else ())
        return replace(clause, deed=replace(clause.deed, synonym=before.synonym, times=times), follows=follows)

    def _after(self, last: Sentence, clause: Clause) -> Clause:
        deed, verb = clause.deed, self._verb(clause.deed)
        if clause.who or not last.verb.takes_a_target:
            return clause
        if isinstance(verb, Go) and (goal := goal_of(deed)) and goal.another and not deed.synonym:
            return replace(clause, deed=Deed(ATTACK, objects=(Object("", goal),)))  # `then on to the next goblin`
        if last.verb.name == "aim" and verb.name == ATTACK:  # `take aim and kill him`
            return replace(clause, deed=replace(deed, synonym="shoot"))
        is_preferred = last.first.if_able and "first" in self.text[last.first.start : last.end].lower().split()
        if is_preferred and verb is last.verb:  # `shoot the Ogre first if they can see him, then the Troll`
            return replace(clause, follows=clause.follows | {"OTHERWISE"})
        if deed.synonym in synonyms("chasing") and (goal := goal_of(deed)) and self._is_an_enemy(goal):
            return replace(clause, deed=Deed(ATTACK, objects=(Object("", goal),)))
        is_for_the_next = any(each.mention.another and not each.mention.names for each in deed.objects)
        if is_for_the_next and (verb.comes_to_blows or verb.name == ATTACK):  # The first may not have fallen.
            return replace(clause, deed=AT_THE_NEXT)
        return clause

    def _is_only_a_heading(self, last: Sentence, clause: Clause) -> bool:
        """The start of `Everything into the Ogre: Archer 1 shoots it`."""
        are_attacks = last.verb.takes_a_target and self._verb(clause.deed).takes_a_target
        is_for_nobody = clause.who is not None and last.first.who is None
        return are_attacks and is_for_nobody and self.text[last.end : clause.start].strip() == ":"

    def _is_a_move_made_first(self, last: Sentence, clause: Clause) -> bool:
        """`Bows shoot the Ogre, Archer 1 steps left first`."""
        says_first = "first" in self.text[clause.start : clause.end + len(" first")].lower().split()
        return says_first and last.verb.takes_a_target and isinstance(self._verb(clause.deed), Go)

    def _only_leads_up_to(self, last: Sentence, clause: Clause) -> bool:
        """`turn round and shoot`, or `help the Knight, attack the Ogre`."""
        if clause.who or clause.is_a_second_choice or not self._verb(clause.deed).takes_a_target:
            return False
        says_help = _HELP.search(self.text, last.first.start, last.end) and not last.deeds[0].way
        only_helps = bool(says_help and clause.deed.objects)
        only_leaves = last.deeds[0].synonym in BREAKING_OFF and _only_sets_off(last) and not last.verb.moves_once
        is_from_afar = self._verb(clause.deed).name in _FROM_AFAR
        return only_helps or _only_turns(last) or (only_leaves and not is_from_afar)

    def _is_shared_out(self, last: Sentence, clause: Clause) -> bool:
        is_bare = last.deeds == [Deed(clause.deed.synonym, times=clause.deed.times)]
        members = clause.who.members if clause.who else ()
        is_a_count = any(isinstance(each, Mention) and each.count and each.nearest for each in members)
        if is_a_count and last.verb.takes_a_target and self._follows_a_comma(last, clause):
            return bool(_ANOTHER_COUNT.match(self.text, clause.end))  # `charge the Guard, two on J20 and one on J19`
        return is_bare and bool(clause.who and _THE_OTHER_SHARE.search(self.text, clause.end))

    def _only_says_how_often(self, last: Sentence, clause: Clause) -> bool:
        """As in `shoot the Ogre, two shots each`, or `. Both actions`."""
        deed = clause.deed
        is_its_verb = not deed.synonym or last.verb.name in (self._verb(deed).name, ATTACK)
        is_only_a_count = deed == Deed(deed.synonym, times=deed.times) and max(deed.times, default=0) > 1
        is_apart = self._follows_a_comma(last, clause) or clause.follows == {"STOP"}
        starts_with_it = self.text[clause.start :].split()[0].lower() in (*_COUNTS, "twice", "double")
        return is_its_verb and is_only_a_count and is_apart and starts_with_it and not clause.who

    def _goes_on(self, last: Sentence, clause: Clause) -> bool:
        """Adds a clause to the action before it, if it is more of that."""
        deed, before, verb = clause.deed, last.deeds[-1], self._verb(clause.deed)
        if not clause.who and last.verb.name == DONE.verb == verb.name and deed == Deed(deed.synonym):
            return True  # `That's all, over to you.`
        if clause.who or clause.follows:
            return False
        if deed.repeats:
            return deed == Deed("", repeats=True) and self._only_describes(last, clause)
        both = f"{before.synonym} {deed.synonym}"
        if whole := self._as_one_deed(last, clause) or onto_its_roof(before, deed, self.names):
            last.verb, last.deeds[-1] = self._verb(whole), whole
        elif before == Deed(before.synonym) and both in self.book.by_synonym:  # `run and charge`
            last.verb, last.deeds[-1] = self.book.by_synonym[both], replace(deed, synonym=both)
        elif isinstance(last.verb, Go) and deed == Deed("go", way=(Rise(),)):  # `and goes higher`
            last.deeds.append(replace(deed, synonym=""))
        elif deed == Deed("double time") and isinstance(last.verb, Go):
            last.verb = verb
        elif isinstance(verb, Go) and (deed.synonym or deed.way) and _only_sets_off(last):
            last.verb, last.deeds[-1] = (
                (verb if deed.synonym else last.verb),
                replace(deed, synonym=deed.synonym or before.synonym),
            )
        elif isinstance(verb, Go) and deed.synonym and verb.name != "land" and _only_changes_height(before):
            # `climbs to 8 and heads north`
            last.verb, last.deeds = verb, [*last.deeds[:-1], deed, before]
        elif deed.synonym:
            if not (last.verb.moves_once and verb is last.verb and (before.way or before.objects)):
                return False
            last.deeds.append(deed)
        elif last.verb.takes_a_way or (not deed.way and all(map(last.verb.detail_in, deed.details))):
            last.deeds.append(deed)
        else:
            return False
        last.end = clause.end
        return True

    def _follows_a_comma(self, last: Sentence, clause: Clause) -> bool:
        join = self.text[last.end : clause.start]
        return "," in join and not _AND_THEN.search(join)

    def _only_describes(self, last: Sentence, clause: Clause) -> bool:
        """Whether a comma is all that joins them, and any verb is like `hitting`."""
        first_word = self.text[clause.start :].split()[0]
        is_like_hitting = first_word.endswith(("ing", "tucked")) or (
            first_word == "go" and bool(last.deeds[0].way or last.deeds[0].objects)
        )
        return self._follows_a_comma(last, clause) and (is_like_hitting or not clause.deed.synonym)

    def _preferred_in(self, last: Sentence, clause: Clause) -> Mention | None:
        """`attack the Bears, gang up on the wounded one`, or `fight, go for the Chief first`."""
        target = goal_of(clause.deed)
        if not (target and self._follows_a_comma(last, clause)) or clause.deed.times or last.verb.name == "aim":
            return None
        says_first = self.text[clause.end :].lower().startswith(" first")
        is_a_preference = says_first or (self._verb(clause.deed).name == ATTACK and (clause.if_able or target.trait))
        return target if is_a_preference else None

    def _as_one_deed(self, last: Sentence, clause: Clause) -> Deed | None:
        """If a clause only says more closely what the one before it does."""
        deed, before, verb = clause.deed, last.deeds[-1], self._verb(clause.deed)
        describes = self._only_describes(last, clause)
        if isinstance(verb, Go) and isinstance(last.verb, Go):
            if shaped := ending_in_its_shape(before, deed):
                return shaped
            whole = as_one_leg(before, deed, describes=describes)
            return whole and replace(whole, synonym=(before if verb is self.book.verbs[0] else deed).synonym)
        if last.verb.takes_a_target and verb.takes_a_target and (preferred := self._preferred_in(last, clause)):
            target = goal_of(before) or Mention(unsaid=True)
            return replace(before, objects=(Object("", replace(target, first=preferred)),))
        if last.verb.takes_a_target and deed.spreads and deed.objects and self._follows_a_comma(last, clause):
            # `charge the Guard, one each on J20 and J21`
            named, part = goal_of(before) or Mention(), deed.objects[0].mention
            return replace(before, objects=(Object("", replace(part, names=part.names or named.names)),), spreads=True)
        if last.verb.takes_a_target and deed == Deed("", every_action=True, full_speed=True):
            return replace(before, synonym=ATTACK)
        is_more_of_it = deed == Deed(deed.synonym, objects=deed.objects) and goal_of(deed) in (None, Mention())
        if last.verb.name == ATTACK and before.objects and verb.name in ("fight", ATTACK) and is_more_of_it:
            return before  # `surround the Troll and hack it down`
        is_only_an_opening = before == Deed(before.synonym) and last.verb.name in (verb.name, ATTACK) and deed.objects
        is_counted_out = self._follows_a_comma(last, clause) and self.text[clause.start :].split()[0] in _COUNTS
        if is_only_an_opening and (verb.name == "shoot" or verb.comes_to_blows == "by closing" or is_counted_out):
            return deed  # `let rip, two shots each at the Ogre`
        if not describes:
            return None
        is_plain = deed == Deed(deed.synonym, objects=deed.objects, times=deed.times)
        if is_plain and last.verb.name in (verb.name, ATTACK) and not (before.objects and deed.objects):
            # `fights, hitting the Ogre`
            return replace(before, objects=before.objects or deed.objects, times=before.times + deed.times)
        return before if last.verb.takes_a_target and deed.way and all(map(says_how, deed.way)) else None


def _only_changes_height(deed: Deed) -> bool:
    return deed == Deed("", details=deed.details, way=tuple(part for part in deed.way if isinstance(part, Rise)))


def _say_how_often(sentences: list[Sentence], clause: Clause) -> None:
    """At the end of a list, as in `Archer 1 shoots the Ogre, 2 the Troll, twice`, it is for each of them."""
    last = sentences[-1]
    for sentence in reversed(sentences):
        if sentence is not last and (sentence.verb is not last.verb or sentence.deeds[0].times):
            break
        sentence.deeds[0] = replace(sentence.deeds[0], times=clause.deed.times)
        if not sentence.first.who or sentence.first.follows:
            break
    last.end = clause.end


def _take_aim(sentences: list[Sentence], clause: Clause) -> bool:
    """A late `aim first` or `aimed shots` makes aimed shots of those before it, if there are any."""
    shots = list(takewhile(lambda sentence: sentence.verb.name == "shoot", reversed(sentences)))
    is_for_all = clause.who is None or all(isinstance(each, Everyone) for each in clause.who.members)
    if not (shots and is_for_all) or clause.deed.objects:
        return False
    for shot in (each for each in shots if not each.first.is_a_second_choice):
        shot.deeds[0] = replace(shot.deeds[0], synonym="aimed shot")
    return True


def _only_turns(sentence: Sentence) -> bool:
    """As in `turn round and shoot`. Facing is worth an action only in the games where a unit moves once."""
    match sentence.deeds:
        case [Deed(way=[Turn(degrees=180) | Facing(way=Mention())])]:
            return not sentence.verb.moves_once
    return False


def _only_sets_off(sentence: Sentence) -> bool:
    """As in `breaks off and flies north`, or where a unit moves once, `advances and charges Spears`."""
    deed = sentence.deeds[-1]
    match deed.way:
        case [Aim(away=True, distance=None)] if deed.synonym in BREAKING_OFF:
            deed = replace(deed, way=())
    return deed == Deed(deed.synonym) and (deed.synonym in BREAKING_OFF or sentence.verb.moves_once)


def _share_a_target(first: Sentence, second: Sentence) -> None:
    """Two actions may name their enemy once: `move up and charge him`, `charge in and hit the Ogre`."""
    deed, next_deed = first.deeds[0], second.deeds[0]
    if second.first.who or second.first.is_a_second_choice or not second.verb.takes_a_target:
        return
    target, is_from_afar = goal_of(next_deed), second.verb.name in _FROM_AFAR
    if first.verb.takes_a_target:
        if target and target.names and not deed.objects and first.verb.name != "fight":
            first.deeds[0] = replace(deed, objects=(Object("", target),))
    elif isinstance(first.verb, Go) and len(first.deeds) == 1:
        deed = replace(deed, synonym="fly") if deed.synonym in ("drop", "descend") and not distance_in(deed) else deed
        aim = deed.way[0] if len(deed.way) == 1 and isinstance(deed.way[0], Aim) else None
        if aim and aim.to_see and aim.at == Mention(unsaid=True) and target:  # `fan out to get a shot, and shoot him`
            first.deeds[0], first.looks_ahead_to = replace(deed, way=(replace(aim, at=target),)), second.first.start
        elif says_no_way(deed) and not (is_from_afar and _says_where_it_ends(deed)):
            first.deeds[0], first.looks_ahead_to = toward(deed, target or Mention(unsaid=True)), second.first.start
            second.first = replace(second.first, if_able=True)  # Nobody can tell beforehand whether it gets them there.
        elif goal_of(deed) and not target and second.verb.name == ATTACK:
            second.deeds[0] = replace(next_deed, objects=(Object("", Mention(unsaid=True)),))


def toward(deed: Deed, target: Mention) -> Deed:
    return replace(deed, way=tuple(folded([*deed.way, Aim(target)])))


def distance_in(deed: Deed) -> Fraction | None:
    return next((part.distance for part in deed.way if isinstance(part, Onward)), None)


def _says_where_it_ends(deed: Deed) -> bool:
    return bool(distance_in(deed)) or any(isinstance(part, Via) and part.crosses for part in deed.way)


def _with_done_last(sentences: list[Sentence]) -> list[Sentence]:
    """`Done. The Pikes stay put` is only an afterthought."""
    done = next((index for index, each in enumerate(sentences) if isinstance(each.verb, HandOver)), len(sentences))
    if all(isinstance(each.verb, Hold) for each in sentences[done + 1 :]):
        holds = [each for each in sentences[done + 1 :] if each.first.who]
        return [*sentences[:done], *holds, *sentences[done : done + 1]]
    return sentences
