"""One term of dice, such as `4d6ro1kh3`, as it was asked for."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

MOST_DICE = 1000
MOST_SIDES = 1_000_000
FATE_SHIFT = 2
"""A Fate die is drawn as a d3, and is worth this much less."""


class Faces(NamedTuple):
    """Some of a die's faces: all up to one, all from another, and any others by name."""

    at_most: int | None = None
    at_least: int | None = None
    named: frozenset[int] = frozenset()

    def holds(self, face: int) -> bool:
        at_most, at_least, named = self
        return face in named or (at_most is not None and face <= at_most) or (at_least is not None and face >= at_least)

    def joined(self, other: "Faces | None") -> "Faces":
        if other is None:
            return self
        return Faces(
            max((end for end in (self.at_most, other.at_most) if end is not None), default=None),
            min((end for end in (self.at_least, other.at_least) if end is not None), default=None),
            self.named | other.named,
        )

    def how_many(self, among: range) -> int:
        start = among.start if self.at_most is None else max(among.start, self.at_most + 1)
        stop = among.stop if self.at_least is None else min(among.stop, self.at_least)
        between = range(start, stop)
        return len(among) - len(between) + sum(face in between for face in self.named)

    def written(self, operator: str) -> str:
        parts = [str(face) for face in sorted(self.named)]
        if self.at_most is not None:
            parts.append(f"<={self.at_most}")
        if self.at_least is not None:
            parts.append(f">={self.at_least}")
        return "".join(operator + part for part in parts)


class Cut(NamedTuple):
    """Keep or drop so many of the highest or lowest dice."""

    kind: Literal["kh", "kl", "dh", "dl"]
    number: int


@dataclass(frozen=True)
class Pool:
    """Each die is rerolled if it must be, and explodes if it then may. The cuts come last, in order."""

    count: int
    faces: range
    reroll: Faces | None = None
    reroll_once: bool = False
    explode: Faces | None = None
    cuts: tuple[Cut, ...] = ()
    counts: Faces | None = None
    """When given, the pool is worth the number of its kept dice that show these faces."""

    @property
    def is_fate(self) -> bool:
        return self.faces.start != 1

    def kept(self, dice: int) -> range:
        """The places that the cuts leave, among so many dice sorted from low to high."""
        places = range(dice)
        for kind, number in self.cuts:
            if kind == "kh":
                places = places[-number:]
            elif kind == "kl":
                places = places[:number]
            elif kind == "dl":
                places = places[number:]
            elif number:
                places = places[:-number]
        return places

    @property
    def written(self) -> str:
        text = f"{self.count}d{'F' if self.is_fate else len(self.faces)}"
        if self.reroll:
            text += self.reroll.written("ro" if self.reroll_once else "rr")
        if self.explode:
            text += "!" if self.explode == top_face(self.faces) else self.explode.written("e")
        for kind, number in self.cuts:
            text += f"{kind}{number}"
        return text + self.counts.written("") if self.counts else text


def top_face(faces: range) -> Faces:
    return Faces(named=frozenset([faces[-1]]))
