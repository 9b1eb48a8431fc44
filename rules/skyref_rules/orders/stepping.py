"""Chooses the next step of an order: who acts, and the first of their attempts that is legal."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from skyref_rules.core.errors import Missing, Unreadable
from skyref_rules.core.messages import together
from skyref_rules.core.ruling import Objection, Referee, Ruling, Saying
from skyref_rules.orders.common import HandOver, Hold
from skyref_rules.orders.intents import AllOut, finding_the_way
from skyref_rules.orders.order import Order, Task
from skyref_rules.orders.verb import Verb
from skyref_rules.orders.writing import task_of
from skyref_rules.play.action import Action, State
from skyref_rules.play.judging import Judged, judge

Waived = Collection[str] | None
"""The objections that the players have agreed to let through, if they have agreed to any."""


@dataclass(frozen=True)
class OrderStep:
    task: Task
    """For only the units that this step concerns."""
    rest: tuple[Task, ...] = ()
    action: Action | None = None
    """With none, these units do nothing."""
    judged: Judged | None = None
    """The ruling on the action, or else on the best attempt."""
    why_not: Saying = ""
    """Empty if there was nothing for them to try."""
    objections: tuple[Objection, ...] = ()
    """Those that agreement could waive."""
    unreadable: bool = False
    declares: bool = False
    """The action only declares the task, which is still first in `rest`."""
    is_owed: bool = False
    """The action is a roll that the step before left owed. Its task is empty."""

    @property
    def ruling(self) -> Ruling | None:
        return self.judged.ruling if self.judged else None


def referee_for(state: State[Any], waived: Waived) -> Referee:
    return Referee(state.match.settings, overridden=waived is not None, waived=waived)


def next_step(state: State[Any], order: Order, waived: Waived = None) -> OrderStep:
    """Checks, and draws no dice. Those who cannot do a task do its `otherwise`, once the others have done it."""
    tasks = order.tasks
    while True:
        task, *later = tasks
        verb = state.system.grammar.by_name[task.verb]
        if isinstance(verb, AllOut) and (parts := verb.parts(state, task, later)):
            tasks = (*parts, *later)
            continue
        step = _step(state, task, order.text, waived)
        if step.declares:
            return replace(step, rest=tasks)
        falls_back = _has_a_second_choice(state, task) and not (step.action or step.unreadable)
        tasks = (*_what_is_left(task, step.task.units, falls_back=falls_back), *later)
        if not falls_back:
            return replace(step, rest=tasks, why_not="" if task.optional else step.why_not)


def _has_a_second_choice(state: State[Any], task: Task) -> bool:
    if task.otherwise and task.otherwise.after_a_kill:
        return all(state.battle.unit(target).destroyed for target in task.targets)
    return task.otherwise is not None


def _what_is_left(task: Task, acting: tuple[int, ...], *, falls_back: bool) -> tuple[Task, ...]:
    unable = (*task.unable, *acting) if falls_back else task.unable
    if others := tuple(unit for unit in task.units if unit not in acting):
        return (task.but(units=others, unable=unable),)
    if task.otherwise and (unable or falls_back):
        return (task.otherwise.but(units=unable, collective=task.collective, start=task.start, end=task.end),)
    return ()


def _step(state: State[Any], task: Task, intent: str, waived: Waived) -> OrderStep:
    verb, alone = state.system.grammar.by_name[task.verb], task.but(otherwise=None, unable=())
    if isinstance(verb, AllOut) and task.part:
        acting, attempts = verb.next_deed(state, task)
        step = _attempted(state, verb, OrderStep(alone.but(units=acting)), attempts, intent, waived)
        return replace(step, task=_as_it_came_out(state, step))
    why_not, acting = "", task.units[:1]
    if verb.is_joint(task):
        why_not, acting = _first_unable(state, verb, task.but(units=verb.first_to_act(state, task)))
    step = OrderStep(alone.but(units=acting), why_not=why_not)
    return step if why_not else _attempted(state, verb, step, _attempts(state, verb, step.task), intent, waived)


def _attempts(state: State[Any], verb: Verb[Any], task: Task) -> Iterator[Action]:
    yield from map(finding_the_way, verb.attempts(state, task))


def _as_it_came_out(state: State[Any], step: OrderStep) -> Task:
    """The plain task that a step of an intent came to, such as a charge."""
    plain = task_of(state, step.action) if step.action and not step.declares else None
    return plain.but(units=step.task.units, start=step.task.start, end=step.task.end) if plain else step.task


def _first_unable(state: State[Any], verb: Verb[Any], task: Task) -> tuple[str, tuple[int, ...]]:
    """Those who have to be left out for one reason. If that would be everyone, the rules say why in their own words."""
    ref = Referee(state.match.settings)
    reasons = {unit: verb.why_unable(ref, state, state.battle.unit(unit)) for unit in task.units}
    if not (task.collective or task.otherwise) or all(reasons.values()) or not any(reasons.values()):
        return "", task.units
    first = next(filter(None, reasons.values()))
    return first, tuple(unit for unit, reason in reasons.items() if reason == first)


def _attempted(
    state: State[Any], verb: Verb[Any], step: OrderStep, attempts: Iterable[Action], intent: str, waived: Waived
) -> OrderStep:
    try:
        return _first_legal(replace(state, agreed=waived is not None), verb, step, attempts, intent, waived)
    except Unreadable as error:  # An attempt is worked out only when its turn comes.
        return replace(step, why_not=str(error), unreadable=True)


def _first_legal(
    state: State[Any], verb: Verb[Any], step: OrderStep, attempts: Iterable[Action], intent: str, waived: Waived
) -> OrderStep:
    best: OrderStep | None = None
    for action in attempts:
        ref = referee_for(state, waived)
        try:
            judged = judge(ref, state, action, None)
        except Unreadable as error:
            advice = verb.advice(error.option) if isinstance(error, Missing) else ""
            best = best or replace(step, why_not=advice or str(error), unreadable=True)
            continue
        if judged.ruling.allowed:
            return replace(step, action=action, judged=judged)
        if declaration := state.system.grammar.declaration(judged.ruled.next, intent):
            return replace(step, action=declaration, declares=True)
        # Closing in tries the boldest move first, and it is the last that shows what stops it.
        best = (None if step.task.part in ("walk", "hurry") else best) or _refused(step, judged, ref)
        if ref.firm:
            break
    return best or step


def _refused(step: OrderStep, judged: Judged, ref: Referee) -> OrderStep:
    objections = judged.ruling.objections or (Objection(together(judged.ruling.said)),)
    # The working of an action that is not made would only hide the reasons.
    judged = replace(judged, ruling=replace(judged.ruling, working=()))
    return replace(
        step, judged=judged, why_not=objections[0].said, objections=() if ref.firm else (*ref.let_through, *objections)
    )


def holding(state: State[Any], order: Order) -> tuple[int, ...] | None:
    """The units that an order tells to do no more. It is None if the order could not hand over by itself."""
    verbs = [state.system.grammar.by_name[task.verb] for task in order.tasks]
    if any(isinstance(verb, HandOver) for verb in verbs[-1:]):
        return None
    held = tuple(
        unit for task, verb in zip(order.tasks, verbs, strict=True) if isinstance(verb, Hold) for unit in task.units
    )
    return held if held or any(verb.is_an_action for verb in verbs) else None


def also_holding(state: State[Any], held: tuple[int, ...] | None, step: OrderStep) -> tuple[int, ...] | None:
    """With any whom an `otherwise` has just told to hold."""
    if held is None or not isinstance(state.system.grammar.by_name.get(step.task.verb), Hold):
        return held
    return tuple(dict.fromkeys((*held, *step.task.units)))


def hands_over(state: State[Any], held: Collection[int] | None) -> bool:
    """Once an order's own tasks are done."""
    return held is not None and state.system.grammar.is_over(Referee(state.match.settings), state, held)
