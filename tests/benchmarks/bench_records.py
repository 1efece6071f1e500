"""Time and memory a round when reading 1,000,000 rounds, against 100,000."""

import subprocess
import sys
import tempfile
from pathlib import Path

import baccarat_edu as bac
from tests.benchmarks.timing import PRINT_PEAK_BYTES, Result

SIZES = (100_000, 1_000_000)
# A fresh process for each reading, because peak memory never falls.
MEASURE = f"""
import sys, time
import baccarat_edu as bac
read = getattr(bac, sys.argv[1])
read("BPT")
{PRINT_PEAK_BYTES}
start = time.process_time()
read(sys.argv[2])
print(time.process_time() - start)
{PRINT_PEAK_BYTES}
"""


def measured(function, path):
    command = [sys.executable, "-c", MEASURE, function, path]
    before, seconds, after = map(float, subprocess.check_output(command).split())
    return seconds, (after - before) / 2**20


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
