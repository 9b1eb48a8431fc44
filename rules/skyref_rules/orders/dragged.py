"""What a drag comes to: the first of a game's guesses that is legal as part of an order."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from skyref_rules.core.errors import Unreadable
from skyref_rules.core.events import Moved
from skyref_rules.core.ruling import Referee, Ruling
from skyref_rules.orders.order import Misread, Task
from skyref_rules.orders.preview import Preview, checked
from skyref_rules.orders.writing import given_to, order_of, task_of
from skyref_rules.play.action import Action, State
from skyref_rules.play.moves import Drag

if TYPE_CHECKING:
    from skyref_rules.play.dragging import Dragging, Guess

_MOST_GUESSES = 16


@dataclass(frozen=True)
class Dragged:
    tasks: Sequence[Task] = ()
    """There are none if nothing near the drag is legal, or if it ends where it began."""
    preview: Preview | None = None
    refusal: Ruling | None = None
    """Of the likeliest guess, if that was refused."""
    refused: Task | None = None

    @property
    def moves(self) -> list[Moved]:
        rulings = self.preview.rulings if self.preview else ()
        return [move for ruling in rulings for move in ruling.events_of(Moved)]


def dragging(state: State[Any], drag: Drag) -> Dragging[Any]:
    """Any of the units that have no move left stay behind, unless that is all of them."""
    ref, battle, turns = Referee(state.match.settings), state.battle, state.turns
    units = map(battle.unit, drag.units)
    able = tuple(unit.id for unit in units if turns.can_act(ref, battle, unit) and turns.can_move(battle, unit))
    whole = state.system.dragging(state, drag)
    if not able or able == drag.units:
        return whole
    rest = state.system.dragging(state, replace(drag, units=able))
    if drag.to is None or not whole.is_on_the_board:
        return rest
    (x, y), (held_x, held_y), (new_x, new_y) = drag.to, whole.held.centre, rest.held.centre
    return state.system.dragging(state, replace(drag, units=able, to=(x - held_x + new_x, y - held_y + new_y)))


def nearest_legal(state: State[Any], drag: Drag) -> Dragged:
    guessing = dragging(state, drag)
    if guessing.stays:
        if drag.facing is None and drag.altitude is None:
            return Dragged()
        return nearest_legal(state, replace(drag, to=None))
    first = None
    tried: list[Guess] = []
    for guess in guessing.guesses():
        if guess in tried:
            continue
        tried.append(guess)
        found = _tried(state, guess)
        if any(guessing.is_too_far(move.distance) for move in found.moves):
            continue
        first = first or found
        if found.tasks:
            return replace(first, tasks=found.tasks, preview=found.preview)
        if len(tried) == _MOST_GUESSES:
            break
    return first or Dragged()


def _tried(state: State[Any], guess: Guess) -> Dragged:
    try:
        seen = checked(state, order_of(state, _tasks(state, guess)))
    except Unreadable as error:
        cause = error.cause if isinstance(error, Misread) else str(error)
        return Dragged(refusal=Ruling(False, cause[0].upper() + cause[1:]))
    if seen.refusal:
        return Dragged(refusal=seen.refusal.ruling, refused=seen.refusal.task)
    return Dragged(seen.order.tasks, seen)


def _tasks(state: State[Any], guess: Guess) -> list[Task]:
    """Actions that differ only in who makes them and at whom are one task, in which each takes its nearest target."""
    alike: dict[Action | None, list[Task]] = {}
    for action in guess:
        if (task := task_of(state, action)) is None:
            raise Unreadable("This game has no such move.")
        alike.setdefault(task.action, []).append(task)
    return [_as_one(state, tasks) for tasks in alike.values()]


def _as_one(state: State[Any], tasks: Sequence[Task]) -> Task:
    units = dict.fromkeys(unit for task in tasks for unit in task.units)
    targets = dict.fromkeys(target for task in tasks for target in task.targets)
    return given_to(state.battle, tasks[0].but(targets=tuple(targets)), list(units))
