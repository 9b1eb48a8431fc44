"""Fantasy Triumph's commands."""

from dataclasses import replace
from typing import Annotated, Any

from skyref_bot.calls.call import Call
from skyref_bot.calls.handling import do, is_question
from skyref_bot.calls.outcome import Outcome
from skyref_bot.calls.spec import Answer, Command, Spec
from skyref_bot.calls.wording import worded
from skyref_bot.commands.options import EnemyUnit, OwnUnit
from skyref_bot.model.reply import Button
from skyref_rules.core.errors import Unreadable
from skyref_rules.core.ruling import Ruling
from skyref_rules.play.fields import may, need
from skyref_rules.triumph import on_board, passing, words
from skyref_rules.triumph.battle import Triumph
from skyref_rules.triumph.casualties import check_on_map
from skyref_rules.triumph.combat import Fight
from skyref_rules.triumph.combat_result import TakeResult
from skyref_rules.triumph.factors import flight_modifiers
from skyref_rules.triumph.movement import MoveByHand
from skyref_rules.triumph.naming import OWN_OR_TYPE, TerrainKinds, as_typed, stand_named, troop_or_stand
from skyref_rules.triumph.shooting import shot_in_question
from skyref_rules.triumph.stand import Stand
from skyref_rules.triumph.up import ComeDown, GoUp

StandOrType = Annotated[str, OWN_OR_TYPE]

_SHOWER = "It has Shower Shooting"
_ENEMY = "The enemy's troop type, or the stand"


async def go_up(action: GoUp, call: Call) -> Answer:
    if not is_question(action, call):
        return do(action, call)
    ruling = action.answer(call.context(Triumph), None)
    it_can = Button("It can", call.command.plus(disengages=True), only=call.person.id)
    return worded(ruling) if ruling.allowed else worded(ruling, it_can)


async def roll_combat(action: Fight, call: Call) -> Outcome:
    """Even between troop types it is rolled at once, and a player's roll is one of their game's."""
    if not is_question(action, call):
        return do(action, call)
    in_game = call.seat is not None
    if in_game:
        call.may_act()
    dice = call.game_dice(call.faces) if in_game else await call.channel_dice(call.faces)
    return Outcome(worded(action.answer(call.context(Triumph), dice)), entry="final" if in_game else None, dice=dice)


async def result(action: TakeResult, call: Call) -> Answer:
    if is_question(action, call):
        ruling = action.answer(call.context(Triumph), None)
        return worded(ruling, status="unanswered" if call.ref.unanswered else None)
    outcome = do(action, call)
    only_a_question = outcome.entry == "note" and call.ref.unanswered
    return replace(outcome.reply, status="unanswered") if only_a_question else outcome


class PassOver(Command):
    """May a flyer pass over this stand?"""

    troop: StandOrType = need("Its troop type, or the stand")
    shower: bool = may(_SHOWER, False)
    friendly: bool | None = may("It is on the flyer's side. Your own stands are, unless you say not")


async def pass_over(command: PassOver, call: Call) -> Answer:
    other = troop_or_stand(call.context(Triumph), "troop", command.troop, own=bool(command.friendly))
    friendly = other.seat == call.seat if command.friendly is None else command.friendly
    if other.in_army and call.seat is not None and friendly != (other.seat == call.seat):
        call.ref.say(words.side_as_typed(friendly=friendly, other=other))
    other = as_typed(call.ref, other, shower=command.shower)
    return _answered(call, passing.pass_over(call.ref, other, friendly=friendly), other)


class Zoc(Command):
    """Does this enemy's zone of control bind a flyer?"""

    troop: StandOrType = need(_ENEMY)
    shower: bool = may(_SHOWER, False)
    ends_in_combat: bool = may("The flyer ends its move in combat", False)


async def zoc(command: Zoc, call: Call) -> Answer:
    enemy = _enemy_named(call, "troop", command.troop, shower=command.shower)
    return _answered(call, passing.zoc(call.ref, enemy, ends_in_combat=command.ends_in_combat), enemy)


class Disengage(Command):
    """May a flyer leave this combat freely?"""

    troop: StandOrType = need(_ENEMY)
    shower: bool = may(_SHOWER, False)
    enemy_flies: bool = may("The enemy flies too", False)
    stand: StandOrType | None = may("The stand that leaves, or its troop type")


async def disengage(command: Disengage, call: Call) -> Answer:
    stand = stand_named(call.context(Triumph), command.stand, own=call.seat) if command.stand else None
    enemy = _enemy_named(call, "troop", command.troop, shower=command.shower, flies=command.enemy_flies)
    if stand and stand.in_army and stand.seat == enemy.seat:
        raise Unreadable(f"troop: {enemy.name} is on {stand.name}'s own side. Name the enemy that it fights.")
    check_on_map(call.ref, stand, enemy)
    call.ref.stop_if_objected()
    return _answered(call, passing.disengage(call.ref, enemy, stand), enemy, stand)


class ShotModifiers(Command):
    """Shooting at a flyer, or by one"""

    shooter: OwnUnit | None = may("The stand that shoots")
    target: EnemyUnit | None = may("The stand shot at")
    shooter_in: TerrainKinds = may("The terrain that the shooter is in", ())
    target_in: TerrainKinds = may("The terrain that the target is in", ())


async def shoot(command: ShotModifiers, call: Call) -> Answer:
    shooter = target = None
    # With no army to say otherwise the target flies, whatever it is called.
    if (battle := call.context(Triumph).battle) and battle.units:
        shooter = stand_named(call.context(Triumph), command.shooter, own=call.seat) if command.shooter else None
        side = shooter.seat if shooter and shooter.in_army else call.seat
        target = stand_named(call.context(Triumph), command.target, enemy_of=side) if command.target else None
    if shooter and target and shooter.in_army and shooter.id == target.id:
        raise Unreadable("target: that is the shooter itself.")
    ruling = shot_in_question(call.ref, battle, shooter, target, command.shooter_in, command.target_in)
    return _answered(call, ruling, shooter, target)


class CombatModifiers(Command):
    """A flyer's modifiers in close combat"""

    stand: StandOrType | None = may("The stand that fights, or its troop type")
    terrain: TerrainKinds = may("The terrain it fights in", ())
    camp: bool | None = may("It fights an enemy camp")


async def fight(command: CombatModifiers, call: Call) -> Answer:
    ref, battle = call.ref, call.context(Triumph).battle
    if command.stand is None:
        return worded(flight_modifiers(ref, None, command.terrain, camp=bool(command.camp)))
    stand = stand_named(call.context(Triumph), command.stand, own=call.seat)
    check_on_map(ref, stand)
    ref.stop_if_objected()
    terrain = on_board.terrain_of(ref, battle, stand, command.terrain)
    camp = on_board.fights_camp(ref, battle, stand, typed=command.camp)
    return _answered(call, flight_modifiers(ref, stand, terrain, camp=camp), stand)


def _answered(call: Call, ruling: Ruling, *stands: Stand | None) -> Answer:
    """The reply to a question, which is logged if it names the game's stands."""
    names_stands = any(stand and stand.in_army for stand in stands)
    return call.noted(worded(ruling)) if names_stands else worded(ruling)


def _enemy_named(call: Call, option: str, typed: str, *, shower: bool = False, flies: bool = False) -> Stand:
    """An enemy, with anything typed about it added to what is listed."""
    return as_typed(call.ref, troop_or_stand(call.context(Triumph), option, typed), shower=shower, flies=flies)


COMMANDS: list[Spec[Any]] = [
    Spec("up", GoUp, go_up, quick=True),
    Spec("down", ComeDown, quick=True),
    Spec("triumph move", MoveByHand, quick=True),
    Spec("triumph combat", Fight, roll_combat),
    Spec("triumph shoot", ShotModifiers, shoot, quick=True),
    Spec("triumph fight", CombatModifiers, fight, quick=True),
    Spec("triumph result", TakeResult, result, quick=True),
    Spec("triumph pass", PassOver, pass_over, quick=True),
    Spec("triumph zoc", Zoc, zoc, quick=True),
    Spec("triumph disengage", Disengage, disengage, quick=True),
]
