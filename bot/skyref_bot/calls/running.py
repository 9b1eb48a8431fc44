"""Runs a command's handler, and turns each way that it can stop into a reply."""

from dataclasses import replace

from skyref_bot.calls import acting, handling
from skyref_bot.calls.call import Call, Refused, Replayed
from skyref_bot.calls.outcome import Author, Outcome
from skyref_bot.calls.spec import Answer
from skyref_bot.calls.wording import UNFOLD, invalid, unfolded, worded
from skyref_bot.model.reply import Button
from skyref_bot.model.request import CommandInput
from skyref_rules.core.dice import RealDice
from skyref_rules.core.errors import Missing, Unreadable
from skyref_rules.core.ruling import Objected


async def run(call: Call) -> Answer:
    try:
        answer = await _handle(call)
        return _signed(call, answer) if isinstance(answer, Outcome) else answer
    except Refused as refusal:
        return refusal.reply
    except Objected:
        return replace(worded(call.ref.ruling()), private=call.ref.firm)
    except Unreadable as error:
        return replace(invalid(error), buttons=_box_for(call, error))


async def carry_out(call: Call, command: CommandInput, seat: int, *, overridden: bool = False) -> Outcome:
    """Run a command for another player, once it has been agreed."""
    return as_outcome(await run(replace(call, command=command, on_behalf_of=seat, overridden=overridden)))


def as_outcome(answer: Answer) -> Outcome:
    return answer if isinstance(answer, Outcome) else Outcome(answer)


async def _handle(call: Call) -> Answer:
    if call.command.name == acting.TAP:
        return acting.tap(call)
    if call.command.name == UNFOLD:
        return unfolded(call.command)
    spec = call.table[call.command.name]
    options = spec.read(call.command)
    if spec.instead and (reply := spec.instead(call)):
        return reply
    handler = spec.handler or handling.do_or_ask
    return await handler(handling.filled(call, spec.model, options), call)


def _signed(call: Call, outcome: Outcome) -> Outcome:
    dice = outcome.dice
    if isinstance(dice, Replayed):
        outcome = replace(outcome, dice=None)
    elif isinstance(dice, RealDice) and outcome.reply.status == "ok":
        dice.check_all_used()
    return outcome if outcome.author else replace(outcome, author=Author(call.seat, call.command, call.overridden))


def _box_for(call: Call, error: Unreadable) -> tuple[Button, ...]:
    """A button that asks for the one thing that is missing."""
    if not isinstance(error, Missing) or call.agreed or not _can_ask_for(call, error.option):
        return ()
    return (Button(f"Enter {error.option.replace('_', ' ')}", call.command, only=call.person.id, asks=error.option),)


def _can_ask_for(call: Call, name: str) -> bool:
    if call.command.name == acting.TAP:
        return name == "rolled" or acting.box_option(call.command, name) is not None
    option = call.table[call.command.name].options.get(name)
    return option is not None and option.kind in ("text", "lines")
