"""The preview of an order: all of it checked in turn, with no dice."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from skyref_rules.core.errors import Unreadable
from skyref_rules.core.events import Attacked, Moved
from skyref_rules.core.ruling import Objection, Ruling
from skyref_rules.core.words import listed, quoted
from skyref_rules.orders.alternatives import (
    evident_ways,
    in_place_of_both,
    is_held_up,
    likely_ways,
    misses_its_mark,
)
from skyref_rules.orders.attacking import is_an_attack
from skyref_rules.orders.describing import Chance, chance_of, lines_for
from skyref_rules.orders.intents import AllOut, as_an_attack, kept_for
from skyref_rules.orders.leaving_out import as_a_body, left_out
from skyref_rules.orders.order import Misread, Order, Task
from skyref_rules.orders.running import Advanced, advance, begin
from skyref_rules.orders.stepping import OrderStep, Waived, hands_over, holding
from skyref_rules.orders.writing import order_of, written
from skyref_rules.play.action import Offer, State
from skyref_rules.play.claims import must_be_agreed
from skyref_rules.play.menu import Menu

_MOST_OBJECTIONS = 12
_OUT_OF_REACH = "No other way would get a blow in either, even with every action. The button closes in."


@dataclass(frozen=True)
class Remedy:
    order: Order
    """All of it is legal."""
    label: str


@dataclass(frozen=True)
class Refusal:
    ruling: Ruling
    start: int
    end: int
    objections: tuple[Objection, ...] = ()
    """All that an override would have to waive, in this task and later ones. With none, it cannot be overridden."""
    next: tuple[Offer, ...] = ()
    task: Task | None = None
    """The one that the rules have refused, if it came to a ruling."""
    remedy: Remedy | None = None
    earlier: tuple[str, ...] = ()
    """What before it takes a model more than one action, which is easy to overlook."""
    others: tuple[str, ...] = ()
    """Why the rest of its units cannot do it either."""


@dataclass
class Preview:
    state: State[Any]
    """As the order would leave it if no roll did anything, and before any hand-over."""
    order: Order
    """Without the units that are left out. This is what Confirm carries out."""
    lines: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    actions: int = 0
    chances: list[Chance] = field(default_factory=list)
    rulings: list[Ruling] = field(default_factory=list)
    refusal: Refusal | None = None
    hands_over: bool = False
    declares: bool = False
    costly: list[str] = field(default_factory=list)
    """Those of its lines that take a model more than one action."""
    moves: list[State[Any]] = field(default_factory=list)
    """The state after each action that moves anything, from which a picture has the ways that they go."""
    held: tuple[int, ...] = ()
    """The units that it tells to do no more."""
    to_come: tuple[Task, ...] = ()
    """The tasks that have not been reached, from the one that is refused."""
    left_out: int = 0
    """How many times a unit has been."""
    adapted: bool = False
    """It differs from what was written, so as to do what was evidently meant."""

    def fork(self, to_come: Sequence[Task]) -> "Preview":
        """A copy to go on with, which leaves this one as it is."""
        lists = {name: list(value) for name, value in vars(self).items() if isinstance(value, list)}
        return replace(self, **lists, to_come=tuple(to_come))  # type: ignore[arg-type]

    @property
    def claims(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(str(claim) for ruling in self.rulings for claim in ruling.claims))

    @property
    def needs_agreement(self) -> bool:
        return bool(self.claims) and must_be_agreed(self.state.match)

    @property
    def attacks(self) -> list[tuple[int, int]]:
        return [(chance.unit, chance.target) for chance in self.chances if chance.target is not None]


def preview(state: State[Any], order: Order, waived: Waived = None, *, adapting: bool = False) -> Preview:
    """Raises `Misread` if an action lacks a stat or a distance. A refusal comes with the ways round it.

    `adapting` is for a player who will see the preview before anything is done.
    """
    seen = checked(state, order, waived, adapting=adapting)
    if seen.refusal and seen.refusal.task:
        offers = tuple(offer for offer in seen.refusal.next if _works_now(state, offer))
        closing = _closing_in(state, seen, seen.refusal.task)
        others = (*seen.refusal.others, _OUT_OF_REACH) if closing else seen.refusal.others
        remedy = closing or _remedy(state, seen, waived)
        seen.refusal = replace(seen.refusal, next=offers, others=others, remedy=remedy)
    if seen.refusal and seen.refusal.objections:
        seen.refusal = replace(seen.refusal, objections=_all_objections(state, order, seen.refusal))
    return seen


def _closing_in(state: State[Any], so_far: Preview, task: Task) -> Remedy | None:
    """For an order that is only about getting to grips, if no way would do that."""
    is_all = all(each.units == task.units for each in (*so_far.order.tasks, *so_far.to_come))
    is_a_blow = state.system.grammar.by_name[task.verb].comes_to_blows
    if not (is_all and is_a_blow and task.targets and state.battle.board):
        return None
    closing = order_of(state, [as_an_attack(state, task, task.targets)])
    with suppress(Misread):
        if (seen := checked(state, closing)).actions and not (seen.refusal or seen.chances):
            return Remedy(closing, closing.text)
    return None


def _all_objections(state: State[Any], order: Order, first: Refusal) -> tuple[Objection, ...]:
    """Those of later tasks too, so that the players have to agree only once."""
    found = {objection.key: objection for objection in first.objections}
    while len(found) < _MOST_OBJECTIONS:
        try:
            refusal = checked(state, order, found).refusal
        except Misread:
            break
        if refusal is None or all(objection.key in found for objection in refusal.objections):
            break
        found |= {objection.key: objection for objection in refusal.objections}
    return tuple(found.values())


def checked(state: State[Any], order: Order, waived: Waived = None, *, adapting: bool = False) -> Preview:
    """The preview alone. It stops before a refused task."""
    book = state.system.grammar
    seen = before = Preview(state, order.but(tasks=()), to_come=order.tasks)
    while seen.to_come:
        further = _one_further(seen, waived)
        before, seen = seen, (adapting and _improved(before, seen, further, waived)) or further
        if seen.refusal:
            return seen
    if (held := holding(state, seen.order)) is not None:
        seen.hands_over |= hands_over(seen.state, (*held, *seen.held))
    if len(seen.chances) > 1 and any(len(task.targets) > 1 for task in seen.order.tasks):
        seen.notes.append("After a kill, they go for the next of their targets.")
    if seen.declares:
        seen.notes.append("An enemy may interrupt this, so Confirm declares it. If they decline, it runs at once.")
    if seen.claims:
        outcome = "Confirm proposes it" if seen.needs_agreement else "Your opponent may dispute it"
        seen.notes.append(f"I cannot check {listed(seen.claims)}. {outcome}.")
    warnings = (step.text for ruling in _not_outdated(seen.rulings) for step in ruling.working if step.warns)
    seen.notes += [
        *dict.fromkeys(warnings),
        *book.cautions(state, order.tasks),
    ]
    if order.asides:
        seen.notes.append(f"Taken as comment: {listed(map(quoted, order.asides), most=3)}.")
    return seen


def _not_outdated(rulings: Sequence[Ruling]) -> Iterator[Ruling]:
    """Where a move has left some models is of no interest if they all move on."""
    movers = [{move.unit for move in ruling.events_of(Moved)} for ruling in rulings]
    for index, ruling in enumerate(rulings):
        if ruling.events_of(Attacked) or not movers[index] or movers[index] not in movers[index + 1 :]:
            yield ruling


def _one_further(so_far: Preview, waived: Waived) -> Preview:
    """With the next task done, or else refused."""
    task, before = so_far.to_come[0], so_far.state
    seen = so_far.fork(so_far.to_come[1:])
    taken, skipped = _walk(seen, so_far.order.but(tasks=so_far.to_come), waived)
    if refused := _fault(before, task, taken, skipped):
        refusal = _refusal(so_far.order, task, refused)
        ruling, others = as_a_body(before.battle, refusal.ruling, refused, skipped)
        return replace(so_far, refusal=replace(refusal, ruling=ruling, others=others, earlier=tuple(so_far.costly)))
    if isinstance(before.system.grammar.by_name[task.verb], AllOut) and task.kept is None:
        # The later tasks may yet be trimmed, and Confirm must not spend what the preview has left for them.
        task = task.but(kept=kept_for(before, seen.to_come))
    _describe(seen, before, task, taken, skipped)
    seen.left_out += sum(len(step.task.units) for step in skipped if step.why_not)
    if (each := math.ceil((seen.actions - so_far.actions) / max(len(seen.order.tasks[-1].units), 1))) > 1:
        seen.lines[len(so_far.lines)] += f" · {each} actions"
        seen.costly.append(seen.lines[len(so_far.lines)])
    return seen


def _improved(before: Preview, so_far: Preview, plain: Preview, waived: Waived) -> Preview | None:
    """If the next task, taken at its word, does not do what was evidently meant. `before` lacks the last task too."""
    task, *later = so_far.to_come
    if plain.refusal:
        return _as_one_with_the_last(before, so_far, waived) or _adapted(so_far, plain.refusal, waived)
    if misses_its_mark(plain.state, task, later) or is_held_up(task, plain.rulings[len(so_far.rulings) :]):
        return _adapted(so_far, None, waived)
    return _with_more_joining_in(so_far, plain, waived) if plain.left_out > so_far.left_out else None


def _adapted(so_far: Preview, refusal: Refusal | None, waived: Waived) -> Preview | None:
    """With the first evident way of doing the next task that is legal. An attack's way must come to an attack."""
    task, *later = so_far.to_come
    for way in evident_ways(so_far.state, so_far.order.tasks, task, later, refusal.objections if refusal else ()):
        seen = so_far.fork((*way.tasks, *way.later))
        with suppress(Misread):
            while len(seen.to_come) > len(way.later) and not seen.refusal:
                seen = _one_further(seen, waived)
            is_sure = any(is_an_attack(so_far.state, each) and not each.optional for each in way.tasks)
            is_in_vain = is_sure and seen.chances == so_far.chances
            if not (seen.refusal or is_in_vain):
                return replace(seen, adapted=True, notes=[*dict.fromkeys(filter(None, (*seen.notes, way.note)))])
    return None


def _as_one_with_the_last(before: Preview, so_far: Preview, waived: Waived) -> Preview | None:
    """With one task in place of the one that is refused and the one before it."""
    task, *later = so_far.to_come
    if before is so_far or not (both := in_place_of_both(before.state, before.to_come[0], task)):
        return None
    start = before.fork((both, *later))
    seen = _one_further(start, waived)
    found = _adapted(start, seen.refusal, waived) if seen.refusal else seen
    return replace(found, adapted=True) if found and found.actions > before.actions else None


def _with_more_joining_in(so_far: Preview, plain: Preview, waived: Waived) -> Preview | None:
    """With a second choice, such as a charge at a run, for those of a warband who would be left out of an attack."""
    (task, *later), state = so_far.to_come, so_far.state
    verb = state.system.grammar.by_name[task.verb]
    other = verb.instead(task) if verb.takes_a_target and state.battle.board and not task.otherwise else None
    if other is None:
        return None
    try:
        seen = _one_further(so_far.fork((task.but(otherwise=other), *later)), waived)
    except Misread:
        return None
    return replace(seen, adapted=True) if not seen.refusal and seen.left_out < plain.left_out else None


def _walk(seen: Preview, order: Order, waived: Waived) -> tuple[list[OrderStep], list[OrderStep]]:
    """Take an order's first task through all of its units."""
    running = begin(seen.state, order, None if waived is None else tuple(waived)).but(holding=seen.held)
    taken, skipped = [], []
    while len(running.order.tasks) >= len(order.tasks):
        advanced = advance(seen.state, running, None)
        assert isinstance(advanced, Advanced)
        step, seen.state, running = advanced.step, advanced.state, advanced.running
        if step.action and step.ruling:
            taken.append(step)
            seen.rulings.append(step.ruling)
            seen.moves += [seen.state] if step.ruling.events_of(Moved) else []
        else:
            skipped.append(step)
    seen.actions += running.done
    seen.held = running.holding or ()
    seen.hands_over |= running.handed_over
    seen.declares |= bool(running.declared)
    return taken, skipped


def _fault(state: State[Any], task: Task, taken: list[OrderStep], skipped: list[OrderStep]) -> OrderStep | None:
    """The step for which a task is refused. One that was given to a body needs only some of it to be able."""
    acted = {unit for step in taken for unit in step.task.units}
    refused = [step for step in skipped if step.why_not and (not acted or not acted.issuperset(step.task.units))]
    if task.optional:
        return None
    if refused and not (task.collective and taken):
        ruled_on = [step for step in refused if not step.unreadable]
        return next((step for step in ruled_on if step.judged), (ruled_on or refused)[0])
    nobody_can = "" if taken else state.system.grammar.by_name[skipped[0].task.verb].nobody_can
    if nobody_can and (units := [*map(state.battle.unit, task.units)]) and all(unit.destroyed for unit in units):
        nobody_can = f"{state.battle.called(units, 4)} {'is' if len(units) == 1 else 'are'} destroyed."
    return replace(skipped[0], why_not=nobody_can) if nobody_can else None


def _refusal(order: Order, task: Task, step: OrderStep) -> Refusal:
    if step.unreadable:
        raise Misread(order.text, task.start, task.end, str(step.why_not))
    if step.judged is None:
        return Refusal(Ruling(False, f"No. {step.why_not}"), task.start, task.end)
    return Refusal(step.judged.ruling, task.start, task.end, step.objections, step.judged.ruled.next, task)


def _remedy(state: State[Any], so_far: Preview, waived: Waived) -> Remedy | None:
    """The order with something else, or nothing, in place of the refused task, if the whole of that is legal."""
    (task, *to_come), done = so_far.to_come, so_far.order.tasks
    for others in likely_ways(so_far.state, task, to_come, may_be_dropped=bool(done)):
        tasks, index = [*done, *others, *to_come], len(done) + len(others)
        try:
            while (seen := checked(state, mended := order_of(state, tasks), waived)).refusal:
                # What they were to do next may not go with it, as a strike does not with a run.
                later = len(seen.order.tasks)
                units = set(seen.to_come[0].units)
                if later < index or not (units & set(task.units) if others else units):
                    break
                del tasks[later]
            else:
                if not others:
                    return Remedy(mended, f"Only {mended.text}")
                return Remedy(mended, written(state, others[0]) if len(tasks) == index + len(to_come) else mended.text)
        except Unreadable:
            continue
    return None


def _works_now(state: State[Any], offer: Offer) -> bool:
    """A refusal's offer is for the position at the refused task, but its button is pressed in this one."""
    seat = state.seat if offer.seat is None else offer.seat
    return any(Menu(replace(state, seat=seat)).allowed([offer]))


def _describe(seen: Preview, before: State[Any], task: Task, taken: list[OrderStep], skipped: list[OrderStep]) -> None:
    is_an_intent = task.otherwise is not None or isinstance(before.system.grammar.by_name[task.verb], AllOut)
    if taken and not is_an_intent:
        task = task.but(units=tuple(unit for step in taken for unit in step.task.units))
    seen.order = seen.order.but(tasks=(*seen.order.tasks, task))
    if task.optional and not taken:
        seen.lines += [f"{written(before, task)} · with any actions that are left"] if task.if_able else []
        return
    seen.chances += filter(None, map(chance_of, taken))
    seen.lines += lines_for(before, task, taken)
    for verb in dict.fromkeys(step.task.verb for step in skipped):
        notes = left_out(before.battle, verb, (step for step in skipped if step.task.verb == verb))
        seen.notes += [note for note in notes if note not in seen.notes]
