"""Who has gone three months without starting a game."""

import calendar
from collections.abc import Collection
from datetime import datetime, timedelta

from skyref_rules.league.records import League, Member

MONTHS = 3
WARNING = timedelta(weeks=2)
RECHECK = timedelta(days=1)
"""How soon to look again at someone who would be warned but for a live game."""


def deadlines(league: League, playing: Collection[str]) -> dict[Member, datetime]:
    """When each member's score may be struck. `playing` holds the users who are in a league game now."""
    history = league.history()
    return {
        member: _months_after(history[member.id][-1].at)
        for member in league.members
        if member.user not in playing and any(game.number > member.struck_through for game in history[member.id])
    }


def warnings(league: League, playing: Collection[str]) -> dict[Member, datetime]:
    """When to warn each member who has not been warned of their present deadline."""
    return {
        member: deadline - WARNING
        for member, deadline in deadlines(league, playing).items()
        if member.warned_at is None or member.warned_at < deadline - WARNING
    }


def _months_after(start: datetime) -> datetime:
    year, month = divmod(start.year * 12 + start.month - 1 + MONTHS, 12)
    return start.replace(year=year, month=month + 1, day=min(start.day, calendar.monthrange(year, month + 1)[1]))
