"""Intents: tasks that say what a player wants, and leave the legal way of doing it to be found."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from typing import Any, NamedTuple

from skyref_rules.army.battle import board_of, piece_of
from skyref_rules.army.mentions import Mention
from skyref_rules.board.plane import Frame, rounded_point
from skyref_rules.board.state import Point
from skyref_rules.core.errors import Unreadable
from skyref_rules.core.ruling import Referee
from skyref_rules.movement.route import Route, Toward
from skyref_rules.orders.attacking import Attacks, at_the_nearest, nearest_first
from skyref_rules.orders.order import Task, unassigned
from skyref_rules.orders.phrases import synonyms
from skyref_rules.orders.verb import Object, Said, most_actions_left
from skyref_rules.orders.writing import given_to, task_of
from skyref_rules.play.action import Action, B, Offer, State
from skyref_rules.play.fields import Role, field_with, holds_several
from skyref_rules.play.gaits import Gait
from skyref_rules.play.judging import judge
from skyref_rules.play.menu import MOST_TRIES, Choice, Menu
from skyref_rules.play.moves import Move
from skyref_rules.play.offering import ids

ATTACK = "attack"
BY_THEIR_ARMS = synonyms("by_their_arms")
ATTACKING = (*synonyms("attack"), *BY_THEIR_ARMS)


def attack(state: State[Any], units: Sequence[int], targets: Sequence[int] = ()) -> Task:
    """Each spends its actions on the nearest of the targets that it can hurt. With none named, any enemy will do."""
    plain = state.system.grammar.by_name[ATTACK].does
    assert plain is not None
    task = given_to(state.battle, Task(verb=ATTACK, action=unassigned(plain)), units)
    return task.aimed_at(targets) if targets else at_the_nearest(state, task)


def as_an_attack(state: State[Any], task: Task, targets: Sequence[int]) -> Task:
    """In place of a task that says how they are to get at some enemies."""
    intent = attack(state, task.units, targets)
    return intent.but(nearest=task.nearest, collective=task.collective, start=task.start, end=task.end)


def move_to(state: State[Any], units: Sequence[int], point: Point, *, run: bool = False) -> Task:
    """By the shortest legal way, for as many actions as that takes."""
    return _moving(state, Move(units=tuple(units), route=Route.through(point), run=run))


def move_toward(state: State[Any], units: Sequence[int], targets: Sequence[int], *, run: bool = False) -> Task:
    """One action's worth of the shortest legal way to the nearest of the targets."""
    route = Route(legs=(Toward(away=False, units=tuple(targets)),))
    return _moving(state, Move(units=tuple(units), route=route, run=run))


def _moving(state: State[Any], move: Move) -> Task:
    task = task_of(state, move) or task_of(state, move.but(run=False))
    assert task is not None, "every game has a verb for a plain move"
    return task


def finding_the_way(action: Action) -> Action:
    """An order says where to go, and not by which way."""
    return action.but(route=action.route.but(find_way=True)) if isinstance(action, Move) else action


class Deed(NamedTuple):
    """Who acts next for an intent, and the actions to try, the best first."""

    units: tuple[int, ...]
    attempts: Iterable[Action] = ()


@dataclass(frozen=True, eq=False, kw_only=True)
class AllOut(Attacks[B]):
    """The verb `attack`. It comes to a round for each action, in which those that can attack do, and the rest close in.

    Each step chooses afresh among the game's offers. With no board, it is only the plain attack that the verb `does`.
    """

    nobody_can: str = "They have nobody to attack. Name an enemy."

    def read(self, said: Said[B]) -> Task:
        """In `charge the Ogre and keep attacking`, it is the Ogre and nobody else."""
        if said.target is None and said.has_earlier_orders and said.names.last_named:
            aimed = replace(said.deeds[0], objects=(Object("", Mention(unsaid=True)),))
            said = replace(said, deeds=[aimed, *said.deeds[1:]])
        task = super().read(said)
        if said.deeds[0].only_once:
            return task.but(kept=task.units * (most_actions_left(said.state, task.units) - 1))
        return task

    def parts(self, state: State[B], task: Task, later: Sequence[Task]) -> tuple[Task, ...]:
        """The tasks that this one comes to as things stand. There are none if it is ready to be done."""
        if task.part == "close in":
            return tuple(self._closing(_menu(state).state, task))
        return () if task.part else tuple(self.rounds(state, task, later))

    def next_deed(self, state: State[B], task: Task) -> Deed:
        """For one of its `parts`."""
        first, battle = task.units[:1], state.battle
        if task.part == "attack":
            menu = _menu(state)
            best = self._best(menu, task, first)
            if best and _is_made_together(best.action) and len(task.units) > 1:
                best = self._best(menu, task, self.at_once(state, task.units)) or best
            return Deed(best.units, [best.action]) if best else Deed(first)
        if task.part == "stay":
            # The rules say best why it cannot attack.
            return Deed(first, () if task.optional else self.attempts(state, task.but(units=first)))
        standing = tuple(unit for unit in task.units if battle.piece(battle.unit(unit)))
        if not (standing and (targets := _targets(state, task))):
            return Deed(task.units)
        gaits = _gaits(state, battle.unit(standing[0]))
        if task.part == "hurry":
            gaits.sort(key=lambda gait: -(gait.reach or 0))
        moves = (move for gait in gaits for move in self.closing_moves(state, standing, targets, gait))
        return Deed(standing, map(state.system.grammar.as_ordered, moves))

    # What a game may add to.

    def rounds(self, state: State[B], task: Task, later: Sequence[Task]) -> Iterator[Task]:
        """Each unit keeps an action for every later task that it has. Where none are counted, it takes one."""
        battle, ref, verbs = state.battle, Referee(state.match.settings), state.system.grammar.by_name
        kept = kept_for(state, later) if task.kept is None else task.kept
        task = task if task.targets else at_the_nearest(state, task)
        if not (battle.board and task.targets):
            return
        left = {unit: state.turns.actions_left(ref, battle, battle.unit(unit)) or 1 for unit in task.units}
        actions = {unit: max(left[unit] - kept.count(unit), 1) for unit in task.units}
        for number in range(max(actions.values())):
            units = tuple(unit for unit in task.units if actions[unit] > number)
            each = task.but(units=units, optional=task.optional or number > 0, after_a_kill=False)
            # An `otherwise` of the order's own takes the place of closing in. Only an attack is made more than once.
            if task.otherwise is None or (task.otherwise.after_a_kill and _targets(state, task)):
                otherwise = each.but(part="close in")
            elif number == 0 or verbs[task.otherwise.verb].takes_a_target:
                otherwise = task.otherwise.but(optional=each.optional)
            else:
                otherwise = None
            yield each.but(part="attack", otherwise=otherwise)

    def offered(self, menu: Menu, task: Task, units: Sequence[Any]) -> Iterator[Offer]:
        """What some units might attack with, which is only one thing if the order names it."""
        using = getattr(task.action, "using", None)
        offers = menu.offering.attacks(units)
        return (offer for offer in offers if using in (None, getattr(offer.action, "using", None)))

    def worth(self, choice: Choice) -> tuple[Fraction, Fraction, bool]:
        """The wounds to expect. Where a game counts none, as Triumph does not, the chance decides."""
        return choice.expected_wounds or Fraction(0), choice.chance or Fraction(0), choice.reaction is None

    def another_try(self, action: Action) -> Action | None:
        """A way of making an offered attack that might be legal although that is not."""
        return None

    def may_close_in(self, state: State[B], unit: Any, targets: Sequence[Any]) -> bool:
        """Closing in never takes a unit out of a fight."""
        battle, turns = state.battle, state.turns
        if not battle.piece(unit) or (self.in_contact and self.in_contact(battle, unit)):
            return False
        has_a_move = turns.can_act(Referee(state.match.settings), battle, unit) and turns.can_move(battle, unit)
        return has_a_move and turns.can_attack(battle, unit) and bool(_gaits(state, unit))

    def closing_moves(self, state: State[B], units: tuple[int, ...], targets: list[Any], gait: Gait) -> Iterator[Move]:
        """The moves that would bring some units nearer to attacking, the best first."""
        route = Route(legs=(Toward(away=False, units=tuple(target.id for target in targets), each=True),))
        yield Move(units=units, route=route, run=gait.run, on_foot=gait.on_foot)

    def moving_with(self, state: State[B], units: Sequence[Any]) -> Sequence[Any]:
        """The first, and those that close in by the same move. Nobody is held to a slower one's pace."""
        paces = [[(gait.name, gait.reach) for gait in _gaits(state, unit)] for unit in units]
        return [unit for unit, pace in zip(units, paces, strict=True) if pace == paces[0]]

    # Attacking.

    def _best(self, menu: Menu, task: Task, units: Sequence[int]) -> Offer | None:
        """On the nearest target that the first of some units can attack, the way with the most wounds to expect.

        Failing that, it is any attack that lacks only a stat, so that the player is asked for it.
        """
        state, battle = menu.state, menu.state.battle
        by_target: dict[int, list[Offer]] = {}
        for offer in self.offered(menu, task, [battle.unit(unit) for unit in units]):
            if offer.target in task.targets and units[0] in offer.units:
                by_target.setdefault(offer.target, []).append(offer)
        lacking = None
        for target in nearest_first(battle, battle.unit(units[0]), [*map(battle.unit, by_target)])[:MOST_TRIES]:
            choices: list[Choice] = []
            for offer in by_target[target.id]:
                offer = replace(offer, action=_as_ordered(state, task, offer.action))
                try:
                    choices += filter(None, [self._legal(state, offer)])
                except Unreadable:
                    lacking = lacking or offer
            if choices:
                return max(choices, key=self.worth).offer
        return lacking

    def _legal(self, state: State[B], offer: Offer) -> Choice | None:
        for action in filter(None, (offer.action, self.another_try(offer.action))):
            judged = judge(Referee(state.match.settings), state, action, None)
            if judged.ruling.allowed:
                choice = Choice(replace(offer, action=action), judged.ruling, state, judged.ruled.state)
                return choice if choice.attack else None
        return None

    # Closing in.

    def _closing(self, state: State[B], task: Task) -> Iterator[Task]:
        """Any who could attack after a walk go first, and then the others as fast as they can."""
        battle, targets = state.battle, _targets(state, task)
        left = [unit for unit in task.units if targets and self.may_close_in(state, battle.unit(unit), targets)]
        if staying := tuple(unit for unit in task.units if unit not in left):
            yield task.but(units=staying, part="stay")
        while left:
            group = ids(self.moving_with(state, [battle.unit(unit) for unit in self.at_once(state, tuple(left))]))
            if walkers := self._in_reach_after_a_walk(state, task.but(units=group), targets):
                yield task.but(units=walkers, part="walk")
            if others := tuple(unit for unit in group if unit not in walkers):
                yield task.but(units=others, part="hurry")
            left = [unit for unit in left if unit not in group]

    def _in_reach_after_a_walk(self, state: State[B], task: Task, targets: list[Any]) -> tuple[int, ...]:
        """Those who could attack once they had moved by the usual gait, if there is a faster one to choose."""
        ref, battle = Referee(state.match.settings), state.battle
        gaits = _gaits(state, battle.unit(task.units[0]))
        able = [unit for unit in task.units if state.turns.actions_left(ref, battle, battle.unit(unit)) != 1]
        if not able or max(gaits, key=lambda gait: gait.reach or 0) is gaits[0]:
            return ()
        # Finding their ways is slow, and most are too far off for it to matter.
        at_best = Menu(_as_the_crow_flies(state, able, targets, gaits[0]))
        offers = self.offered(at_best, task, [battle.unit(unit) for unit in able])
        hopeful = {unit for offer in offers if offer.target in task.targets for unit in offer.units}
        if not (able := [unit for unit in able if unit in hopeful]):
            return ()
        moves = map(state.system.grammar.as_ordered, self.closing_moves(state, tuple(able), targets, gaits[0]))
        if (walk := next(Menu(state).allowed(Offer(move, gaits[0].name) for move in moves), None)) is None:
            return ()
        then = Menu(walk.after)
        return tuple(unit for unit in able if self._best(then, task, [unit]))


def kept_for(state: State[Any], tasks: Sequence[Task]) -> tuple[int, ...]:
    """A unit for each action that some tasks are sure to need."""
    verbs = state.system.grammar.by_name
    return tuple(unit for task in tasks if verbs[task.verb].is_an_action and not task.optional for unit in task.units)


def _menu(state: State[Any]) -> Menu:
    """An order declares by itself, so an action that could be interrupted counts like any other."""
    return Menu(state.system.as_if_declined(state))


def _targets(state: State[Any], task: Task) -> list[Any]:
    return [target for target in map(state.battle.unit, task.targets) if state.battle.piece(target)]


def _as_the_crow_flies(state: State[Any], units: Sequence[int], targets: Sequence[Any], gait: Gait) -> State[Any]:
    """With each unit a move nearer to its nearest target, whatever is in the way."""
    battle, pieces = state.battle, []
    goals = [piece_of(battle, target).centre for target in targets]
    for piece in (piece_of(battle, battle.unit(unit)) for unit in units):
        goal = min(goals, key=partial(math.dist, piece.centre))
        length = min(float(gait.reach or 0), math.dist(piece.centre, goal))
        pieces.append(piece.but(at=rounded_point(Frame.towards(piece.centre, goal).on_table(length))))
    return state.with_battle(battle.but(board=board_of(battle).with_pieces(pieces)))


def _as_ordered(state: State[Any], task: Task, action: Action) -> Action:
    """With any modifier that the order gave."""
    action, modifier = state.system.grammar.as_ordered(action), getattr(task.action, "modifier", 0)
    return action.model_copy(update={"modifier": modifier}) if modifier and hasattr(action, "modifier") else action


def _is_made_together(action: Action) -> bool:
    who = field_with(type(action), Role.ACTS)
    return who is not None and holds_several(type(action).model_fields[who])


def _gaits(state: State[Any], unit: Any) -> list[Gait]:
    return [gait for gait in state.system.gaits(Referee(state.match.settings), state.battle, unit) if gait.reach]
