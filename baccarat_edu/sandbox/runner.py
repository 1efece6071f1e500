"""Running a student's cells in a process of their own, under limits on time and memory."""

import json
import os
import re
import shutil
import signal
import site
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

import psutil

from ..files.stored import WRONG_SHAPE
from ..game.errors import BaccaratError
from . import confinement

CELLS_PER_NOTEBOOK = 4  # a notebook's time limit, in cells' time limits
MAX_RUNS = 4
MAX_MEMORY = 2 * 2**30
MIN_FREE_BYTES = 20 * 2**20  # in the temporary folder
_START_SECONDS = 120
_MEMORY_CHECK_SECONDS = 0.25
_LONGEST_REPLY = 2**22
# Enough to run Python. The instructor's other variables may hold secrets.
_PASSED_ON = re.compile(
    r"PATH|PATHEXT|LANG|LC_.*|PYTHON.*|(DY)?LD_LIBRARY_PATH|SYSTEMROOT|SYSTEMDRIVE|WINDIR|COMSPEC"
)


@dataclass
class Run:
    """`answers` are by name, and `errors` by the number of the cell."""

    answers: dict[str, str] = field(default_factory=dict)
    errors: dict[int, str] = field(default_factory=dict)
    timed_out: bool = False


@dataclass(frozen=True)
class Runner:
    """Collects the answers with these `names`, and allows each cell so many `seconds`."""

    names: list[str]
    seconds: float
    contained: bool = True
    stop: threading.Event = field(default_factory=threading.Event)

    def run(self, setup: str, cells: Mapping[int, str]) -> Run:
        """Run the instructor's `setup` and then the student's cells, on past any that fail.

        A cell that ends the process is left out, and the rest are run again in a new one.
        """
        run, left, number = Run(), dict(cells), 0
        whole = allowance = CELLS_PER_NOTEBOOK * self.seconds
        for _ in range(MAX_RUNS):
            with self._started([setup, *left.values()]) as worker:
                end = time.monotonic() + allowance
                try:
                    for number in left:
                        seconds = min(self.seconds, end - time.monotonic())
                        error, answers = worker.next_reply(seconds)
                        run.answers |= answers
                        if error:
                            run.errors[number] = error
                    return run
                except ChildProcessError as ended:
                    run.errors[number] = str(ended)
                except TimeoutError:
                    limit = f"its limit of {seconds:g}"
                    if seconds < self.seconds:
                        limit = f"the notebook's limit of {whole:g}"
                    run.errors[number], run.timed_out = f"It was stopped at {limit} seconds.", True
                allowance = end - time.monotonic()
            del left[number]
            if number > max(left, default=0):
                return run
            if allowance <= 0:
                break
        run.errors[number] += " The cells after it were not run."
        return run

    @contextmanager
    def _started(self, cells: list[str]) -> Iterator["_Worker"]:
        """A worker that has run the first cell, which is the instructor's."""
        _check_room()
        folder = tempfile.TemporaryDirectory(prefix="bac-", ignore_cleanup_errors=True)
        with folder as name, closing(_Worker(self, Path(name), cells)) as worker:
            try:
                cause = worker.next_reply(_START_SECONDS)[0]
            except (ChildProcessError, TimeoutError):
                printed = Path(name, "errors").read_text(errors="replace")
                cause = printed[-300:].strip() or "no output"
            if cause:
                raise BaccaratError(f"Python would not start, so no grades were written: {cause}")
            yield worker
        _check_room()


def _check_room() -> None:
    """On a full disk, a right notebook would seem to crash."""
    if shutil.disk_usage(folder := tempfile.gettempdir()).free < MIN_FREE_BYTES:
        raise BaccaratError(
            f"The disk that holds {folder} is full, so no grades were written. Make room, and "
            "grade again. If a notebook fills it, add --jobs 1."
        )


class _Worker:
    """The process of worker.py, and its descendants."""

    def __init__(self, runner: Runner, folder: Path, cells: list[str]) -> None:
        (scratch := folder / "scratch").mkdir()
        environment = {name: os.environ[name] for name in filter(_PASSED_ON.fullmatch, os.environ)}
        environment |= dict.fromkeys(["HOME", "USERPROFILE", "TMPDIR", "TEMP", "TMP"], str(scratch))
        environment |= {"PYTHONUSERBASE": site.getuserbase(), "USER": "student"}
        # Jupyter's backend, with which each cell starts a new figure.
        environment["MPLBACKEND"] = "module://matplotlib_inline.backend_inline"
        # A leftover `%pip install` must not wait for the network.
        environment |= dict.fromkeys(["PIP_NO_INDEX", "PIP_DRY_RUN", "OPENBLAS_NUM_THREADS"], "1")
        prefix = confinement.command_prefix(scratch) if runner.contained else []
        with open(folder / "replies", "wb") as replies, open(folder / "errors", "wb") as errors:
            self._process = psutil.Popen(
                [*prefix, sys.executable, "-m", f"{__package__}.worker"],
                stdin=subprocess.PIPE,
                stdout=replies,
                stderr=errors,
                cwd=scratch,
                env=environment,
                start_new_session=True,
            )
        self._replies, self._stop = (folder / "replies").open("rb"), runner.stop
        self._process_tree, self._checked = {self._process}, time.monotonic()
        readable = list(map(str, confinement.readable())) if runner.contained else []
        job = {"cells": cells, "names": runner.names, "readable": readable}
        with suppress(BrokenPipeError):  # next_reply says that it has ended
            self._process.stdin.write(json.dumps(job).encode() + b"\n")
            self._process.stdin.flush()

    def next_reply(self, seconds: float) -> tuple[str, dict[str, str]]:
        """Wait for a cell. Return its error, if any, and the answers so far."""
        deadline, line = time.monotonic() + seconds, b""
        while True:
            has_ended = self._process.poll() is not None
            line += self._replies.readline(_LONGEST_REPLY - len(line))
            if line.endswith(b"\n") or has_ended:
                break
            if self._stop.wait(0.01):
                raise BaccaratError("Grading was stopped.")
            if time.monotonic() > deadline:
                raise TimeoutError
            is_due = time.monotonic() > self._checked + _MEMORY_CHECK_SECONDS
            if is_due and self._memory() > MAX_MEMORY:
                raise ChildProcessError(f"It used over {MAX_MEMORY >> 20:,} MB of memory.")
        try:
            reply = json.loads(line)
            return str(reply["error"]), {k: str(text) for k, text in reply["answers"].items()}
        except WRONG_SHAPE:
            raise ChildProcessError("It ended Python.") from None

    def close(self) -> None:
        self._memory()
        if sys.platform != "win32":
            with suppress(OSError):  # the group also holds children whose parent has ended
                os.killpg(self._process.pid, signal.SIGKILL)
        for process in self._process_tree:
            with suppress(psutil.Error):
                process.kill()
        self._process.communicate()
        self._replies.close()

    def _memory(self) -> int:
        # Descendants are kept in a set, because they cannot be traced once their parent has ended.
        self._checked, used = time.monotonic(), 0
        with suppress(psutil.Error):
            self._process_tree.update(self._process.children(recursive=True))
        for process in self._process_tree:
            with suppress(psutil.Error):
                used += process.memory_info().rss
        return used
