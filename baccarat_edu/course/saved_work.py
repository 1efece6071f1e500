"""What the saved outputs of handed-in lessons say. No code is run."""

import json
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ..files.archives import read_all_files
from ..files.notebooks import NOT_A_NOTEBOOK
from ..files.stored import WRONG_SHAPE
from ..game.errors import BaccaratError
from .exercise import RECORD_TYPE
from .predictions import Truth

NOT_ATTEMPTED, NO_RESULT = "not attempted", "no result"
_STATUSES = {"correct": "correct", "wrong": "wrong", "unchecked": NO_RESULT}

CHECKED = re.compile(r"""^[^#\n]*\bcheck\(\s*["'](\d\d\.\w+)["']""", re.MULTILINE)


@dataclass
class Attempt:
    """`mistake` is the last answer's, and `mistakes` are all that were made on the way."""

    title: str = ""
    status: str = NOT_ATTEMPTED
    mistake: str = ""
    mistakes: set[str] = field(default_factory=set)


@dataclass
class Work:
    """One notebook: its exercises, and its first guesses with their truths, by id."""

    file: str
    attempts: dict[str, Attempt] = field(default_factory=dict)
    guesses: dict[str, tuple[str, Truth]] = field(default_factory=dict)


def read_work(source: Path, out: Path) -> tuple[list[Work], dict[str, str]]:
    """The notebooks in a folder or a zip, and why each other file was not read."""
    notebooks, unread = [], {}
    for path, data, fault in read_all_files(source, leave_out=[out]):
        file = _printable(str(path))
        if path.suffix == ".py" or path.name.startswith(".") or "__pycache__" in path.parts:
            continue  # a whole folder of lessons holds the checks too
        try:
            notebooks.append(_work_in(file, json.loads(data)["cells"]))
        except BaccaratError as error:
            unread[file] = str(error)
        except WRONG_SHAPE:
            unread[file] = fault or NOT_A_NOTEBOOK
    return notebooks, unread


def records_of(cell: Any) -> list[Any]:
    """What `check` and `predict` saved with a cell's outputs."""
    shown = (output.get("data", {}) for output in cell["outputs"])
    return [data[RECORD_TYPE] for data in shown if RECORD_TYPE in data]


def _work_in(file: str, cells: Any) -> Work:
    work = Work(file)
    code = [cell for cell in cells if "outputs" in cell]
    for cell in sorted(code, key=lambda cell: cell.get("execution_count") or 0):
        source, records = "".join(cell["source"]), records_of(cell)
        if "predict(" in source and any(map(_is_unrecorded_guess, cell["outputs"])):
            raise BaccaratError(
                "A guess left no record: it was printed, or run with a kit older than 0.3. "
                "End its cell with bac.predict, and run the notebook again."
            )
        for record in records:
            _add(work, record)
        recorded = {record.get("exercise") for record in records}
        for name in CHECKED.findall(source):
            attempt = work.attempts.setdefault(name, Attempt())
            was_run = cell.get("execution_count") or cell["outputs"]
            if was_run and name not in recorded and attempt.status != "correct":
                attempt.status, attempt.mistake = NO_RESULT, ""
    if not work.attempts and not work.guesses:
        raise BaccaratError("It holds no exercise and no saved guess.")
    return work


def _is_unrecorded_guess(output: Any) -> bool:
    data = output.get("data", {"text/plain": output.get("text", "")})
    return RECORD_TYPE not in data and "Your guess: " in "".join(data.get("text/plain", ""))


def _add(work: Work, record: Any) -> None:
    if "prediction" in record:
        text, number, is_share = map(record["truth"].get, Truth._fields)
        truth = Truth(_printable(text), None if number is None else float(number), bool(is_share))
        work.guesses.setdefault(
            _printable(record["prediction"]), (_printable(record["guess"]), truth)
        )
        return
    attempt = work.attempts.setdefault(_printable(record["exercise"]), Attempt())
    attempt.title = _printable(record["title"])
    attempt.mistakes |= set(map(_printable, record["mistakes"]))
    if record.get("passed_earlier"):
        attempt.status, attempt.mistake = "correct", ""
    elif record["status"] in _STATUSES and attempt.status != "correct":
        attempt.status, attempt.mistake = _STATUSES[record["status"]], _printable(record["mistake"])


def _printable(text: str) -> str:
    return text.encode(errors="replace").decode()  # JSON and file names may hold half a character
