"""Measuring a student's server together with its kernels."""

import threading
from contextlib import suppress

import psutil

MB = 10**6
SECONDS_BETWEEN_SAMPLES = 0.05


def family(process):
    return [process, *process.children(recursive=True)]


def private_memory(process):
    """What one more such process would cost: the libraries that all share are left out."""
    with suppress(psutil.NoSuchProcess):
        memory = process.memory_info()
        return memory.rss - memory.shared
    return 0


class Meter:
    """While it is open, samples each server's memory. Gives `peaks` and `cpu_seconds`."""

    def __init__(self, servers):
        self._families = [family(server) for server in servers]
        self._done = threading.Event()
        self._sampler = threading.Thread(target=self._sample)
        self.peaks = self._memory()

    def __enter__(self):
        self._cpu_before = self._cpu()
        self._sampler.start()
        return self

    def __exit__(self, *error):
        self._done.set()
        self._sampler.join()
        self.cpu_seconds = self._cpu() - self._cpu_before

    def _memory(self):
        return [sum(map(private_memory, processes)) for processes in self._families]

    def _cpu(self):
        return sum(sum(each.cpu_times()[:2]) for group in self._families for each in group)

    def _sample(self):
        while not self._done.wait(SECONDS_BETWEEN_SAMPLES):
            self.peaks = list(map(max, self.peaks, self._memory()))
