"""/reach, /swoop, /charge and /chronopia strike."""

from fractions import Fraction

from skyref_bot.calls.call import Call
from skyref_bot.calls.spec import Command, hidden, may
from skyref_bot.calls.wording import worded
from skyref_bot.commands.chronopia import models
from skyref_bot.commands.chronopia.interrupts import declare_button
from skyref_bot.commands.chronopia.resolving import with_next_step
from skyref_bot.commands.options import MODIFIER, MV, ROLLED, EnemyUnit, Faces, Measure, Modifier, OwnUnit, Rating, Size
from skyref_bot.commands.rolling import dice_if_wanted, roll_button
from skyref_bot.model.reply import Reply
from skyref_rules.army.unit import check_standing
from skyref_rules.chronopia import blows
from skyref_rules.chronopia.assault import Assault, check_kind
from skyref_rules.chronopia.attacking import attack
from skyref_rules.chronopia.battle import Chronopia
from skyref_rules.chronopia.flight import Level
from skyref_rules.chronopia.reach import reach_down, reach_up
from skyref_rules.chronopia.unfinished import BlowName


class Reach(Command):
    """Chronopia: can a model strike a flyer?"""

    size: Size | None = may("The SZ of the model on foot")
    elevation: Measure | None = may("How high it stands")
    altitude: Measure | None = may("The flyer's altitude")
    gap: Measure | None = may("Inches between them across the table")
    weapon: Measure = may("Inches of extra reach from its weapon", Fraction(0))
    attacker: OwnUnit | None = may("The model that strikes")
    target: EnemyUnit | None = may("The model struck at")


async def reach(command: Reach, call: Call) -> Reply:
    ref, (attacker, target) = call.ref, models.named(call, command.attacker, command.target)
    check_standing(ref, attacker, target)
    gap = models.gap(call, "gap", command.gap, attacker, target)
    from_the_air = bool(attacker and attacker.airborne and target)
    on_foot, flyer = (target, attacker) if from_the_air else (attacker, target)
    name, size = on_foot.name if on_foot else "", 0
    if not (on_foot and on_foot.airborne and from_the_air):
        size = ref.stat("size", command.size, on_foot.sz if on_foot else None, name)
    if on_foot and call.seat is not None:
        call.play(call.armies(Chronopia).learning(on_foot, sz=command.size)[0])
    altitude = ref.stat("altitude", command.altitude, flyer.level, flyer.name) if flyer else command.altitude
    elevation = ref.stat("elevation", command.elevation, on_foot.level, name) if on_foot else command.elevation
    if from_the_air and on_foot and altitude is not None and elevation is not None:
        return worded(reach_down(ref, altitude, Level(elevation, on_foot.airborne), size, gap, command.weapon))
    return worded(reach_up(ref, size, elevation or Fraction(0), altitude, gap, command.weapon))


class _Attack(Command):
    attacker: OwnUnit | None = may("The model that attacks")
    target: EnemyUnit | None = may("The model attacked")
    cc: Rating | None = may("The attacker's CC")
    dam: Rating | None = may("The attacker's DAM")
    modifier: Modifier = may(MODIFIER, 0)
    rolled: Faces | None = may(ROLLED)
    size: Size | None = may("The attacker's SZ, if the army list lacks it")
    target_size: Size | None = may("The target's SZ, if the army list lacks it")
    roll: bool = hidden(False)


class _MovingAttack(_Attack):
    moved: Measure | None = may("Inches moved before contact")
    run: bool = may("It runs or accelerates", False)
    mv: MV | None = may("The attacker's MV, if the army list lacks it")


class Swoop(_MovingAttack):
    """Chronopia: a swooping attack"""

    rider: bool = may("The attacker is a rider", False)


class Charge(_MovingAttack):
    """Chronopia: a charge, with any dive bonus"""

    target_airborne: bool | None = may("The target is in the air too")
    engaged: bool | None = may("The two are in close combat already")


class Strike(_Attack):
    """A close combat attack with no swoop or charge"""

    weapon: Measure = may("Inches of extra reach from its weapon", Fraction(0))


async def swoop(command: Swoop, call: Call) -> Reply:
    return await _attack("swoop", command, call)


async def charge(command: Charge, call: Call) -> Reply:
    return await _attack("charge", command, call)


async def strike(command: Strike, call: Call) -> Reply:
    return await _attack("strike", command, call)


async def _attack(name: BlowName, command: _Attack, call: Call) -> Reply:
    ref, (attacker, target) = call.ref, models.named(call, command.attacker, command.target)
    given = {stat: value for stat, value in command if stat not in ("attacker", "target", "rolled", "roll")}
    assault = Assault(name, attacker, target, **given)
    if attacker or target:
        act, dice = call.act(), await call.dice(command.rolled, for_game=True)
        battle, ruling = attack(ref, call.armies(Chronopia), act, assault, models.enemy_orders(call), dice)
        call.play(battle)
        if attacker and target and not ruling.allowed:
            intent = f"{attacker.name}'s {name} on {target.name}"
            return worded(ruling, *declare_button(call, intent, command.attacker, command.target))
        return with_next_step(call, ruling)
    dive = check_kind(ref, assault)
    if None in (command.cc, command.dam):
        call.stop_if_objected()
    odds = blows.work_out(ref, name, *blows.cc_and_dam(ref, command.cc, command.dam), command.modifier, dive=dive)
    own = await dice_if_wanted(call, command.rolled, pressed=command.roll, for_game=models.rolls_in_game(call))
    return worded(blows.blow(ref, name, odds, own), *roll_button(call, own))
