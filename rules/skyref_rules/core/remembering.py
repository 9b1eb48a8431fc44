"""Indexes over the tuples that frozen values hold."""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Generic, TypeVar

T = TypeVar("T")
R = TypeVar("R")


class _Identity(Generic[T]):
    """A cache key that stands for one object. Holding the object keeps its id from being used again."""

    __slots__ = ("value",)

    def __init__(self, value: T) -> None:
        self.value = value

    def __hash__(self) -> int:
        return id(self.value)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Identity) and other.value is self.value


def remembered(work_out: Callable[[T], R], most: int = 8) -> Callable[[T], R]:
    """Cache a function of one immutable object by identity, since hashing a whole army costs as much as a scan.

    A `cached_property` would not do: `.but()` copies it, and it would then describe the old value.
    """

    @lru_cache(maxsize=most)
    def cached(key: _Identity[T]) -> R:
        return work_out(key.value)

    @wraps(work_out)
    def look_up(value: T) -> R:
        return cached(_Identity(value))

    return look_up
