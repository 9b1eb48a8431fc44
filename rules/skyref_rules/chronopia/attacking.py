"""Starting a swoop, a charge or a strike between models of the armies."""

from dataclasses import replace

from skyref_rules.army.battle import Act
from skyref_rules.army.unit import check_own, check_standing
from skyref_rules.chronopia import blows, waiting
from skyref_rules.chronopia.assault import Assault, check_kind
from skyref_rules.chronopia.battle import Chronopia
from skyref_rules.chronopia.closing import close_in
from skyref_rules.chronopia.model import Model
from skyref_rules.chronopia.resolving import keep, resolve, resume
from skyref_rules.chronopia.steps import Given
from skyref_rules.chronopia.unfinished import Blow, Next, Orders
from skyref_rules.core.dice import Dice, RealDice
from skyref_rules.core.errors import Unreadable
from skyref_rules.core.marks import code
from skyref_rules.core.ruling import Referee, Ruling

_FIRST = {"brace": "A Brace comes first.", "counter-charge": "A Counter-charge comes first."}


def attack(
    ref: Referee, battle: Chronopia, act: Act, assault: Assault, orders: Orders, dice: Dice
) -> tuple[Chronopia, Ruling]:
    """Check an attack, bring the models together, and roll it unless a reaction has to come first."""
    attacker, target = assault.attacker, assault.target
    battle, attacker = battle.learning(attacker, cc=assault.cc, dam=assault.dam, mv=assault.mv, sz=assault.size)
    battle, target = battle.learning(target, sz=assault.target_size)
    check_standing(ref, attacker, target)
    if attacker:
        check_own(ref, act.seat, attacker)
    if target and target.seat == act.seat:
        ref.forbid(f"{target.name} is on your own side.")
    assault = replace(assault, attacker=attacker, target=target)
    dive = check_kind(ref, assault, battle)
    if ref.objects:
        return battle, ref.ruling()
    cc, dam = blows.cc_and_dam(ref, assault.cc, assault.dam, attacker)
    if attacker and target:
        battle = close_in(ref, battle, act, assault, attacker, target, orders)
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
        if real:
            return _reaction_first(ref, battle, act, [*reactions, blow], dice)
        assert target is not None
        ref.say(f"Go on with the button, or {code('/chronopia resolve')}.")
        first = _FIRST.get(str(ref.facts["reaction"]), "Its owner is asked first.")
        battle = keep(battle, act, [*reactions, blow])
        return battle, ref.ruling(f"The {assault.name} on {target.name} {odds}. {first}")
    return resolve(ref, battle, act, [blow, *reactions], Given(), dice, armour_too=real)


def _reaction_first(
    ref: Referee, battle: Chronopia, act: Act, steps: list[Next], dice: Dice
) -> tuple[Chronopia, Ruling]:
    """Roll the reaction, and then the attack if there is a face for it. The facts stay those of the attack."""
    reaction, facts = steps[0], dict(ref.facts)
    if not isinstance(reaction, Blow) or reaction.striker is None:
        raise Unreadable("rolled: a reaction from Wait has to be chosen before any roll. Leave it out for now.")
    # The command's own cc: and dam: are the attacker's, so it cannot ask for the defender's.
    if (defender := battle.unit(reaction.striker)).cc is None or defender.dam is None:
        raise Unreadable(
            f"{defender.name} strikes first, and I need its CC and DAM. Leave out rolled: and I will ask for them."
        )
    battle, ruling = resolve(ref, battle, act, steps, Given(), dice, armour_too=True)
    ref.facts = facts | {"reaction_hit": ref.facts["hit"]}
    rest = next((attack for attack in battle.attacks if attack.id == act.entry), None)
    if rest is None or dice.exhausted or not isinstance(rest.steps[0], Blow):
        return battle, ref.ruling(ruling.answer)
    battle, second = resume(ref, battle, act, rest, Given(), dice)
    return battle, ref.ruling(f"{ruling.answer} {second.answer}")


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
    if assault.name == "charge":
        return waiting.meet_charge(ref, battle, attacker, target, engaged=engaged)
    return battle, []
