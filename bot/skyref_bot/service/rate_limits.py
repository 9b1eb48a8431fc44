"""Keeps one user from taking more than their share, through whichever front ends they use."""

import asyncio
import math
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from weakref import WeakValueDictionary

from cachetools import TTLCache

from skyref_bot.model.reply import Reply
from skyref_rules.core.words import counted

_MINUTE = 60
MOST_USERS = 5000
_KEYSTROKES_A_COMMAND = 10


@dataclass(slots=True)
class _Minute:
    ends: float
    used: int = 0


class Allowance:
    """So many a minute for each user, counted from their first."""

    def __init__(self, most: int, of: str, clock: Callable[[], float] = time.monotonic) -> None:
        self._most, self._of, self._clock = most, of, clock
        self._minutes: TTLCache[str, _Minute] = TTLCache(MOST_USERS, _MINUTE, clock)

    def __len__(self) -> int:
        return len(self._minutes)

    def spend(self, user: str) -> Reply | None:
        """Count one more, or give the refusal if there is none left."""
        now = self._clock()
        minute = self._minutes.setdefault(user, _Minute(now + _MINUTE))
        if minute.used < self._most:
            minute.used += 1
            return None
        wait = counted(math.ceil(minute.ends - now), "second")
        limit = f"The limit on {self._of} is {self._most} a minute. Nothing was changed."
        return Reply(f"Slow down, and try again in {wait}.\n{limit}", "refused", private=True)


class Queues:
    """A queue for each user, so that a flood waits behind itself and not in front of everyone else."""

    def __init__(self, at_once: int) -> None:
        self._at_once = at_once
        self._queues: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()

    def of(self, user: str) -> asyncio.Semaphore:
        return self._queues.setdefault(user, asyncio.Semaphore(self._at_once))


class RateLimiter:
    """One for the process, so that a second front end gives nobody a second allowance."""

    def __init__(self, commands_per_minute: int, files_per_minute: int) -> None:
        self.commands = Allowance(commands_per_minute, "commands")
        self.files = Allowance(files_per_minute, "pictures and files")
        self.keystrokes = Allowance(commands_per_minute * _KEYSTROKES_A_COMMAND, "suggestions")
        # A host who allows each user more than two commands a second has to let them overlap.
        self.quick_work = Queues(at_once=max(1, commands_per_minute // 120))
        self.slow_work = Queues(at_once=1)

    def count_files(self, user: str, reply: Reply, *, stored: bool) -> Reply:
        """For a command that was not known beforehand to bring a file. One that counted must still be answered."""
        refusal = self.files.spend(user) if reply.files else None
        if refusal is None:
            return reply
        if stored or reply.illustrated:
            return replace(reply, files=()).with_notes("You have had this minute's pictures, so this one is left out.")
        return refusal
