"""/undo and /amend: putting right one's last entry, or the last roll, with no second roll."""

from dataclasses import replace

from skyref_bot.calls.acting import as_command
from skyref_bot.calls.call import Call, Refused
from skyref_bot.calls.outcome import Outcome
from skyref_bot.calls.proposing import propose
from skyref_bot.calls.running import carry_out
from skyref_bot.calls.spec import Command
from skyref_bot.commands.plans.keeping import after_an_undo
from skyref_bot.model.game import LastRoll
from skyref_bot.model.reply import Reply
from skyref_bot.model.request import CommandInput
from skyref_rules.core.marks import code
from skyref_rules.core.numbers import signed
from skyref_rules.core.words import clipped
from skyref_rules.play.action import Action
from skyref_rules.play.fields import Modifier, need
from skyref_rules.position import Position
from skyref_rules.referee import Circumstances, apply, state_of


class Undo(Command):
    """Take back your last entry or order, if it rolled no dice"""


async def undo(command: Undo, call: Call) -> Outcome:
    seat, game = call.may_act(set_up=True).seat, call.game
    if not game.notes.undoable_entries or game.notes.undoable_by != seat:
        raise Refused(
            "You have nothing to undo. Only your own last entry can go, and not once it has rolled dice, made a "
            f"declaration, ended a turn or been followed by anyone else's. Try {code('/amend')} or {code('/dispute')}."
        )
    *earlier, first = game.notes.undoable_entries
    (entry,) = await call.store.games.entries(game.id, first, 1)
    position = await call.store.games.position_after(game.id, first - 1)
    clock = game.notes.clock_before.get(first, game.notes.clock)
    ordered = (entry for span in game.notes.order_spans if span.last >= first for entry in span.entries)
    undone = sorted({first, *(entry for entry in ordered if entry > first and entry not in game.notes.undone)})
    under_way = {other: order for other, order in game.notes.under_way.items() if other != seat}
    notes = game.notes.but(
        undoable_entries=tuple(earlier), undone=(*game.notes.undone, *undone), clock=clock, under_way=under_way
    )
    what = f"Entries {first}–{undone[-1]} are" if len(undone) > 1 else f"Entry {first} is"
    reply = Reply(f"{what} undone: {code(clipped(entry.body['command'], 200))}", facts={"undone": first})
    return Outcome(reply, after_an_undo(replace(game, position=position, notes=notes)), "note")


class AmendRoll(Command):
    """Propose another modifier for the last roll. The dice stay as they fell"""

    modifier: Modifier = need("The modifier it should have had, in place of the one it had")


async def amend(command: AmendRoll, call: Call) -> Outcome:
    seat, last = call.may_act().seat, call.game.notes.last_roll
    if last is None:
        raise Refused("Nothing has been rolled in this game yet.")
    again = _with_modifier(last, command.modifier)
    if call.agreed:
        return await _ruled_again(call, last, again, "Agreed, but not applied.")
    if seat == last.seat and await _is_worse_for_roller(call, last, command.modifier):
        return await _ruled_again(call, last, again, "Not applied.")
    was = last.command.options.get("modifier", "none") if last.action is None else signed(_modifier(last))
    summary = f"ruling entry {last.entry} on the same faces with modifier {signed(command.modifier)} in place of {was}"
    return propose(call, summary, lapses_at=("roll",), topic="amendment")


def _modifier(last: LastRoll) -> int:
    return int(Action.from_json(last.action).model_dump()["modifier"] or 0)


def _with_modifier(last: LastRoll, modifier: int) -> LastRoll:
    """The roll's action with another modifier, or for a roll that was no action, its command."""
    if last.action is None:
        return last.but(command=last.command.plus(modifier=str(modifier)))
    action = Action.from_json(last.action)
    if "modifier" not in type(action).model_fields:
        raise Refused(f"The roll in entry {last.entry} takes no modifier.")
    return last.but(action=action.model_copy(update={"modifier": modifier}).to_json())


async def _is_worse_for_roller(call: Call, last: LastRoll, modifier: int) -> bool:
    if last.action is None or modifier == _modifier(last):
        return False
    before = await call.store.games.position_after(call.game.id, last.entry - 1)
    helps = Action.from_json(last.action).modifier_helps(state_of(before, last.seat))
    return helps is not None and helps == (modifier < _modifier(last))


def _command_for(again: LastRoll) -> CommandInput:
    return again.command if again.action is None else as_command(Action.from_json(again.action), "amended")


async def _ruled_again(call: Call, last: LastRoll, again: LastRoll, not_applied: str) -> Outcome:
    game = call.game
    before, after = [await call.store.games.position_after(game.id, n) for n in (last.entry - 1, last.ruled_in)]
    replaying = replace(call, latest=replace(game, position=before), replay=last.faces, waived=None)
    done = await carry_out(replaying, _command_for(again), last.seat, overridden=last.overridden)
    by_hand = f"Use {code('/wound')} or {code('/dispute')} to match."
    if done.reply.status != "ok":
        why = f"Entry {last.entry} cannot be ruled on with those faces alone: {done.reply.wording.answer}"
        return _unapplied(call, Reply(f"{not_applied} {why}").with_notes(by_hand))
    amended = _with_the_rest_of_its_order((done.game or replaying.game).position, last, after)
    if game.battle != after.battle or amended is None:
        reply = replace(done.reply, buttons=tuple(button for button in done.reply.buttons if not button.acts))
        why = f"The table has changed since entry {last.entry}, so I have left it alone. It would have been:"
        return _unapplied(call, reply.leading_with(f"{not_applied} {why}").with_notes(by_hand))
    notes = game.notes.but(
        last_roll=again.but(ruled_in=game.entries + 1),
        amended=game.notes.amended | {game.entries + 1: last.entry},
        undone=tuple(dict.fromkeys((*game.notes.undone, last.entry, last.ruled_in))),
    )
    position = game.position.but(battle=amended.battle)
    reply = done.reply.with_notes(f"Entry {last.entry} is ruled again on the same faces.")
    return Outcome(reply, replace(game, position=position, notes=notes), "final", events=done.events)


def _with_the_rest_of_its_order(position: Position, last: LastRoll, after: Position) -> Position | None:
    """The position once the order has gone on as it did, unless it would now go another way."""
    for action in map(Action.from_json, last.followed_by):
        position, ruling = apply(
            position, last.seat, action, None, Circumstances(last.entry, overridden=last.overridden)
        )
        if not ruling.allowed:
            return None
    moves_agree = (position.match.turn, position.match.to_move) == (after.match.turn, after.match.to_move)
    return position if moves_agree or not last.followed_by else None


def _unapplied(call: Call, reply: Reply) -> Outcome:
    game = call.game
    notes = game.notes.but(unapplied=(*game.notes.unapplied, game.entries + 1))
    reply = replace(reply, facts={**reply.facts, "applied": False})
    return Outcome(reply, game.with_notes(notes), "final", unapplied=True)
