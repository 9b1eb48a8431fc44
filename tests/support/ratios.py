"""Times two things turn about, so that whatever else the machine is doing slows both alike."""

import statistics
import time


async def ratio(title, small, large, target, rounds):
    times = [], []
    for _ in range(rounds):
        for work, taken in zip((small, large), times, strict=True):
            start = time.perf_counter()
            await work()
            taken.append(time.perf_counter() - start)
    low, high = (statistics.median(taken) * 1000 for taken in times)
    verdict = "met" if high / low <= target else "MISSED"
    print(f"{title}: {high:.2f} ms against {low:.2f} ms = {high / low:.2f} (at most {target}: {verdict})")
