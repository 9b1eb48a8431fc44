"""A report is written on a thread, which shares one interpreter with every other server's commands."""

import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")

_SLICE = 0.003


def paced(items: Iterable[T]) -> Iterator[T]:
    """After each few milliseconds of work on the items, rest for as long again."""
    began = time.thread_time()
    for item in items:
        yield item
        if (worked := time.thread_time() - began) > _SLICE:
            time.sleep(worked)
            began = time.thread_time()
