"""Starting a swoop, a charge or a strike between models of the armies."""

from dataclasses import dataclass, replace
from fractions import Fraction

from skyref_rules.army.battle import Act, check_own, check_standing
from skyref_rules.army.deploying import moved
from skyref_rules.board import geometry
from skyref_rules.chronopia import blows, clauses, flight, interrupts, readings, waiting
from skyref_rules.chronopia.battle import Chronopia
from skyref_rules.chronopia.flight import Level
from skyref_rules.chronopia.model import Model
from skyref_rules.chronopia.moving import check_crossing, flying_mv, journey_of
from skyref_rules.chronopia.profiles import Movement
from skyref_rules.chronopia.reach import check_swat, striking_altitude
from skyref_rules.chronopia.resolving import Given, keep, resolve, resume
from skyref_rules.chronopia.unfinished import Blow, BlowName, Next, Orders
from skyref_rules.core.dice import Dice, RealDice
from skyref_rules.core.marks import code
from skyref_rules.core.numbers import inches, show
from skyref_rules.core.ruling import Referee, Ruling

_FIRST = {"brace": "A Brace comes first.", "counter-charge": "A Counter-charge comes first."}


@dataclass(frozen=True)
class Assault:
    """An attack as the player gives it. What they leave out comes from the army."""

    name: BlowName
    attacker: Model | None = None
    target: Model | None = None
    cc: int | None = None
    dam: int | None = None
    modifier: int = 0
    moved: Fraction | None = None
    run: bool = False
    rider: bool = False
    target_airborne: bool | None = None
    engaged: bool | None = None
    mv: Movement | None = None
    target_size: int | None = None


def attack(
    ref: Referee, battle: Chronopia, act: Act, assault: Assault, orders: Orders, dice: Dice
) -> tuple[Chronopia, Ruling]:
    """Check an attack, bring the models together, and roll it unless a reaction has to come first."""
    attacker, target = assault.attacker, assault.target
    battle, attacker = battle.learning(attacker, cc=assault.cc, dam=assault.dam, mv=assault.mv)
    battle, target = battle.learning(target, sz=assault.target_size)
    whose = attacker.name if attacker else ""
    check_standing(ref, attacker, target)
    if attacker:
        check_own(ref, act.seat, attacker)
    if target and target.seat == act.seat:
        ref.forbid(f"{target.name} is on your own side.")
    assault = replace(assault, attacker=attacker, target=target)
    dive = check_kind(ref, assault, battle)
    if ref.objects:
        return battle, ref.ruling()
    cc = ref.stat("cc", assault.cc, attacker.cc if attacker else None, whose)
    dam = ref.stat("dam", assault.dam, attacker.dam if attacker else None, whose)
    if attacker and target:
        battle = _close_in(ref, battle, act, assault, attacker, target, orders)
        attacker = battle.unit(attacker.id)
    odds = blows.work_out(ref, assault.name, cc, dam, assault.modifier, dive=dive)
    ref.note(reaction="none")
    if ref.objects:
        return battle, ref.ruling()

    blow = Blow(
        step="blow", name=assault.name, striker=attacker and attacker.id, target=target and target.id,
        cc=cc, dam=dam, modifier=assault.modifier, dive=dive,
    )  # fmt: skip
    battle, reactions = _reactions(ref, battle, assault, attacker, target, orders)
    # Real dice are on the table already, so they are used as far as they go, in the order of the steps.
    real = isinstance(dice, RealDice)
    if reactions and ref.facts["reaction"] != "counter-attack":
        if real and isinstance(reactions[0], Blow):
            return _reaction_first(ref, battle, act, [*reactions, blow], dice)
        assert target is not None
        ref.say(f"Settle that first, with the button or {code('/chronopia resolve')}.")
        first = _FIRST.get(str(ref.facts["reaction"]), "Its owner is asked first.")
        battle = keep(battle, act, [*reactions, blow])
        return battle, ref.ruling(f"The {assault.name} on {target.name} {odds}. {first}")
    return resolve(ref, battle, act, [blow, *reactions], Given(), dice, armour_too=real)


def _reaction_first(
    ref: Referee, battle: Chronopia, act: Act, steps: list[Next], dice: Dice
) -> tuple[Chronopia, Ruling]:
    """Roll the reaction, and then the attack if there is a face for it. The facts stay those of the attack."""
    facts = dict(ref.facts)
    battle, ruling = resolve(ref, battle, act, steps, Given(), dice, armour_too=True)
    ref.facts = facts | {"reaction_hit": ref.facts["hit"]}
    rest = next((attack for attack in battle.attacks if attack.id == act.entry), None)
    if rest is None or dice.exhausted or not isinstance(rest.steps[0], Blow):
        return battle, ref.ruling(ruling.answer)
    battle, second = resume(ref, battle, act, rest, Given(), dice)
    return battle, ref.ruling(f"{ruling.answer} {second.answer}")


def check_kind(ref: Referee, assault: Assault, battle: Chronopia | None = None) -> bool:
    """Check what is special to a swoop or a charge, and say whether it dives."""
    attacker, target = assault.attacker, assault.target
    if assault.name == "swoop":
        gap = battle.gap(attacker, target) if battle else None
        approach = gap if assault.moved is None else ref.stat("moved", assault.moved, gap)
        blows.check_swoop(ref, approach, rider=assault.rider or bool(attacker and "rider" in attacker.traits))
        if attacker and not attacker.airborne:
            advice = f"Take off first with {code('/fly')}." if attacker.flies else "Only a flyer can swoop."
            ref.forbid(f"{attacker.name} is not Airborne. {advice}", clauses.SWOOP_RIDERS, readings.SWOOP_ACTION)
    if assault.name != "charge":
        return False
    aloft = bool(target and target.airborne)
    together = bool(battle and attacker and target and target in battle.foes(attacker))
    return blows.dives(
        ref,
        airborne=attacker is None or attacker.airborne,
        target_airborne=aloft if assault.target_airborne is None else assault.target_airborne,
        engaged=together if assault.engaged is None else assault.engaged,
    )


def _close_in(
    ref: Referee,
    battle: Chronopia,
    act: Act,
    assault: Assault,
    attacker: Model,
    target: Model,
    orders: Orders,
) -> Chronopia:
    altitude = _striking_level(ref, assault, attacker, target)
    distance, start, goal = assault.moved, battle.piece(attacker), battle.piece(target)
    if start and goal and assault.name != "strike":
        journey = journey_of(battle, attacker, [geometry.toward(start, goal)])
        interrupts.undeclared(ref, battle, act, orders, attacker, journey.path, target)
        # A typed distance is a way round, which the board cannot follow.
        if attacker.airborne and distance is None:
            check_crossing(ref, journey, max(attacker.altitude, altitude))
        distance = journey.length if distance is None else distance
        battle = moved(battle, journey.end, journey.path)
        ref.note(distance=distance)
    if attacker.mv and distance is not None:
        flight.check_distance(ref, attacker.name, attacker.mv, distance, flying=attacker.airborne, run=assault.run)
        left = flight.allowance(ref, attacker.mv, flying=True, run=assault.run) - distance
        if assault.name == "swoop" and start and left > 0:
            ref.say(f"It has {inches(left)} of its move left, for {code('/board move')}.", clauses.SWOOP)
    if attacker.airborne:
        battle = battle.with_units(attacker.at(Level.aloft(altitude)))
    return battle.disengaging(attacker) if assault.name == "swoop" else battle


def _striking_level(ref: Referee, assault: Assault, attacker: Model, target: Model) -> Fraction:
    """The level that the attacker strikes from, if it can get there in this action."""
    if not attacker.airborne:
        if target.airborne:
            check_swat(ref, ref.stat("sz", None, attacker.sz, attacker.name), attacker.elevation, target.altitude)
        return attacker.elevation
    # Every model is at least SZ 1, so a flyer that low needs nobody's SZ.
    needs_size = not target.airborne and attacker.altitude > target.elevation + 1
    size = ref.stat("target_size", assault.target_size, target.sz, target.name) if needs_size else 1
    altitude = striking_altitude(attacker.altitude, target.position, size)
    if altitude == attacker.altitude:
        return altitude
    mv, bases = assault.mv or flying_mv(ref, attacker), (clauses.CLOSE_COMBAT, readings.FLYER_STRIKING)
    rate = Fraction(0) if assault.name == "strike" else flight.climb_rate(ref, mv)
    change = f"from {show(attacker.altitude)} to {show(altitude)}"
    if altitude > mv.ceiling:
        ref.forbid(f"{target.name} is above its ceiling of {mv.ceiling}.", clauses.ALTITUDE, *bases)
    elif abs(altitude - attacker.altitude) > rate:
        nearest = altitude + (rate if attacker.altitude > altitude else -rate)
        ref.forbid(
            f"To strike {target.name} it must go {change}, which is too far for this action. "
            f"First {code(f'/fly to:{show(nearest)}')}.",
            clauses.CLIMB,
            *bases,
        )
    else:
        ref.say(f"It {'descends' if altitude < attacker.altitude else 'climbs'} {change} to strike.", *bases)
    return altitude


def _reactions(
    ref: Referee,
    battle: Chronopia,
    assault: Assault,
    attacker: Model | None,
    target: Model | None,
    orders: Orders,
) -> tuple[Chronopia, list[Next]]:
    if target is None:
        return battle, []
    if assault.name == "swoop":
        return waiting.meet_swoop(ref, battle, attacker, target, orders)
    engaged = bool(battle.foes(target) or assault.engaged)
    battle = battle.engaging(attacker, target) if attacker else battle
    return (
        waiting.meet_charge(ref, battle, attacker, target, engaged=engaged)
        if assault.name == "charge"
        else (battle, [])
    )
