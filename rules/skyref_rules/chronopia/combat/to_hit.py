"""What a blow needs to hit, and the DAM that it does."""

from dataclasses import dataclass

from skyref_rules.chronopia import clauses, d20, readings
from skyref_rules.chronopia.combat import words
from skyref_rules.chronopia.model import Model
from skyref_rules.chronopia.typed_stats import Dam
from skyref_rules.chronopia.unfinished import Blow
from skyref_rules.core.dice import Dice
from skyref_rules.core.errors import Missing
from skyref_rules.core.messages import Message
from skyref_rules.core.ruling import Referee
from skyref_rules.league import readings as league_readings
from skyref_rules.play import attacks

SWOOP_CC = -4
SWOOP_DAM = -2
DIVE_DAM = 2


@dataclass(frozen=True)
class Odds(attacks.Odds):
    needs: int
    dam: Dam


def cc_and_dam(ref: Referee, cc: int | None, dam: int | None, striker: Model | None) -> tuple[int, int]:
    """A striker's two ratings, typed or listed. If both are missing they are asked for together."""
    name, known_cc, known_dam = (striker.name, striker.cc, striker.dam) if striker else ("", None, None)
    if all(rating is None for rating in (cc, dam, known_cc, known_dam)):
        raise Missing("cc", f"I need {name or 'the attacker'}'s CC and DAM. Give them like cc:12 dam:10.")
    return ref.stat("cc", cc, known_cc, name), ref.stat("dam", dam, known_dam, name)


def work_out(ref: Referee, blow: Blow, striker: Model | None = None, target: Model | None = None) -> Odds:
    striker = striker and striker.wielding(blow.using)
    cc, dam = cc_and_dam(ref, blow.cc, blow.dam, striker)
    times = armour_tests(ref, blow.times, striker.dam_times if striker else None)
    modifier = blow.modifier
    needs, damage = cc + modifier, dam
    if blow.name == "swoop":
        needs, damage = needs + SWOOP_CC, damage + SWOOP_DAM
        ref.say(words.swoop_cc(cc=cc, penalty=SWOOP_CC, modifier=modifier, needs=needs), clauses.SWOOP)
        ref.say(words.swoop_dam(dam=dam, penalty=SWOOP_DAM, damage=damage), clauses.SWOOP_DAMAGE)
    elif blow.name in ("charge", "Counter-charge"):
        to_cc, to_dam = int(ref.number(readings.CHARGE_CC)), int(ref.number(readings.CHARGE_DAM))
        needs, damage = needs + to_cc, damage + to_dam
        ref.say(words.charge_cc(cc=cc, bonus=to_cc, modifier=modifier, needs=needs), readings.CHARGE_CC)
        ref.say(words.charge_dam(dam=dam, bonus=to_dam, damage=damage), readings.CHARGE_DAM)
        if blow.dive:
            damage += DIVE_DAM
            ref.say(words.dive_bonus(bonus=DIVE_DAM, damage=damage), clauses.DIVE)
    elif blow.name == "Brace":
        ref.say(words.brace_ratings(cc=cc, modifier=modifier, dam=dam), league_readings.BRACE)
    else:
        ref.say(words.strike_ratings(cc=cc, modifier=modifier, dam=dam), readings.D20_TEST)
    return odds_against(ref, target, with_defence(ref, needs, target), damage, times)


def armour_tests(ref: Referee, typed: int | None, listed: int | None = None) -> int:
    """How many a hit forces, from a typed or a listed multiplier."""
    times = typed or listed or 1
    if listed and times != listed:
        ref.stat("multiplier", times, listed)
    if times == 1 or ref.choice(readings.MULTIPLIER) == "ignored":
        return 1
    ref.say(words.several_armour_tests(times=times), readings.MULTIPLIER)
    return times


def with_defence(ref: Referee, needs: int, target: Model | None) -> int:
    if target is None or not target.defence or ref.choice(readings.DEFENCE) == "ignored":
        return needs
    needs += target.defence
    ref.say(words.defence(target=target, needs=needs), readings.DEFENCE)
    return needs


def bot_tests_armour(ref: Referee, model: Model) -> bool:
    return model.ar is not None and ref.choice(readings.ARMOUR_TEST) != "players"


def odds_against(ref: Referee, target: Model | None, needs: int, damage: int, times: int) -> Odds:
    d20.note_needs(ref, needs)
    ref.note(damage=damage)
    wounds = None
    if target and target.ar is not None and bot_tests_armour(ref, target):
        wounds = attacks.successes(times, 1 - d20.probability(ref, target.ar - damage))
    return Odds(needs, d20.probability(ref, needs), wounds, Dam(damage, times))


def roll_to_hit(
    ref: Referee, name: str, odds: Odds, dice: Dice, attacker: Model | None = None, target: Model | None = None
) -> tuple[bool, Message]:
    face, hit = d20.roll(ref, dice, odds.needs, "to hit")
    ref.note(hit=hit)
    if name == "swoop":
        ref.say(words.swoop_goes_on(), clauses.SWOOP)
    attack = words.attack(attacker=attacker, name=name, target=None)
    outcome = words.hits if hit else words.misses
    return hit, outcome(attack=attack, target=target, face=face, odds=odds)
