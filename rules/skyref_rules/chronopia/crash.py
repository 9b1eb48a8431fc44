"""Crashes."""

import math
from fractions import Fraction

from skyref_rules.chronopia import clauses, d20, readings
from skyref_rules.core.dice import Dice
from skyref_rules.core.numbers import inches, signed
from skyref_rules.core.ruling import Referee, Ruling


def crash_damage(ref: Referee, size: int, distance: Fraction) -> int:
    damage = size + math.floor(distance)
    rounded = "" if distance.denominator == 1 else ", rounded down,"
    ref.say(
        f"SZ {size} + {inches(distance)} travelled{rounded} = DAM {damage}.",
        clauses.CRASH,
        readings.CRASH_DAMAGE,
    )
    ref.note(damage=damage)
    return damage


def falls(ref: Referee, ld: int, dice: Dice, modifier: int = 0) -> bool:
    """Make the survivor's LD test."""
    ref.say(f"Having survived, it tests LD {ld}{f' {signed(modifier)}' if modifier else ''}.", clauses.CRASH_FALL)
    fell = not d20.roll(ref, dice, ld + modifier)[1]
    if fell:
        ref.say("It falls, and takes falling damage.", clauses.CRASH_FALL, readings.FALLING)
    ref.note(falls=fell)
    return fell


def crash(
    ref: Referee,
    size: int,
    distance: Fraction,
    ld: int | None = None,
    dice: Dice | None = None,
    modifier: int = 0,
) -> Ruling:
    damage = crash_damage(ref, size, distance)
    ref.say(f"Test its armour against DAM {damage}.", readings.ARMOUR_TEST)
    if ld is None or dice is None:
        needs = "LD" if ld is None else f"LD, needing {ld + modifier} or under"
        ref.say(f"If it survives it tests {needs}, and falls if it fails.", clauses.CRASH_FALL, readings.FALLING)
        return ref.ruling(f"The crash is DAM {damage}.")
    outcome = "falls" if falls(ref, ld, dice, modifier) else "stays in the air"
    return ref.ruling(f"The crash is DAM {damage}. If it lives, it {outcome}.")
