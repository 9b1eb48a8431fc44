"""The order runner. It takes an order one step further, or says why it cannot. A preview is this with no dice."""

import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, Literal

from skyref_rules.core.dice import BadFace, Dice
from skyref_rules.core.errors import Missing, Unreadable
from skyref_rules.core.events import Hit, Spent, Wounded
from skyref_rules.core.frozen import Frozen
from skyref_rules.core.ruling import Referee, Saying
from skyref_rules.orders.common import DONE, HandOver
from skyref_rules.orders.order import Order, Task
from skyref_rules.orders.stepping import OrderStep, also_holding, hands_over, holding, next_step, referee_for
from skyref_rules.play.action import State
from skyref_rules.play.judging import judge
from skyref_rules.play.owed import Owed
from skyref_rules.play.turn import Done, EndTurn

Stop = Literal["finished", "lapsed", "answer", "choice", "dice", "refused", "spoiled"]
"""It is done; its move is over; it waits for an answer, a choice or real dice; the rules say no; or they now do,
because of an interrupt."""


class RunningOrder(Frozen):
    """An order, and how far it has got. It can be stored while it waits."""

    order: Order
    """With only the tasks that are left."""
    turn: int
    had_the_move: bool
    first: int | None = None
    """The entry of its first action, once it has made one."""
    holding: tuple[int, ...] | None = None
    """With none, it does not hand over by itself."""
    waived: tuple[str, ...] | None = None
    agreed: bool = False
    """The other players have agreed to its claims."""
    planned: bool = False
    """It was left in advance, so it makes no claim."""
    owed_before: str = ""
    """What was owed before it began, and so is none of its business."""
    declared: str = ""
    """Its latest declaration, so that it cannot make the same one for ever."""
    excused: tuple[int, ...] | None = None
    """While it waits for an interrupt: a unit for each action that would have been left out anyway."""
    handed_over: bool = False
    done: int = 0
    """Actions, counted by model."""
    hits: int = 0
    wounds: int = 0

    def with_tasks(self, tasks: tuple[Task, ...]) -> "RunningOrder":
        return self.but(order=self.order.but(tasks=tasks))


@dataclass(frozen=True)
class Advanced:
    step: OrderStep
    """With no action, its units were left out."""
    state: State[Any]
    running: RunningOrder


@dataclass(frozen=True)
class Stopped:
    reason: Stop
    step: OrderStep | None = None
    """The one that could not be made."""
    why: Saying = ""
    bad_face: bool = False
    """A face was given that its die does not have."""


def begin(state: State[Any], order: Order, waived: tuple[str, ...] | None = None) -> RunningOrder:
    match = state.match
    return RunningOrder(
        order=order,
        turn=match.turn,
        had_the_move=match.to_move == state.seat,
        holding=holding(state, order),
        waived=waived,
        agreed=state.agreed,
        owed_before=key_of(owed_now(state)),
    )


def advance(state: State[Any], running: RunningOrder, dice: Dice | None) -> Advanced | Stopped:
    """With no dice nothing interrupts it: every roll comes to nothing, and every declaration is declined."""
    if dice is not None:
        if has_lapsed(state, running):
            return Stopped("lapsed" if running.order.tasks else "finished")
        if reason := waits_for(state, running):
            return Stopped(reason)
        if running.excused is not None:
            if spoiled := _spoiled(state, running):
                return Stopped("spoiled", spoiled, spoiled.why_not)
            running = running.but(excused=None)
        if (owed := _owed_by(running, state)) and owed.roll:
            step = OrderStep(Task(verb=""), running.order.tasks, owed.roll.action, is_owed=True)
            return _made(state, running, step, dice)
    if not running.order.tasks:
        if not hands_over(state, running.holding):
            return Stopped("finished")
        running = running.with_tasks((DONE,)).but(holding=None)
    if dice is None:
        return _foreseen(state, running)
    step = next_step(replace(state, trusted=running.agreed), running.order, running.waived)
    running = running.but(holding=also_holding(state, running.holding, step))
    if running.planned and step.action and step.ruling and step.ruling.claims:
        step = replace(step, action=None, why_not="A plan makes no claim.")
    if step.action is None:
        return Advanced(step, state, running.with_tasks(step.rest))
    if step.declares:
        declared = json.dumps(step.action.to_json())
        if declared == running.declared:
            return Stopped("refused", step, "That cannot be declared.")
        running = running.but(declared=declared)
    return _made(state, running, step, dice)


def _made(state: State[Any], running: RunningOrder, step: OrderStep, dice: Dice) -> Advanced | Stopped:
    assert step.action is not None
    try:
        # Its check has shown that it needs no more agreement than it has.
        judged = judge(referee_for(state, running.waived), replace(state, agreed=True), step.action, dice)
    except Missing as error:
        return Stopped("dice" if error.option == "rolled" else "refused", step, str(error))
    except BadFace as error:
        return Stopped("dice", step, str(error), bad_face=True)
    except Unreadable as error:
        return Stopped("refused", step, str(error))
    step = replace(step, judged=judged)
    if not judged.ruling.allowed:
        return Stopped("refused", step, judged.ruling.said)
    after = replace(judged.ruled.state, entry=state.entry + 1, agreed=state.agreed)
    enemies = {unit.id for unit in state.battle.units if unit.seat != state.seat}
    running = running.with_tasks(step.rest).but(
        first=state.entry if running.first is None else running.first,
        handed_over=isinstance(step.action, Done | EndTurn),
        done=running.done + _cost(state, step),
        hits=running.hits + sum(hit.target in enemies for hit in judged.ruling.events_of(Hit)),
        wounds=running.wounds + sum(each.wounds for each in judged.ruling.events_of(Wounded) if each.unit in enemies),
    )
    grammar = state.system.grammar
    if grammar.must_follow_up(judged.ruled.next):
        tasks = tuple(task for task in step.rest if not isinstance(grammar.by_name[task.verb], HandOver))
        running = running.with_tasks(tasks).but(holding=None)
    if after.battle.asking() not in (None, state.seat) and not owed_now(after):
        left_out = _left_out(state, running)
        running = running.but(excused=tuple(unit for each in left_out for unit in each.task.units))
    return Advanced(step, after, running)


def _left_out(state: State[Any], running: RunningOrder) -> Iterator[OrderStep]:
    """The steps of the rest of an order that could not be made. An `attack` makes the best of whatever it finds."""
    while running.order.tasks:
        foreseen = _foreseen(state, running)
        if foreseen.step.why_not and not foreseen.step.task.part:
            yield foreseen.step
        state, running = foreseen.state, foreseen.running


def _spoiled(state: State[Any], running: RunningOrder) -> OrderStep | None:
    """The first step that an interrupt has made illegal, for all who are still standing and have that same reason."""
    excused, spoiled = Counter(running.excused), []
    for step in _left_out(state, running):
        standing = [unit for unit in step.task.units if not state.battle.unit(unit).destroyed]
        excused.subtract(standing)
        if any(excused[unit] < 0 for unit in standing):
            spoiled.append(step)
    if not spoiled:
        return None
    alike = (unit for step in spoiled if step.why_not == spoiled[0].why_not for unit in step.task.units)
    return replace(spoiled[0], task=spoiled[0].task.but(units=tuple(dict.fromkeys(alike))))


def _foreseen(state: State[Any], running: RunningOrder) -> Advanced:
    # Standing orders are secret, and a preview that heeded them would give them away.
    before = replace(state, standing_orders={}, trusted=True)
    step = next_step(before, running.order, running.waived)
    if step.declares:
        running, before = running.but(declared="as if declined"), before.system.as_if_declined(before)
        step = next_step(before, running.order, running.waived)
    running = running.with_tasks(step.rest).but(holding=also_holding(state, running.holding, step))
    if not (step.action and step.judged):
        return Advanced(step, state, running)
    running, grammar = running.but(done=running.done + _cost(before, step)), state.system.grammar
    if isinstance(grammar.by_name[step.task.verb], HandOver) and not step.rest:
        return Advanced(step, state, running.but(handed_over=True))
    after = grammar.with_nothing_owed(before, replace(step.judged.ruled.state, entry=before.entry + 1))
    return Advanced(step, after, running)


def _cost(before: State[Any], step: OrderStep) -> int:
    if step.is_owed or step.declares or step.judged is None:
        return 0
    if spent := step.judged.ruling.events_of(Spent):
        return sum(len(each.units) * each.actions for each in spent)
    # Where a game does not count actions, whatever a model does is one.
    return len(step.task.units) if before.system.grammar.by_name[step.task.verb].is_an_action else 0


def has_lapsed(state: State[Any], running: RunningOrder) -> bool:
    """Whether the move that it was given for is over."""
    match = state.match
    if match.stage == "over" or match.result or state.seat in match.out or match.turn != running.turn:
        return True
    return running.had_the_move and match.to_move != state.seat


def waits_for(state: State[Any], running: RunningOrder) -> Literal["answer", "choice"] | None:
    if running.first is not None and state.battle.asking() not in (None, state.seat):
        return "answer"
    owed = _owed_by(running, state)
    return "choice" if owed and owed.choices else None


def owed_now(state: State[Any]) -> Owed | None:
    return state.system.owed_step(Referee(state.match.settings), state)


def key_of(owed: Owed | None) -> str:
    """Tells one owed step from another."""
    return json.dumps(owed.offers[0].action.to_json()) if owed and owed.offers else ""


def _owed_by(running: RunningOrder, state: State[Any]) -> Owed | None:
    owed = owed_now(state)
    return owed if running.first is not None and key_of(owed) != running.owed_before else None
