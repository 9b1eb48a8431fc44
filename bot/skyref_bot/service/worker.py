"""What runs inside a worker process."""

import _thread
import gc
import importlib
import multiprocessing
import os
import pickle
import signal
import threading
import time
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from ctypes import c_double
from multiprocessing.connection import Connection
from types import FrameType

from skyref_bot.store.opening import StoreError
from skyref_rules.core.errors import Unreadable
from skyref_rules.movement.parsing import Parsing
from skyref_rules.orders.parsing import OrderParsing

_LOOK_EVERY = 0.02


class TooLong(KeyboardInterrupt):
    """A job has used up its time in the express lane. Neither asyncio nor `except Exception` swallows this kind."""


class JobFailed(Exception):
    """A bug. The message is its traceback, which would not otherwise leave the worker."""


def serve(pipe: Connection, limit: c_double | None) -> None:
    """Answer jobs until the bot goes.

    One that takes more than `limit` seconds of processor time is given up. The bot may lower that while it runs.
    """
    threading.Thread(target=_die_with_the_bot, daemon=True).start()
    alarm = _Alarm(limit)
    # Ctrl-C and a service manager signal the workers too, but the bot needs them to finish the commands in hand.
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    signal.signal(signal.SIGINT, alarm.ring)
    # Loaded now, so that the first job's time is its own.
    for module in ("skyref_bot.service.answering", "skyref_bot.pictures.png"):
        importlib.import_module(module)
    for parsing in (Parsing, OrderParsing):
        parsing.grammar()
    gc.collect()
    gc.freeze()
    answer, took = b"", 0.0
    while True:
        try:
            pipe.send((answer, took))
            # A job leaves whole games in cycles, and an idle worker would keep them.
            gc.collect()
            job = pipe.recv_bytes()
        except (OSError, EOFError):
            return
        began = time.process_time()
        try:
            with alarm.set():
                answer = answer_to(job)
        except TooLong:
            answer = pickle.dumps(TooLong())
        took = time.process_time() - began


def answer_to(job: bytes) -> bytes:
    """The job's result, or the exception to raise in its place."""
    try:
        return pickle.dumps(pickle.loads(job)())
    except StoreError as error:
        return pickle.dumps(error)
    except Unreadable as error:
        return pickle.dumps(Unreadable(str(error)))
    except Exception:
        return pickle.dumps(JobFailed(traceback.format_exc()))


def _die_with_the_bot() -> None:
    bot = multiprocessing.parent_process()
    assert bot is not None
    bot.join()
    os._exit(1)


class _Alarm:
    """Raises `TooLong` in the main thread. Windows has no SIGALRM, so a thread keeps the time."""

    def __init__(self, limit: c_double | None) -> None:
        self._limit = limit
        self._overdue = threading.Event()

    @contextmanager
    def set(self) -> Iterator[None]:
        finished = threading.Event()
        self._overdue = threading.Event()
        if self._limit is not None:
            began = time.process_time()
            threading.Thread(
                target=self._keep_time, args=(self._limit, began, finished, self._overdue), daemon=True
            ).start()
        try:
            yield
        finally:
            self._overdue = threading.Event()
            finished.set()

    def _keep_time(self, limit: c_double, began: float, finished: threading.Event, overdue: threading.Event) -> None:
        while not finished.wait(_LOOK_EVERY):
            if time.process_time() - began > limit.value:
                overdue.set()
                _thread.interrupt_main()

    def ring(self, number: int, frame: FrameType | None) -> None:
        # A module whose import is cut short may never load again.
        importing = any("importlib._bootstrap" in each.f_code.co_filename for each, _ in traceback.walk_stack(frame))
        if self._overdue.is_set() and not importing:
            self._overdue = threading.Event()
            raise TooLong
