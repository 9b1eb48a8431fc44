"""Reads an order. What cannot be read is refused with its place and an example."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from itertools import islice, zip_longest
from typing import Any

from skyref_rules.army.mentions import Mention, Names
from skyref_rules.core.errors import Unreadable
from skyref_rules.core.marks import code
from skyref_rules.movement.parsing import Stuck
from skyref_rules.movement.route_reading import Aim, Onward, Rise
from skyref_rules.orders.clauses import Clause, OrderParsing
from skyref_rules.orders.comments import comment_at
from skyref_rules.orders.common import DONE, HandOver, Hold
from skyref_rules.orders.going import BREAKING_OFF, Go, course_of, last_place, onto_its_roof, says_no_way
from skyref_rules.orders.intents import ATTACK
from skyref_rules.orders.order import LONGEST_ORDER, Misread, Order, Task, within_limits
from skyref_rules.orders.subjects import Subject, Subjects, Who
from skyref_rules.orders.verb import Deed, Object, Said, Verb
from skyref_rules.orders.writing import example_of
from skyref_rules.play.action import State

_MOST_FALLBACKS = 3
_MOST_COMMENTS = 6
_OPENING_WORDS = 12
_WORD = re.compile(r"\w+")
_DONE_FIRST = re.compile(r"\w+ing(?: \w+){0,3}? first\b", re.I)
_ONE_MODEL = re.compile(r"\b(?:he|she|it)\b", re.I)


def read_order(text: str, state: State[Any], after: Sequence[Task] = (), *, comments: bool = False) -> Order:
    """Raises `Misread`. Whether the order is legal is for `preview` to say.

    Words may go on from earlier tasks, which then say who is meant by `they`, `rest` and `it`. With `comments`, a
    clause that has nothing of an order in it is passed over, so the player must be shown the order's `asides`.
    """
    if len(text) > LONGEST_ORDER:
        cause = f"the order is {len(text):,} characters long, and the limit is {LONGEST_ORDER:,}. Send it in parts."
        raise Misread(text, LONGEST_ORDER, len(text), cause)
    reader = _Reader(text, state, comments)
    for task in after:
        reader.note(task)
    tasks = tuple(within_limits(text, reader.tasks()))
    return Order(text=text, tasks=tasks, asides=tuple(reader.asides))


@dataclass
class _Sentence:
    """One action, which may take several clauses: `move 3 north, then 2 east`."""

    verb: Verb[Any]
    first: Clause
    deeds: list[Deed]
    end: int
    looks_ahead_to: int = 0
    """Where the action starts whose target it has taken."""


class _Reader:
    def __init__(self, text: str, state: State[Any], comments: bool) -> None:
        self.text, self.state, self.book, self.comments = text, state, state.system.grammar, comments
        self.names = Names(state.battle, state.seat)
        self.names.foes_of = partial(state.system.engaged_with, state.battle)
        self.names.able = able = self.book.able_to_act(state)
        self.subjects = Subjects(self.names, self.book.yet_to_act(state), able)
        self.asides: list[str] = []
        self.heeded = 0
        """How far the text has been searched for whom a pronoun means."""
        self.ordered: set[int] = set()

    def tasks(self) -> Iterator[Task]:
        tasks: list[Task] = []
        sentences = _with_done_last(self._sentences())
        for sentence, following in zip_longest(sentences, sentences[1:]):
            if following:
                _share_a_target(sentence, following)
            who = sentence.first.who
            if "OTHERWISE" in sentence.first.follows:
                tasks = self._with_a_fallback(tasks, sentence)
            elif who and tasks and tasks[0].targets and self.subjects.leaves_nobody(who):
                # In `Spears charge Ogre, the rest advance`, the rest are those who cannot.
                tasks = self._with_a_fallback(tasks, replace(sentence, first=replace(sentence.first, who=None)))
            else:
                yield from tasks
                tasks = self._read(sentence)
        yield from tasks

    def note(self, task: Task) -> None:
        if task.units:
            self.subjects.note(Subject(task.units, task.collective))
        self._note_its_effect(task)

    def _note_its_effect(self, task: Task) -> None:
        self.ordered.update(task.units)
        enemies = tuple(unit.id for unit in self.state.enemies_among(task.bound_for))
        if enemies:
            self.names.last_named, self.names.last_terrain = enemies, None

    def _sentences(self) -> list[_Sentence]:
        sentences: list[_Sentence] = []
        for clause in map(self._with_its_doer, self._clauses()):
            if sentences and clause.deed.objects and not clause.deed.synonym:  # `then at the Troll`
                clause = replace(clause, deed=replace(clause.deed, synonym=sentences[-1].deeds[0].synonym))
                if sentences[-1].deeds[0].every_action:  # `until it's dead` leaves only the actions that it cannot use.
                    clause = replace(clause, follows=clause.follows | {"OTHERWISE"})
            if sentences and self._is_a_second_choice(sentences[-1], clause):
                clause = replace(clause, follows=clause.follows | {"OTHERWISE"})
            if sentences and not (clause.who or clause.follows) and _DONE_FIRST.match(self.text, clause.start):
                # In `Bows fire, aiming first`, the Aim takes the Bows from the shot.
                last = sentences.pop()
                first = replace(clause, who=last.first.who, follows=last.first.follows)
                sentences.append(_Sentence(self._verb(clause.deed), first, [clause.deed], clause.end))
                sentences.append(replace(last, first=replace(last.first, who=None, follows=frozenset())))
            elif not (sentences and self._goes_on(sentences[-1], clause)):
                sentences.append(_Sentence(self._verb(clause.deed), clause, [clause.deed], clause.end))
        return sentences

    def _is_a_second_choice(self, last: _Sentence, clause: Clause) -> bool:
        """As in `shoot the Ogre first if they can see him, then the Troll`."""
        is_preferred = last.first.if_able and "first" in self.text[last.first.start : last.end].lower().split()
        is_another_target = last.verb.takes_a_target and self._verb(clause.deed) is last.verb and not clause.who
        return is_preferred and is_another_target

    def _clauses(self) -> list[Clause]:
        """Each comment that stops the grammar is blanked out, and the text is read again."""
        text, first = self.text, None
        for _ in range(_MOST_COMMENTS):
            parsing = OrderParsing(text, self.names, self.book)
            try:
                clauses = parsing.clauses()
            except Stuck as error:
                verb = parsing.verb if parsing.verb.needs_who else self.book.verbs[0]
                misread = self._misread(error, error.start, error.end, verb)
                span = comment_at(text, error.start, self.names, self.book) if self.comments else None
                if span is None:
                    raise misread from None
                (start, end), first = span, first or misread
                self.asides.append(text[start:end].strip())
                text = text[:start] + " " * (end - start) + text[end:]
                continue
            if not clauses:
                break
            self.asides += parsing.asides
            return clauses
        raise first or self._misread(Unreadable("there is no order in that."), 0, len(text), self.book.verbs[0])

    def _verb(self, deed: Deed) -> Verb[Any]:
        verb = self.book.by_synonym.get(deed.synonym, self.book.verbs[0])
        return self.book.by_name.get("run", verb) if deed.full_speed and verb is self.book.verbs[0] else verb

    def _with_its_doer(self, clause: Clause) -> Clause:
        """It may follow the verb: `move the Pikes`, `charge my Knight at Ogre`, `shoot Ogre with the Bows`."""
        deed = clause.deed
        is_the_target = len(deed.objects) == 1 and not deed.way and self._verb(deed).aims(deed.synonym)
        if clause.who or not deed.synonym or is_the_target:
            return clause
        able = [each for each in deed.objects if each.preposition in ("with", "using")]
        for doer in able or [each for each in deed.objects[:1] if not each.preposition]:
            if doer.mention.names and self.names.is_own(doer.mention.names[0]):
                others = tuple(each for each in deed.objects if each is not doer)
                members = [replace(doer.mention, names=(name,)) for name in doer.mention.names]
                who = Who(members, (), clause.start, clause.end)
                return replace(clause, who=who, deed=replace(deed, objects=others))
        return clause

    def _goes_on(self, last: _Sentence, clause: Clause) -> bool:
        """Adds a clause to the action before it, if it is more of that."""
        deed, before = clause.deed, last.deeds[-1]
        if not clause.who and last.verb.name == DONE.verb == self._verb(deed).name and deed == Deed(deed.synonym):
            return True  # `That's all, over to you.`
        if clause.who or clause.follows:
            return False
        both = f"{before.synonym} {deed.synonym}"
        if whole := self._as_one_deed(last, clause):
            last.deeds[-1] = whole
        elif landing := onto_its_roof(before, deed):
            last.verb, last.deeds[-1] = self._verb(deed), landing
        elif before == Deed(before.synonym) and both in self.book.by_synonym:  # `run and charge`
            last.verb, last.deeds[-1] = self.book.by_synonym[both], replace(deed, synonym=both)
        elif isinstance(self._verb(deed), Go) and deed.synonym and _only_sets_off(last):
            last.verb, last.deeds[-1] = self._verb(deed), deed
        elif isinstance(self._verb(deed), Go) and deed.synonym and _only_changes_height(before):
            # `climbs to 8 and heads north`
            last.verb, last.deeds = self._verb(deed), [*last.deeds[:-1], deed, before]
        elif deed.synonym:
            if not (last.verb.moves_once and self._verb(deed) is last.verb and (before.way or before.objects)):
                return False
            last.deeds.append(deed)
        elif last.verb.takes_a_way or (not deed.way and all(map(last.verb.detail_in, deed.details))):
            last.deeds.append(deed)
        else:
            return False
        last.end = clause.end
        return True

    def _as_one_deed(self, last: _Sentence, clause: Clause) -> Deed | None:
        """If a clause only says more closely what the one before it does."""
        deed, before, verb = clause.deed, last.deeds[-1], self._verb(clause.deed)
        join, first_word = self.text[last.end : clause.start].lower(), self.text[clause.start :].split()[0]
        if isinstance(verb, Go) and isinstance(last.verb, Go) and (place := last_place(before, deed)):
            return replace(before, objects=(), way=(place,))
        describes = "," in join and not {"and", "then"} & {*_WORD.findall(join)}
        if not describes or before.objects or (deed.synonym and not first_word.endswith("ing")):
            return None
        if isinstance(verb, Go) and isinstance(last.verb, Go):  # `north, making for the tower`
            course = course_of(before, deed)
            return replace(before, way=(course,)) if course else None
        if verb is last.verb and deed == Deed(deed.synonym, objects=deed.objects, times=deed.times):
            return replace(before, objects=deed.objects, times=before.times + deed.times)  # `fights, hitting the Ogre`
        return None

    def _read(self, sentence: _Sentence) -> list[Task]:
        verb, clause = sentence.verb, sentence.first
        self._heed_names(max(clause.who.end if clause.who else clause.start, sentence.looks_ahead_to))
        if isinstance(verb, Hold) and self.subjects.yet_to_act and not self.ordered:
            # `The rest stay put` is also for those who have spent only some of their actions.
            self.subjects.yet_to_act = self.subjects.able
        if clause.who:
            with self._at(clause.who.start, clause.who.end, verb):
                goes_on = "STOP" not in clause.follows or self.book.one_warband_at_a_time(self.state)
                self.subjects.read(clause.who, self._named_in(clause.deed), is_one_warbands=goes_on)
        elif verb.needs_who and not self.subjects.latest.units:
            all_at_once = not (self.book.one_warband_at_a_time(self.state) or clause.deed.objects)
            singular = bool(_ONE_MODEL.search(self.text, 0, clause.start))
            self.subjects.imply(fighting=verb.name == "fight", singular=singular, all_at_once=all_at_once)
        units = self.subjects.latest.units
        self.names.doers = [*map(self.state.battle.unit, units)]
        collective = self.subjects.latest.collective or clause.if_able
        task = Task(verb=verb.name, units=units, collective=collective, start=clause.start, end=sentence.end)
        with self._at(task.start, task.end, verb, units):
            if verb.needs_who and not units:
                raise Unreadable("say who does that first.")
            deeds = [self._without_themselves(verb, deed) for deed in sentence.deeds]
            said = Said(self.state, self.names, task, deeds, self.text, not self.ordered.isdisjoint(units))
            verb.check(said)
            task = verb.read(said)
            first = verb.leading_up_to(said, task)
        self._note_its_effect(task)
        self.heeded = sentence.end if task.bound_for or self.names.last_terrain else self.heeded
        repeat = task.but(optional=any(deed.every_action for deed in deeds))
        return [*first, task, *[repeat] * (said.times - 1)]

    def _heed_names(self, end: int) -> None:
        """An enemy that nobody went for may still be the next `him`, as in `aim at the Ogre and shoot him`."""
        for word in _WORD.finditer(self.text, self.heeded, end):
            name = self.text[word.start() : self.names.exact_end(self.text, word.start())]
            if name and not self.names.is_own(name) and not self.book.synonym_in(name):
                with suppress(Unreadable):
                    self.names.last_named = tuple(unit.id for unit in self.names.units(Mention((name,)), own=False))
        self.heeded = max(self.heeded, end)

    def _named_in(self, deed: Deed) -> list[Any]:
        """The enemies that a deed goes for, if it is clear so far."""
        if mention := _goal_of(deed):
            with suppress(Unreadable):
                return self.names.units(mention, own=False)
        return []

    def _without_themselves(self, verb: Verb[Any], deed: Deed) -> Deed:
        """The `them` of `move them 3 north`, so long as it could be no enemy."""
        could_be_an_enemy = verb.aims(deed.synonym) or self.names.last_named or isinstance(verb, HandOver)
        if deed.objects[:1] == (Object("", Mention()),) and not could_be_an_enemy:
            return replace(deed, objects=deed.objects[1:])
        return deed

    def _with_a_fallback(self, tasks: list[Task], sentence: _Sentence) -> list[Task]:
        if len(sentence.deeds) == 1 and says_no_way(deed := sentence.deeds[0]) and not _distance(deed):
            sentence.deeds[0] = _toward(deed, Mention(unsaid=True))
        fallback, *repeats = self._read(sentence)
        if repeats or not (tasks and fallback.units and fallback.units == tasks[0].units):
            cause = "otherwise gives one other action to the same units, like charge Ogre, otherwise move toward it."
            raise Misread(self.text, fallback.start, fallback.end, cause)
        with self._at(fallback.start, fallback.end, sentence.verb):
            return [_falling_back(task, fallback, _MOST_FALLBACKS) for task in tasks]

    @contextmanager
    def _at(self, start: int, end: int, verb: Verb[Any], units: tuple[int, ...] = ()) -> Iterator[None]:
        try:
            yield
        except Unreadable as error:
            raise self._misread(error, start, end, verb, units) from None

    def _misread(self, error: Unreadable, start: int, end: int, verb: Verb[Any], units: Sequence[int] = ()) -> Misread:
        units = units or self._first_named(start)
        example = "" if " like " in str(error) else f" For example: {code(example_of(self.state, verb, units))}."
        return Misread(self.text, start, end, f"{error}{example}")

    def _first_named(self, end: int) -> list[int]:
        """The player's own units that the text names first, so that an example is about them."""
        for word in islice(_WORD.finditer(self.text, 0, end), _OPENING_WORDS):
            name = self.text[word.start() : self.names.exact_end(self.text, word.start())]
            if self.names.is_own(name):
                return [unit.id for unit in self.names.units(Mention((name,), every=True), own=True)]
        return []


def _goal_of(deed: Deed) -> Mention | None:
    aims = (part.at for part in deed.way if isinstance(part, Aim) and isinstance(part.at, Mention))
    return deed.objects[0].mention if deed.objects else next(aims, None)


def _only_changes_height(deed: Deed) -> bool:
    return deed == Deed("", details=deed.details, way=tuple(part for part in deed.way if isinstance(part, Rise)))


def _only_sets_off(sentence: _Sentence) -> bool:
    """As in `breaks off and flies north`, or where a unit moves once, `advances and charges Spears`."""
    deed = sentence.deeds[-1]
    return deed == Deed(deed.synonym) and (deed.synonym in BREAKING_OFF or sentence.verb.moves_once)


def _share_a_target(first: _Sentence, second: _Sentence) -> None:
    """Two actions may name their enemy once: `move up and charge him`, `charge in and hit the Ogre`."""
    deed, next_deed = first.deeds[0], second.deeds[0]
    if second.first.who or "OTHERWISE" in second.first.follows or not second.verb.takes_a_target:
        return
    target = _goal_of(next_deed)
    if first.verb.takes_a_target:
        if target and target.names and not deed.objects and first.verb.name != "fight":
            first.deeds[0] = replace(deed, objects=(Object("", target),))
    elif isinstance(first.verb, Go) and len(first.deeds) == 1:
        if says_no_way(deed) and not (_distance(deed) and second.verb.name in ("shoot", "use", "aim")):
            first.deeds[0], first.looks_ahead_to = _toward(deed, target or Mention(unsaid=True)), second.first.start
        elif _goal_of(deed) and not target and second.verb.name == ATTACK:
            second.deeds[0] = replace(next_deed, objects=(Object("", Mention(unsaid=True)),))


def _toward(deed: Deed, target: Mention) -> Deed:
    return replace(deed, way=(Aim(target, distance=_distance(deed)),))


def _distance(deed: Deed) -> Fraction | None:
    return next((part.distance for part in deed.way if isinstance(part, Onward)), None)


def _with_done_last(sentences: list[_Sentence]) -> list[_Sentence]:
    """`Done. The Pikes stay put` is only an afterthought."""
    done = next((index for index, each in enumerate(sentences) if isinstance(each.verb, HandOver)), len(sentences))
    if all(isinstance(each.verb, Hold) for each in sentences[done + 1 :]):
        return [*sentences[:done], *sentences[done + 1 :], *sentences[done : done + 1]]
    return sentences


def _falling_back(task: Task, fallback: Task, room: int) -> Task:
    if not room:
        raise Unreadable(f"an action has at most {_MOST_FALLBACKS} others to fall back on.")
    return task.but(otherwise=_falling_back(task.otherwise, fallback, room - 1) if task.otherwise else fallback)
