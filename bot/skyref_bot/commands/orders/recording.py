"""Makes an action's outcome one entry of an order."""

from dataclasses import replace

from skyref_bot.calls.outcome import Author, EntryKind, Outcome
from skyref_bot.commands.orders import pausing
from skyref_bot.model.game import Game, Notes
from skyref_bot.model.order import Span
from skyref_bot.model.request import typed
from skyref_rules.orders.running import Advanced
from skyref_rules.orders.writing import written


def as_part_of_order(before: Game, seat: int, advanced: Advanced, outcome: Outcome) -> Outcome:
    game, number, step, running = outcome.game, before.entries + 1, advanced.step, advanced.running
    assert game is not None
    assert running.first is not None
    notes = game.notes.but(order_spans=_spans_with(before, running.first, number))
    # The log is public, and a plan may pause before the rest of it has run.
    command = typed("plan") if running.planned else typed("order", text=running.order.text)
    entry: EntryKind = "joined"
    if running.first == number:
        logged_as = command.line().replace("\n", "; ")
        entry = "final" if running.agreed or running.planned else "undoable"
    else:
        what = "an owed roll" if step.is_owed else written(pausing.state_for(before, seat), step.task)
        logged_as = f"[Order of entry {running.first}: {what}]"
    return replace(
        outcome,
        game=game.with_notes(_amendable(notes, outcome, number)),
        entry="final" if outcome.entry == "final" else entry,
        logged_as=logged_as,
        author=Author(seat, command, running.waived is not None),
        entered_for=seat,
    )


def _spans_with(before: Game, order: int, entry: int) -> tuple[Span, ...]:
    spans = before.notes.order_spans
    if spans and spans[-1].order == order and spans[-1].last == entry - 1:
        return (*spans[:-1], spans[-1]._replace(last=entry))
    return (*spans, Span(order, entry, entry, before.seal.rolls))


def _amendable(notes: Notes, outcome: Outcome, entry: int) -> Notes:
    """An amendment of the order's last roll has to make again whatever the order did after it."""
    last, span = notes.last_roll, notes.order_spans[-1]
    rolled = outcome.dice is not None and bool(outcome.dice.drawn)
    if rolled or last is None or outcome.action is None or last.entry not in span.entries:
        return notes
    return notes.but(last_roll=last.but(ruled_in=entry, followed_by=(*last.followed_by, outcome.action.to_json())))
