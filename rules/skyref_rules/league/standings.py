"""The league table."""

from dataclasses import dataclass
from fractions import Fraction

from skyref_rules.league.records import League, Member, Played


@dataclass(frozen=True)
class Standing:
    rank: int
    member: Member
    vp: Fraction
    games: int
    wins: int
    draws: int

    @property
    def losses(self) -> int:
        return self.games - self.wins - self.draws


def _counts_for(member: Member, game: Played) -> bool:
    return game.number > member.struck_through and not game.held


def standings(league: League) -> list[Standing]:
    """By total VP. Equal totals share a rank."""
    history = league.history()
    scores = []
    for member in league.members:
        if games := [game for game in history[member.id] if _counts_for(member, game)]:
            scores.append((sum((game.vp_of(member.id) for game in games), Fraction()), member, games))
    scores.sort(key=lambda score: score[1].name.casefold())
    # Floats compare quickly, and the exact total settles their ties.
    scores.sort(key=lambda score: (float(score[0]), score[0]), reverse=True)
    table: list[Standing] = []
    for place, (vp, member, games) in enumerate(scores, 1):
        winners = [game.winner for game in games]
        rank = table[-1].rank if table and table[-1].vp == vp else place
        table.append(Standing(rank, member, vp, len(games), winners.count(member.id), winners.count(None)))
    return table
