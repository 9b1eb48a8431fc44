"""What every ruling that ends in a roll shares."""

from collections.abc import Callable, Sequence

from skyref_bot.calls.acting import perform
from skyref_bot.calls.call import Call
from skyref_bot.calls.outcome import Outcome
from skyref_bot.calls.wording import worded
from skyref_bot.model.reply import Button, Reply
from skyref_rules.core.dice import Dice, RealDice
from skyref_rules.core.errors import Unreadable
from skyref_rules.core.ruling import Referee, Ruling
from skyref_rules.play.action import Action


async def quick_ruling(
    call: Call, rule: Callable[[Referee, Dice | None], Ruling], faces: Sequence[int] | None, *, pressed: bool
) -> Outcome | Reply:
    """A ruling outside any game. There are dice only for `rolled:` or the Roll button."""
    if faces is None and not pressed:
        ruling = rule(call.ref, None)
        buttons = [Button("Roll", call.command.plus(roll=True), only=call.person.id)] if ruling.allowed else []
        return worded(ruling, *buttons)
    dice = await call.channel_dice(faces)
    return Outcome(worded(rule(call.ref, dice)), dice=dice)


def perform_with_faces(call: Call, action: Action, faces: Sequence[int] | None) -> Outcome:
    """Carry out an action that may have to wait before its first die, and say why if faces were given for it."""
    outcome = perform(call, action, faces)
    if isinstance(outcome.dice, RealDice) and outcome.dice.faces and not outcome.dice.drawn:
        raise Unreadable(f"rolled: leave it out for now, as no die is due yet. {outcome.reply.wording.answer}")
    return outcome
