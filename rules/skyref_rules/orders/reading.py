"""Reads an order. What cannot be read is refused with its place and an example."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import cached_property, partial
from itertools import islice
from typing import Any, TypeGuard

from skyref_rules.army.mentions import Mention, Names
from skyref_rules.core.errors import Unreadable
from skyref_rules.core.marks import code
from skyref_rules.movement.parsing import Stuck
from skyref_rules.orders.attacking import is_an_attack, spread
from skyref_rules.orders.clauses import Clause
from skyref_rules.orders.comments import comment_at
from skyref_rules.orders.common import DONE, HandOver, Hold
from skyref_rules.orders.going import Go, says_no_way
from skyref_rules.orders.intents import BY_THEIR_ARMS, as_an_attack
from skyref_rules.orders.order import LONGEST_ORDER, Misread, Order, Task, within_limits
from skyref_rules.orders.parsing import OrderParsing
from skyref_rules.orders.rewording import goal_of
from skyref_rules.orders.sentences import Gathering, Sentence, distance_in, toward
from skyref_rules.orders.subjects import Member, Subject, Subjects, Who
from skyref_rules.orders.verb import Deed, Object, Said, Verb, most_actions_left
from skyref_rules.orders.writing import example_of
from skyref_rules.play.action import State
from skyref_rules.play.offering import ids

_MOST_FALLBACKS = 3
_MOST_COMMENTS = 6
_OPENING_WORDS = 12
_WORD = re.compile(r"\w+")
_ACTIONS_LEFT = re.compile(r"actions? (?:left|to spare)|spare action", re.I)
_LATER = re.compile(r"\bthen\b|[.;\n]", re.I)
_THE_SAME = re.compile(r"same|likewise", re.I)
_THE_OTHERS = re.compile(r"\bthe (?:others?|rest)\b", re.I)
_ONE_MODEL = re.compile(r"\b(?:he|she|it)\b", re.I)


def read_order(
    text: str, state: State[Any], after: Sequence[Task] = (), *, comments: bool = False, earlier: Sequence[str] = ()
) -> Order:
    """Raises `Misread`. Whether the order is legal is for `preview` to say.

    Words may go on from earlier tasks, which then say who is meant by `they`, `rest` and `it`. With `comments`, a
    clause that has nothing of an order in it is passed over, so the player must be shown the order's `asides`.
    `earlier` has the seat's last few orders, the newest first, for `same again`.
    """
    if len(text) > LONGEST_ORDER:
        cause = f"the order is {len(text):,} characters long, and the limit is {LONGEST_ORDER:,}. Send it in parts."
        raise Misread(text, LONGEST_ORDER, len(text), cause)
    reader = _Reader(text, state, comments, earlier)
    for task in after:
        reader.note(task)
    tasks = tuple(within_limits(state, text, reader.tasks()))
    return Order(text=text, tasks=tasks, asides=tuple(reader.asides), recalls=reader.recalls)


class _Reader:
    def __init__(self, text: str, state: State[Any], comments: bool, earlier: Sequence[str]) -> None:
        self.text, self.state, self.book, self.comments = text, state, state.system.grammar, comments
        self.earlier, self.recalls = earlier, False
        self.names = Names(state.battle, state.seat)
        self.names.foes_of = partial(state.system.engaged_with, state.battle)
        self.names.able = able = self.book.able_to_act(state)
        self.names.aimed_at_before, self.names.ordered_already = self._aimed_at_before, self._ordered_already
        self.names.yet_to_act = yet_to_act = self.book.yet_to_act(state)
        self.subjects = Subjects(self.names, yet_to_act, able, self._ordered_before)
        self.asides: list[str] = []
        self.heeded = 0
        """How far the text has been searched for whom a pronoun means."""
        self.ordered: set[int] = set()

    def tasks(self) -> Iterator[Task]:
        tasks: list[Task] = []
        for sentence in Gathering(self.text, self.names, self.book).sentences(self._clauses()):
            who = sentence.first.who
            if sentence.only_says_who:
                self._read_who(sentence)
                continue
            if sentence.first.is_a_second_choice:
                tasks = self._with_a_fallback(tasks, sentence)
                continue
            if who and tasks and tasks[0].targets and self.subjects.is_the_rest(who):
                # In `Spears charge Ogre, the rest advance`, the rest are those who cannot.
                if (are_all := self.subjects.leaves_nobody(who)) or tasks[0].if_able:
                    tasks = self._with_a_fallback(tasks, replace(sentence, first=replace(sentence.first, who=None)))
                if are_all:
                    continue
            following = self._again(sentence, tasks) if sentence.deeds[0].repeats else self._read(sentence)
            yield from self._but_for(who, following[0], tasks) if who and tasks else tasks
            tasks = following
        yield from tasks

    def _but_for(self, who: Who, exception: Task, tasks: list[Task]) -> list[Task]:
        """In `Orcs hit the Knight, Y7 goes for the Archer`, Y7 does only that."""
        task, verbs = tasks[-1], self.book.by_name
        is_at_once = not _LATER.search(self.text, task.end, exception.start) and not exception.optional
        are_attacks = is_an_attack(self.state, task) and is_an_attack(self.state, exception)
        is_instead = (are_attacks or isinstance(verbs[exception.verb], Hold)) and not exception.collective
        are_not_fighting = any(isinstance(each, Mention) and each.trait == "free" for each in who.members)
        is_instead = is_instead or (are_not_fighting and is_an_attack(self.state, task))
        if not (is_at_once and is_instead and set(exception.units) < set(task.units)):
            return tasks
        return [each.but(units=tuple(unit for unit in each.units if unit not in exception.units)) for each in tasks]

    def note(self, task: Task) -> None:
        if task.units:
            self.subjects.note(Subject(task.units, task.collective))
        self._note_its_effect(task)

    def _note_its_effect(self, task: Task) -> None:
        self.ordered.update(task.units)
        enemies = tuple(unit.id for unit in self.state.enemies_among(task.bound_for))
        if enemies:
            self.names.last_named, self.names.last_terrain = enemies, None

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
                span = comment_at(parsing, text, error.start) if self.comments else None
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

    def _read(self, sentence: Sentence) -> list[Task]:
        verb, clause = sentence.verb, sentence.first
        self._read_who(sentence)
        units = self.subjects.latest.units
        if clause.deed.synonym == "pass" and not units:
            return [DONE.but(start=clause.start, end=sentence.end)]
        self.names.doers = [*map(self.state.battle.unit, units)]
        shoot = self.book.by_name.get("shoot")
        if shoot and clause.deed.synonym in BY_THEIR_ARMS and all(map(shoot.is_for, self.names.doers)):
            verb = shoot
        collective = self.subjects.latest.collective or clause.if_able
        task = Task(verb=verb.name, units=units, collective=collective, if_able=clause.if_able)
        task = task.but(start=clause.start, end=sentence.end)
        with self._at(task.start, task.end, verb, units):
            if verb.needs_who and not units:
                raise Unreadable("say who does that first.")
            deeds = [self._without_themselves(verb, deed) for deed in sentence.deeds]
            if verb is shoot and deeds[0].times == (1,) and not deeds[0].objects:
                self._recall_their_targets()
            said = Said(self.state, self.names, task, deeds, self.text, not self.ordered.isdisjoint(units))
            verb.check(said)
            task = verb.read(said)
            first = verb.leading_up_to(said, task)
        self._note_its_effect(task)
        self.heeded = sentence.end if task.bound_for or self.names.last_terrain else self.heeded
        if said.has_earlier_orders and clause.who and _ACTIONS_LEFT.search(self.text, clause.who.start, clause.who.end):
            task = task.but(optional=True, if_able=True)
        repeat = task.but(optional=task.optional or any(deed.every_action for deed in deeds))
        tasks = [task, *[repeat] * (verb.times(said, task) - 1)]
        return [*first, *(spread(self.state, tasks) if any(deed.spreads for deed in deeds) else tasks)]

    def _read_who(self, sentence: Sentence) -> None:
        verb, clause, state = sentence.verb, sentence.first, self.state
        self._heed_names(max(clause.who.end if clause.who else clause.start, sentence.looks_ahead_to))
        if (isinstance(verb, Hold) or clause.deed.every_action) and self.subjects.yet_to_act and not self.ordered:
            # `The rest stay put` is also for those who have spent only some of their actions.
            self.subjects.yet_to_act = self.subjects.able
        if clause.who:
            with self._at(clause.who.start, clause.who.end, verb):
                goes_on = "STOP" not in clause.follows or self.book.one_warband_at_a_time(state)
                self.subjects.read(self._nearest_if_split(clause), self._named_in(clause.deed), is_one_warbands=goes_on)
        elif verb.needs_who and not self.subjects.latest.units:
            is_a_fight = verb.name == "fight"
            able = [unit for unit in self.subjects.able if (self.names.foes_of(unit) if is_a_fight else True)]
            all_at_once = is_a_fight and not (self.book.one_warband_at_a_time(state) or clause.deed.objects)
            singular = bool(_ONE_MODEL.search(self.text, 0, clause.start))
            fit = [unit for unit in able if verb.is_for(unit)]
            self.subjects.imply(fit or able, singular=singular, all_at_once=all_at_once)
            may_recall = self.comments and (singular or not isinstance(verb, Hold))
            if may_recall and not self.subjects.latest.units and (before := self._ordered_before(latest=True)):
                self.subjects.note(Subject(before[0], collective=len(before[0]) > 1))

    def _nearest_if_split(self, clause: Clause) -> Who:
        """In `two archers shoot the Ogre, the others the Troll`, any two would do, so they are the nearest."""
        assert clause.who is not None
        if not (clause.deed.objects and _THE_OTHERS.search(self.text, clause.end)):
            return clause.who
        members = [replace(each, nearest=True) if _is_only_a_count(each) else each for each in clause.who.members]
        return replace(clause.who, members=members)

    def _again(self, sentence: Sentence, just_given: list[Task]) -> list[Task]:
        """The action before it, or else as much of their last order as they have actions for."""
        clause = sentence.first
        if clause.who:
            self._read_who(sentence)
        subject = self.subjects.latest
        is_their_own = clause.who and not _THE_SAME.search(self.text, clause.start, sentence.end)
        recalled = self._to_repeat(subject.units or ids(self.subjects.able)) if is_their_own or not just_given else []
        tasks = recalled or just_given
        if not tasks:
            cause = Unreadable("I have no order of theirs to repeat.")
            raise self._misread(cause, clause.start, clause.end, sentence.verb)
        if clause.who or (subject.units and not just_given):
            theirs = (task for task in tasks if task.units == tasks[-1].units)
            tasks = [task.but(units=subject.units, collective=subject.collective) for task in theirs]
        if enemies := ids(self._named_in(sentence.deeds[0])):
            tasks = [task.aimed_at(enemies).but(nearest=False) if task.bound_for else task for task in tasks]
        if sentence.deeds[0].details:  # `do it at a run`
            tasks = [self.book.by_name[task.verb].instead(task) or task for task in tasks]
        for task in tasks:
            self.note(task)
        tasks *= max(sentence.deeds[0].times, default=1)
        return [task.but(start=clause.start, end=sentence.end) for task in tasks]

    def _to_repeat(self, units: Sequence[int]) -> list[Task]:
        tasks: list[Task] = []
        for task in reversed(self._last_order(units)):
            standing = tuple(unit for unit in task.units if not self.state.battle.unit(unit).destroyed)
            if standing and sum(each.units == standing for each in tasks) < most_actions_left(self.state, standing):
                tasks.insert(0, task.but(units=standing, collective=True, if_able=True))
        return tasks

    @cached_property
    def _earlier_orders(self) -> list[list[Task]]:
        """The actions in each. A name may have changed since."""
        self.recalls, orders = bool(self.earlier), []
        for text in self.earlier:
            with suppress(Misread):
                tasks = read_order(text, self.state, comments=True).tasks
                orders.append([task for task in tasks if self.book.by_name[task.verb].is_an_action])
        return orders

    def _last_order(self, units: Sequence[int]) -> list[Task]:
        theirs = ([task for task in order if set(task.units) & set(units)] for order in self._earlier_orders)
        return next(filter(None, theirs), [])

    def _ordered_before(self, *, latest: bool = False) -> list[tuple[int, ...]]:
        """Those who can act, of their last order, or of the very latest."""
        able = set(ids(self.subjects.able))
        tasks = [task for order in self._earlier_orders[:1] for task in order] if latest else self._last_order([*able])
        return [task.units for task in tasks if able.issuperset(task.units)]

    def _ordered_already(self) -> list[Any]:
        return [unit for unit in map(self.state.battle.unit, sorted(self.ordered)) if unit not in self.names.doers]

    def _aimed_at_before(self) -> list[Any]:
        """By the last order to them, or to any of their warband, that was about an enemy."""
        battle, doers = self.state.battle, set(ids(self.names.doers))
        band = set(ids(battle.mates_of(self.names.doers)))
        aimed = ([task for task in order if self.state.enemies_among(task.bound_for)] for order in self._earlier_orders)
        tasks = next(filter(None, ([task for task in order if band & set(task.units)] for order in aimed)), [])
        tasks = [task for task in tasks if doers & set(task.units)] or tasks
        enemies = self.state.enemies_among(tasks[-1].bound_for) if tasks else []
        return [enemy for enemy in enemies if not enemy.destroyed] or battle.mates_of(enemies)

    def _recall_their_targets(self) -> None:
        """`Fire again` is at the same enemy, or once he has fallen, at the rest of his warband."""
        if not self.names.last_named:
            self.names.last_named = ids(self._aimed_at_before())

    def _heed_names(self, end: int) -> None:
        """An enemy that nobody went for may still be the next `him`, as in `aim at the Ogre and shoot him`."""
        for word in _WORD.finditer(self.text, self.heeded, end):
            name = self.names.name_at(self.text, word.start())
            if name and not self.names.is_own(name) and not self.book.synonym_in(name):
                with suppress(Unreadable):
                    self.names.last_named = tuple(
                        unit.id for unit in self.names.units(Mention((name,), is_definite=True), own=False)
                    )
        self.heeded = max(self.heeded, end)

    def _named_in(self, deed: Deed) -> list[Any]:
        """The enemies that a deed goes for, if it is clear so far."""
        if mention := goal_of(deed):
            with suppress(Unreadable):
                return self.names.units(mention, own=False)
        return []

    def _without_themselves(self, verb: Verb[Any], deed: Deed) -> Deed:
        """The `them` of `move them 3 north`, so long as it could be no enemy."""
        could_be_an_enemy = verb.aims(deed.synonym) or self.names.last_named or isinstance(verb, HandOver)
        if deed.objects[:1] == (Object("", Mention()),) and not could_be_an_enemy:
            return replace(deed, objects=deed.objects[1:])
        return deed

    def _with_a_fallback(self, tasks: list[Task], sentence: Sentence) -> list[Task]:
        """It is for each action of the first choice, however often it is said itself."""
        if len(sentence.deeds) == 1 and says_no_way(deed := sentence.deeds[0]) and not distance_in(deed):
            if tasks and not tasks[0].bound_for and isinstance(self.book.by_name[tasks[0].verb], Go):
                return [task.but(loose=True) for task in tasks]  # `to the Tower, or as near as they can`
            if tasks and deed.every_action and self.book.by_name[tasks[0].verb].comes_to_blows:
                return [as_an_attack(self.state, tasks[0], tasks[0].targets)]
            sentence.deeds[0] = toward(deed, Mention(unsaid=True))
        fallback, *others = self._read(sentence)
        is_one_action = all(other.action == fallback.action for other in others)
        if not (is_one_action and tasks and fallback.units and fallback.units == tasks[0].units):
            cause = "a second choice is one action for the same units, like charge Ogre, otherwise move toward it."
            raise Misread(self.text, fallback.start, fallback.end, cause)
        if "IF_DEAD" in sentence.first.follows and tasks[0].targets:
            fallback = fallback.but(after_a_kill=True)
            tasks = [*tasks, *self._until_it_falls(tasks[0])] if len(tasks) == 1 else tasks
        with self._at(fallback.start, fallback.end, sentence.verb):
            return [_falling_back(task, fallback, _MOST_FALLBACKS) for task in tasks]

    def _until_it_falls(self, task: Task) -> list[Task]:
        """`If he dies, hit the Troll` is about their later actions too. Nobody charges the same enemy twice."""
        if self.book.by_name[task.verb].comes_to_blows == "by closing":
            task = as_an_attack(self.state, task, task.targets)
        return [task.but(optional=True)] * (most_actions_left(self.state, task.units) - 1)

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
            if self.names.is_own(name := self.names.name_at(self.text, word.start())):
                return [unit.id for unit in self.names.units(Mention((name,), every=True), own=True)]
        return []


def _is_only_a_count(member: Member) -> TypeGuard[Mention]:
    return (
        isinstance(member, Mention) and bool(member.count) and not (member.is_definite or member.trait or member.near)
    )


def _falling_back(task: Task, fallback: Task, room: int) -> Task:
    if not room:
        raise Unreadable(f"an action has at most {_MOST_FALLBACKS} others to fall back on.")
    return task.but(otherwise=_falling_back(task.otherwise, fallback, room - 1) if task.otherwise else fallback)
