"""The league table, and who has been idle for so long that they may be struck from it."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime, timedelta
from fractions import Fraction

from dateutil.relativedelta import relativedelta

from skyref_rules.league.records import League, Member

_IDLE = relativedelta(months=3)
_WARNING = timedelta(weeks=2)
RECHECK = timedelta(days=1)
"""How soon to look again at someone who would be warned but for a live game."""


@dataclass(slots=True)
class Standing:
    member: Member
    rank: int = 0
    vp: Fraction = Fraction()
    games: int = 0
    wins: int = 0
    draws: int = 0

    @property
    def losses(self) -> int:
        return self.games - self.wins - self.draws


def standings(league: League) -> list[Standing]:
    """By total VP. Equal totals share a rank."""
    table = sorted(_unranked(league), key=lambda row: row.member.name.casefold())
    # Floats compare quickly, and the exact total settles their ties.
    table.sort(key=lambda row: (float(row.vp), row.vp), reverse=True)
    ranks: dict[Fraction, int] = {}
    for place, row in enumerate(table, 1):
        row.rank = ranks.setdefault(row.vp, place)
    return table


def _unranked(league: League) -> list[Standing]:
    """One for each member with a game that counts."""
    tallies = {member.id: Standing(member) for member in league.members}
    for game in league.results:
        if game.void or game.held:
            continue
        winner = game.winner
        for member_id, vp in zip(game.members, game.vp, strict=True):
            tally = tallies[member_id]
            if game.number > tally.member.struck_through:
                tally.vp += vp
                tally.games += 1
                tally.wins += winner == member_id
                tally.draws += winner is None
    return [tally for tally in tallies.values() if tally.games]


def strike_deadlines(league: League, playing: Collection[str]) -> dict[Member, datetime]:
    """When each member's score may be struck. `playing` holds the users who are in a league game now."""
    history = league.history()
    return {
        member: history[member.id][-1].at + _IDLE
        for member in league.members
        if member.user not in playing and any(game.number > member.struck_through for game in history[member.id])
    }


def idle_warnings(league: League, playing: Collection[str]) -> dict[Member, datetime]:
    """When to warn each member who has not been warned of their present deadline."""
    return {
        member: deadline - _WARNING
        for member, deadline in strike_deadlines(league, playing).items()
        if member.warned_at is None or member.warned_at < deadline - _WARNING
    }
