"""What every verb of attack shares: a target, a modifier, and each model's own nearest."""

import math
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from skyref_rules.army.battle import Battle
from skyref_rules.army.mentions import Mention
from skyref_rules.board import geometry
from skyref_rules.core.errors import Unreadable
from skyref_rules.core.numbers import read_measure, read_whole
from skyref_rules.orders.going import MEASURE, NUMBER
from skyref_rules.orders.order import Task
from skyref_rules.orders.phrases import synonyms
from skyref_rules.orders.verb import Detail, Said, Verb, most_actions_left
from skyref_rules.play.action import Action, B, State
from skyref_rules.play.offering import ids

NEAREST = "nearest"
STRIKING, SHOOTING = synonyms("fight"), synonyms("shoot")

_MODIFIER = re.compile(
    r"\(?(?:(?:at|with) (?:an? )?)?(?:mod(?:ifier)? )?([-+−][0-9]++)(?![./][0-9])\)?(?: to hit| modifier)?", re.I
)
_DISTANCE = re.compile(rf"(?:(?:at )?(?:range|distance)|at|from) ({NUMBER}){MEASURE}?(?: away)?(?![\w/])", re.I)


def _read_range(said: Said[Any], found: re.Match[str]) -> Fraction:
    if said.state.battle.board:
        raise Unreadable("the board measures that, so leave the distance out.")
    return read_measure(found[1])


RANGE = Detail("distance", "at range {}", pattern=_DISTANCE, read=_read_range)
MODIFIER = Detail(
    "modifier", show="{:+}".format, pattern=_MODIFIER, read=lambda said, found: read_whole(found[1], -99, 99)
)


@dataclass(frozen=True, eq=False, kw_only=True)
class Attacks(Verb[B]):
    details: tuple[Detail, ...] = (RANGE, MODIFIER)
    example: str = "{enemy}"
    takes_a_target: bool = True
    nobody_can: str = "There is no enemy on the table to attack."
    in_contact: Callable[[B, Any], list[Any]] | None = None
    """Whom a unit goes for if no target is named. With none, a target is needed."""

    def read(self, said: Said[B]) -> Task:
        task, target = self.task(said, **self.read_details(said)), said.target
        if target is None and self.in_contact:
            return task
        return _aimed(said, task, target or Mention(unsaid=bool(said.state.battle.board)))

    def attempts(self, state: State[B], task: Task) -> Iterator[Action]:
        assert task.action is not None
        battle = state.battle
        unit = battle.unit(task.units[0])
        named = [battle.unit(target) for target in task.targets]
        if not named and self.in_contact:
            named = self.in_contact(battle, unit)
        # A lone target that has fallen is tried too, so that the refusal says so.
        targets = [target for target in named if battle.in_play(target)] or named[:1]
        action = task.action.given_to(unit.id)
        for target in nearest_first(battle, unit, targets):
            yield action.aimed_at(target.id)


def at_the_nearest(state: State[Any], task: Task) -> Task:
    """The same attack or move, on whichever enemy is nearest to each of its units."""
    battle, others = state.battle, state.match.others(state.seat)
    enemies = [unit.id for unit in battle.units if unit.seat in others and battle.in_play(unit)]
    return task.aimed_at(enemies).but(nearest=True)


def _aimed(said: Said[Any], task: Task, target: Mention) -> Task:
    if len(target.names) == 2 and not target.first:  # `the Spears, the Captain if they can`
        whole, part = (said.names.units(replace(target, names=(name,)), own=False) for name in target.names)
        target = replace(target, first=Mention(target.names[1:])) if set(ids(part)) < set(ids(whole)) else target
    if said.names.is_anyone(target):
        task = at_the_nearest(said.state, task)
        if len(task.targets) > 1 and not said.state.battle.board:
            raise Unreadable("with no board I cannot tell who is nearest, so name the target.")
    else:
        task = task.but(targets=ids(said.names.units(target, own=False)))
    if said.task.verb == "attack" and task.targets and not said.state.enemies_among(task.targets):
        raise Unreadable("that is on your own side.")
    if target.first is None:
        return task
    preferred = ids(said.names.units(target.first, own=False))
    first = tuple(unit for unit in preferred if unit in task.targets) or preferred
    return task if first == task.targets else task.but(targets=first, nearest=False, otherwise=task)


def is_an_attack(state: State[Any], task: Task) -> bool:
    return isinstance(state.system.grammar.by_name[task.verb], Attacks)


def spread(state: State[Any], tasks: list[Task]) -> list[Task]:
    """`One each`: some models share out the nearest of their targets, or one model shares out its actions."""
    battle, whole = state.battle, tasks[0]
    first, *others = map(battle.unit, whole.units)
    named = map(battle.unit, whole.targets) if whole.targets else state.system.engaged_with(battle, first)
    if len(targets := [target for target in named if battle.in_play(target)]) < 2 or (others and not whole.targets):
        return tasks

    def aimed(task: Task, target: int, units: Sequence[int]) -> Task:
        task = task.but(units=tuple(units), loose=True, if_able=True)
        return task.but(targets=(target,), nearest=False, otherwise=task if task.verb in ("shoot", "fight") else None)

    if not others:
        in_turn = nearest_first(battle, first, targets)[: most_actions_left(state, whole.units)]
        return [aimed(whole, target.id, whole.units) for target in in_turn]
    shares: dict[int, list[int]] = {target.id: [] for target in targets}
    for unit in (first, *others):
        fewest = min(nearest_first(battle, unit, targets), key=lambda target: len(shares[target.id]))
        shares[fewest.id].append(unit.id)
    return [aimed(task, target, units) for task in tasks for target, units in shares.items() if units]


def nearest_first(battle: Battle[Any], unit: Any, targets: list[Any]) -> list[Any]:
    """Base to base. Those that are level, or not on a board, stay in list order."""
    start = battle.piece(unit)
    if start is None or len(targets) < 2:
        return targets
    pieces = {target.id: piece for target in targets if (piece := battle.piece(target))}
    return sorted(targets, key=lambda each: geometry.gap(start, pieces[each.id]) if each.id in pieces else math.inf)
