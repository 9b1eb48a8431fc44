"""When a game next needs the bot's attention, and what is said then. All of it follows from the game's state."""

from datetime import datetime, timedelta

from skyref_bot.model.game import Game
from skyref_bot.model.reply import Button, Post
from skyref_bot.model.request import typed
from skyref_rules.core.marks import code, moment, player
from skyref_rules.league.absence import AbsenceClock, Downtime, Waits
from skyref_rules.match.clock import is_deadlocked, time_runs_out
from skyref_rules.match.endings import is_wiped_out
from skyref_rules.match.nudges import MOST_NUDGES
from skyref_rules.match.state import Match

WARNING = timedelta(hours=24)
_LEFT_AFTER = timedelta(days=7)


def clocked(game: Game, now: datetime, heard_from: int | None, *, new_move: bool, handed_over: bool) -> Game:
    """The game with its clock on whoever owes something now."""
    seat, notes, old = game.on_the_clock, game.notes, game.notes.clock
    if seat is None:
        return game.with_notes(notes.but(clock=None, clock_set_aside=None, clock_before={})) if old else game
    aside = None if handed_over or game.match.result else notes.clock_set_aside
    if aside and aside.seat == seat:
        # Asking the other player something is no hand-over, and buys no time.
        old, aside, new_move = aside.resumed(now), None, False
    elif old and old.seat != seat and not (aside or handed_over or game.match.result):
        aside = old.heard_at(max(now, old.since))
    leave_ends = notes.leave.get(seat)
    start = max(now, leave_ends or now)
    if old is None or old.seat != seat or new_move or (leave_ends and leave_ends > old.since):
        # A dispute that was declined long ago does not pause each new move afresh.
        clock = AbsenceClock(seat=seat, since=start, stopped_at=notes.clock.stopped_at if notes.clock else None)
        notes = notes.but(clock_before=_undoable_clocks(game))
    else:
        clock = old.no_later_than(start)
        clock = clock.heard_at(start) if heard_from == seat else clock
    clock = clock.stopped(now) if is_deadlocked(game.match) else clock.running(now)
    if (clock, aside) == (notes.clock, notes.clock_set_aside):
        return game
    return game.with_notes(notes.but(clock=clock, clock_set_aside=aside))


def still_waiting(game: Game, earlier: AbsenceClock | None, heard_from: int | None) -> Game:
    """Plans may hand the move away and back. If they return it to a silent player, the earlier clock runs on."""
    if earlier and earlier.seat == game.on_the_clock != heard_from:
        return game.with_notes(game.notes.but(clock=earlier))
    return game


def counting_waits(game: Game, now: datetime, downtime: Downtime) -> Game:
    """A league game with a time limit keeps count of who uses the time."""
    match, notes, clock = game.match, game.notes, game.notes.clock
    if not (clock and match.terms.league and match.ends_at) or match.result:
        return game
    # A game from an earlier release has no count, so it starts from the present wait.
    waits = notes.waits or Waits(seat=clock.seat, since=max(clock.held_since, _began_at(match)))
    # The time limit does not run during anybody's leave.
    start = max([now, *notes.leave.values()])
    waits = waits.waiting_for(clock.seat, start, now, downtime)
    return game if waits == notes.waits else game.with_notes(notes.but(waits=waits))


def _began_at(match: Match) -> datetime:
    assert match.ends_at and match.terms.time_limit
    return match.ends_at - match.terms.time_limit


def staller(game: Game, now: datetime, downtime: Downtime) -> int | None:
    """Whoever kept a league game waiting for most of its time, once that is up."""
    waits = counting_waits(game, now, downtime).notes.waits
    limit, ends_at = game.match.terms.time_limit, _ends_at(game, downtime)
    return waits.staller(limit, ends_at, downtime) if waits and limit and ends_at else None


def _undoable_clocks(game: Game) -> dict[int, AbsenceClock]:
    notes = game.notes
    kept = {entry: clock for entry, clock in notes.clock_before.items() if entry in notes.undoable_entries}
    if notes.undoable_entries and notes.clock:
        return {notes.undoable_entries[-1]: notes.clock} | kept
    return kept


def wake_at(game: Game, now: datetime, downtime: Downtime) -> datetime | None:
    if _keeps_nobody_waiting(game):
        return min(filter(None, (_left_at(game), _ends_at(game, downtime))), default=None)
    reminders = (_nudge_at(game, now), _offer_at(game, downtime), _stall_offer_at(game, downtime))
    return min(filter(None, (*reminders, _warning_at(game, downtime), _ends_at(game, downtime))), default=None)


def _keeps_nobody_waiting(game: Game) -> bool:
    """Such a game has no reminders, and closes when it is left."""
    return game.computer is not None or game.is_an_open_challenge


def _left_at(game: Game) -> datetime | None:
    clock = game.notes.clock
    return clock.since + _LEFT_AFTER if clock and _keeps_nobody_waiting(game) and not game.match.result else None


def has_been_left(game: Game, now: datetime) -> bool:
    return _due(_left_at(game), now)


def time_is_up(game: Game, now: datetime, downtime: Downtime) -> bool:
    return _due(_ends_at(game, downtime), now)


def remind(game: Game, now: datetime, downtime: Downtime) -> tuple[Game, tuple[Post, ...]]:
    """Say whatever is due, once, however long it has been due."""
    if _keeps_nobody_waiting(game):
        return game, ()
    match, notes, clock = game.match, game.notes, game.notes.clock
    posts = []
    ends_at = _ends_at(game, downtime)
    if ends_at and _due(_warning_at(game, downtime), now):
        posts.append(game.post("time-warning", f"This game's time runs out at {moment(ends_at)}.", *match.players))
        notes = notes.but(time_warned=True)
    if clock and _due(_nudge_at(game, now), now):
        clock = clock.but(nudges=clock.nudges + 1, nudged_at=now)
        posts.append(game.post("nudge", _nudge(game, clock, ends_at), clock.seat))
    if clock and _due(_offer_at(game, downtime), now):
        clock = clock.but(offered=True)
        text = f"{player(clock.seat)} has been silent for three days. Report it now, and you can claim in three more."
        posts.append(_absence_offer(game, clock, text))
    if clock and _due(_stall_offer_at(game, downtime), now):
        if not (clock.notice_at or clock.offered):
            text = f"{player(clock.seat)} has not handed over since {moment(clock.held_since)}. You can report that."
            posts.append(_absence_offer(game, clock, text))
        clock = clock.but(stall_offered=True)
    return game.with_notes(notes.but(clock=clock)), tuple(posts)


def _absence_offer(game: Game, clock: AbsenceClock, text: str) -> Post:
    report = Button("Report absence", typed("absent report", game=str(game.id)))
    return game.post("absence-offer", text, *game.match.others(clock.seat), buttons=(report,))


def _nudge(game: Game, clock: AbsenceClock, ends_at: datetime | None) -> str:
    match, who = game.match, player(clock.seat)
    if match.stage == "inviting":
        lines = [f"{who}, an invitation is waiting: {code('/game join')} or {code('/decline')}."]
    elif match.result:
        answer = f"{code(f'/agree game:{game.id}')} or {code(f'/decline game:{game.id}')}"
        lines = [f"{who}, the result of game {game.id} is held by a dispute that waits for you: {answer}."]
    else:
        what = "it is your move in" if clock.seat == game.waiting_on else "the game waits for you in"
        lines = [f"{who}, {what} {match.turn_of}, since {moment(clock.held_since)}.", *game.battle.owed()]
        if clock.seat != game.waiting_on:
            lines += _what_is_needed(game, clock.seat)
        lines.append(f"Tap Play to go on. {code('/reminders')} changes these nudges.")
    if ends_at:
        lines.append(f"The game ends at {moment(ends_at)}.")
    if clock.nudges == MOST_NUDGES:
        lines.append(f"This is the last of {MOST_NUDGES} reminders.")
    return "\n".join(lines)


def _what_is_needed(game: Game, seat: int) -> list[str]:
    """From a player who is on the clock without having the move. The battle itself names an owed step."""
    match = game.match
    if is_wiped_out(game.battle, seat) and match.proposals:
        return [f"It needs your {code('/agree')} or {code('/decline')}."]
    if match.refereed:
        return []
    if match.ended_turn:
        return [f"It needs your {code('/endturn')}."]
    return [f"It needs your {code('/ready')}, or {code('/ready off:true')} to run the turn yourselves."]


def _due(at: datetime | None, now: datetime) -> bool:
    return at is not None and at <= now


def _nudge_at(game: Game, now: datetime) -> datetime | None:
    clock = game.notes.clock
    if clock is None or clock.nudges >= MOST_NUDGES:
        return None
    return game.seats[clock.seat].reminders.next_after(clock.nudged_at or clock.held_since, now)


def _offer_at(game: Game, downtime: Downtime) -> datetime | None:
    clock = game.notes.clock
    return clock.notice_from(downtime) if clock and not clock.offered and game.match.stage != "inviting" else None


def _stall_offer_at(game: Game, downtime: Downtime) -> datetime | None:
    clock = game.notes.clock
    if clock is None or clock.stall_offered or game.match.stage == "inviting":
        return None
    return clock.stalling_from(game.referee(), downtime)


def _ends_at(game: Game, downtime: Downtime) -> datetime | None:
    return None if game.match.result else time_runs_out(game.match, downtime)


def _warning_at(game: Game, downtime: Downtime) -> datetime | None:
    ends_at, limit = _ends_at(game, downtime), game.match.terms.time_limit
    return ends_at - min(WARNING, limit / 2) if ends_at and limit and not game.notes.time_warned else None
