"""Reminders, leave and absence."""

from dataclasses import replace
from datetime import datetime, timedelta
from typing import Annotated

from skyref_bot.calls.call import Call, Refused
from skyref_bot.calls.outcome import Outcome
from skyref_bot.calls.proposing import propose
from skyref_bot.calls.spec import As, Command, hidden
from skyref_bot.calls.wording import worded
from skyref_bot.commands.game.disputes import party
from skyref_bot.commands.options import GAME_NUMBER
from skyref_bot.commands.telling import tell_league
from skyref_bot.model.game import Game
from skyref_bot.model.reply import Button, Reply, Suggestion
from skyref_bot.model.request import Autocomplete, typed
from skyref_rules.core import zones
from skyref_rules.core.errors import Unreadable, about
from skyref_rules.core.marks import channel, code, moment, player
from skyref_rules.core.times import read_end, read_length, show_length
from skyref_rules.league import absence, clauses, readings
from skyref_rules.league.absence import LONGEST_LEAVE, AbsenceClock
from skyref_rules.match import nudges
from skyref_rules.match.endings import finish
from skyref_rules.match.state import Result
from skyref_rules.play.ending import leave
from skyref_rules.play.fields import Count, Name, Reads, may, need
from skyref_rules.play.turn import start_any_turn
from skyref_rules.referee import position_of, state_of

_OFTENEST, _RAREST = timedelta(hours=1), timedelta(days=30)


def _read_every(text: str) -> timedelta:
    every = read_length(f"{text}h" if text.isdigit() else {"daily": "1d", "weekly": "1w"}.get(text.lower(), text))
    if not _OFTENEST <= every <= _RAREST:
        raise Unreadable("choose from 1 hour to 30 days.")
    return every


def _complete_zone(typing: Autocomplete, game: Game | None) -> list[Suggestion]:
    return [Suggestion(zone, zone) for zone in zones.zones_like(typing.text)]


_MAY_BE_ARCHIVED = (
    "Discord archives a quiet thread, and commands do not work there. To reopen this one, find it under the "
    "channel's Threads button and send any message in it."
)


class SetReminders(Command):
    """How and when you are reminded of your move"""

    every: Annotated[timedelta, Reads(_read_every)] | None = may("How often, like 12h or 2 days")
    quiet: Name | None = may("Your local hours with no nudges, like 22-08, or none")
    timezone: Annotated[str, Reads(zones.read_zone), As(completes=_complete_zone)] | None = may(
        "Your city, zone or offset, like London or UTC+2"
    )
    off: bool | None = may("Stop all nudges")


async def reminders(command: SetReminders, call: Call) -> Outcome:
    own = await call.store.people.reminders(call.person.id) or nudges.Reminders()
    changes = {name: value for name, value in command if value is not None}
    if command.quiet:
        with about("quiet"):
            changes["quiet"] = nudges.read_quiet(command.quiet)
    if changes:
        own = own.but(**{"off": own.off and command.every is None} | changes)
        call.store.people.set_reminders(call.person.id, own, call.now)
    every = show_length(own.every)
    every = every.removeprefix("1 ") if every.count(" ") == 1 else every
    lines = ["Nudges are off." if own.off else f"When a game waits for you, I nudge you every {every}."]
    if not own.off:
        lines.append(f"I stop after {nudges.MOST_NUDGES} with no answer.")
        lines.append(f"Quiet hours: {nudges.show_quiet(own.quiet) if own.quiet else 'none'}.")
    lines.append(f"Time zone: {zones.show_local_time(own.timezone, call.now)}.")
    if zones.is_fixed(own.timezone):
        lines.append("That does not follow summer time. If your clocks change, give a city instead.")
    return Outcome(Reply("\n".join(lines), private=True, facts={"timezone": own.timezone, "off": own.off}))


class Away(Command):
    """Ask for time off, in which you get no nudges and cannot be reported absent"""

    length: Name = need("Like 10d or 2 weeks, or your last day away")
    until: str | None = hidden()


async def away(command: Away, call: Call) -> Outcome:
    seat = call.may_act().seat
    with about("length"):
        until = datetime.fromisoformat(command.until) if command.until else read_end(command.length, call.now)
    if until - call.now > LONGEST_LEAVE:
        raise Refused(f"Leave lasts at most {LONGEST_LEAVE.days} days. You can ask for more when it ends.")
    if not call.agreed:
        also = ", which moves the time limit on by as long" if call.game.match.ends_at else ""
        summary = f"being away until {moment(until)}{also}"
        return propose(call, summary, call.command.plus(until=until.isoformat()), until=until)
    if until <= call.now:
        raise Refused("That leave has run out already.")
    game = _with_leave(call, call.game.notes.leave | {seat: until})
    text = f"{player(seat)} is away until {moment(until)}."
    call.ref.say("Any absence starts only when the leave ends.", clauses.ABSENCE)
    posts = await tell_league(call, "absence-notice", f"By agreement, {text}")
    reply = worded(call.ref.ruling(text))
    if call.request.in_a_thread:
        reply = reply.with_notes(_MAY_BE_ARCHIVED)
    return Outcome(reply, game, "final").with_posts(*posts)


class Back(Command):
    """End your leave early"""


async def back(command: Back, call: Call) -> Outcome:
    seat, away_until = call.may_act(when_held=True).seat, call.game.notes.leave
    if away_until.get(seat, call.now) <= call.now:
        raise Refused("You are not on leave.")
    game = _with_leave(call, {other: until for other, until in away_until.items() if other != seat})
    posts = await tell_league(call, "absence-notice", f"{player(seat)} is back from leave.")
    return Outcome(worded(call.ref.ruling(f"{player(seat)} is back.")), game, "final").with_posts(*posts)


def _with_leave(call: Call, leave: dict[int, datetime]) -> Game:
    """The game with its time limit moved to suit. Two players' leave counts once where it overlaps."""
    match, notes = call.game.match, call.game.notes.but(leave=leave)
    all_back = max([call.now, *leave.values()])
    added = all_back - max(call.now, notes.time_added_to or call.now)
    if match.ends_at and added and not match.result:
        ends_at = match.ends_at + added
        call.ref.say(f"The game's time now runs out at {moment(ends_at)}.", readings.LEAVE_AND_TIME)
        match, notes = match.but(ends_at=ends_at), notes.but(time_added_to=all_back, time_warned=False)
    return call.game.with_match(match).with_notes(notes)


def _other_players_clock(call: Call) -> AbsenceClock:
    """The clock on the other player. Nothing about it can be overridden: they are not there to agree."""
    seat, clock = party(call), call.game.notes.clock
    if clock is None and call.game.match.held_by:
        raise Refused("The game is waiting for a moderator, so nobody is absent.", readings.ABSENCE_CLOCK)
    if clock is None or clock.seat == seat:
        raise Refused(
            "The game is waiting for you, so nobody else can be absent.", clauses.ABSENCE, readings.ABSENCE_CLOCK
        )
    return clock


class ReportAbsence(Command):
    """Report an opponent who has been silent for three days, or has not moved for 14"""

    game: Count | None = may(GAME_NUMBER)


async def report(command: ReportAbsence, call: Call) -> Outcome:
    clock, ruling = absence.report(call.ref, _other_players_clock(call), call.now, call.store.uptime.downtime)
    if not ruling.allowed:
        return Outcome(replace(worded(ruling), private=True))
    game = call.game.with_notes(call.game.notes.but(clock=clock))
    reporter, absent = player(party(call)), player(clock.seat)
    if clock.stalling:
        notice = (
            f"{reporter} reports that {absent} has not handed over since {moment(clock.held_since)}. Unless they do"
        )
    else:
        notice = f"{reporter} reports {absent} absent since {moment(clock.since)}. Unless they come back"
        status = f"{code('/status')} in the game" if game.live else code(f"/status game:{game.id}")
        notice += f", which {status} is enough for"
    notice += ", it can be claimed three days after this notice."
    posts = await tell_league(call, "absence-notice", notice, clock.seat)
    outcome = Outcome(worded(ruling, Button("Claim", typed("absent claim", game=str(game.id)))), game, "final")
    return outcome.with_posts(*posts or [game.post("absence-notice", notice, clock.seat)])


async def _check_notice_was_posted(call: Call, clock: AbsenceClock) -> None:
    outbox = call.store.outbox
    if place := await outbox.unsent_absence_notice(call.game.id, call.game.seats[clock.seat].user):
        if place != call.place:
            outbox.unpark(place, call.now)
        raise Refused(
            f"The notice has not been posted in {channel(place.channel)} yet, and the three days start when it is. "
            "Ask a moderator to let me view that channel and send messages there.",
            clauses.ABSENCE,
            readings.ABSENCE_CLAIM,
        )


class Claim(Command):
    """Claim the game, three days after reporting an absence"""

    game: Count | None = may(GAME_NUMBER)


async def claim(command: Claim, call: Call) -> Outcome:
    clock = _other_players_clock(call)
    if clock.notice_at:
        await _check_notice_was_posted(call, clock)
    absence.check_claim(call.ref, clock, call.now, call.store.uptime.downtime)
    if call.ref.objects:
        return Outcome(replace(worded(call.ref.ruling()), private=True))
    match, held = call.game.match, call.game.match.result
    if len(match.players) == 2 and match.disputes:
        call.ref.say("With nobody to answer them, the open disputes are closed.")
        match = match.but(disputes=())
    before = state_of(call.game.position, party(call)).with_match(match)
    if held and held.named and not match.disputes:
        # Someone who has conceded cannot win after all, by a dispute that the winner never saw.
        after, answer = before.with_match(finish(call.ref, match, held)), "The result stands."
    else:
        after = start_any_turn(call.ref, before, leave(call.ref, before, clock.seat, Result(ending="forfeit")))
        answer = f"{player(clock.seat)} forfeits."
    return Outcome(worded(call.ref.ruling(answer)), replace(call.game, position=position_of(after)), "final")
