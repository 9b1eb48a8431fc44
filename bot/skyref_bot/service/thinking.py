"""Keeps slow handlers out of the queue, which every server shares.

A game is immutable, and most handlers only work out an outcome from it and its journal. So a handler can run on a
thread, and its outcome can be stored afterwards if the game is still the same. Until then nobody has seen its dice.
"""

import asyncio
import sys
from dataclasses import dataclass, replace
from weakref import WeakValueDictionary

from skyref_bot.calls.call import Call
from skyref_bot.calls.running import run
from skyref_bot.calls.spec import Answer
from skyref_bot.model.request import Place
from skyref_bot.store.reading import NeedsTheQueue, for_reading

_THREADS_TURN = 0.0005
"""Seconds. Python's own is 0.005."""


def keep_threads_turns_short() -> None:
    """One command needs the interpreter some dozens of times, and each time waits out a busy thread's turn."""
    sys.setswitchinterval(_THREADS_TURN)


class Turns:
    """A lock for each channel. Those that nobody holds or waits for are forgotten."""

    def __init__(self) -> None:
        self._locks: WeakValueDictionary[Place, asyncio.Lock] = WeakValueDictionary()

    def of(self, place: Place) -> asyncio.Lock:
        return self._locks.setdefault(place, asyncio.Lock())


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


async def think(call: Call) -> Thought:
    reading = replace(call, store=for_reading(call.store))
    try:
        return Thought(call, await asyncio.to_thread(lambda: asyncio.run(run(reading))))
    except NeedsTheQueue:
        return Thought(call, None)
