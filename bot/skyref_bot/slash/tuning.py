"""The interpreter's settings, for a process that runs for months. `tests/benchmarks/load.py` shows their worth."""

import ctypes
import gc
import sys

_M_MMAP_THRESHOLD = -3
_LARGE = 1024 * 1024


def tune() -> None:
    # What is loaded by now lasts for ever, and nearly all that a command makes is freed without the collector.
    gc.collect()
    gc.freeze()
    gc.set_threshold(10_000)
    # While a thread works out odds, the loop waits this long after each of its system calls.
    sys.setswitchinterval(0.001)
    if sys.platform == "linux" and hasattr(libc := ctypes.CDLL(None), "mallopt"):
        # Left to itself, glibc keeps the memory of a finished picture, once over for each thread that has drawn.
        libc.mallopt(_M_MMAP_THRESHOLD, _LARGE)
