"""What every benchmark shares. A result is a ratio between two timings of the same run."""

import time
from dataclasses import dataclass
from functools import cache

from tests import naive

SIX_DECKS = [96] + [24] * 9

# Code for a child process. On Linux ru_maxrss starts from the parent's peak, but VmHWM does not.
PRINT_PEAK_BYTES = """
import pathlib, resource
status = pathlib.Path("/proc/self/status")
if status.exists():
    print(int(status.read_text().split("VmHWM:")[1].split()[0]) * 1024)
else:
    print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)
"""


@dataclass
class Result:
    work: str
    measured: str
    ratio: float
    target: float
    at_most: bool = False

    @property
    def met(self):
        return self.ratio <= self.target if self.at_most else self.ratio >= self.target


def best_seconds(work, repeats=5):
    """The fastest of several runs of `work(run_number)`, in processor time."""
    times = []
    for run in range(repeats):
        start = time.process_time()
        work(run)
        times.append(time.process_time() - start)
    return min(times)


@cache
def enumeration_baseline():
    """Seconds for plain nested loops to count one shoe."""
    return best_seconds(lambda _: naive.counts(SIX_DECKS))
