"""How a match comes to an end, and how it stands."""

from fractions import Fraction
from typing import Any

from skyref_rules.army.battle import Battle
from skyref_rules.core.marks import player
from skyref_rules.core.messages import Message
from skyref_rules.core.numbers import scores
from skyref_rules.core.ruling import Referee
from skyref_rules.league import readings
from skyref_rules.match import words
from skyref_rules.match.state import Ending, Match, Result

_FULL_NAMES = {"vp": "Victory Points", "casualties": "Casualties suffered"}
_CAUSES: dict[Ending, str] = {
    "turns": "the last turn ended",
    "time": "time ran out",
    "objective": "the objective was met",
    "broken": "an army broke",
    "wiped-out": "no enemy is left",
    "concession": "by concession",
    "forfeit": "by forfeit",
    "agreed": "ended by agreement",
}


def on_points(ref: Referee, battle: Battle[Any], ending: Ending) -> Result:
    return Result(ending=ending, winner=battle.leader(ref))


def is_wiped_out(battle: Battle[Any], seat: int) -> bool:
    side = battle.side(seat)
    return bool(side) and all(unit.destroyed for unit in side)


def outright(ref: Referee, match: Match, battle: Battle[Any]) -> Result | None:
    """The result, if an army has broken or at most one side is left."""
    if (loser := battle.loser(ref)) is not None:
        return Result(ending="broken", winner=match.after(loser))
    left = [seat for seat in match.players if not is_wiped_out(battle, seat)]
    if len(left) > 1 or match.invited or not (battle.is_fought_to_the_last and all(map(battle.side, left))):
        return None
    ref.say(words.last_side(seat=left[0]) if left else words.no_side_left())
    return Result(ending="wiped-out", winner=left[0] if left else None)


def finish(ref: Referee, match: Match, result: Result) -> Match:
    """End the match, unless an open dispute could change the result, or a moderator has to review it."""
    match = match.but(proposals=(), result=result)
    if match.disputes and result.counts:
        ref.say(words.held_by_a_dispute(entry=match.disputes[0].entry))
        return match
    if match.under_review is not None:
        reading = readings.UNSEEN_CLAIMS if match.unseen_claims else readings.SITTING_OUT
        ref.say(why_held(match), reading)
        return match
    return match.but(stage="over", disputes=(), unseen_claims=None)


def why_held(match: Match) -> Message:
    assert match.under_review is not None
    return words.held_for_review(why=why_reviewed(match), opponent=match.after(match.under_review))


def why_reviewed(match: Match) -> Message:
    if claims := match.unseen_claims:
        return words.claims_unseen(seat=claims.seat, opponent=match.after(claims.seat), entries=claims.entries)
    return words.sat_out(seat=match.stalled_by)


def release(ref: Referee, match: Match, battle: Battle[Any]) -> Match:
    """Once the last dispute is closed, work a held result out again from the position as it now is."""
    held = match.result
    if held is None or match.disputes:
        return match
    if held.ending not in ("broken", "wiped-out"):
        return finish(ref, match, held if held.named else on_points(ref, battle, held.ending))
    if result := outright(ref, match, battle):
        return finish(ref, match, held.but(winner=result.winner))
    ref.say(words.not_broken())
    return match.but(result=None, unseen_claims=None)


def outcome(result: Result) -> str:
    if not result.counts:
        return "The game is closed with no result."
    verdict = "It is a draw" if result.winner is None else f"{player(result.winner)} wins"
    return f"{verdict} ({_CAUSES[result.ending]})."


def headline(match: Match, battle: Battle[Any]) -> str:
    """The verdict, and on a second line any score. Each total has its player's name, since a winner's may be lower."""
    result, (what, score) = match.result, score_of(match, battle)
    if result and not result.counts:
        return outcome(result)
    verdict = outcome(result).removesuffix(".") if result else "Still being played"
    if match.held_by:
        verdict = f"Held by {match.held_by}. As it stands, {verdict.replace('It is', 'it is')}"
    if not score:
        return f"{verdict}."
    totals = ", ".join(f"{player(seat)} {total}" for seat, total in enumerate(scores(score)))
    return f"{verdict}.\n{what}: {totals}."


def score_of(match: Match, battle: Battle[Any]) -> tuple[str, list[Fraction]]:
    """What the game counts, and each side's total. Both are empty if it keeps no score."""
    for name, totals in battle.scores(Referee(match.settings)).items():
        return _FULL_NAMES.get(name, name), list(totals)
    return "", []
