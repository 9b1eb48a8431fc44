"""Stores an outcome: its dice, its entry in the journal, and all that follows from them."""

from dataclasses import replace

from skyref_bot.calls.call import Call
from skyref_bot.calls.outcome import Outcome
from skyref_bot.commands import bulletins
from skyref_bot.commands.plans.keeping import without_the_lapsed
from skyref_bot.commands.practice.coaching import lessons_tried
from skyref_bot.model.game import Game, LastMessage, LastRoll, Notes, Refusal
from skyref_bot.model.reply import Post, Reply, Stamp
from skyref_bot.model.request import NOBODY
from skyref_bot.model.seal import Draw
from skyref_bot.service import lapsing, schedule, sealing, unseen_claims
from skyref_rules.core.dice import RealDice
from skyref_rules.core.marks import clean, code
from skyref_rules.core.words import clipped
from skyref_rules.match.endings import headline
from skyref_rules.play.action import Action
from skyref_rules.play.turn import Done

_LONGEST_COMMAND = 2000
_MOST_UNDOABLE = 20


async def record(call: Call, outcome: Outcome) -> Outcome:
    """Store an outcome that is `ok`. What comes back has the game as stored, and the reply with its footer."""
    dice = outcome.dice
    if isinstance(dice, RealDice) and dice.drawn:
        outcome = outcome.saying(outcome.reply.with_footer("Real dice, unproved."))
    elif isinstance(dice, Draw) and dice.drawn and not outcome.entry:
        outcome = outcome.saying(await sealing.spend_channel_roll(call, outcome.reply, dice))
    if not (outcome.game or (call.latest and not call.latest.settled)):
        return replace(outcome, game=call.latest)
    game = outcome.game or await _read_again(call)
    if outcome.entry:
        return await _save_with_entry(call, outcome, game)
    return replace(outcome, game=save(call, game, outcome.posts, outcome.action))


async def _read_again(call: Call) -> Game:
    """A handler may have changed what the game was read from, such as a player's reminders."""
    latest = await call.store.games.latest(call.game.place)
    return latest if latest and latest.id == call.game.id else call.game


def _before(call: Call, game: Game) -> Game | None:
    """The game as the command found it, unless the command made it."""
    return call.latest if call.latest and call.latest.id == game.id else None


def _heard_from(call: Call, game: Game) -> int | None:
    return None if call.person == NOBODY else game.seat_of(call.person.id)


def record_refusal(call: Call, outcome: Outcome) -> Outcome:
    """Store nothing but what the rules refused, so that the players can override it."""
    reply, game, author = outcome.reply, call.live, outcome.author
    if game is None:
        return Outcome(reply, call.latest)
    if outcome.objections and author and author.seat is not None:
        by_key = {objection.key: objection.text for objection in outcome.objections}
        texts = tuple(by_key.values())
        refusal = Refusal(command=author.command, why=clipped(texts[0], 300), objections=texts, keys=tuple(by_key))
        notes = game.notes.without_tried_order(author.seat)
        game = game.with_notes(notes.but(refused=notes.refused | {author.seat: refusal}))
        call.store.games.save(game, call.live)
        reply = reply.with_notes(f"If a spell or ability allows it: {code('/override')}.")
    clock = game.notes.clock
    if clock and clock.offered and clock.seat == call.seat and reply.private:
        reply = reply.with_notes(f"You still count as absent, until a command succeeds. Try {code('/status')}.")
    return Outcome(reply, game)


def save(call: Call, game: Game, posts: tuple[Post, ...], action: Action | None = None) -> Game:
    """Wind the game's clocks, and store it if anything about it has changed."""
    store, before = call.store, _before(call, game)
    heard_from = _heard_from(call, game)
    # A refereed player whose opponent has no warband left hands over to themselves.
    went_on = isinstance(action, Done) and game.match.refereed
    new_move = went_on or (before is not None and game.match.turn != before.match.turn)
    handed_over = before is None or _standing(before) != _standing(game)
    game = without_the_lapsed(_renamed(game, call, heard_from))
    if (claims := game.notes.unseen_claims) and heard_from not in (None, claims.seat):
        game = game.with_notes(game.notes.but(unseen_claims=None))
    game = schedule.clocked(game, call.now, heard_from, new_move=new_move, handed_over=handed_over)
    game = schedule.counting_waits(game, call.now, store.uptime.downtime)
    if game == before and not posts and (game.wake_at is None or game.wake_at > call.now):
        return game
    old = before.notes.clock if before else None
    if old and old.nudges and old.since != (game.notes.clock and game.notes.clock.since):
        store.outbox.drop_nudges(game.place)
    if any(seat.forgotten for seat in game.seats):
        game = _without_forgotten_ids(call, game)
    game = replace(game, wake_at=schedule.wake_at(game, call.now, store.uptime.downtime))
    store.games.save(game, before)
    return game


def _standing(game: Game) -> tuple[object, ...]:
    match = game.match
    return match.stage, match.result, match.place_in_turn


def _without_forgotten_ids(call: Call, game: Game) -> Game:
    """Someone who asked to be forgotten keeps their id only while they have play left."""
    gone = game.match.out if not game.settled else range(len(game.seats))
    seats = list(game.seats)
    for number, seat in enumerate(game.seats):
        if seat.forgotten and seat.user and number in gone:
            call.store.people.leave_no_trace(seat.user, game.id, number)
            seats[number] = replace(seat, user="")
    return replace(game, seats=tuple(seats))


def _renamed(game: Game, call: Call, seat: int | None) -> Game:
    if seat is None or game.seats[seat].forgotten or game.seats[seat].name == call.person.name:
        return game
    seats = list(game.seats)
    seats[seat] = replace(seats[seat], name=call.person.name)
    return replace(game, seats=tuple(seats))


async def _save_with_entry(call: Call, outcome: Outcome, game: Game) -> Outcome:
    before, n = _before(call, game), game.entries + 1
    # The log names whoever typed the command, even when it carried out another's proposal.
    heard_from = _heard_from(call, game)
    seat = heard_from if outcome.entered_for is None else outcome.entered_for
    if _faces(outcome) and not game.match.begun:
        game = game.with_match(game.match.but(begun=True))
    if before and game.match.proposals:
        game, lapsed = lapsing.lapse(before, game, call.now, rolled=bool(_faces(outcome)))
        outcome = outcome.saying(outcome.reply.with_notes(*lapsed))
    if before:
        game = unseen_claims.noted(before, game, outcome, seat)
        game, outcome = unseen_claims.holding(before, game, outcome, heard_from)
    body: dict[str, object] = {"n": n, "at": call.now.isoformat(), "seat": seat}
    if before is None:
        body |= {"game": game.id, "system": game.battle.system}
    reply, game = await sealing.seal_entry(call, outcome, game, body)
    if before and before.match is not game.match:
        outcome = await bulletins.follow(call.on(game), before, outcome.saying(reply))
        reply, game = outcome.reply, outcome.game or game

    command = clipped(clean(outcome.logged_as or call.command.line()), _LONGEST_COMMAND)
    body |= {"turn": before.match.turn if before else 1, "command": command}
    body |= {"text": reply.text, "cites": list(reply.cites)}
    body |= _new_headline(before, game)
    if before:
        body |= _taken_back(before, game)
    if outcome.events:
        body["events"] = [event.to_json() for event in outcome.events]
    game = call.store.games.append(game, body, moved=before is None or game.position != before.position)
    game = game.with_notes(_notes_after(call, game, outcome, seat))
    if not ((last := game.notes.last_message) and call.request.id and last.request == call.request.id):
        game = game.with_notes(game.notes.but(last_message=LastMessage(request=call.request.id, first_entry=n)))
    return replace(outcome, reply=_stamped(reply, game), game=save(call, game, outcome.posts, outcome.action))


def _stamped(reply: Reply, game: Game) -> Reply:
    """With the game's newest entry in its footer."""
    stamp = Stamp(game.entries, game.seal.rolls if reply.receipt else None, game.last_hash)
    roll = f"Roll {stamp.roll} · " if reply.receipt else ""
    reply = replace(reply, facts={**reply.facts, "entry": stamp.entry}, stamp=stamp)
    return reply.with_footer(f"{roll}Entry {stamp.entry} · {stamp.hash[:8]}")


def _taken_back(before: Game, game: Game) -> dict[str, list[int]]:
    """The earlier entries that this one undoes or reverses, and the units if it reverses them for those alone."""
    in_part = game.match.reversed_units[len(before.match.reversed_units) :]
    whole = game.match.reversed[len(before.match.reversed) :]
    lists = {
        "undoes": list(game.notes.undone[len(before.notes.undone) :]),
        "reverses": sorted({*whole, *(entry for entry, _ in in_part)}),
        "for_units": sorted({unit for _, unit in in_part}),
    }
    return {key: numbers for key, numbers in lists.items() if numbers}


def _new_headline(before: Game | None, game: Game) -> dict[str, str]:
    """The result and the score go under the hash whenever they change, so that a report cannot misstate them."""
    if before and before.position is game.position:
        return {}
    line = headline(game.match, game.battle)
    return {} if before and line == headline(before.match, before.battle) else {"headline": line}


def _faces(outcome: Outcome) -> tuple[int, ...]:
    return tuple(face for _, face in outcome.dice.drawn) if outcome.dice else ()


def _notes_after(call: Call, game: Game, outcome: Outcome, seat: int | None) -> Notes:
    """Keep track of what can still be amended, overridden and undone."""
    before, notes, n, author = _before(call, game), game.notes, game.entries, outcome.author
    changes: dict[str, object] = {}
    if (faces := _faces(outcome)) and author and author.seat is not None:
        changes["last_roll"] = LastRoll(
            entry=n,
            ruled_in=n,
            seat=author.seat,
            command=author.command,
            faces=faces,
            overridden=author.overridden,
            action=outcome.action.to_json() if outcome.action else None,
        )
    if notes.refused:
        changes["refused"] = _still_refused(before, game, outcome)
    moved = before is not None and before.position is not game.position and before.position != game.position
    # A player whose plan has run is still caught up from when they were last here.
    if seat is not None and call.person != NOBODY and (outcome.entry != "note" or moved):
        changes["last_acted"] = notes.last_acted | {seat: n}
    if notes.lessons_tried is not None and seat is not None:
        changes["lessons_tried"] = lessons_tried(game, seat, outcome.events)
    own = notes.undoable_entries if notes.undoable_by == seat else ()
    if outcome.entry == "undoable":
        changes.update(undoable_entries=(*own, n)[-_MOST_UNDOABLE:], undoable_by=seat)
    elif outcome.entry == "final" or (outcome.entry == "joined" and not own):
        changes.update(undoable_entries=(), undoable_by=None)
    return notes.but(**changes)


def _still_refused(before: Game | None, game: Game, outcome: Outcome) -> dict[int, Refusal]:
    """Forget a refusal when the turn ends. Forget it too once the command succeeds, or /override would run it twice."""
    if before is None or game.match.turn != before.match.turn:
        return {}
    refused, author = dict(game.notes.refused), outcome.author
    if author and author.seat in refused:
        assert author.seat is not None
        is_new = before.match.proposals[-1:] != game.match.proposals[-1:]
        was_proposed = is_new and outcome.action is None and not author.overridden
        if refused[author.seat].command.name == author.command.name and not was_proposed:
            del refused[author.seat]
    return refused
