"""/order, as far as the preview or the start of its work."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated

from skyref_bot.calls.call import Call, Refused
from skyref_bot.calls.outcome import Outcome
from skyref_bot.calls.proposing import propose
from skyref_bot.calls.spec import As, Command, hidden
from skyref_bot.calls.wording import worded
from skyref_bot.commands.board_views import LookAt, look
from skyref_bot.commands.orders import carrying_out, pausing, previewing, recalling
from skyref_bot.commands.orders.completing import next_words
from skyref_bot.commands.plans.keeping import LEAVE, plan_command
from skyref_bot.model.reply import Button, Reply
from skyref_rules.core.errors import Missing, Unreadable
from skyref_rules.core.marks import code, player
from skyref_rules.core.words import listed, quoted
from skyref_rules.orders import plans
from skyref_rules.orders.order import Misread, Order
from skyref_rules.orders.preview import Preview, preview
from skyref_rules.orders.questions import asked_about
from skyref_rules.orders.reading import read_order
from skyref_rules.orders.running import begin
from skyref_rules.orders.slips import likely_meant
from skyref_rules.orders.writing import example_of
from skyref_rules.play import claims
from skyref_rules.play.fields import ROLLED, Count, Faces, may


class GiveOrder(Command):
    """Type your move in plain words, such as: Bows aim, shoot Ogre"""

    text: Annotated[str, As("lines", next_words)] | None = may(
        "Who, then what they do. Put ; or a new line between orders"
    )
    confirm: bool = may("Carry it out with no preview", False)
    rolled: Faces | None = may(ROLLED)
    tasks: Annotated[str, As("lines")] | None = hidden()
    """The order as a value. Its text is then only for showing."""
    at: Count | None = hidden()
    """The entry whose position it was previewed on."""
    finish: bool = hidden(False)
    """For Confirm: hand over afterwards, if nothing useful is left."""
    paused: Count | None = hidden()
    """For the buttons of a paused order: the entry that it had got to."""
    stop: bool = hidden(False)
    move_of: Count | None = hidden()
    """For Hand over: an entry of the move that it was offered in."""


async def order(command: GiveOrder, call: Call) -> Outcome | Reply:
    if command.move_of is not None and await _has_changed_hands(call, command.move_of):
        raise Refused(f"That button was for an earlier move. To hand this one over, use {code('/done')}.")
    if command.text and (pair := asked_about(command.text, call.state())):
        return await look(LookAt(shooter=pair[0].code, target=pair[1].code), call)
    if command.text:
        given = (
            Order(text=command.text, tasks=previewing.TASKS.validate_json(command.tasks))
            if command.tasks
            else command.text
        )
        return give_order(
            call, given, confirm=command.confirm, at=command.at, faces=command.rolled, finish=command.finish
        )
    seat = call.may_act().seat
    under_way = call.game.notes.under_way.get(seat)
    if command.paused is not None and (under_way is None or under_way.shown_to != command.paused):
        raise Refused(f"That order has gone on since, or is over. {code('/status')} shows where things stand.")
    if under_way and command.stop:
        return await carrying_out.stop(call, seat)
    if under_way and (command.confirm or command.rolled):
        return _wrong_dice(call, command.rolled) or carrying_out.go_on(call, seat, command.rolled)
    state = call.state()
    example = example_of(state, state.system.grammar.verbs[0])
    raise Missing("text", f"text: write who, then what they do, like {code(example)}.")


async def _has_changed_hands(call: Call, since: int) -> bool:
    game = call.game
    earlier = await call.store.games.positions_between(game, since, game.position_at)
    return any((each.match.turn, each.match.to_move) != (game.match.turn, game.match.to_move) for each in earlier)


def give_order(
    call: Call, given: str | Order, *, confirm: bool, at: int | None, faces: Sequence[int] | None, finish: bool
) -> Outcome:
    """Preview an order, or have it carried out. `at` is the position that was previewed."""
    call.may_act()
    if refusal := _wrong_dice(call, faces):
        return refusal
    game, state = call.game, call.state()
    waived = tuple(call.waived or ()) if call.overridden else None
    stale = at not in (None, game.position_at) and not call.agreed
    # Nobody is held to what they neither wrote nor saw.
    is_previewed = not confirm or at is not None
    earlier = recalling.earlier_orders(game, state.seat)
    try:
        written = read_order(given, state, comments=is_previewed, earlier=earlier) if isinstance(given, str) else given
        seen = preview(state, written, waived, adapting=is_previewed)
    except Misread as error:
        if not isinstance(given, str):
            return Outcome(previewing.misread(given.text, error))
        meant = likely_meant(state, given, error)
        return Outcome(_out_of_turn(call, previewing.with_remedy(call, previewing.misread(given, error), meant)))
    given = written if written.recalls else given
    if seen.refusal:
        refused = previewing.refused(call, given, seen.refusal, stale=stale)
        reply = refused.reply if seen.refusal.task else _out_of_turn(call, refused.reply)
        return refused.saying(replace(reply, buttons=(*_as_a_plan(call, given), *reply.buttons)))
    if pausing.has_unseen_entries(game, state.seat):
        text = "Your last order has not finished. Go on with it or stop it, and you will see what it did."
        raise Refused(text, buttons=pausing.buttons(game, state.seat))
    if not call.agreed and (stale or not confirm):
        return Outcome(previewing.shown(call, given, seen, faces, stale=stale), recalling.tried(game, state, written))
    if seen.needs_agreement and not call.agreed:
        return _propose(call, seen.order if seen.adapted or written.asides else given, seen, faces, finish=finish)
    call = call.on(recalling.carried_out(game, state, seen.order))
    return carrying_out.start(call, begin(state, seen.order, waived), faces, finishes=finish)


def _out_of_turn(call: Call, reply: Reply) -> Reply:
    """A fault in the wording would otherwise hide that no order could be given yet."""
    waiting_on = call.game.waiting_on
    if not call.game.match.refereed or waiting_on is None or waiting_on == call.seat:
        return reply
    return reply.leading_with(f"It is {player(waiting_on)}'s move, so no order can be given yet.")


def _as_a_plan(call: Call, given: str | Order) -> list[Button]:
    """For an order that is refused only because it is out of turn."""
    state = call.state()
    if call.agreed or not state.match.refereed or call.game.waiting_on == state.seat:
        return []
    try:
        seen = plans.foreseen(
            state, read_order(given, plans.ahead(state), comments=True) if isinstance(given, str) else given
        )
    except Unreadable:
        return []
    return [] if seen.refusal else [Button(LEAVE, plan_command(given), only=call.person.id)]


def _propose(call: Call, given: str | Order, seen: Preview, faces: Sequence[int] | None, *, finish: bool) -> Outcome:
    """The whole order waits, so that nobody sees one of its dice before answering."""
    command, text = previewing.order_command(given).plus(confirm=True), seen.order.text
    if finish:
        command = command.plus(finish=True)
    if faces is not None:
        command = command.plus(rolled=" ".join(map(str, faces)))
    summary = f"{listed(seen.claims)}, in the order {quoted(' '.join(text.split()), len(text))}"
    return propose(call, summary, command, lapses_at=claims.LAPSES_AT, topic="order")


def _wrong_dice(call: Call, faces: Sequence[int] | None) -> Outcome | None:
    """The refusal of real dice in a game that uses the bot's."""
    if faces is None:
        return None
    call.game_dice(faces)
    if not call.ref.objects:
        return None
    return Outcome(replace(worded(call.ref.ruling()), private=True), objections=tuple(call.ref.objections))
