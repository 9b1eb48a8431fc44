"""What every verb of attack shares: a target, a modifier, and each model's own nearest."""

import math
import re
from abc import abstractmethod
from collections.abc import Iterator
from typing import Any, ClassVar

from skyref_rules.army.battle import Battle
from skyref_rules.board import geometry
from skyref_rules.core.errors import Unreadable
from skyref_rules.core.numbers import read_measure, read_whole, show
from skyref_rules.orders.going import MEASURE, NUMBER
from skyref_rules.orders.naming import called
from skyref_rules.orders.order import Task
from skyref_rules.orders.verb import Said, Verb
from skyref_rules.play.action import Action, B, State

NEAREST = "nearest"

_MODIFIER = re.compile(
    r"(?:^|[ ,]+)\(?(?:(?:at|with) (?:an? )?)?(?:mod(?:ifier)? )?([-+−][0-9]+)\)?(?: to hit| modifier)?(?=$|[ ,])", re.I
)
_DISTANCE = re.compile(
    rf"[ ,]+(?:(?:at )?(?:range|distance) ({NUMBER}){MEASURE}?|(?:at|from) ({NUMBER}){MEASURE}?(?: away)?)(?=$|[ ,])",
    re.I,
)
_PREPOSITION = re.compile(r"(?:at|on|upon|into|against|with|vs\.?) ", re.I)
_PRONOUNS = ("it", "him", "her", "them")
_NEAREST = re.compile(
    r"(?:the |their |its )?(?:nearest|closest|will$|(?:what|who)ever (?:they|it|he|she) can \w+)"
    r"(?: (?:enemy|foe|target|model|stand)s?)?(?: of)?(?: (.+))?",
    re.I,
)


class Attacks(Verb[B]):
    example = "{enemy}"
    needs_a_target: ClassVar[bool] = True
    """Otherwise it goes for whatever it is in contact with."""
    nobody_can = "There is no enemy on the table to attack."

    def is_joint(self, task: Task) -> bool:
        return False

    def read(self, said: Said[B]) -> Task:
        task, words = said.task, said.words
        if modifier := _MODIFIER.search(words):
            task, words = task.but(modifier=read_whole(modifier[1], -99, 99)), without(words, modifier)
        if distance := _DISTANCE.search(words):
            if said.state.battle.board:
                raise Unreadable("the board measures that, so leave the distance out.")
            task, words = task.but(distance=read_measure(distance[1] or distance[2])), without(words, distance)
        if not said.names.knows(words) and (preposition := _PREPOSITION.match(words)):
            words = words[preposition.end() :]
        is_a_pronoun = words.lower() in _PRONOUNS and not said.names.knows(words)
        if is_a_pronoun or (not words and self.needs_a_target):
            if said.last_named:
                return task.but(targets=said.last_named)
            raise Unreadable(f"say whom they {self.name}: a unit, a warband or {NEAREST}.")
        return _aimed(said, task, words) if words else task

    def write(self, battle: B, task: Task) -> str:
        seat = battle.unit(task.units[0]).seat
        target = task.target_name or (called(battle, task.targets, seat=seat, enemy=True) if task.targets else "")
        distance = "" if task.distance is None else f"at range {show(task.distance)}"
        return " ".join(filter(None, (self.name, target, distance, f"{task.modifier:+}" if task.modifier else "")))

    def attempts(self, state: State[B], task: Task) -> Iterator[Action]:
        battle = state.battle
        unit = battle.unit(task.units[0])
        named = [battle.unit(target) for target in task.targets] or self.in_contact(battle, unit)
        # A lone target that has fallen is tried too, so that the refusal says so.
        targets = [target for target in named if battle.in_play(target)] or named[:1]
        for target in nearest_first(battle, unit, targets):
            yield self.attack(task, unit.id, target.id)

    def in_contact(self, battle: B, unit: Any) -> list[Any]:
        return []

    @abstractmethod
    def attack(self, task: Task, unit: int, target: int) -> Action: ...

    @abstractmethod
    def target_of(self, action: Action) -> int | None:
        """The target of an action that `attack` made."""


def without(words: str, found: re.Match[str]) -> str:
    return f"{words[: found.start()]}{words[found.end() :]}".strip(" ,")


def _aimed(said: Said[Any], task: Task, words: str) -> Task:
    battle, seat = said.state.battle, said.state.seat
    nearest = None if said.names.knows(words) else _NEAREST.fullmatch(words)
    if nearest and not nearest[1]:
        enemies = [unit for unit in battle.units if unit.seat in said.state.match.others(seat) and battle.in_play(unit)]
        if len(enemies) > 1 and not battle.board:
            raise Unreadable("with no board I cannot tell who is nearest, so name the target.")
        return task.but(targets=tuple(unit.id for unit in enemies), target_name=NEAREST)
    name = nearest[1] if nearest else words
    if not said.names.knows(name) and re.search(r"(?i),| or | then ", name):
        raise Unreadable("an attack takes one target: a unit, a warband or nearest. Give another its own verb.")
    targets = said.names.enemies(name, any_of_a_kind=nearest is not None)
    return task.but(targets=tuple(unit.id for unit in targets))


def nearest_first(battle: Battle[Any], unit: Any, targets: list[Any]) -> list[Any]:
    """Base to base. Those that are level, or not on a board, stay in list order."""
    start = battle.piece(unit)
    if start is None or len(targets) < 2:
        return targets
    pieces = {target.id: piece for target in targets if (piece := battle.piece(target))}
    return sorted(targets, key=lambda each: geometry.gap(start, pieces[each.id]) if each.id in pieces else math.inf)
