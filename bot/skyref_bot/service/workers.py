"""Worker processes, so that no game's work can hold up the event loop, or another game for long.

Nobody can tell beforehand how long a job will take. So one worker is an express lane: it soon gives up on a job,
which then starts again on one of the others. Jobs change nothing themselves, so that is safe.
"""

import asyncio
import multiprocessing
import os
import pickle
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from ctypes import c_double
from dataclasses import dataclass
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from multiprocessing.sharedctypes import RawValue
from typing import Protocol, TypeVar

from cachetools import LRUCache

from skyref_bot.service.worker import TooLong, answer_to, serve
from skyref_rules.core.words import counted

T = TypeVar("T")

DEADLINE = 30.0
"""Seconds that a job may run before its worker is killed."""
EXPRESS_LIMIT = 0.4
"""Seconds of processor time, so that a busy machine does not make a short job look long."""
_EXPRESS_DEADLINE = 5.0
"""For a job that is inside one long call to C, where it cannot be interrupted."""
_START_DEADLINE = 60.0
_KINDS_TIMED = 1000

_DIED = "The process that was working on that stopped, and nothing was changed. Please try again."
RESTARTING = "I am restarting, and nothing was changed. Try again in a minute."


class Unfinished(Exception):
    """A job gave no answer. The message is for the player."""


class Workers(Protocol):
    async def run(self, kind: Hashable, job: Callable[[], T], *, slow: bool = False) -> T:
        """The job and its result must pickle.

        Where it is tried first depends on `slow`, which is a guess, and on how long the last job of its `kind` took.
        """


class InProcess:
    """For a program with one user, who would gain nothing by waiting for a worker to start."""

    async def run(self, kind: Hashable, job: Callable[[], T], *, slow: bool = False) -> T:
        return _result(job, await asyncio.to_thread(answer_to, pickle.dumps(job)))


def _result(job: Callable[[], T], answer: bytes) -> T:
    """The job is here only for its type."""
    result: T | BaseException = pickle.loads(answer)
    if isinstance(result, BaseException):
        raise result
    return result


class _Worker:
    """One process. It starts when it is first needed, and again after it has died."""

    def __init__(self, deadline: float, *, express: bool = False) -> None:
        self._deadline = deadline
        self._limit = RawValue(c_double) if express else None
        self._running: tuple[BaseProcess, Connection] | None = None
        self._thread = ThreadPoolExecutor(1, "worker's pipe")
        self._closed = False
        self.took = 0.0
        """Seconds, for its last job."""

    async def ask(self, job: bytes) -> bytes:
        """Raises `TimeoutError` if it overruns, and `EOFError` or `OSError` if it dies."""
        self.limit_to(EXPRESS_LIMIT)
        return await asyncio.get_running_loop().run_in_executor(self._thread, self._exchange, job)

    def limit_to(self, seconds: float) -> None:
        if self._limit is not None:
            self._limit.value = seconds

    def close(self) -> None:
        self._closed = True
        if running := self._running:
            running[0].kill()
        self._thread.submit(self._kill)
        self._thread.shutdown(wait=False)

    def _exchange(self, job: bytes) -> bytes:
        try:
            pipe = self._running[1] if self._running and self._running[0].is_alive() else self._start()
            self.took = self._deadline
            pipe.send_bytes(job)
            answer, self.took = _received(pipe, self._deadline)
            return answer
        except (OSError, EOFError):
            self._kill()
            raise

    def _start(self) -> Connection:
        self._kill()
        context = multiprocessing.get_context("spawn")
        ours, theirs = context.Pipe()
        process = context.Process(target=serve, args=(theirs, self._limit), name="skyref worker")
        with theirs:
            process.start()
        self._running = process, ours
        if self._closed:
            raise EOFError
        _received(ours, _START_DEADLINE)
        return ours

    def _kill(self) -> None:
        if running := self._running:
            self._running = None
            process, pipe = running
            process.kill()
            process.join()
            pipe.close()


def _received(pipe: Connection, seconds: float) -> tuple[bytes, float]:
    if not pipe.poll(seconds):
        raise TimeoutError
    answer, took = pipe.recv()
    return answer, took


@dataclass(eq=False)
class _Waiting:
    choices: list[_Worker]
    expected: float
    given: asyncio.Future[_Worker]


class Pool:
    def __init__(self, size: int | None = None, deadline: float = DEADLINE) -> None:
        """`size` does not count the express worker."""
        size = size or max(2, min(4, (os.cpu_count() or 1) - 1))
        self._deadline = deadline
        self._express = _Worker(_EXPRESS_DEADLINE, express=True)
        self._others = [_Worker(deadline) for _ in range(size)]
        self._idle = {self._express, *self._others}
        self._waiting: list[_Waiting] = []
        self._express_expects = 0.0
        """How long the job that it has is expected to take."""
        self._last_took: LRUCache[Hashable, float] = LRUCache(_KINDS_TIMED)
        """For each kind of job. The express worker goes first to those whose last job was shortest."""
        self._closed = False

    async def run(self, kind: Hashable, job: Callable[[], T], *, slow: bool = False) -> T:
        packed, expected = pickle.dumps(job), EXPRESS_LIMIT if slow else self._last_took.get(kind, EXPRESS_LIMIT / 2)
        choices = [self._express, *self._others] if expected < EXPRESS_LIMIT else [*self._others, self._express]
        with suppress(TooLong):
            return _result(job, await self._ask(kind, packed, choices, expected))
        return _result(job, await self._ask(kind, packed, self._others, expected))

    def close(self) -> None:
        """Every job in hand, and any that comes later, raises `Unfinished`."""
        if not self._closed:
            self._closed = True
            for worker in (self._express, *self._others):
                worker.close()

    async def _ask(self, kind: Hashable, job: bytes, choices: list[_Worker], expected: float) -> bytes:
        worker = await self._take(choices, expected)
        if worker is self._express:
            self._express_expects = expected
        try:
            if self._closed:
                raise Unfinished(RESTARTING)
            return await worker.ask(job)
        except TimeoutError:
            if worker is self._express:
                raise TooLong from None
            raise Unfinished(
                f"That was taking more than {counted(round(self._deadline), 'second')}, so I stopped it. "
                "Nothing was changed. Try it in smaller parts."
            ) from None
        except (OSError, EOFError):
            raise Unfinished(RESTARTING if self._closed else _DIED) from None
        finally:
            self._last_took[kind] = worker.took
            self._give_back(worker)

    async def _take(self, choices: list[_Worker], expected: float) -> _Worker:
        if worker := next((each for each in choices if each in self._idle), None):
            self._idle.remove(worker)
            return worker
        waiting = _Waiting(choices, expected, asyncio.get_running_loop().create_future())
        self._waiting.append(waiting)
        if expected < EXPRESS_LIMIT <= self._express_expects:
            # That job is only there on the chance that it is short.
            self._express.limit_to(0)
        try:
            return await waiting.given
        except asyncio.CancelledError:
            if not waiting.given.cancelled():
                self._give_back(waiting.given.result())
            raise

    def _give_back(self, worker: _Worker) -> None:
        self._waiting = [waiting for waiting in self._waiting if not waiting.given.done()]
        in_line = [waiting for waiting in self._waiting if worker in waiting.choices]
        if worker is self._express:
            # Among equals the newest, since the oldest is next for the other workers.
            in_line.reverse()
            in_line.sort(key=lambda waiting: waiting.expected)
        if in_line:
            in_line[0].given.set_result(worker)
        else:
            self._idle.add(worker)
