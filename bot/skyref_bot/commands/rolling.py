"""What every ruling that ends in a roll shares."""

from collections.abc import Sequence

from skyref_bot.calls.call import Call
from skyref_bot.model.reply import Button
from skyref_rules.core.dice import Dice


async def dice_if_wanted(call: Call, faces: Sequence[int] | None, *, pressed: bool, for_game: bool) -> Dice | None:
    """A game rolls what it needs. Elsewhere there are dice only for `rolled:` or the Roll button."""
    if for_game:
        call.act()
    elif faces is None and not pressed:
        return None
    return None if call.ref.objects else await call.dice(faces, for_game=for_game)


def roll_button(call: Call, dice: Dice | None) -> tuple[Button, ...]:
    if dice is not None or call.ref.objects:
        return ()
    return (Button("Roll", call.command.plus(roll=True), only=call.person.id),)
