"""Time and memory a round when reading 1,000,000 rounds, against 100,000."""

import subprocess
import sys
import tempfile
from pathlib import Path

import baccarat_edu as bac
from tests.benchmarks.timing import Result

SIZES = (100_000, 1_000_000)
# A fresh process for each reading, because peak memory never falls. On Linux ru_maxrss starts
# from the parent's peak, so it is read from /proc.
MEASURE = """
import resource, sys, time
from pathlib import Path
import baccarat_edu as bac
read = getattr(bac, sys.argv[1])
read("BPT")
def peak():
    if (status := Path("/proc/self/status")).exists():
        return int(status.read_text().split("VmHWM:")[1].split()[0]) / 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20
before, start = peak(), time.process_time()
read(sys.argv[2])
print(time.process_time() - start, peak() - before)
"""


def measured(function, path):
    command = [sys.executable, "-c", MEASURE, function, path]
    return [float(each) for each in subprocess.check_output(command).split()]


def results():
    dealt = bac.simulate(10_000, seed=1).history()
    rounds = list(dealt.player_cards + "," + dealt.banker_cards + "," + dealt.winner)
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, f"{size}.csv") for size in SIZES]
        for size, path in zip(SIZES, paths, strict=True):
            with path.open("w", encoding="utf-8") as file:
                file.write("Round,Player,Banker,Winner\n")
                file.writelines(f"{at + 1},{rounds[at % len(rounds)]}\n" for at in range(size))
        for function in ("read_history", "audit"):
            few, many = (measured(function, path) for path in paths)
            for what, unit, small, large in zip(
                ("Time", "Memory"), ("s", "MB"), few, many, strict=True
            ):
                yield Result(
                    f"{what} a round for `{function}`, 1,000,000 rounds against 100,000",
                    f"{large:,.1f} {unit} and {small:,.1f} {unit}",
                    large / small * SIZES[0] / SIZES[1],
                    1.5,
                    at_most=True,
                )
