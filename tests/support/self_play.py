"""Whole games between programs. A player is given a position, its seat and the circumstances, and returns a deed."""

import random
from dataclasses import dataclass, field

from skyref_rules.core.errors import Unreadable
from skyref_rules.core.ruling import Referee
from skyref_rules.match.state import Terms
from skyref_rules.opponent.choosing import fallback, is_waited_for
from skyref_rules.opponent.practice import table_for
from skyref_rules.orders import intents
from skyref_rules.orders.order import Order
from skyref_rules.orders.preview import checked
from skyref_rules.orders.running import begin
from skyref_rules.orders.writing import order_of
from skyref_rules.play.armies import AddUnits
from skyref_rules.play.deployment import Deploy
from skyref_rules.play.turn import Ready
from skyref_rules.referee import Circumstances, apply, decide, menu, new_game, run_order, state_of
from skyref_rules.registry import GAMES
from support.armies import SeededDice, done, some_offer

MOST_DEEDS = 3000


def computer(level, seed=0):
    return lambda position, seat, now: decide(position, seat, level, seed, now).deed


def passive(position, seat, now):
    return fallback(state_of(position, seat, now)).deed


def at_random(seed):
    chance = random.Random(seed)
    return lambda position, seat, now: some_offer(position, seat, now, chance).action


def attack_nearest(position, seat, now):
    whole = menu(position, seat, now)
    for units in () if any(whole.due()) else whole.actors():
        try:
            seen = checked(whole.state, order_of(whole.state, [intents.attack(whole.state, units)]))
        except Unreadable:
            continue
        if seen.actions and not seen.refusal and seen.state.battle != position.battle:
            return seen.order
    return passive(position, seat, now)


@dataclass
class Played:
    position: object
    stalled: bool = False
    deeds: list = field(default_factory=list)
    """Each is a seat, an action and its ruling."""


def play(position, players, seed):
    """To the end, unless a player's deed does nothing or the game goes on for ever."""
    played, dice = Played(position), SeededDice(seed)
    while not played.position.match.result:
        position, now = played.position, Circumstances(entry=len(played.deeds) + 1)
        seat = next(seat for seat in (0, 1) if is_waited_for(state_of(position, seat)))
        deed = players[seat](position, seat, now)
        if isinstance(deed, Order):
            # Its player has checked it, so it needs no second preview.
            run = run_order(position, seat, begin(state_of(position, seat, now), deed), dice, now)
            played.position, done = (
                run.position,
                [(seat, step.action, step.ruling) for step in run.steps if step.action],
            )
        else:
            played.position, ruling = apply(position, seat, deed, dice, now)
            done = [(seat, deed, ruling)] if ruling.allowed else []
        played.deeds += done
        if not done or len(played.deeds) > MOST_DEEDS:
            played.stalled = True
            break
    return played


def mirror_match(system, army, turns=None):
    """On the practice table. A game with no usual length is stopped after twelve turns."""
    position = new_game(system, Terms(turns=turns or GAMES[system].usual_turns(Referee()) or 12))
    for seat in 0, 1:
        position = done(position, seat, AddUnits(lists=(army,)))
    position = position.but(battle=position.battle.but(board=table_for(len(position.battle.side(0)))))
    for action in Deploy(), Ready():
        for seat in 0, 1:
            position = done(position, seat, action)
    return position


def winner(position):
    """If the rules name none, it is whoever has more of their points left."""
    if position.match.result and position.match.result.winner is not None:
        return position.match.result.winner
    left = [
        sum((unit.cost or 0) * unit.wounds_left / getattr(unit, "wounds", 1) for unit in position.battle.side(seat))
        for seat in (0, 1)
    ]
    return None if left[0] == left[1] else left.index(max(left))
