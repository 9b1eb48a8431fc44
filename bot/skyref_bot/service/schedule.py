"""When a game next needs the bot's attention, and what is said then. All of it follows from the game's state."""

from dataclasses import replace
from datetime import datetime, timedelta

from skyref_bot.model.game import Game
from skyref_bot.model.reply import Button, Post
from skyref_bot.model.request import typed
from skyref_rules.core.marks import code, moment, player
from skyref_rules.league.absence import Downtime, Watch
from skyref_rules.match.nudges import MOST_NUDGES

WARNING = timedelta(hours=24)


def watching(game: Game, now: datetime, heard_from: int | None) -> Game:
    """Start a new silence if someone else is waited for now, or the one waited for has just spoken."""
    waited, watch = game.waiting_on, game.notes.watch
    if waited is None:
        watch = None
    elif (
        watch is None
        or watch.seat != waited
        or heard_from == waited
        or game.notes.leave.get(waited, watch.since) > watch.since
    ):
        watch = Watch(seat=waited, since=max(now, game.notes.leave.get(waited, now)))
    return game if watch == game.notes.watch else replace(game, notes=game.notes.but(watch=watch))


def wake_at(game: Game, now: datetime, downtime: Downtime) -> datetime | None:
    times = (_nudge_at(game, now), _offer_at(game, downtime), _warning_at(game), _ends_at(game))
    return min(filter(None, times), default=None)


def time_is_up(game: Game, now: datetime) -> bool:
    return _due(_ends_at(game), now)


def remind(game: Game, now: datetime, downtime: Downtime) -> tuple[Game, tuple[Post, ...]]:
    """Say whatever is due, once, however long it has been due."""
    match, notes, watch = game.match, game.notes, game.notes.watch
    posts = []
    if match.ends_at and _due(_warning_at(game), now):
        posts.append(
            game.post("time-warning", f"This game's time runs out at {moment(match.ends_at)}.", *match.players)
        )
        notes = notes.but(time_warned=True)
    if watch and _due(_nudge_at(game, now), now):
        watch = watch.but(nudges=watch.nudges + 1, nudged_at=now)
        posts.append(game.post("nudge", _nudge(game, watch), watch.seat))
    if watch and _due(_offer_at(game, downtime), now):
        watch = watch.but(offered=True)
        text = f"{player(watch.seat)} has been silent for three days. Report it now, and you can claim in three more."
        report = Button("Report absence", typed("absent report"))
        posts.append(game.post("absence-offer", text, *match.others(watch.seat), buttons=(report,)))
    return game.with_notes(notes.but(watch=watch)), tuple(posts)


def _nudge(game: Game, watch: Watch) -> str:
    match, who = game.match, player(watch.seat)
    if match.stage == "inviting":
        lines = [f"{who}, an invitation is waiting: {code('/game join')} or {code('/decline')}."]
    else:
        lines = [f"{who}, it is your move in {match.turn_of}, since {moment(watch.since)}.", *game.battle.owed()]
        lines.append(f"{code('/log')} catches you up, and {code('/reminders')} changes these nudges.")
    if match.ends_at:
        lines.append(f"The game ends at {moment(match.ends_at)}.")
    if watch.nudges == MOST_NUDGES:
        lines.append(f"This is the last of {MOST_NUDGES} reminders.")
    return "\n".join(lines)


def _due(at: datetime | None, now: datetime) -> bool:
    return at is not None and at <= now


def _nudge_at(game: Game, now: datetime) -> datetime | None:
    watch = game.notes.watch
    if watch is None or watch.nudges >= MOST_NUDGES:
        return None
    return game.seats[watch.seat].reminders.next_after(watch.nudged_at or watch.since, now)


def _offer_at(game: Game, downtime: Downtime) -> datetime | None:
    watch = game.notes.watch
    return watch.notice_from(downtime) if watch and not watch.offered and game.match.stage == "playing" else None


def _ends_at(game: Game) -> datetime | None:
    return None if game.match.result else game.match.ends_at


def _warning_at(game: Game) -> datetime | None:
    ends_at, limit = _ends_at(game), game.match.terms.time_limit
    return ends_at - min(WARNING, limit / 2) if ends_at and limit and not game.notes.time_warned else None
