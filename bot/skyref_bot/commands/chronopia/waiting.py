"""Wait, Aim, templates, engagement and Victory Points."""

from typing import Annotated

from skyref_bot.calls.acting import perform
from skyref_bot.calls.call import Call
from skyref_bot.calls.outcome import Outcome
from skyref_bot.calls.spec import Command, may, need
from skyref_bot.calls.wording import worded
from skyref_bot.commands.game.armies import own_units
from skyref_bot.commands.options import Count, EnemyUnit, Measure, OwnUnit, OwnUnits, Units, reads, whole
from skyref_bot.model.reply import Reply
from skyref_rules.board.reading import read_shape
from skyref_rules.board.state import Shape
from skyref_rules.chronopia import stances, templates, wounds
from skyref_rules.chronopia.battle import Chronopia


class Wait(Command):
    """Chronopia: put models on Wait"""

    units: OwnUnits = need("Models or a warband, with commas between")
    off: bool = may("Take them off Wait instead", False)


async def wait(command: Wait, call: Call) -> Outcome:
    call.armies(Chronopia)
    return perform(call, stances.Wait(units=own_units(call, command.units), off=command.off))


class Aim(Command):
    """Spend an action to aim the next shot"""

    units: OwnUnits = need("Models or a warband, with commas between")


async def aim(command: Aim, call: Call) -> Outcome:
    call.armies(Chronopia)
    return perform(call, stances.Aim(units=own_units(call, command.units)))


class Template(Command):
    """Models on Wait under a template Dive for Cover"""

    units: Units | None = may("The models under it, with commas between")
    shape: Annotated[Shape, reads(read_shape)] | None = may("Or the template on the board, like circle 10,14 3")


async def template(command: Template, call: Call) -> Outcome:
    battle, seat = call.armies(Chronopia), call.player()
    under = battle.find_all(command.units, enemy_of=seat) if command.units else []
    return perform(call, templates.Template(units=tuple(model.id for model in under), shape=command.shape))


class Engage(Command):
    """Mark two models as in close combat, or free one from it"""

    unit: OwnUnit = need("A model")
    target: EnemyUnit | None = may("Its foe. Left out, the model is no longer engaged")


async def engage(command: Engage, call: Call) -> Outcome:
    battle = call.armies(Chronopia)
    model = battle.find(command.unit, own=call.player())
    foe = battle.find(command.target, enemy_of=model.seat).id if command.target else None
    return perform(call, stances.Engage(unit=model.id, target=foe))


class VictoryPoints(Command):
    """The Victory Points for Wounds on a model"""

    cost: Measure = need("The model's points")
    wounds: Count = need("How many Wounds it has")
    lost: Annotated[int, whole(0, 1_000_000)] = need("How many it lost")


async def victory_points(command: VictoryPoints, call: Call) -> Reply:
    return worded(wounds.victory_points(call.ref, command.cost, command.wounds, command.lost))
