"""What the computer opponent does next. It remembers nothing, so it can take a game up at any point."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain, islice
from typing import Any, Literal, NamedTuple

from skyref_rules.core.messages import Message
from skyref_rules.core.ruling import Referee
from skyref_rules.match.endings import is_wiped_out
from skyref_rules.match.turns import waiting_on
from skyref_rules.opponent import words
from skyref_rules.opponent.foresight import Foresight, Work
from skyref_rules.opponent.ideas import Idea
from skyref_rules.opponent.options import Option, Options
from skyref_rules.orders.order import Order
from skyref_rules.orders.running import owed_now
from skyref_rules.play.action import Action, Offer, State
from skyref_rules.play.judging import judge
from skyref_rules.play.menu import MOST_TRIES, Choice, Menu
from skyref_rules.play.turn import EndTurn

Level = Literal["easy", "normal", "hard"]


class _Skill(NamedTuple):
    work: int
    turns_ahead: int
    lapses: float
    """The chance, in each turn, that a warband which could attack is given a poor order, and no other."""


_SKILLS: dict[Level, _Skill] = {
    "easy": _Skill(1000, 1, 0.7),
    "normal": _Skill(3500, 1, 0.3),
    "hard": _Skill(10_000, 2, 0),
}
_OVERTIME = 30_000
"""With its work spent and nothing found, it looks only at the obvious. After this much more it falls back."""
_WORTH_DOING = 1e-6
_LARGEST_GROUP = 30
_MOST_GROUPS = 12


@dataclass(frozen=True)
class Decision:
    deed: Order | Action
    label: str
    why: Message


def is_waited_for(state: State[Any]) -> bool:
    match = state.match
    if match.stage != "playing" or match.result or not match.refereed:
        return False
    owed = owed_now(state)
    return state.seat == (owed.seat if owed and owed.choices else waiting_on(match, state.battle))


def decide(state: State[Any], level: Level, seed: int) -> Decision | None:
    """None unless a refereed game waits for this seat."""
    if not is_waited_for(state):
        return None
    menu, skill = Menu(replace(state, standing_orders={})), _SKILLS[level]
    work = Work(skill.work)
    if due := list(islice(menu.due(), MOST_TRIES)):
        return _choose_among(due, work)
    if ending := _ending(menu):
        return None if any(proposal.seat == state.seat for proposal in state.match.proposals) else ending
    return _best_order(menu, skill, work, seed) or fallback(state)


def fallback(state: State[Any]) -> Decision | None:
    """Something legal that brings the end of its move nearer, with no thought."""
    menu = Menu(replace(state, standing_orders={}))
    offers = chain(menu.offering.due(), menu.offering.undone(), [menu.hand_over()], _ways_out(menu))
    choice = next((choice for choice in menu.allowed(offers) if not choice.needs_agreement), None)
    return _taking(choice, words.nothing_left()) if choice else None


def _ways_out(menu: Menu) -> Iterator[Offer]:
    """Standing a warband still comes before giving up the whole turn."""
    state = menu.state
    yield from judge(Referee(state.match.settings), state, menu.hand_over().action, None).ruled.next
    yield Offer(EndTurn(), "End turn")
    yield from (offer for offer in menu.everything() if offer.units)


def _groups(menu: Menu) -> list[list[int]]:
    """Nothing would ever stop a unit whose actions are not counted, so it is left out."""
    state, ref = menu.state, Referee(menu.state.match.settings)
    groups = (
        [unit for unit in units if state.turns.actions_left(ref, state.battle, state.battle.unit(unit))]
        for units in menu.actors()
    )
    return [units[:_LARGEST_GROUP] for units in groups if units]


def _best_order(menu: Menu, skill: _Skill, work: Work, seed: int) -> Decision | None:
    state = menu.state
    activations = state.turns.activations(Referee(state.match.settings), state.battle)
    must_choose = activations is not None and not activations.acting
    # Before the first blood, a lapse could keep the armies apart for good.
    lapses = skill.lapses if any(unit.harmed for unit in state.battle.units) else 0
    for group in _most_promising_first(menu, skill, work, must_choose=must_choose):
        if work.left < -_OVERTIME:
            break
        if work.is_spent and not must_choose and group.promise <= group.of_holding:
            continue
        band = state.battle.warband_of(state.battle.unit(group.units[0]))
        luck = _luck(seed, state.match.turn, band.members[0].id)
        if luck < lapses and group.could_attack:
            if group.has_begun and not must_choose:
                continue
            if option := group.a_poor_one(luck / lapses):
                return Decision(option.order, option.order.text, words.on_a_whim())
        group.think_of_moves()
        group.try_the_best()
        best = max(group.found, key=lambda option: option.value, default=None)
        if best and (must_choose or best.value > group.of_holding + _WORTH_DOING):
            return Decision(best.order, best.order.text, _reason(state, best))
    return None


def _most_promising_first(menu: Menu, skill: _Skill, work: Work, *, must_choose: bool) -> Iterator[Options]:
    """Those that are too far off to be in the first sketch have another, if nobody in that has anything to do."""
    groups = _groups(menu)
    while groups:
        foresight = Foresight(menu.state, groups[0], skill.turns_ahead, work)
        drawn = [units for units in groups if units[0] in foresight.units][:_MOST_GROUPS]
        groups = [units for units in groups if units not in drawn]
        considered = [Options(menu, foresight, units) for units in drawn]
        yield from sorted(considered, key=lambda group: (0 if must_choose else group.of_holding) - group.promise)


def _choose_among(due: list[Choice], work: Work) -> Decision:
    """The first is the usual one, and is taken unless another is better."""
    if len(due) == 1:
        return _taking(due[0], words.owed())
    if due[0].ruling.claims:
        # Nothing shows the right answer, as for the damage from a fall, and picking the best would be cheating.
        return _taking(due[len(due) // 2], words.middle_answer())
    state = due[0].before
    foresight = Foresight(state, [unit for choice in due for unit in choice.offer.units], 0, work)

    def gain(choice: Choice) -> float:
        if _interrupts(choice):
            return _can_do_harm(choice.after, work) - _WORTH_DOING
        return foresight.after(choice.ruling.events, choice.after).sketch.lead + foresight.better_placed(choice.after)

    best = max(due, key=gain)
    return _taking(best, words.worth_interrupting() if _interrupts(best) else words.best_choice())


def _interrupts(choice: Choice) -> bool:
    after = choice.after
    return after.battle.asking() == after.seat and not owed_now(after) and any(Menu(after).actors())


def _can_do_harm(state: State[Any], work: Work) -> bool:
    menu = Menu(state)
    groups = (Options(menu, Foresight(state, units, 0, work), units) for units in _groups(menu)[:_MOST_GROUPS])
    attacks = (group.try_idea(Idea()) for group in groups)
    return any(option and option.victim is not None for option in attacks)


def _ending(menu: Menu) -> Decision | None:
    """With a turn limit, a game that it has won plays itself out."""
    state = menu.state
    is_beaten = is_wiped_out(state.battle, state.seat)
    if (is_beaten or not state.match.terms.turns) and (choice := next(menu.endings(), None)):
        return _taking(choice, words.beaten() if is_beaten else words.enemy_beaten())
    return None


def _taking(choice: Choice, why: Message) -> Decision:
    return Decision(choice.offer.action, choice.offer.label, why)


def _reason(state: State[Any], option: Option) -> Message:
    if option.victim is not None:
        return words.best_attack(who=state.battle.unit(option.victim).name)
    if option.takes_cover:
        return words.taking_cover()
    if option.is_better_placed:
        return words.better_placed()
    if not option.moves:
        return words.on_its_guard()
    return words.closing_in() if option.nearer > 0 else words.out_of_danger()


def _luck(*seeds: int) -> float:
    """From 0 up to 1, and always the same for the same seeds."""
    return int.from_bytes(hashlib.sha256(repr(seeds).encode()).digest()[:4]) / 2**32
