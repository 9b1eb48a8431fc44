"""Handing over, ending turns and ending the game."""

from collections.abc import Callable
from dataclasses import replace

from skyref_bot.calls.call import Call, Refused
from skyref_bot.calls.spec import Command, may
from skyref_bot.calls.wording import worded
from skyref_bot.commands.game.proposals import propose, withdraw_invitation
from skyref_bot.commands.options import Sentence
from skyref_bot.model.reply import Reply
from skyref_rules.core.errors import Missing
from skyref_rules.core.marks import player
from skyref_rules.core.ruling import Referee
from skyref_rules.core.words import listed, quoted
from skyref_rules.league import clauses
from skyref_rules.match import turns
from skyref_rules.match.endings import finish, on_points
from skyref_rules.match.state import Match, Result
from skyref_rules.position import AnyBattle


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
    news = "A new turn: it is" if match.turn > before.match.turn else "It is"
    ruling = call.ref.ruling(f"Over to {player(waited)}. {news} {match.turn_of}.", turn=match.turn)
    return replace(worded(ruling), pings=call.game.users(waited) if ruling.allowed else ())


class End(Command):
    """Propose ending the game now. A moderator closes an abandoned one"""

    reason: Sentence | None = may("Why: the objective is met, or you are calling it off")
    call_off: bool = may("End it with no result", False)
    i_won: bool = may("In a game that keeps no Victory Points: name yourself the winner", False)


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

    seat, match, battle = call.act().seat, call.game.match, call.game.battle
    if command.i_won and battle.system == "chronopia":
        raise Refused("Victory Points decide who wins at Chronopia.", clauses.VP)
    met = bool(match.terms.objective) and not command.call_off
    if not call.agreed:
        how = "with no result" if command.call_off else "as its winner" if command.i_won else "as it stands"
        return propose(call, f"ending the game {how}{', its objective met' if met else ''}{reason}")
    if command.call_off or command.i_won:
        result = Result(
            ending="objective" if met else "agreed",
            winner=seat if command.i_won else None,
            named=True,
            counts=not command.call_off,
        )
    else:
        result = on_points(call.ref, battle, "objective" if met else "agreed")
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
