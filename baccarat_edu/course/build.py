"""For authors: run a worked lesson, and write its student edition."""

import json
import os
import re
import tempfile
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

import nbformat
from bs4 import BeautifulSoup
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError
from nbconvert.filters import markdown2html
from nbformat import NotebookNode

from ..files.own_files import OwnFiles
from ..files.writing import write_atomically
from ..game.errors import BaccaratError
from .editions import METADATA, is_for_students, source_with_pictures, student_edition
from .exercise import RECORD_TYPE
from .lesson_checks import load_checks
from .lessons import CHECKS, LESSON_NAMES, python_files
from .saved_work import CHECKED, records_of

CELL_SECONDS = 120
MAX_WORDS_IN_A_PART = 2400
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"

_EXERCISE_HEADING = re.compile(r"^(#+ Exercise (\d+)\.(\d+[a-z]?))(:.*| *)$", re.MULTILINE)


class _Recorder(NotebookClient):
    """Records what nbval will see: an Output widget's contents count as the cell's own output.

    So the first call of an `interact` function is stored, and compared.
    """

    def __init__(self, notebook: NotebookNode, **options: Any) -> None:
        super().__init__(notebook, **options)
        self.widget_registry = {}
        for cell in notebook.cells:
            cell.metadata.pop("stills", None)

    def output(
        self, outs: list[NotebookNode], msg: dict[str, Any], display_id: str | None, cell_index: int
    ) -> NotebookNode | None:
        """Keep a widget's state as it is first shown, for the still in an exported page."""
        if view := msg["content"].get("data", {}).get(WIDGET_VIEW):
            shown = self.widget_state[view["model_id"]]
            parts = [
                self.widget_state[name.removeprefix("IPY_MODEL_")]
                for name in shown.get("children", [])
            ]
            for state in (each for each in [shown, *parts] if "_anywidget_id" in each):
                traits = {
                    name: state[name] for name in state if name not in ("_esm", "_css", "layout")
                }
                self.nb.cells[cell_index].metadata.setdefault("stills", []).append(
                    json.dumps(traits)
                )
        return super().output(outs, msg, display_id, cell_index)

    def set_widgets_metadata(self) -> None:
        """Stored widgets would reopen looking alive."""

    def clear_output(self, outs: list[NotebookNode], msg: dict[str, Any], cell_index: int) -> None:
        """nbval ignores a request to clear."""


def run(notebook: NotebookNode, folder: Path) -> None:
    """Run every cell in a fresh kernel, and store the outputs in the notebook."""
    _Recorder(
        notebook,
        timeout=CELL_SECONDS,
        kernel_name="python3",
        extra_arguments=["--IPKernelApp.log_level=ERROR"],
        record_timing=False,
        store_widget_state=True,
        coalesce_streams=True,
        resources={"metadata": {"path": str(folder)}},
    ).execute(env=os.environ | {"TQDM_DISABLE": "1"})  # a slow machine would store a progress bar


def execute(notebook: NotebookNode, course: Path) -> None:
    """Run a notebook beside a copy of the checks, and keep only what will reopen properly."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, CHECKS).mkdir()
        for name, content in python_files(course).items():
            Path(folder, name).write_bytes(content)
        run(notebook, Path(folder))
    notebook.metadata = nbformat.from_dict(METADATA)
    notebook.nbformat_minor = 5  # the first in which cells have ids
    for number, cell in enumerate(notebook.cells, start=1):
        cell.id = f"cell-{number}"
        for output in cell.get("outputs", []):
            # A stored view would reopen as "model not found".
            output.get("data", {}).pop(WIDGET_VIEW, None)


def build(worked: Path) -> list[str]:
    """Write both editions of a lesson in solutions/. Return what to tell its author."""
    course = worked.resolve().parent.parent
    if not (worked.resolve().match(f"solutions/{LESSON_NAMES}") and worked.is_file()):
        raise BaccaratError(
            f"{worked} is no worked lesson. Name one such as notebooks/solutions/20-dice.ipynb."
        )
    before = worked.read_bytes()
    try:
        notebook = nbformat.reads(before.decode(), as_version=4)
        _write_titles(notebook, course)
        execute(notebook, course)
        _check_answers(notebook)
        student = student_edition(notebook)
        _check_answers_are_hidden(notebook)
        _check_links(student, course)
    except (CellExecutionError, CellTimeoutError, ValueError) as failure:
        raise BaccaratError(f"{worked.name} was not built. {failure}") from None
    if worked.read_bytes() != before:
        raise BaccaratError(f"{worked.name} was saved again while its cells ran. Build it again.")
    moved = OwnFiles(course, "build").replace({worked.name: nbformat.writes(student).encode()})
    # OwnFiles compares only text and outputs, so it may have skipped a new cell type or picture.
    for edition, path in ((notebook, worked), (student, course / worked.name)):
        write_atomically(path, nbformat.writes(edition) + "\n")
    prose = "\n".join(cell.source for cell in student.cells if cell.cell_type == "markdown")
    unfolded = re.sub(r"<details>.*?</details>", "", prose, flags=re.DOTALL)
    words = [
        len(part.split()) for part in re.split(r"(?m)^## (?=Part |On paper|Glossary)", unfolded)
    ]
    return moved + [
        f"One part of {worked.name} has {count:,} words, which is long for one sitting."
        for count in words
        if count > MAX_WORDS_IN_A_PART
    ]


def _write_titles(notebook: NotebookNode, course: Path) -> None:
    """An exercise's title is written once, in its check, and copied to its heading."""

    def heading(found: re.Match[str]) -> str:
        exercises = load_checks(course / CHECKS / f"lesson{found[2]:0>2}.py").get("EXERCISES", {})
        title = getattr(exercises.get(f"{found[2]:0>2}.{found[3]}"), "title", "")
        return f"{found[1]}: {title}" if title else found[0]

    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = _EXERCISE_HEADING.sub(heading, cell.source)


def _check_answers(notebook: NotebookNode) -> None:
    """A lesson may show a wrong answer, but not as a solution, and not in place of one."""
    shown = [(c, each.get("data", {})) for c in notebook.cells for each in c.get("outputs", [])]
    records = [data.get(RECORD_TYPE, {}) for _, data in shown]
    passed = {record["exercise"] for record in records if record.get("status") == "correct"}
    for (cell, data), record in zip(shown, records, strict=True):
        words = data.get("text/plain", "")
        is_solution = "BEGIN SOLUTION" in cell.source or record.get("exercise") not in passed
        is_wrong = record.get("status", "correct") != "correct"
        if (is_solution and is_wrong) or words.startswith("Not checked."):
            raise BaccaratError(f"A worked answer fails: {words}\n{cell.source}")
    for name in CHECKED.findall("\n".join(c.source for c in notebook.cells if "outputs" in c)):
        if name not in passed:
            raise BaccaratError(
                f"{name} is never passed. Make bac.check the last line of its cell."
            )


def _check_answers_are_hidden(worked: NotebookNode) -> None:
    """Each exercise and prediction that students get needs its own marked lines."""
    answered: set[str] = set()
    is_marked = False
    for cell in (each for each in worked.cells if each.cell_type == "code"):
        is_marked = is_marked or ("BEGIN SOLUTION" in cell.source and is_for_students(cell))
        records = records_of(cell)
        names = {each["exercise"] for each in records if each.get("status") == "correct"}
        names |= {each["prediction"] for each in records if "prediction" in each}
        if names - answered and is_marked:
            answered, is_marked = answered | names, False
        elif names - answered and is_for_students(cell):
            raise BaccaratError(
                "Students may get this answer. Each exercise or prediction needs its own lines "
                "between '# BEGIN SOLUTION: answer = ...' and '# END SOLUTION', before its "
                f"check.\n{cell.source}"
            )


def _check_links(student: NotebookNode, course: Path) -> None:
    """A picture beside the lesson shows for its author, and is missing for every student."""
    lessons = [*course.glob(LESSON_NAMES), *course.glob(f"solutions/{LESSON_NAMES}")]
    handed_out = {*python_files(course), *(path.name for path in lessons)}
    for cell in (each for each in student.cells if each.cell_type == "markdown"):
        # An attachment that this cell does not hold is missing, as a file would be.
        source = source_with_pictures(cell).replace("attachment:", "")
        for tag in BeautifulSoup(markdown2html(source), "html.parser").select("[href], [src]"):
            address = urlsplit(str(tag.get("href", tag.get("src"))))
            file = unquote(address.path).removeprefix("./")
            needs_file = file and not address.netloc and address.scheme not in ("data", "mailto")
            if needs_file and file not in handed_out:
                raise BaccaratError(
                    f"Students will not get {file}. Paste a picture into its cell, and link only "
                    f"to a lesson, a helper file or a full web address.\n{cell.source}"
                )
