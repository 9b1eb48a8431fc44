"""Handing over, ending turns and ending the game."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Literal

from skyref_bot.calls.call import Call, Refused
from skyref_bot.calls.spec import Command, may
from skyref_bot.calls.wording import worded
from skyref_bot.commands.game.proposals import propose, withdraw_invitation
from skyref_bot.commands.options import Sentence
from skyref_bot.model.reply import Reply
from skyref_rules.core.errors import Missing
from skyref_rules.core.marks import code, player
from skyref_rules.core.ruling import Referee
from skyref_rules.core.words import listed, quoted
from skyref_rules.league import clauses
from skyref_rules.match import turns
from skyref_rules.match.endings import finish, on_points
from skyref_rules.match.state import Ending, Match, Result
from skyref_rules.position import AnyBattle

_CALLING_OFF = re.compile(r"\bcall(?:ed|ing)? (?:\w+ ){0,2}off\b|\babandon|\bcancel", re.IGNORECASE)


class Done(Command):
    """Hand the move to the next player"""


class EndTurn(Command):
    """Say that you have finished this turn"""


async def done(command: Done, call: Call) -> Reply:
    return _pass_on(call, turns.hand_over)


async def end_turn(command: EndTurn, call: Call) -> Reply:
    return _pass_on(call, turns.end_turn)


def _pass_on(call: Call, how: Callable[[Referee, Match, AnyBattle, int], tuple[Match, AnyBattle]]) -> Reply:
    seat, before = call.act().seat, call.game
    if before.battle.player_turns:
        call.entered = "final"
    match, battle = how(call.ref, before.match, before.battle, seat)
    call.play(battle, match)
    if (waited := call.game.waiting_on) is None:
        return worded(call.ref.ruling(f"{match.turn_of.capitalize()} has ended."))
    if match.ended_turn and not battle.player_turns:
        call.ref.say(f"Finished with this turn: {listed(map(player, match.ended_turn))}.")
    for unfinished in battle.owed():
        call.ref.say(unfinished)
    news = "A new turn: it is" if match.turn > before.match.turn else "It is"
    ruling = call.ref.ruling(f"Over to {player(waited)}. {news} {match.turn_of}.", turn=match.turn)
    return replace(worded(ruling), pings=call.game.users(waited) if ruling.allowed else ())


class End(Command):
    """Propose ending the game now. A moderator closes an abandoned one"""

    reason: Sentence | None = may("Why: the objective is met, or you are calling it off")
    call_off: bool | None = may("End it with no result")
    winner: Literal["me", "opponent"] | None = may("Who has won, in a game that keeps no Victory Points")


async def end(command: End, call: Call) -> Reply:
    reason = f": {quoted(command.reason)}" if command.reason else ""
    if call.live and call.seat is None and await call.is_moderator():
        if not reason:
            raise Missing("reason", "A moderator's act is public, and needs a reason:.")
        call.entered = "final"
        call.play(match=finish(call.ref, call.game.match, Result(ending="agreed", counts=False)))
        return Reply(f"A moderator closes this game{reason}.")
    if call.game.match.stage == "inviting":
        return withdraw_invitation(call)

    call.act()
    match, battle, winner = call.game.match, call.game.battle, command.winner
    if winner is not None and battle.system == "chronopia":
        raise Refused("Victory Points decide who wins at Chronopia.", clauses.VP)
    if winner == "opponent" and len(match.players) > 2:
        raise Refused("There is more than one opponent. Let the winner propose it, or concede.")
    called_off = bool(_CALLING_OFF.search(command.reason or "")) if command.call_off is None else command.call_off
    ending: Ending = "objective" if match.terms.objective and not called_off else "agreed"
    if called_off:
        result, how = Result(ending=ending, counts=False), "with no result"
    elif winner is not None:
        seat = call.player() if winner == "me" else match.after(call.player())
        result, how = Result(ending=ending, winner=seat, named=True), f"as a win for {player(seat)}"
    else:
        result, how = on_points(call.ref, battle, ending), "as it stands"
        if battle.system != "chronopia" and not call.agreed:
            call.ref.say(f"To name a winner, propose it again with {code('winner:')}.")
    if not call.agreed:
        return propose(call, f"ending the game {how}{', its objective met' if ending == 'objective' else ''}{reason}")
    call.play(match=finish(call.ref, match, result))
    return worded(call.ref.ruling("Play is over."))


class Concede(Command):
    """Give up the game. This cannot be undone"""


async def concede(command: Concede, call: Call) -> Reply:
    if call.live and (call.game.match.stage == "inviting" or call.seat in call.game.match.invited):
        return withdraw_invitation(call)
    seat = call.act("final", when_held=True).seat
    match, battle = turns.leave(call.ref, call.game.match, call.game.battle, seat, Result(ending="concession"))
    call.play(battle, match)
    return worded(call.ref.ruling(f"{player(seat)} concedes."))
