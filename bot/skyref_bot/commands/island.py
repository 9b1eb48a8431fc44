"""Monster Island's commands."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Annotated

from skyref_bot.calls.call import Call
from skyref_bot.calls.spec import As, Command, may, need
from skyref_bot.calls.wording import worded
from skyref_bot.commands import completion
from skyref_bot.commands.options import EnemyUnit, Measure, reads
from skyref_bot.model.reply import Reply
from skyref_rules.army.unit import check_own, check_standing
from skyref_rules.core.errors import Missing, Unreadable
from skyref_rules.core.words import listed, quoted
from skyref_rules.island import flying, on_board, powers, readings
from skyref_rules.island.arc import arc, read_bearing
from skyref_rules.island.battle import Island
from skyref_rules.island.entity import Entity
from skyref_rules.island.paths import Leg, read_path
from skyref_rules.island.powers import CRAFT, POWER_NAMES, Craft, Power

EntityName = Annotated[str, As(completes=completion.units_or(CRAFT))]
_ENTITY = "One of yours, or a kind such as Fighter Jet"


def _entity(call: Call, name: str | None) -> tuple[Entity | None, Craft | None]:
    """A name is an Entity in the channel's game if it can be, and otherwise a kind of craft."""
    if name is None:
        return None, None
    battle, crafts = call.battle(Island), powers.crafts_like(name)
    if battle and (battle.candidates(name) or (battle.units and not crafts)):
        entity = call.armies(Island).find(name, own=call.seat)
        return entity, CRAFT.get(entity.craft or "")
    if crafts[1:]:
        raise Unreadable(f"entity: {quoted(name)} could be {listed((craft.name for craft in crafts), 'or')}. Which?")
    if not crafts:
        call.ref.say(f"The house rules do not name {quoted(name)}, so it has no free Hover.", readings.FREE_HOVER)
    return None, crafts[0] if crafts else None


def _power(call: Call, typed: Power | None, entity: Entity | None, craft: Craft | None) -> Power:
    power = powers.power_of(call.ref, craft, typed or (entity.power if entity else "none"))
    if entity and power != entity.power:
        call.ref.say(f"Using {POWER_NAMES[power]} as typed, not {POWER_NAMES[entity.power]} for {entity.name}.")
    return power


class Maneuver(Command):
    """Monster Island: fly a path"""

    path: Annotated[tuple[Leg, ...], reads(read_path)] = need("Inches and turns, like 4 R90 6")
    entity: EntityName | None = may(_ENTITY)
    flight: Measure | None = may("Its Flight score")
    power: Power | None = may("Its flying power")
    blocked: bool = may("Something in the way keeps it from its minimum", False)
    stalled: bool = may("It cannot make its minimum, with nothing in the way", False)
    over: bool = may("On a board: it passes above buildings and bases", False)


async def maneuver(command: Maneuver, call: Call) -> Reply:
    entity, craft = _entity(call, command.entity)
    power = _power(call, command.power, entity, craft)
    if command.blocked and command.stalled:
        raise Unreadable("Give blocked (something is in the way) or stalled (nothing is), not both.")
    blocked_by = "what is in its way" if command.blocked else None
    if entity:
        return fly(
            call, entity, command.path, command.flight, power, blocked_by, stalled=command.stalled, over=command.over
        )
    flight = call.ref.stat("flight", command.flight)
    return worded(
        flying.maneuver(call.ref, command.path, flight, power, blocked_by=blocked_by, stalled=command.stalled)[1]
    )


def fly(
    call: Call,
    entity: Entity,
    legs: Sequence[Leg],
    flight: Fraction | None,
    power: Power,
    blocked_by: str | None = None,
    *,
    stalled: bool = False,
    over: bool = False,
) -> Reply:
    ref, seat = call.ref, call.act().seat
    battle, entity = call.armies(Island).learning(entity, flight=flight)
    check_standing(ref, entity)
    check_own(ref, seat, entity)
    call.stop_if_objected()
    flight = ref.stat("flight", flight, entity.flight, entity.name)
    if piece := battle.piece(entity):
        battle, legs, struck = on_board.fly(ref, battle, piece, legs, over=over)
        blocked_by = struck or blocked_by
    flown, ruling = flying.maneuver(
        ref, legs, flight, power, entity.flown, blocked_by=blocked_by, stalled=stalled, name=entity.name
    )
    call.play(battle.with_units(entity.but(flown=flown)))
    return worded(ruling)


class Arc(Command):
    """Is a target in a flyer's front arc?"""

    bearing: Annotated[Fraction, reads(read_bearing)] | None = may("Degrees from its facing, or like 4 o'clock")
    entity: EntityName | None = may(_ENTITY)
    power: Power | None = may("Its flying power")
    target: EnemyUnit | None = may("On a board: the target, in place of a bearing")


async def front_arc(command: Arc, call: Call) -> Reply:
    entity, craft = _entity(call, command.entity)
    check_standing(call.ref, entity)
    call.stop_if_objected()
    measured = _bearing(call, entity, command.target) if command.target else None
    bearing = call.ref.stat("bearing", command.bearing, measured)
    return worded(arc(call.ref, bearing, _power(call, command.power, entity, craft)))


def _bearing(call: Call, entity: Entity | None, typed: str) -> Fraction:
    battle = call.armies(Island)
    if entity is None:
        raise Missing("entity", "Name the entity: that attacks, so that I can measure from it.")
    target = battle.find(typed, enemy_of=entity.seat)
    if target.id == entity.id:
        raise Unreadable("target: that is the attacker itself.")
    return on_board.bearing(call.ref, battle, entity, target)


class Cost(Command):
    """What an Entity costs with a flying power"""

    power: Power = need("The power to add")
    entity: EntityName | None = may(_ENTITY)
    base: Measure | None = may("Its cost without the power")


async def cost(command: Cost, call: Call) -> Reply:
    entity, craft = _entity(call, command.entity)
    known = entity.cost if entity else Fraction(craft.cost) if craft and craft.cost else None
    has = bool(entity and command.base is None and command.power != "none" and getattr(entity, command.power))
    if known is None and command.base is None:
        price = 0 if craft and craft.hovers and command.power == "hover" else powers.PRICES[command.power]
        raise Missing("base", f"That power adds {price}. For the total, give the Entity's own cost as base:.")
    return worded(powers.cost(call.ref, call.ref.stat("base", command.base, known), command.power, craft, has=has))
