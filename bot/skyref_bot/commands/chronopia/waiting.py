"""Wait, templates, engagement and Victory Points."""

from typing import Annotated

from skyref_bot.calls.call import Call
from skyref_bot.calls.spec import Command, may, need
from skyref_bot.calls.wording import worded
from skyref_bot.commands.options import Count, EnemyUnit, Measure, OwnUnit, OwnUnits, Units, reads, whole
from skyref_bot.model.reply import Reply
from skyref_rules.army.deploying import board_of
from skyref_rules.army.unit import check_own, check_standing
from skyref_rules.board import geometry
from skyref_rules.board.reading import read_shape
from skyref_rules.board.state import Shape
from skyref_rules.chronopia import waiting, wounds
from skyref_rules.chronopia.battle import Chronopia
from skyref_rules.core.errors import Missing


class Wait(Command):
    """Chronopia: put models on Wait"""

    units: OwnUnits = need("Models or a warband, with commas between")
    off: bool = may("Take them off Wait instead", False)


async def wait(command: Wait, call: Call) -> Reply:
    battle, seat = call.armies(Chronopia), call.act().seat
    chosen = battle.find_all(command.units, own=seat)
    check_standing(call.ref, *chosen)
    check_own(call.ref, seat, *chosen)
    battle, ruling = waiting.set_wait(call.ref, battle, chosen, waiting=not command.off)
    call.play(battle)
    return worded(ruling)


class Template(Command):
    """Models on Wait under a template Dive for Cover"""

    units: Units | None = may("The models under it, with commas between")
    shape: Annotated[Shape, reads(read_shape)] | None = may("Or the template on the board, like circle 10,14 3")


async def template(command: Template, call: Call) -> Reply:
    battle, seat = call.armies(Chronopia), call.act().seat
    if command.units:
        under = battle.find_all(command.units, enemy_of=seat)
    elif command.shape:
        board_of(battle)
        under = [battle.unit(p.unit) for p in geometry.inside(command.shape, (piece for _, piece in battle.placed()))]
    else:
        raise Missing("units", "Name the units under the template, or on a board give its shape.")
    battle, ruling = waiting.template(call.ref, battle, under)
    call.play(battle)
    return worded(ruling)


class Engage(Command):
    """Mark two models as in close combat, or free one from it"""

    unit: OwnUnit = need("A model")
    target: EnemyUnit | None = may("Its foe. Left out, the model is no longer engaged")


async def engage(command: Engage, call: Call) -> Reply:
    battle, seat = call.armies(Chronopia), call.act().seat
    model = battle.find(command.unit, own=seat)
    if command.target is None:
        call.play(battle.disengaging(model))
        return Reply(f"{model.name} is out of close combat.")
    foe = battle.find(command.target, enemy_of=model.seat)
    check_standing(call.ref, model, foe)
    if foe.seat == model.seat:
        raise Missing("target", f"target: {foe.name} is on the same side as {model.name}.")
    call.play(battle.engaging(model, foe))
    return worded(call.ref.ruling(f"{model.name} and {foe.name} are in close combat."))


class VictoryPoints(Command):
    """The Victory Points for Wounds on a model"""

    cost: Measure = need("The model's points")
    wounds: Count = need("How many Wounds it has")
    lost: Annotated[int, whole(0, 1_000_000)] = need("How many it lost")


async def victory_points(command: VictoryPoints, call: Call) -> Reply:
    return worded(wounds.victory_points(call.ref, command.cost, command.wounds, command.lost))
