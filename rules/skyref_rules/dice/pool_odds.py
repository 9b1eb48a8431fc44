"""The exact odds of one pool.

However a pool explodes, it ends with exactly `count` dice that did not, and some number that did. The two
kinds are independent, and that number is negative binomial. Everything about explosions follows from this.
"""

from collections import defaultdict
from collections.abc import Iterable
from fractions import Fraction
from functools import cached_property
from itertools import pairwise
from math import comb, gcd, inf, lcm
from operator import add
from typing import NamedTuple

from skyref_rules.dice.budget import Budget, TooCostly, multiplying, reducing
from skyref_rules.dice.pool import Pool
from skyref_rules.dice.spread import Die, Spread, certain, kept_mean, kept_sum

_NO_METHOD = "I have no exact method for dice that explode in this way. Explode on the top face only."


class _Run(NamedTuple):
    """Neighbouring faces that the pool treats alike, and the ways for a die to end on each of them."""

    faces: range
    weight: int
    explodes: bool
    counted: bool


class PoolOdds:
    def __init__(self, pool: Pool, budget: Budget) -> None:
        self.pool, self.budget = pool, budget
        runs = _runs(pool)
        budget.spend(100 + 40 * len(runs))
        self.calm = [run for run in runs if not run.explodes]
        self.wild = [run for run in runs if run.explodes]
        if not pool.cuts:
            # With nothing to push out of a keep, a die that scores 0 and explodes might as well not be there.
            self.wild = [run for run in self.wild if self._scores(run) != range(1)]
        self.calm_ways, self.wild_ways = _ways(self.calm), _ways(self.wild)
        if self.wild and pool.cuts and (len(self.wild[0].faces) > 1 or self.wild != runs[-1:]):
            raise TooCostly(_NO_METHOD)
        self.settled = sum(cut.number for cut in pool.cuts) if self.wild else 0
        """From this many explosions on, each further one does the same: adds its die, or adds nothing."""
        self.grows = bool(self.wild) and not any(cut.kind in ("kh", "kl") for cut in pool.cuts)
        if self.grows and pool.cuts:
            self.grows = self._scores(self.wild[0]) != range(1)

    @cached_property
    def bounds(self) -> tuple[float, float]:
        """Nothing that the pool can be worth lies outside these."""
        scores = [self._scores(run) for run in (*self.calm, *self.wild)]
        least, most = min(each[0] for each in scores), max(each[-1] for each in scores)
        if self.grows and self._scores(self.wild[0])[0] < 0:
            return -inf, inf
        fewest_dice = len(self.pool.kept(self.pool.count))
        most_dice = len(self.pool.kept(self.pool.count + self.settled))
        low = least * (most_dice if least < 0 else fewest_dice)
        return low, inf if self.grows else max(most * most_dice, most * fewest_dice)

    def mean(self) -> Fraction:
        count = self.pool.count
        if not self.pool.cuts:
            self.budget.spend(reducing(100))
            scores = [(self._scores(run), run) for run in (*self.calm, *self.wild)]
            doubled = sum((each[0] + each[-1]) * len(run.faces) * run.weight for each, run in scores)
            return Fraction(count * doubled, 2 * self.calm_ways)

        numbers, die = self._explosions(self.settled), self._die(self.calm)
        wild_score = self._scores(self.wild[0])[0] if self.wild else 0
        mean = Fraction(0)
        for number, weight in numbers.weights.items():
            self.budget.spend(3 * reducing(numbers.bits + count * self.calm_ways.bit_length()))
            calm_places, wild_kept = self._kept(number)
            given = kept_mean(die, count, calm_places, self.budget) + wild_kept * wild_score
            mean += given * Fraction(weight, numbers.ways)
        if self.grows:
            uncounted = Fraction(count * self.wild_ways, self.calm_ways) - numbers.average(int, self.budget)
            mean += uncounted * wild_score
        return mean

    def spread(self, cap: int | None = None) -> Spread:
        """What the pool is worth. One that `grows` needs a cap: all worths from there up are lumped at it."""
        if not self.grows:
            return self._given(self._explosions(self.settled))
        assert cap is not None
        least = self._scores(self.wild[0])[0]
        if least < 1:
            raise TooCostly(_NO_METHOD)
        enough = self.settled + max(-((int(self.bounds[0]) - cap) // least), 0)
        return self._given(self._explosions(enough), cap)

    def remainders(self, modulus: int) -> Spread:
        """A finite spread that leaves the same remainders as the pool does, on division by `modulus`."""
        if not self.grows:
            return self.spread()
        if self.pool.cuts or len(self._die(self.wild)) > 1:
            raise TooCostly(_NO_METHOD)
        # A die that explodes `modulus` times is back where it began, so each run can be cut off there.
        wild, both = self.wild_ways, self.wild_ways + self.calm_ways
        self.budget.spend(modulus * 3 * multiplying(modulus * both.bit_length(), modulus * both.bit_length()))
        run = [(number, wild**number * both ** (modulus - 1 - number)) for number in range(modulus)]
        return self._given(kept_sum(run, self.pool.count, range(self.pool.count), self.budget))

    def _explosions(self, most: int) -> Spread:
        """How many dice explode, with `most` standing for that many or more."""
        if not most:
            return certain(0)
        shared = gcd(self.calm_ways, self.wild_ways)
        count, calm, wild = self.pool.count, self.calm_ways // shared, self.wild_ways // shared
        bits = (count + most) * (calm + wild).bit_length()
        self.budget.spend(most * (10 + 3 * multiplying(bits, bits) + min(count, most)))
        ways = (calm + wild) ** (count + most)
        weights = {
            number: comb(count + number - 1, number) * calm**count * wild**number * (calm + wild) ** (most - number)
            for number in range(most)
        }
        return Spread({**weights, most: ways - sum(weights.values())}, ways)

    def _given(self, explosions: Spread, cap: int | None = None) -> Spread:
        """The pool's worth, when the number of its explosions has this spread."""
        count, calm_die, budget = self.pool.count, self._die(self.calm), self.budget
        if not self.wild:
            return kept_sum(calm_die, count, self.pool.kept(count), budget)

        def capped(left: int, right: int) -> int:
            return left + right if cap is None else min(left + right, cap)

        # Only a few sets of places are ever kept among the calm dice, so each is worked out once.
        wild_die = kept_sum(self._die(self.wild), 1, range(1), budget)
        wild_sums, cases = [certain(0)], defaultdict(list)
        for number, weight in explosions.weights.items():
            calm_places, wild_kept = self._kept(number)
            while len(wild_sums) <= wild_kept:
                wild_sums.append(wild_sums[-1].combined(wild_die, add, budget))
            cases[calm_places].append((weight, wild_sums[wild_kept]))
        parts = []
        for calm_places, wild_parts in cases.items():
            calm = kept_sum(calm_die, count, calm_places, budget)
            parts.append(
                (
                    sum(weight for weight, _ in wild_parts),
                    _mixed(wild_parts, budget).combined(calm, capped, budget),
                )
            )
        return _mixed(parts, budget)

    def _kept(self, explosions: int) -> tuple[range, int]:
        """The places kept among the dice that did not explode, and how many are kept of those that did."""
        self.budget.spend(10 + 3 * len(self.pool.cuts))
        count = self.pool.count
        places = self.pool.kept(count + explosions)
        calm = range(min(places.start, count), min(places.stop, count))
        return calm, len(places) - len(calm)

    def _scores(self, run: _Run) -> range:
        return range(run.counted, run.counted + 1) if self.pool.counts else run.faces

    def _die(self, runs: list[_Run]) -> Die:
        die: list[tuple[int, int]] = []
        for run in runs:
            scores = self._scores(run)
            self.budget.spend(14 * len(scores))
            weight = run.weight * len(run.faces) // len(scores)
            if die and die[-1][0] == scores[0]:
                weight += die.pop()[1]
            die += [(score, weight) for score in scores]
        shared = gcd(*(weight for _, weight in die))
        return [(score, weight // shared) for score, weight in die]


def _runs(pool: Pool) -> list[_Run]:
    """The faces that a die can end on, in a few runs, so that a d1000000 costs no more than a d6."""
    edges = {pool.faces.start, pool.faces.stop}
    for faces in (pool.reroll, pool.explode, pool.counts):
        if faces:
            named = [face for face in (faces.at_most, faces.at_least, *faces.named) if face is not None]
            edges |= {edge for face in named for edge in (face, face + 1) if edge in pool.faces}
    runs = []
    for start, stop in pairwise(sorted(edges)):
        weight = 0 if pool.reroll and pool.reroll.holds(start) else 1
        if pool.reroll and pool.reroll_once:
            # Out of sides² pairs of throws: it stood whatever came next, or it came second.
            weight = weight * len(pool.faces) + pool.reroll.how_many(pool.faces)
        explodes = pool.explode is not None and pool.explode.holds(start)
        counted = pool.counts is not None and pool.counts.holds(start)
        if weight:
            runs.append(_Run(range(start, stop), weight, explodes, counted))
    return runs


def _ways(runs: Iterable[_Run]) -> int:
    return sum(len(run.faces) * run.weight for run in runs)


def _mixed(parts: list[tuple[int, Spread]], budget: Budget) -> Spread:
    """The spread of picking one of the parts, by weight, and then a value from it."""
    # The parts' ways are powers of the same few numbers, so their common multiple stays small.
    bits = max(part.bits for _, part in parts)
    budget.spend(len(parts) * reducing(bits))
    ways = lcm(*(part.ways for _, part in parts))
    weights: defaultdict[int, int] = defaultdict(int)
    for share, part in parts:
        scale = share * (ways // part.ways)
        budget.spend(len(part.weights) * (1 + multiplying(scale.bit_length(), part.bits)))
        for value, weight in part.weights.items():
            weights[value] += weight * scale
    return Spread(weights, ways * sum(share for share, _ in parts))
