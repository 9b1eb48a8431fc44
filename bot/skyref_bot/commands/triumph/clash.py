"""/triumph combat."""

from skyref_bot.calls.acting import perform
from skyref_bot.calls.call import Call
from skyref_bot.calls.outcome import Outcome
from skyref_bot.calls.spec import Command, may, need
from skyref_bot.calls.wording import worded
from skyref_bot.commands.options import ROLLED, Faces, Measure, Modifier
from skyref_bot.commands.triumph.naming import StandOrType, Terrain
from skyref_rules.core.errors import Unreadable
from skyref_rules.core.names import folded
from skyref_rules.triumph import fighting
from skyref_rules.triumph.battle import Triumph
from skyref_rules.triumph.factors import Fighter
from skyref_rules.triumph.stand import Stand
from skyref_rules.triumph.troops import find_troop, troop_named


class Combat(Command):
    """Roll a close combat or a shot, with the factors"""

    stand: StandOrType = need("Your stand, or its troop type")
    enemy: StandOrType = need("The enemy stand, or its troop type")
    distant: bool = may("It shoots, and is not in close combat", False)
    modifier: Modifier = may("Anything else for your stand, such as support", 0)
    enemy_modifier: Modifier = may("Anything else for the enemy, such as -1 for an overlap", 0)
    terrain: Terrain = may("With no board: the terrain that your stand is in", ())
    enemy_terrain: Terrain = may("With no board: the terrain that the enemy is in", ())
    distance: Measure | None = may("With no board: the MU between them")
    flies: bool = may("With a troop type: your stand flies", False)
    enemy_flies: bool = may("With a troop type: the enemy flies", False)
    rolled: Faces | None = may(ROLLED)


async def combat(command: Combat, call: Call) -> Outcome:
    stand = _fighter(call, "stand", command.stand, flies=command.flies, own=call.seat)
    side = stand.seat if stand.in_army else call.seat
    enemy = _fighter(call, "enemy", command.enemy, flies=command.enemy_flies, enemy_of=side)
    if not (stand.in_army and enemy.in_army):
        return await _in_numbers(command, call, stand, enemy)
    action = fighting.Fight(
        stand=stand.id,
        enemy=enemy.id,
        distant=command.distant,
        modifier=command.modifier,
        enemy_modifier=command.enemy_modifier,
        terrain=command.terrain,
        enemy_terrain=command.enemy_terrain,
        distance=command.distance,
    )
    return perform(call, action, command.rolled)


async def _in_numbers(command: Combat, call: Call, stand: Stand, enemy: Stand) -> Outcome:
    in_game = call.seat is not None
    if in_game:
        call.may_act()
    dice = call.game_dice(command.rolled) if in_game else await call.channel_dice(command.rolled)
    ours = Fighter(stand, command.terrain, command.modifier)
    theirs = Fighter(enemy, command.enemy_terrain, command.enemy_modifier)
    verdict = fighting.combat_in_numbers(call.ref, ours, theirs, command.distance, dice, distant=command.distant)
    return Outcome(worded(call.ref.ruling(verdict.answer)), entry="final" if in_game else None, dice=dice)


def _fighter(
    call: Call, option: str, typed: str, *, flies: bool, own: int | None = None, enemy_of: int | None = None
) -> Stand:
    """A listed stand if the name fits one, or else a troop type or a camp. A refereed game takes only its own."""
    battle, is_camp = call.battle(Triumph), folded(typed) == "camp"
    is_a_type = is_camp or troop_named(typed) is not None
    is_unlisted = battle is not None and is_a_type and not battle.candidates(typed) and not call.game.match.refereed
    try:
        if battle is None or is_unlisted:
            return Stand.of_camp() if is_camp else Stand.of_type(find_troop(typed)).but(flies=flies)
        stand = battle.find(typed, own=own, enemy_of=enemy_of)
    except Unreadable as error:
        raise Unreadable(f"{option}: {error}") from None
    if flies and not stand.flies:
        raise Unreadable(f"{option}: {stand.name} is listed, and does not fly. To change that, use /army edit.")
    return stand
