"""The commands that the computer opponent gives. It is shown the position, and nothing of the seal or the notes."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from skyref_bot.calls.acting import as_command
from skyref_bot.commands.orders.previewing import order_command
from skyref_bot.model.game import Game
from skyref_bot.model.request import CommandInput, typed
from skyref_rules.core.marks import code
from skyref_rules.match.endings import is_wiped_out
from skyref_rules.match.state import Dispute, Proposal
from skyref_rules.opponent.choosing import Decision, decide, fallback, is_waited_for
from skyref_rules.opponent.practice import army_to_bring
from skyref_rules.orders.order import Order
from skyref_rules.orders.running import owed_now
from skyref_rules.play.action import State
from skyref_rules.referee import Circumstances, state_of


class Move(NamedTuple):
    command: CommandInput
    why: str = ""


def is_due(game: Game) -> bool:
    """Whether the game may have something for it to do. This takes no thought."""
    if (state := _state(game)) is None:
        return False
    return is_waited_for(state) or any(_errands(game, state))


def moves(game: Game) -> Iterator[Move]:
    """The best first. Each of the others is for when those before it have been refused."""
    if (state := _state(game)) is None or game.notes.practice is None:
        return
    yield from _errands(game, state)
    if decision := decide(state, game.notes.practice, game.id):
        yield _giving(decision)
        if last_resort := fallback(state):
            yield _giving(last_resort)


def _state(game: Game) -> State[Any] | None:
    seat = game.computer
    if seat is None or game.settled or seat in game.match.out:
        return None
    return state_of(game.position, seat, Circumstances(game.entries + 1))


def _giving(decision: Decision) -> Move:
    if isinstance(decision.deed, Order):
        return Move(order_command(decision.deed).plus(confirm=True, finish=True), str(decision.why))
    return Move(as_command(decision.deed, decision.label), str(decision.why))


def _errands(game: Game, state: State[Any]) -> Iterator[Move]:
    """All but play itself."""
    match, seat = game.match, state.seat
    if seat in match.invited:
        yield Move(typed("game join"))
        return
    questions: tuple[Dispute | Proposal, ...] = (*match.disputes, *match.proposals)
    for asked in questions:
        if asked.seat != seat and seat not in asked.agreed:
            for answer in "agree", "decline":
                yield Move(typed(answer, proposal=str(asked.id)))
    if game.live and not match.refereed and not any(proposal.seat == seat for proposal in match.proposals):
        yield from _setting_up(game, state)
    # With nobody left, it would never get another move in which to concede.
    if game.live and match.refereed and is_wiped_out(game.battle, seat) and not (match.result or owed_now(state)):
        yield Move(typed("game concede"), "There is nobody left to fight with.")


def _setting_up(game: Game, state: State[Any]) -> Iterator[Move]:
    """It keeps a step behind the player, who may still be changing the table."""
    match, battle, seat = game.match, game.battle, state.seat
    if army := army_to_bring(state):
        yield Move(typed("army add", list=army))
    others_have_deployed = any(unit.seat != seat for unit, _ in battle.placed())
    to_deploy = any(battle.in_play(unit) and not battle.piece(unit) for unit in battle.side(seat))
    if battle.board and to_deploy and (others_have_deployed or match.ready):
        yield Move(typed("board deploy"))
    if match.ready and seat not in match.ready:
        yield Move(typed("ready"))
    why = f"I play once I run the turn. For that, say {code('/ready')}."
    if match.ended_turn and seat not in match.ended_turn:
        yield Move(typed("endturn"), why)
    elif game.waiting_on == seat:
        yield Move(typed("done"), why)
