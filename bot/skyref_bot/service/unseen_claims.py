"""Keeps track of what a player has scored on their own word, and holds a result that rests on it."""

from skyref_bot.calls.outcome import Outcome
from skyref_bot.model.game import Game
from skyref_rules.core.events import Destroyed, Wounded
from skyref_rules.match.endings import why_held
from skyref_rules.match.state import UnseenClaims
from skyref_rules.play.claims import must_be_agreed


def noted(before: Game, game: Game, outcome: Outcome, seat: int | None) -> Game:
    """With the entry that is being made, if it is one that the opponent has yet to see."""
    if seat is None or not _is_on_their_word(before, game, outcome, seat):
        return game
    claims = game.notes.unseen_claims
    if claims is None or claims.seat != seat:
        claims = UnseenClaims(seat=seat, entries=(), leader=before.battle.leader(before.referee()))
    fallen = [game.battle.unit(event.unit) for event in outcome.events if isinstance(event, Destroyed)]
    destroyed = claims.destroyed + sum(unit.seat != seat for unit in fallen)
    claims = claims.but(entries=(*claims.entries, game.entries + 1), destroyed=destroyed)
    return game.with_notes(game.notes.but(unseen_claims=claims))


def _is_on_their_word(before: Game, game: Game, outcome: Outcome, seat: int) -> bool:
    was_agreed = must_be_agreed(before.match) or (outcome.author is not None and outcome.author.seat != seat)
    if was_agreed or not before.match.terms.is_moderated:
        return False
    # A free game counts no actions and no moves, so even a fair roll may be one too many.
    harmed = (game.battle.unit(event.unit) for event in outcome.events if isinstance(event, Wounded | Destroyed))
    return bool(outcome.claims) or (not before.match.refereed and any(unit.seat != seat for unit in harmed))


def holding(before: Game, game: Game, outcome: Outcome, heard_from: int | None) -> tuple[Game, Outcome]:
    """Every ending comes through here, so none can go round the review."""
    result = game.match.result
    if result is None or result == before.match.result or not before.live:
        return game, outcome
    claims = game.unseen_claims
    if claims is None or heard_from not in (None, claims.seat) or not claims.bear_on(result):
        return game, outcome
    held = game.match.but(stage="playing", unseen_claims=claims)
    if not game.match.held_by:
        outcome = outcome.saying(outcome.reply.with_notes(str(why_held(held))))
    return game.with_match(held), outcome
