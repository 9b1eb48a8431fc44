"""Whose silence holds a game up. That is not always whoever has the move."""

from typing import Any

from skyref_rules.army.battle import Battle
from skyref_rules.match.state import Match
from skyref_rules.match.turns import waiting_on


def on_the_clock(match: Match, battle: Battle[Any]) -> int | None:
    """The player who owes something: an answer, a Ready, or the rest of their turn."""
    if match.result:
        return _owing_on_a_dispute(match)
    waited = waiting_on(match, battle)
    if match.stage == "inviting" or battle.asking() is not None:
        return waited
    if match.ready and match.fresh_turn and not match.begun:
        return next((seat for seat in match.players if seat not in match.ready), waited)
    if waited in match.ended_turn:
        # Handing the move to someone who has finished the turn does not put them on the clock.
        return next((seat for seat in match.players if seat not in match.ended_turn), waited)
    return waited


def is_deadlocked(match: Match) -> bool:
    """Whether a dispute has been declined and not withdrawn."""
    return any(dispute.declined for dispute in match.disputes)


def _owing_on_a_dispute(match: Match) -> int | None:
    for dispute in match.disputes:
        unanswered = [seat for seat in match.others(dispute.seat) if seat not in dispute.agreed]
        if unanswered and not dispute.declined:
            return unanswered[0]
    return match.disputes[0].seat if match.disputes else None
