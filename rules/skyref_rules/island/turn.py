"""The refereed turn: each player in order, and one move and one attack for each Entity."""

from collections.abc import Sequence

from skyref_rules.army.unit import check_own, check_standing, names
from skyref_rules.core.marks import code, player
from skyref_rules.core.ruling import Referee
from skyref_rules.island import clauses, readings
from skyref_rules.island.battle import Island
from skyref_rules.island.entity import Entity
from skyref_rules.match import turns
from skyref_rules.play.action import State


def check_may_act(ref: Referee, state: State[Island], entities: Sequence[Entity]) -> None:
    check_standing(ref, *entities)
    check_own(ref, state.seat, *entities)
    if state.match.refereed and state.match.to_move != state.seat:
        ref.forbid(
            f"It is {player(state.match.to_move)}'s turn. Yours follows their {code('/done')}.", readings.TURN_ORDER
        )


def check_may_move(ref: Referee, state: State[Island], entities: Sequence[Entity]) -> None:
    check_may_act(ref, state, entities)
    if state.match.refereed and (moved := [entity for entity in entities if entity.has_moved]):
        instead = "It can still attack" if not all(entity.attacked for entity in moved) else "Move another"
        ref.forbid(
            f"{names(moved)} moved earlier in this turn. {instead}, or say {code('/done')}.", readings.TURN_ORDER
        )


def start(state: State[Island]) -> State[Island]:
    match = state.match
    wiped_out = _wiped_out(state)
    playing = [seat for seat in match.players if seat not in wiped_out]
    if not playing:
        return state
    return state.with_match(match.but(to_move=playing[0], ended_turn=wiped_out))


def finish(ref: Referee, state: State[Island]) -> State[Island]:
    """End the player's own part of the turn."""
    match, battle = state.match, state.battle
    if state.seat != match.to_move:
        ref.forbid(f"The game is waiting for {player(match.to_move)}, so only they can hand over.")
    elif owing := battle.owing(state.seat):
        ref.forbid(
            f"A minimum move is still owed by {owing}. Fly it with {code('/maneuver')}. If it cannot, add "
            f"{code('blocked:true')} (it rams) or {code('stalled:true')} (it falls).",
            clauses.MINIMUM_MOVE,
        )
    ref.stop_if_objected()
    finished = {*match.ended_turn, *_wiped_out(state)} - {match.to_move}
    match, battle = turns.end_turn(ref, match.but(ended_turn=tuple(sorted(finished))), battle, match.to_move)
    return state.with_match(match).with_battle(battle)


def _wiped_out(state: State[Island]) -> tuple[int, ...]:
    sides = {seat: state.battle.side(seat) for seat in state.match.players}
    return tuple(seat for seat, side in sides.items() if side and all(entity.destroyed for entity in side))
