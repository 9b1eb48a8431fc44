"""Rolling what was asked for. Nothing is refused here, and the result keeps every die."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple

from skyref_rules.core.dice import Dice
from skyref_rules.dice.expression import Request, value
from skyref_rules.dice.pool import FATE_SHIFT, MOST_DICE, Pool


class Throw(NamedTuple):
    """The dice of one pool, in the order drawn. `rerolled` and `exploded` hold places in `faces`."""

    pool: Pool
    faces: list[int]
    rerolled: Collection[int]
    exploded: Collection[int]

    def kept_places(self) -> set[int]:
        standing = (place for place in range(len(self.faces)) if place not in self.rerolled)
        ranked = sorted(standing, key=self.faces.__getitem__)
        return {ranked[rank] for rank in self.pool.kept(len(ranked))}


@dataclass(frozen=True)
class Result:
    request: Request
    modifier: int
    totals: tuple[int, ...]
    """One for each repeat, with the modifier."""
    throws: tuple[Throw, ...]
    """Each pool of the first repeat, then each of the second, and so on."""
    cut_short: bool
    """Whether the limit on dice stopped a reroll or an explosion."""

    @property
    def successes(self) -> int | None:
        """The totals that meet their test; failing a test, the dice that a counting pool counted."""
        if target := self.request.target:
            return sum(map(target.met_by, self.totals))
        return sum(self.totals) if self.request.counting else None


def roll(request: Request, dice: Dice, modifier: int = 0) -> Result:
    """Roll a request. The modifier goes on each total, or on each die of a counting pool.

    It never changes which dice are drawn, so a roll can be ruled on again from the same faces.
    """
    hand = _Hand(request, dice, modifier)
    on_total = 0 if request.counting else modifier
    totals = [value(request.expression, hand.throw) + on_total for _ in range(request.repeats)]
    return Result(request, modifier, tuple(totals), tuple(hand.throws), hand.cut_short)


class _Hand:
    def __init__(self, request: Request, dice: Dice, modifier: int) -> None:
        self.draw = dice.roll
        self.modifier = modifier
        self.throws: list[Throw] = []
        # Every pool's first dice are set aside, so an early run of explosions cannot starve a later pool.
        self.spare = MOST_DICE - request.repeats * sum([pool.count for pool in request.pools])
        self.cut_short = False

    def throw(self, pool: Pool) -> int:
        """Throw a pool, and say what it is worth."""
        draw, sides, shift = self.draw, len(pool.faces), FATE_SHIFT if pool.is_fate else 0
        faces = kept = [draw(sides) - shift for _ in range(pool.count)]
        rerolled, exploded = self._follow_up(pool, faces, shift) if pool.reroll or pool.explode else ((), ())
        self.throws.append(Throw(pool, faces, rerolled, exploded))
        if rerolled:
            kept = [face for place, face in enumerate(faces) if place not in rerolled]
        if pool.cuts:
            places = pool.kept(len(kept))
            kept = sorted(kept)[places.start : places.stop]
        if pool.counts:
            return sum([pool.counts.holds(face + self.modifier) for face in kept])
        return sum(kept)

    def _follow_up(self, pool: Pool, faces: list[int], shift: int) -> tuple[Collection[int], Collection[int]]:
        """Add the rerolls and explosions to `faces`, and give the places of the dice that caused each."""
        reroll, explode, sides = pool.reroll, pool.explode, len(pool.faces)
        rerolled: set[int] = set()
        exploded: set[int] = set()
        final: set[int] = set()
        # The list grows as it is walked, which puts new dice in the order of the dice that caused them.
        for place, face in enumerate(faces):
            if reroll and place not in final and reroll.holds(face):
                causes = rerolled
            elif explode and explode.holds(face):
                causes = exploded
            else:
                continue
            if not self.spare:
                self.cut_short = True
                break
            self.spare -= 1
            causes.add(place)
            if causes is rerolled and pool.reroll_once:
                final.add(len(faces))
            faces.append(self.draw(sides) - shift)
        return rerolled, exploded
