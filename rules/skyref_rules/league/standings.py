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
    counted = {m: [game for game in history[m.id] if _counts_for(m, game)] for m in league.members}
    totals = {m: sum((game.vp_of(m.id) for game in games), Fraction()) for m, games in counted.items() if games}
    table: list[Standing] = []
    for place, member in enumerate(sorted(totals, key=lambda m: (-totals[m], m.name.casefold())), 1):
        winners = [game.winner for game in counted[member]]
        rank = table[-1].rank if table and table[-1].vp == totals[member] else place
        table.append(
            Standing(rank, member, totals[member], len(winners), winners.count(member.id), winners.count(None))
        )
    return table
