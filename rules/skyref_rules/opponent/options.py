"""The orders that it considers for one group. The most promising ideas are put to the rules, with no dice."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, groupby, islice, zip_longest
from typing import Any

from skyref_rules.core.errors import Unreadable
from skyref_rules.core.events import Moved, Placed
from skyref_rules.movement.route import Heading, Route, Toward
from skyref_rules.opponent.foresight import Foresight
from skyref_rules.opponent.ideas import Idea, Ideas
from skyref_rules.opponent.sketch import Sketch
from skyref_rules.orders.order import Order, Task
from skyref_rules.orders.preview import checked
from skyref_rules.orders.writing import order_of, task_of
from skyref_rules.play.action import Action, State
from skyref_rules.play.menu import Menu
from skyref_rules.play.moves import Move
from skyref_rules.play.offering import ids

_MOST_CHECKED = 3
_MOST_TRIED = 5
"""Some of those that it tries turn out to be illegal."""
_MOST_PLAIN = 6
_MOST_POOR_WALKS = 4
_WORK_OF_A_RULING = 100


@dataclass(frozen=True)
class Option:
    order: Order
    value: float
    victim: int | None
    """The enemy that would suffer most."""
    nearer: float
    """How much nearer to the enemy it ends."""
    moves: bool
    """Across the table, or off it."""
    takes_cover: bool
    is_better_placed: bool
    is_free: bool
    """None of them ends in a fight."""
    after: State[Any]


class Options:
    """For one group. Only what is legal, and rests on nobody's word, is `found`."""

    def __init__(self, menu: Menu, foresight: Foresight, units: Sequence[int]) -> None:
        self._menu, self._state, self._foresight, self._work = menu, menu.state, foresight, foresight.work
        self.units, self._ideas = units, Ideas(menu.state, foresight.now, units)
        members = map(menu.state.battle.unit, units)
        self._worth = sum(foresight.valuation.worth(unit) * unit.wounds_left for unit in members)
        self._gap = self._gap_in(foresight.now)
        self._pace = min((figure.sort.pace for figure in foresight.now.of(units)), default=0) or 1
        self.of_holding = self._guess(Idea(attacks=False))
        self.guesses = {idea: self._guess(idea) for idea in self._ideas.attacks()}
        self.found: list[Option] = []

    @property
    def promise(self) -> float:
        return max([self.of_holding, *self.guesses.values()])

    @property
    def could_attack(self) -> bool:
        return self._ideas.comes_to_blows(Idea())

    @property
    def has_begun(self) -> bool:
        return not all(figure.may_move for figure in self._foresight.now.of(self.units))

    def a_poor_one(self, luck: float) -> Option | None:
        """From the worse half of its attacks and walks, by a number from 0 up to 1."""
        walks = [Idea(step=step, attacks=False) for step in self._ideas.steps() if step.is_a_walk]
        guesses = self.guesses | {idea: self._guess(idea) for idea in walks[:_MOST_POOR_WALKS]}
        ranked = sorted(guesses, key=guesses.__getitem__)
        return self.try_idea(ranked[int(luck * len(ranked) / 2)])

    def think_of_moves(self) -> None:
        best = max(self.guesses, key=self.guesses.__getitem__, default=Idea())
        for idea in self._ideas.moves(best.targets):
            if not self._work.is_spent:
                self.guesses[idea] = self._guess(idea)

    def try_the_best(self) -> None:
        """The best ideas, a plain attack whatever the sketch says, and then what only the menu knows of."""
        ranked = sorted(self.guesses, key=lambda idea: -self.guesses[idea])
        # Ideas that come to the same value are usually the same deed. The plainest was thought of first.
        distinct = (next(alike) for _, alike in groupby(ranked, key=lambda idea: round(self.guesses[idea], 6)))
        for idea in islice(distinct, _MOST_TRIED):
            if not self.found or (len(self.found) < _MOST_CHECKED and not self._work.is_spent):
                self.try_idea(idea)
        if self.guesses and not any(option.victim is not None or option.nearer > 0 for option in self.found):
            self.try_idea(Idea())
        # The sketch knows nothing of what a place is worth.
        for step in self._ideas.steps_to_goals():
            self.try_idea(Idea(step=step, attacks=False))
        walk = next((idea.step for idea in ranked if idea.step and idea.step.is_a_walk), None)
        self._try_the_menu(self._ideas.tasks(Idea(step=walk, attacks=False)))

    def try_idea(self, idea: Idea) -> Option | None:
        return self._try(*self._ideas.tasks(idea), is_all_out=idea.step is None)

    def _try_the_menu(self, walk: list[Task]) -> None:
        """Each deed alone, and then in pairs: the best walk and then a Wait, or a swoop and then a climb."""
        tasks = self._on_the_menu(self._menu)
        tried = [(option, task) for task in tasks if (option := self._try_if_there_is_time(task))]
        on_the_spot = [(option, task) for option, task in tried if option.victim is None and not option.moves]
        if walk and on_the_spot:
            self._try_if_there_is_time(*walk, max(on_the_spot, key=lambda pair: pair[0].value)[1])
        for option, task in tried:
            if option.victim is not None and option.is_free:
                unaimed = [each for each in self._on_the_menu(Menu(option.after)) if not each.bound_for]
                for then in (*unaimed[:1], *walk):
                    self._try_if_there_is_time(task, then)

    def _on_the_menu(self, whole: Menu) -> list[Task]:
        """A verb at a time, so that each verb's likeliest ways are among them."""
        if self._work.is_spent:
            return []
        state, menu = whole.state, whole.of(self.units)
        attack_verbs, by_verb = menu.attack_verbs(), []
        for verb in menu.by_verb:
            actions = [offers[0].action for offers in menu.ways(verb) if not _is_an_idea(offers[0].action)]
            if verb in attack_verbs:
                by_verb.append([self._for_them_all(task_of(state, action)) for action in actions[:1]])
            else:
                by_verb.append([task_of(state, action) for action in actions[:_MOST_PLAIN]])
        return list(filter(None, chain.from_iterable(zip_longest(*by_verb))))[:_MOST_PLAIN]

    def _for_them_all(self, attack: Task | None) -> Task | None:
        """One model's attack, as its whole group's on the target's warband."""
        if attack is None or len(self.units) == 1 or not attack.targets:
            return attack
        battle = self._state.battle
        targets = ids(battle.warband_of(battle.unit(attack.targets[0])).standing)
        return attack.aimed_at(targets).but(units=tuple(self.units), collective=True)

    def _guess(self, idea: Idea) -> float:
        sketch = self._ideas.acted_out(idea)
        boldness = 1 if idea.attacks else (self._gap - self._gap_in(sketch)) / self._pace
        return self._value(sketch, boldness)

    def _value(self, sketch: Sketch, boldness: float) -> float:
        foresight = self._foresight
        return foresight.outcome(sketch) + foresight.eagerness * self._worth * min(max(boldness, -1), 1)

    def _gap_in(self, sketch: Sketch) -> float:
        return min((figure.gap(enemy) for figure in sketch.of(self.units) for enemy in sketch.enemies), default=0)

    def _try_if_there_is_time(self, *tasks: Task) -> Option | None:
        return None if self._work.is_spent else self._try(*tasks)

    def _try(self, *tasks: Task, is_all_out: bool = False) -> Option | None:
        state, foresight = self._state, self._foresight
        self._work.left -= _WORK_OF_A_RULING * len(self.units)
        try:
            seen = checked(state, order_of(state, tasks))
        except Unreadable:
            return None
        self._work.left -= _WORK_OF_A_RULING * seen.actions
        if seen.refusal or seen.claims or not seen.actions or seen.state.battle == state.battle:
            return None
        events = [event for ruling in seen.rulings for event in ruling.events]
        sketch, victim = foresight.after(events, seen.state)
        sketch.finish(self.units)
        moves = any(isinstance(event, Moved | Placed) for event in events)
        nearer = self._gap - self._gap_in(sketch) if sketch.of(self.units) and self._gap else 0
        in_cover = [sum(figure.in_cover for figure in each.of(self.units)) for each in (foresight.now, sketch)]
        # The way round a building may look like a step backward.
        boldness = 1 if victim is not None or (is_all_out and moves) else nearer / self._pace
        is_free = not any(map(sketch.is_pinned, sketch.of(self.units)))
        placing = foresight.better_placed(seen.state)
        value = self._value(sketch, boldness) + placing
        option = Option(
            seen.order, value, victim, nearer, moves, in_cover[1] > in_cover[0], placing > 0, is_free, seen.state
        )
        self.found.append(option)
        return option


def _is_an_idea(action: Action) -> bool:
    """Whether it is a move that the sketch has tried already."""
    match action:
        case Move(route=Route(legs=[Heading() | Toward()])):
            return True
    return False
