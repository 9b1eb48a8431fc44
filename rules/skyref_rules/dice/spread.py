"""Exact distributions, in whole numbers: adding fractions would spend its time reducing them."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from math import comb

from skyref_rules.dice.budget import Budget, multiplying, reducing

Die = Sequence[tuple[int, int]]
"""A (score, weight) for each face, lowest face first. Neighbours with one score may share an entry."""


@dataclass(frozen=True)
class Spread:
    """Each value, and the number of ways in which it comes up out of `ways`."""

    weights: dict[int, int]
    ways: int

    @property
    def bits(self) -> int:
        return self.ways.bit_length()

    def average(self, of: Callable[[int], int], budget: Budget) -> Fraction:
        budget.spend(len(self.weights) * (2 + multiplying(self.bits, 60)) + reducing(self.bits))
        return Fraction(sum(of(value) * weight for value, weight in self.weights.items()), self.ways)

    def combined(self, other: "Spread", how: Callable[[int, int], int], budget: Budget) -> "Spread":
        """The spread of `how(a, b)`, for independent a and b."""
        budget.spend(20 + len(self.weights) * (1 + len(other.weights)) * (2 + multiplying(self.bits, other.bits)))
        weights: defaultdict[int, int] = defaultdict(int)
        for value, weight in self.weights.items():
            for other_value, other_weight in other.weights.items():
                weights[how(value, other_value)] += weight * other_weight
        return Spread(weights, self.ways * other.ways)


def certain(value: int) -> Spread:
    return Spread({value: 1}, 1)


def binomial(dice: int, hit: int, miss: int, budget: Budget) -> list[int]:
    """The ways for 0, 1, 2… of some dice to hit, when one die hits in `hit` ways and misses in `miss`."""
    bits = (hit + miss).bit_length()
    budget.spend(10 + dice * (2 + 5 * multiplying(dice * bits, bits)))
    if not miss:
        return [0] * dice + [hit**dice]
    ways = [miss**dice]
    for hits in range(dice):
        ways.append(ways[-1] * ((dice - hits) * hit) // ((hits + 1) * miss))
    return ways


def kept_sum(die: Die, dice: int, kept: range, budget: Budget) -> Spread:
    """The spread of the scores at the `kept` places, among so many dice sorted by face.

    A spread is a polynomial whose powers are values and whose coefficients are ways, so adding dice is
    multiplying polynomials. Laid out in one long integer, a slot to each coefficient, they are multiplied by
    Python's own arithmetic, far faster than by loops.
    """
    if not kept:
        return certain(0)
    least, most = min(score for score, _ in die), max(score for score, _ in die)
    one_die = sum(weight for _, weight in die)
    if len(kept) == dice and len(die) == 2 and least != most:
        (low, miss), (high, hit) = die
        hits = enumerate(binomial(dice, hit, miss, budget))
        return Spread({low * dice + (high - low) * number: ways for number, ways in hits}, one_die**dice)

    slot = dice * (one_die - 1).bit_length() // 8 + 1
    slots = len(kept) * (most - least) + 1
    budget.spend(30 + slots * (4 + slot / 30))
    shifts = [((score - least) * slot * 8, weight) for score, weight in die]
    if len(kept) == dice:
        packed = _all_of(shifts, dice, slots * slot * 8, budget)
    else:
        packed = _some_of(shifts, dice, kept, slots * slot * 8, budget)
    row = packed.to_bytes(slots * slot, "little")
    weights = (int.from_bytes(row[start : start + slot], "little") for start in range(0, len(row), slot))
    return Spread({value: ways for value, ways in enumerate(weights, least * len(kept)) if ways}, one_die**dice)


def _all_of(shifts: Die, dice: int, bits: int, budget: Budget) -> int:
    budget.spend(len(shifts) * multiplying(bits // dice, 0) / 2)
    if dice > 1:
        budget.spend(1.5 * multiplying(bits // 2, bits // 2))
    return int(sum(weight << shift for shift, weight in shifts) ** dice)


def _some_of(shifts: Die, dice: int, kept: range, bits: int, budget: Budget) -> int:
    """Deal the dice out face by face from the lowest, so that each one's place in the order is known."""
    factor_bits = dice * max(weight for _, weight in shifts).bit_length()
    budget.spend(len(shifts) * (dice + 1) * (dice + 2) / 2 * (6 + dice / 8 + multiplying(bits, factor_bits) / 2))
    dealt = [1] + [0] * dice
    for shift, weight in shifts:
        before, dealt = dealt, [0] * (dice + 1)
        for start, packed in enumerate(before):
            for stop in range(start, dice + 1) if packed else ():
                showing, scoring = stop - start, max(min(stop, kept.stop) - max(start, kept.start), 0)
                dealt[stop] += packed * (comb(dice - start, showing) * weight**showing) << shift * scoring
    return dealt[dice]


def kept_mean(die: Die, dice: int, kept: range, budget: Budget) -> Fraction:
    """The mean of `kept_sum`, for far less work.

    Start every kept die at the last face's score. Each step down to a lower face then changes the score
    of those kept dice that show it or less, and how many dice do that is binomial.
    """
    one_die = sum(weight for _, weight in die)
    budget.spend(reducing(dice * one_die.bit_length()))
    ways, at_or_below = one_die**dice, 0
    total = die[-1][0] * len(kept) * ways
    for (score, weight), (next_score, _) in pairwise(die):
        at_or_below += weight
        budget.spend(20 + dice * (3 + multiplying(ways.bit_length(), 0)))
        numbers = enumerate(binomial(dice, at_or_below, one_die - at_or_below, budget))
        total += (score - next_score) * sum(len(kept[: max(n - kept.start, 0)]) * w for n, w in numbers)
    return Fraction(total, ways)
