"""The clock on a player who has gone quiet."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from skyref_rules.core.frozen import Frozen
from skyref_rules.core.marks import code, moment, player
from skyref_rules.core.ruling import Referee, Ruling
from skyref_rules.league import clauses, readings

GRACE = timedelta(hours=72)
"""Before a notice, and again between the notice and a claim."""
LONGEST_LEAVE = timedelta(days=60)

Downtime = Sequence[tuple[datetime, datetime]]
"""When the bot could not be reached, in order."""


class Watch(Frozen):
    """The silence of the player who is waited for. Any command of theirs starts a new one."""

    seat: int
    since: datetime
    """Later than now during agreed leave."""
    nudges: int = 0
    nudged_at: datetime | None = None
    offered: bool = False
    notice_at: datetime | None = None

    def notice_from(self, downtime: Downtime) -> datetime:
        return _grace_ends(self.since, downtime)

    def claim_from(self, downtime: Downtime) -> datetime | None:
        return self.notice_at and _grace_ends(self.notice_at, downtime)


def _grace_ends(start: datetime, downtime: Downtime) -> datetime:
    end = start + GRACE
    for down, up in downtime:
        if up > start and down < end:
            end += up - max(down, start)
    return end


def report(ref: Referee, watch: Watch, now: datetime, downtime: Downtime) -> tuple[Watch, Ruling]:
    absent = player(watch.seat)
    if claim := watch.claim_from(downtime):
        ref.forbid(f"{absent} is reported already. You can claim from {moment(claim)}.", clauses.ABSENCE)
    elif now < (earliest := watch.notice_from(downtime)):
        ref.forbid(f"You can report {absent} from {moment(earliest)}.", clauses.ABSENCE, readings.ABSENCE_CLOCK)
    else:
        watch = watch.but(notice_at=now, offered=True)
        ref.say(f"Nothing has come from {absent} since {moment(watch.since)}.", clauses.ABSENCE)
        ref.say(
            f"From {moment(now + GRACE)} you may {code('/absent claim')}, unless they return.",
            readings.ABSENCE_CLAIM,
        )
    return watch, ref.ruling(f"{absent} is reported absent.")


def check_claim(ref: Referee, watch: Watch, now: datetime, downtime: Downtime) -> None:
    earliest = watch.claim_from(downtime)
    if earliest is None:
        ref.forbid(f"First {code('/absent report')}; the claim opens three days after that.", clauses.ABSENCE)
    elif now < earliest:
        ref.forbid(f"You can claim from {moment(earliest)}.", clauses.ABSENCE, readings.ABSENCE_CLAIM)
    else:
        ref.say(f"{player(watch.seat)} has not come back in the three days since the notice.", clauses.ABSENCE)
