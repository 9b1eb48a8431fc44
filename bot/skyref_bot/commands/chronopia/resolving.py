"""/crash, and /chronopia resolve, which the buttons of an attack run."""

from dataclasses import replace

from skyref_bot.calls.call import Call, Refused
from skyref_bot.calls.spec import Command, hidden, may, need
from skyref_bot.calls.wording import worded
from skyref_bot.commands.chronopia import models
from skyref_bot.commands.options import MODIFIER, ROLLED, Count, Faces, Measure, Modifier, Name, Rating, Size, Unit
from skyref_bot.commands.rolling import dice_if_wanted, roll_button
from skyref_bot.model.reply import Button, Reply
from skyref_bot.model.request import typed
from skyref_rules.chronopia import resolving
from skyref_rules.chronopia.battle import Chronopia
from skyref_rules.chronopia.crash import crash as crash_in_numbers
from skyref_rules.chronopia.readings import ARMOUR_TEST
from skyref_rules.chronopia.steps import Given, bot_tests_armour, choices
from skyref_rules.chronopia.unfinished import Armour, Ask, Attack, Blow, Nerve
from skyref_rules.core.marks import player
from skyref_rules.core.ruling import Ruling
from skyref_rules.league import readings


class Crash(Command):
    """A flyer is forced into terrain"""

    distance: Measure = need("Inches that it was moved before it hit")
    unit: Unit | None = may("The model that crashed")
    size: Size | None = may("Its SZ")
    ld: Rating | None = may("Its LD, for the test that a survivor makes")
    rolled: Faces | None = may(ROLLED)
    modifier: Modifier = may(MODIFIER, 0)
    roll: bool = hidden(False)


async def crash(command: Crash, call: Call) -> Reply:
    ref = call.ref
    if call.live and (elsewhere := call.live.system.crash(ref)):
        return worded(elsewhere, status="unanswered")
    if command.unit is None:
        size = ref.stat("size", command.size)
        if command.ld is None and command.rolled is None:
            return worded(crash_in_numbers(ref, size, command.distance))
        ld = ref.stat("ld", command.ld)
        dice = await dice_if_wanted(call, command.rolled, pressed=command.roll, for_game=models.rolls_in_game(call))
        return worded(
            crash_in_numbers(ref, size, command.distance, ld, dice, command.modifier), *roll_button(call, dice)
        )

    battle, act = call.armies(Chronopia), call.act()
    model = battle.find(command.unit)
    # Giving the LD, or a face, for a model whose armour cannot be rolled here says that it has survived.
    one_face = command.rolled is not None and len(command.rolled) == 1
    if bot_tests_armour(ref, model):
        survived = one_face and command.ld is not None
    else:
        survived = command.ld is not None or command.rolled is not None
    given = Given(ld=command.ld, modifier=command.modifier)
    thrown = await call.dice(command.rolled, for_game=True)
    battle, ruling = resolving.crash_model(
        ref, battle, act, model, command.distance, command.size, given, thrown, survived=survived
    )
    call.play(battle)
    return with_next_step(call, ruling)


class Resolve(Command):
    """Take the next step of an attack or crash, as its button would"""

    rolled: Faces | None = may(ROLLED)
    modifier: Modifier | None = may(MODIFIER)
    cc: Rating | None = may("The striker's CC")
    dam: Rating | None = may("The striker's DAM")
    ar: Rating | None = may("The AR of the model that was hit")
    ld: Rating | None = may("The LD of the model that crashed")
    choice: Name | None = may("saved or wounded; react or hold; or who stands in")
    entry: Count | None = may("The entry that left it open, if not the latest")


async def resolve(command: Resolve, call: Call) -> Reply:
    battle, act = call.armies(Chronopia), call.act()
    waiting = [attack for attack in battle.attacks if command.entry in (None, attack.id)]
    if not waiting:
        raise Refused(
            "That step has been settled, or its turn is over."
            if command.entry
            else "Nothing is waiting to be resolved."
        )
    own = [attack for attack in waiting if _whose(battle, attack) == act.seat]
    if not own:
        raise Refused(f"That is for {player(1 - act.seat)} to resolve.", readings.WHO_ROLLS)
    given = Given(command.cc, command.dam, command.ar, command.ld, command.modifier, command.choice)
    battle, ruling = resolving.resume(
        call.ref, battle, act, own[-1], given, await call.dice(command.rolled, for_game=True)
    )
    call.play(battle)
    # The answer to a question is the other player's to rely on, like a declaration.
    if isinstance(own[-1].steps[0], Ask):
        call.entered = "final"
    return with_next_step(call, ruling)


def _whose(battle: Chronopia, attack: Attack) -> int:
    return 1 - attack.seat if isinstance(attack.steps[0], Ask) else attack.seat


def with_next_step(call: Call, ruling: Ruling) -> Reply:
    """The ruling, with buttons for whatever this command has left open."""
    battle = call.armies(Chronopia)
    attack = next((attack for attack in battle.attacks if attack.id == call.game.entries + 1), None)
    if attack is None or not ruling.allowed:
        return worded(ruling)
    step, resume = attack.steps[0], typed("chronopia resolve", entry=str(attack.id))
    if isinstance(step, Blow):
        buttons = [Button(f"Roll {step.name}", resume)]
    elif isinstance(step, Nerve):
        buttons = [Button("LD test", resume)]
    elif isinstance(step, Armour):
        buttons = [] if call.ref.choice(ARMOUR_TEST) == "players" else [Button("Armour", resume)]
        if not bot_tests_armour(call.ref, battle.unit(step.target)):
            buttons += [Button(outcome, resume.plus(choice=outcome)) for outcome in ("Wounded", "Saved")]
    else:
        labels = list(choices(battle, step))
        buttons = [Button(label, resume.plus(choice=label)) for label in [*labels[:-1][:14], labels[-1]]]
    whose = _whose(battle, attack)
    return replace(
        worded(ruling, *buttons), pings=() if whose == call.game.seat_of(call.person.id) else call.game.users(whose)
    )
