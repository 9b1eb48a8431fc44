"""Keeping track of which parts of the map are taken."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import product
from typing import Generic, TypeVar

from skyref_bot.pictures.canvas import Box

T = TypeVar("T")

_CELL = 64


class Crowd(Generic[T]):
    """Things filed by the cells that their boxes cover, so that a search looks only at its neighbours."""

    def __init__(self) -> None:
        self._cells: defaultdict[tuple[int, int], list[tuple[Box, T]]] = defaultdict(list)

    def add(self, box: Box, thing: T) -> None:
        for cell in _cells(box):
            self._cells[cell].append((box, thing))

    def within(self, box: Box) -> Iterator[T]:
        """The things whose boxes meet this one, some of them more than once."""
        return (thing for cell in _cells(box) for taken, thing in self._cells.get(cell, ()) if taken.meets(box))

    def is_clear(self, box: Box) -> bool:
        return not any(True for _ in self.within(box))


def _cells(box: Box) -> Iterator[tuple[int, int]]:
    left, top, right, bottom = (int(side // _CELL) for side in box)
    return product(range(left, right + 1), range(top, bottom + 1))
