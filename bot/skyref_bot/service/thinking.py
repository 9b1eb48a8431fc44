"""Keeps slow handlers out of the queue, which every server shares.

A game is immutable, and most handlers only work out an outcome from it and its journal. So a handler can run on a
thread, and its outcome can be stored afterwards if the game is still the same. Until then nobody has seen its dice.
"""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TypeVar
from weakref import WeakValueDictionary

from skyref_bot.calls.call import Call
from skyref_bot.calls.running import run
from skyref_bot.calls.spec import Answer
from skyref_bot.model.request import Place
from skyref_bot.store.reading import NeedsTheQueue, for_reading

T = TypeVar("T")


class Turns:
    """A lock for each channel. Those that nobody holds or waits for are forgotten."""

    def __init__(self) -> None:
        self._locks: WeakValueDictionary[Place, asyncio.Lock] = WeakValueDictionary()

    def of(self, place: Place) -> asyncio.Lock:
        return self._locks.setdefault(place, asyncio.Lock())


class Threads:
    """One thread at a time for each channel, since every busy thread slows the event loop."""

    def __init__(self) -> None:
        self._turns = Turns()

    async def run(self, place: Place, work: Callable[[], T]) -> T:
        async with self._turns.of(place):
            return await asyncio.to_thread(work)


@dataclass(frozen=True)
class Thought:
    call: Call
    answer: Answer | None
    """None if the handler has to run in the queue after all."""

    def holds_for(self, call: Call) -> bool:
        return (self.call.latest, self.call.command) == (call.latest, call.command)


def may_be_slow(call: Call) -> bool:
    spec = call.table.get(call.command.name)
    return bool(spec and spec.reads_history) or bool(call.latest and call.latest.is_large)


async def think(call: Call, threads: Threads) -> Thought:
    reading = replace(call, store=for_reading(call.store))
    try:
        return Thought(call, await threads.run(call.place, lambda: asyncio.run(run(reading))))
    except NeedsTheQueue:
        return Thought(call, None)
