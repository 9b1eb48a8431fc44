"""The base game's test: a d20, equal or under."""

from fractions import Fraction

from skyref_rules.chronopia import readings, words
from skyref_rules.core.dice import Dice
from skyref_rules.core.events import Rolled, Tested
from skyref_rules.core.messages import together
from skyref_rules.core.ruling import Referee


def passes(ref: Referee, needs: int, face: int) -> bool:
    if ref.choice(readings.D20_TEST) == "on" and face in (1, 20):
        return face == 1
    return face <= needs


def probability(ref: Referee, needs: int) -> Fraction:
    fewest, most = (1, 19) if ref.choice(readings.D20_TEST) == "on" else (0, 20)
    return Fraction(min(max(needs, fewest), most), 20)


def note_needs(ref: Referee, needs: int) -> None:
    ref.note(needs=needs, chance=probability(ref, needs))


def offer(ref: Referee, needs: int) -> None:
    ref.say(words.roll_a_d20(needs=needs, chance=probability(ref, needs)), readings.D20_TEST)


def roll(ref: Referee, dice: Dice, needs: int, name: str) -> tuple[int, bool]:
    face = dice.roll(20)
    passed = passes(ref, needs, face)
    ref.record(Rolled(name=name, score=face, needs=needs, test="at most", passed=passed))
    rolled = words.rolled_a_d20(face=face, needs=needs, chance=probability(ref, needs))
    natural = words.natural_roll(face=face, passed=passed) if passed != (face <= needs) else None
    ref.say(together(rolled, natural), readings.D20_TEST, again=True)
    return face, passed


def record_test(ref: Referee, unit: int | None, name: str, needs: int, passed: bool | None = None) -> None:
    ref.record(Tested(unit=unit, name=name, needs=needs, chance=probability(ref, needs), passed=passed))
