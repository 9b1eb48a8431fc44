"""The private replies to an order: its preview, or why it cannot be done."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from pydantic import TypeAdapter

from skyref_bot.calls.acting import buttons_for
from skyref_bot.calls.call import Call
from skyref_bot.calls.outcome import Author, Outcome
from skyref_bot.calls.wording import invalid, rules_button, worded
from skyref_bot.commands.orders.finishing import forecast
from skyref_bot.model.game import Game
from skyref_bot.model.reply import Button, File, Reply, Wording
from skyref_bot.model.request import CommandInput, typed
from skyref_bot.pictures.picture import picture
from skyref_rules.core.ruling import cited
from skyref_rules.core.words import clipped, quoted
from skyref_rules.league import readings as league_readings
from skyref_rules.orders.alternatives import further_moves
from skyref_rules.orders.order import Misread, Order, Task, place_in
from skyref_rules.orders.preview import Preview, Refusal, Remedy
from skyref_rules.orders.writing import order_of
from skyref_rules.referee import position_of

TASKS = TypeAdapter(tuple[Task, ...])

_MOST_LINES = 16
_MOST_NOTES = 8
_LABEL_ON_A_PHONE = 32
"""Discord takes 80 letters, but a phone cuts a button off at about this many."""
_STALE = "The game has moved on since that preview, so nothing was done."


def order_command(order: str | Order) -> CommandInput:
    """An order in the form that buttons, proposals and refusals keep. A value is never read again from its text."""
    if isinstance(order, str):
        return typed("order", text=order)
    return typed("order", text=order.text, tasks=TASKS.dump_json(order.tasks, exclude_defaults=True).decode())


def confirm_command(order: str | Order, at: int) -> CommandInput:
    """`at` is the entry whose position was previewed."""
    return order_command(order).plus(confirm=True, finish=True, at=str(at))


def shown(call: Call, given: str | Order, preview: Preview, faces: Sequence[int] | None, *, stale: bool) -> Reply:
    game, notes = call.game, list(preview.notes)
    if earlier := game.notes.under_way.get(call.player()):
        notes.append(f"It takes the place of what is left of {quoted(earlier.running.order.text)}.")
    hands_over, heading = forecast(preview)
    if (further := _going_further(call, preview)) and hands_over:
        notes.insert(0, "A move with no distance takes one action, so that leaves some unspent.")
    lines = [
        *([_STALE] if stale else []),
        heading,
        *at_most([clipped(line, 300) for line in preview.lines], _MOST_LINES),
    ]
    wording = Wording("\n".join(lines), notes=tuple(at_most(notes, _MOST_NOTES)))
    facts: dict[str, object] = {"actions": preview.actions, "hands_over": hands_over, "stale": stale}
    if preview.chances:
        facts |= {"chance": preview.chances[0].chance, "chances": [each.chance for each in preview.chances]}
    cites = tuple(clause.id for clause in cited(step for ruling in preview.rulings for step in ruling.steps))
    return Reply(
        wording,
        private=True,
        facts=facts,
        stale=stale,
        cites=cites,
        buttons=(
            *_confirming(call, given, preview, faces),
            *further,
            _rewrite(call),
            *rules_button(cites),
        ),
        picture=drawing_of(game, preview) if game.battle.board else None,
    )


def drawing_of(game: Game, preview: Preview) -> Callable[[], File]:
    after, since = position_of(preview.state), [game.position, *map(position_of, preview.moves)]
    return partial(picture, after, game.names, since=since, planned=True, attacks=preview.attacks)


def at_most(lines: Sequence[str], most: int) -> list[str]:
    return list(lines) if len(lines) <= most else [*lines[: most - 1], f"…and {len(lines) - most + 1} more."]


def _confirming(call: Call, given: str | Order, preview: Preview, faces: Sequence[int] | None) -> list[Button]:
    command = confirm_command(given, call.game.position_at)
    if faces is not None:
        return [Button("Confirm", command.plus(rolled=" ".join(map(str, faces))), only=call.person.id)]
    buttons = [Button("Confirm", command, only=call.person.id)]
    if preview.chances and call.ref.choice(league_readings.WHOSE_DICE) == "own":
        buttons.append(Button("With my dice…", command, only=call.person.id, asks="rolled"))
    return buttons


def _going_further(call: Call, preview: Preview) -> list[Button]:
    """A move with no distance is one action's worth, and whoever hands over after it loses the others."""
    if not (more := further_moves(preview.state, preview.order.tasks, has_attacked=bool(preview.chances))):
        return []
    order = order_of(call.state(), (*preview.order.tasks, *more))
    return [Button("Go further, with every action", order_command(order), only=call.person.id)]


def _rewrite(call: Call) -> Button:
    return Button("Rewrite…", typed("order"), only=call.person.id, asks="text")


def misread(text: str, error: Misread) -> Reply:
    """It has no button for a box, since that would open at once and hide the cause."""
    reply = replace(invalid(error), facts={"start": error.start, "end": error.end})
    return _with_its_words(reply, text)


def with_remedy(call: Call, reply: Reply, remedy: Remedy | None) -> Reply:
    """The text gives the order in full if the label may be cut off."""
    if remedy is None:
        return reply
    if len(remedy.label) > _LABEL_ON_A_PHONE:
        reply = reply.with_notes(f"The button offers this instead: {clipped(remedy.order.text, 600)}")
    button = Button(clipped(remedy.label, 80), order_command(remedy.order), only=call.person.id)
    return replace(reply, buttons=(button, *reply.buttons))


def refused(call: Call, given: str | Order, refusal: Refusal, *, stale: bool) -> Outcome:
    text = given if isinstance(given, str) else given.text
    reply = replace(
        worded(refusal.ruling, *buttons_for(call.game, refusal.next), _rewrite(call)),
        private=True,
        facts={"start": refusal.start, "end": refusal.end},
    )
    reply = reply.with_notes(*refusal.others)
    if text[refusal.start : refusal.end].strip(" .;") != text.strip(" .;"):
        reply = reply.with_notes(f"{place_in(text, refusal.start, refusal.end)}. None of the order was done.")
        reply = reply.with_notes(*(f"Before it: {clipped(line, 150)}." for line in refusal.earlier[-2:]))
    reply = with_remedy(call, reply, refusal.remedy)
    reply = _with_its_words(reply.leading_with(_STALE) if stale else reply, text)
    author = Author(call.seat, order_command(given), call.overridden)
    return Outcome(reply, objections=refusal.objections, author=author)


def _with_its_words(reply: Reply, text: str) -> Reply:
    """What was typed in a box is gone once it closes, so a long order is given back to copy."""
    return reply.with_notes("Your order was:", clipped(text, 1200)) if "\n" in text.strip() else reply
