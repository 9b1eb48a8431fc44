"""How a player's dice compare with what fair dice would give. High is not always good, so none is "lucky"."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from math import erfc, sqrt

from skyref_rules.core.words import counted

_ENOUGH_DICE = 5
_USUAL_DEVIATIONS = 1
_RAREST = 10_000


@dataclass(frozen=True)
class Luck:
    dice: int
    sides: int | None
    """The size of the dice, when they were all alike."""
    total: int
    expected: Fraction
    deviations: float
    """Standard deviations above expectation. Each die weighs the same, so a d100 does not drown the d6s."""


def luck(dice: Iterable[tuple[int, int]]) -> Luck:
    """Weigh (sides, face) pairs. A one-sided die is left out, having no luck in it."""
    thrown = [(sides, face) for sides, face in dice if sides > 1]
    sizes = Counter(sides for sides, _ in thrown)
    scores = sum((face - (sides + 1) / 2) / sqrt((sides**2 - 1) / 12) for sides, face in thrown)
    return Luck(
        dice=len(thrown),
        sides=next(iter(sizes)) if len(sizes) == 1 else None,
        total=sum(face for _, face in thrown),
        expected=Fraction(sum((sides + 1) * number for sides, number in sizes.items()), 2),
        deviations=scores / sqrt(len(thrown)) if thrown else 0.0,
    )


def describe(luck: Luck) -> str:
    if not luck.dice:
        return "No dice yet."
    dice = counted(luck.dice, f"d{luck.sides}") if luck.sides else f"{luck.dice} dice of mixed sizes"
    averages = f"average {luck.total / luck.dice:.1f} against {float(luck.expected / luck.dice):.1f} expected"
    return f"{dice}, {averages}: {_judgement(luck)}."


def _judgement(luck: Luck) -> str:
    if luck.dice < _ENOUGH_DICE:
        return "too few to judge"
    if abs(luck.deviations) < _USUAL_DEVIATIONS:
        return "neither high nor low"
    side = "high" if luck.deviations > 0 else "low"
    lead = side if luck.sides else f"{side}, weighing each die alike"
    # The normal curve's tail, which is close enough from a handful of dice on.
    tail = erfc(abs(luck.deviations) / sqrt(2)) / 2
    often = f"about 1 time in {round(1 / tail):,}" if tail > 1 / _RAREST else f"under 1 time in {_RAREST:,}"
    return f"{lead}; fair dice run this {side} {often}"
