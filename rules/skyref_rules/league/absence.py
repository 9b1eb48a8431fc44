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
    """The clock on the player who owes something."""

    seat: int
    since: datetime
    """When they were last heard from. It is later than now during agreed leave."""
    nudges: int = 0
    nudged_at: datetime | None = None
    offered: bool = False
    notice_at: datetime | None = None
    handed_at: datetime | None = None
    """When the game came to them, if that was before `since`."""
    stalling: bool = False
    """The notice is for holding the game too long, so only a hand-over cancels it."""
    stall_offered: bool = False
    stopped_at: datetime | None = None
    """When a declined dispute stopped the clock on stalling."""

    @property
    def held_since(self) -> datetime:
        return self.handed_at or self.since

    def notice_from(self, downtime: Downtime) -> datetime:
        return grace_ends(self.since, downtime)

    def claim_from(self, downtime: Downtime) -> datetime | None:
        return self.notice_at and grace_ends(self.notice_at, downtime)

    def stalling_from(self, ref: Referee, downtime: Downtime) -> datetime | None:
        longest = timedelta(days=int(ref.number(readings.STALLING)))
        return None if self.stopped_at else grace_ends(self.held_since, downtime, longest)

    def heard_at(self, now: datetime) -> "Watch":
        """Any command shows that they are there, but it does not hand the game over."""
        notice_at = self.notice_at if self.stalling else None
        handed_at = None if self.held_since == now else self.held_since
        return self.but(since=now, handed_at=handed_at, nudges=0, offered=False, notice_at=notice_at)

    def stopped(self, now: datetime) -> "Watch":
        if self.stopped_at:
            return self
        return self.but(stopped_at=now, stalling=False, notice_at=None if self.stalling else self.notice_at)

    def running(self, now: datetime) -> "Watch":
        if self.stopped_at is None:
            return self
        return self.but(stopped_at=None, handed_at=min(self.held_since + (now - self.stopped_at), self.since))

    def resumed(self, now: datetime) -> "Watch":
        """After a wait for another player that began at `since`. The time before that still counts."""
        waited = max(now - self.since, timedelta())
        notice_at = self.notice_at + waited if self.stalling and self.notice_at else None
        handed_at = min(self.held_since + waited, now)
        return self.but(since=now, handed_at=handed_at, nudges=0, nudged_at=now, offered=False, notice_at=notice_at)

    def no_later_than(self, latest: datetime) -> "Watch":
        """For leave that ends early, and for times that were noted while the host's clock ran fast."""
        late = {name: latest for name, value in vars(self).items() if isinstance(value, datetime) and value > latest}
        return self.model_copy(update=late) if late else self


def grace_ends(start: datetime, downtime: Downtime, length: timedelta = GRACE) -> datetime:
    """The end of a period that does not run while the bot cannot be reached."""
    end = start + length
    for down, up in downtime:
        if up > start and down < end:
            end += up - max(down, start)
    return end


def report(ref: Referee, watch: Watch, now: datetime, downtime: Downtime) -> tuple[Watch, Ruling]:
    absent, stalling_from = player(watch.seat), watch.stalling_from(ref, downtime)
    if claim := watch.claim_from(downtime):
        ref.forbid(f"{absent} is reported already. You can claim from {moment(claim)}.", clauses.ABSENCE)
    elif stalling_from and now >= stalling_from:
        watch = watch.but(notice_at=now, stalling=True, stall_offered=True)
        ref.say(f"{absent} has held the game since {moment(watch.held_since)}.", readings.STALLING)
        ref.say(
            f"From {moment(now + GRACE)} you may {code('/absent claim')}, unless they hand over.",
            clauses.ABSENCE,
            readings.ABSENCE_CLAIM,
        )
    elif now < (earliest := watch.notice_from(downtime)):
        earliest = min(earliest, stalling_from or earliest)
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
    elif watch.stalling:
        ref.say(f"{player(watch.seat)} has not handed over in the three days since the notice.", readings.STALLING)
    else:
        ref.say(f"{player(watch.seat)} has not come back in the three days since the notice.", clauses.ABSENCE)
