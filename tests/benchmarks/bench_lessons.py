"""Each worked lesson in a fresh kernel: seconds from start to finish, and peak memory."""

import tempfile
import time
from pathlib import Path

from nbformat.v4 import new_code_cell

from baccarat_edu.course.build import run
from tests.benchmarks.timing import PRINT_PEAK_BYTES, Result
from tests.lessons.reading import WORKED, printed, read

MAX_SECONDS = 10
MAX_MEGABYTES = 400


def results():
    for path in WORKED:
        notebook = read(path)
        notebook.cells.append(new_code_cell(PRINT_PEAK_BYTES))
        with tempfile.TemporaryDirectory() as folder:
            start = time.perf_counter()
            run(notebook, Path(folder))
            seconds = time.perf_counter() - start
        megabytes = int(printed(notebook.cells[-1])) / 1e6
        for what, measured, share in [
            (f"time against {MAX_SECONDS} s", f"{seconds:.1f} s", seconds / MAX_SECONDS),
            (
                f"memory against {MAX_MEGABYTES} MB",
                f"{megabytes:.0f} MB",
                megabytes / MAX_MEGABYTES,
            ),
        ]:
            yield Result(f"Lesson {path.stem}, {what}", measured, share, 1, at_most=True)
