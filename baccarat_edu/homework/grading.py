"""Finding whose each handed-in file is, running it, and adding it to the record."""

import os
import re
from collections.abc import Collection
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from hashlib import sha256
from pathlib import Path

from tqdm import tqdm

from ..files.archives import read_all_files
from ..game.errors import quoted
from ..sandbox.runner import Run, Runner
from ..views.markdown import for_notebook
from .folder import Homework, Student, json_checksum
from .owners import Owners, is_late
from .record import Record, Work
from .results import NO_NOTEBOOK
from .submission import Submission, read_submission

_COMMENT_OR_SPACE = re.compile(r"#.*|\s")
_DIGITS = re.compile(r"\d+")
_MAX_ERRORS_SHOWN = 10
_RECEIPT = re.compile(r".*_attempt_\d{4}(-\d\d){5}\.txt")  # Blackboard's
_RENAME = (
    "If it is a student's, rename it <id>.ipynb, take it out of any inner folder, and grade again. "
    "If they are new, first add them with `baccarat-edu homework`."
)

HandedIn = list[tuple[Work, Submission]]


def source_id(source: Path) -> str:
    return json_checksum(os.path.realpath(source))[:16]


def find_work(homework: Homework, source: Path, leave_out: Collection[Path] = ()) -> HandedIn:
    """Every file, with its owner."""
    owners, where, found = Owners(homework), source_id(source), []
    for path, data, fault in read_all_files(source, leave_out):
        file = read_submission(path, data, fault)
        owner, problem = owners.of(path, file.made_for)
        work = Work(str(path), where, sha256(data).hexdigest(), owner, is_late(path))
        if not owner:
            work.private.append(f"Not marked: {work.file!r}. {problem} {file.fault or _RENAME}")
        if not _RECEIPT.fullmatch(path.name):
            found.append((work, file))
    return found


def add_work(
    homework: Homework, record: Record, handed_in: HandedIn, runner: Runner, jobs: int
) -> list[str]:
    """Run the files that are new or did not run cleanly before, and add them to the record.

    Return a line for each earlier file that has changed its owner.
    """
    files = [work for work, _ in handed_in]
    on_time = {(work.owner, work.checksum) for work in record.work + files if not work.late}
    for work in files:
        work.late = (work.owner, work.checksum) not in on_time
    students = {student.id: student for student in homework.students}
    recorded = {(work.owner, work.checksum): work for work in record.work}

    def read(work: Work, file: Submission) -> Work:
        same = recorded.get((work.owner, work.checksum))
        if same and same.status == "ok":
            return replace(same, file=work.file, source=work.source)
        if work.owner:
            _read(homework, students[work.owner], file, work, runner)
        if same and (same.status, same.notes) == (work.status, work.notes):
            work.answers |= same.answers  # or a simulation could change its mark in each run
        return work

    distinct = {(work.owner or work.file, work.checksum): (work, file) for work, file in handed_in}
    with ThreadPoolExecutor(jobs) as pool:
        try:
            running = pool.map(lambda pair: read(*pair), distinct.values())
            new = list(tqdm(running, "Grading", len(distinct), disable=None))
        finally:
            runner.stop.set()  # after Ctrl+C, this is what ends the running notebooks
            pool.shutdown(cancel_futures=True)
    # Keep a file with no owner until it gets one, or its folder is graded again.
    settled = {each for work in new for each in (work.source, work.checksum)}
    earlier = [w for w in record.work if w.owner or settled.isdisjoint([w.source, w.checksum])]
    unread = {work.checksum for work in new if work.owner and work.status in NO_NOTEBOOK}
    kept, lines = _not_replaced(earlier, handed_in, unread, Owners(homework))
    record.work = kept + new
    return lines


def _not_replaced(
    earlier: list[Work], handed_in: HandedIn, unread: set[str], owners: Owners
) -> tuple[list[Work], list[str]]:
    """Drop an earlier file if a new one has its owner and path, or has its content.

    The same content counts only for the same owner, or in the same folder of submissions.
    A file whose name and inside agree on its owner stays theirs, since a classmate may copy it.
    """
    files = [work for work, _ in handed_in]
    owner_at = {
        (work.source, work.file): work.owner for work in files if work.checksum not in unread
    }
    copies = {(work.owner, work.checksum) for work in files}
    made_for = {(work.source, work.checksum): file.made_for for work, file in handed_in}
    kept, lines = [], []
    for work in earlier:
        location, name = (work.source, work.file), f"{work.owner}: {work.file!r}"
        if (work.owner, work.checksum) in copies or owner_at.get(location, "") == work.owner:
            continue
        if (content := (work.source, work.checksum)) in made_for:
            if not owners.agree(Path(work.file), made_for[content]):
                lines.append(f"{name} no longer counts for this student. Was it renamed?")
                continue
            lines.append(f"{name} is here under another name, and still counts for this student.")
        elif location in owner_at:
            lines.append(f"{name} is no longer this student's. Their earlier file still counts.")
        kept.append(work)
    return kept, lines


def _read(
    homework: Homework, student: Student, file: Submission, work: Work, runner: Runner
) -> None:
    """Fill in `work` from its file."""
    is_named_in_title = homework.heading.startswith(f"Homework {file.number}:")
    if file.fault:
        work.status, work.notes = "corrupt", [f"The file was not read. {file.fault}"]
    elif file.number not in (None, homework.number) and not is_named_in_title:
        work.status = "other-homework"
        work.notes.append(f"The file is homework {quoted(file.number)}, not {homework.number!r}.")
    else:
        written = {f"q{n}": file.written(homework, n) for n in homework.written_numbers}
        work.is_worked = any(cell.id == "notice" for cell in file.cells)
        work.written = {column: answer for column, answer in written.items() if any(answer)}
        _run(homework, student, file, work, runner)
        if (file.made_for or student.id).casefold() == student.id.casefold():
            _add_notes(student, file, work)
        else:
            work.status = "wrong-handout"
            work.notes.append("This handout is not yours. It was marked against your own numbers.")
            work.private.append(f"{work.file!r} was prepared for {quoted(file.made_for)}.")
        if not (file.made_for or work.answers or work.written):
            work.status = "other-homework"
            work.notes.insert(0, "The file is not a handout, and gives no answers.")


def _run(
    homework: Homework, student: Student, file: Submission, work: Work, runner: Runner
) -> None:
    # The instructor's numbers go in first, so a deleted or moved cell of them costs nothing.
    setup = "\n".join([homework.setup, *(task.given for task in student.tasks)])
    cells = {n: c.source for n, c in enumerate(file.cells, 1) if c.is_code and c.source.strip()}
    # Some students hand in their whole folder of lessons too.
    has_answers = any(name in source for name in runner.names for source in cells.values())
    run = runner.run(setup, cells) if has_answers else Run()
    work.status = "timeout" if run.timed_out else "crashed" if run.errors else "ok"
    work.answers = {name.replace("answer_", "q"): text for name, text in run.answers.items()}
    for n, error in sorted(run.errors.items())[:_MAX_ERRORS_SHOWN]:
        start = quoted(cells[n].strip().partition("\n")[0])
        work.notes.append(f"Cell {n}, which begins {start}: {error}")


def _add_notes(student: Student, file: Submission, work: Work) -> None:
    """Point out changed numbers, and answers that are not where they are looked for."""
    sources = {cell.id: _COMMENT_OR_SPACE.sub("", cell.source) for cell in file.cells}
    code = "\n".join(cell.source for cell in file.cells if cell.is_code)
    prose = "".join(f"{cell.source}\n" for cell in file.cells if not cell.is_code)
    for n, task in enumerate(student.tasks, start=1):
        numbers = _COMMENT_OR_SPACE.sub("", task.given)
        story = f"\n{for_notebook(task.story)}\n"  # whole lines, since 15 ends with 5
        is_other_version = story not in prose and _DIGITS.sub("0", story) in _DIGITS.sub("0", prose)
        if is_other_version or numbers not in (sources.get(f"given-{n}") or numbers):
            work.notes.append(f"The numbers for question {n} were changed. The first ones count.")
            work.private.append(f"{work.file!r} has other numbers for question {n}.")
        if f"q{n}" in work.answers:
            continue
        names = set(re.findall(rf"\b(ans[a-z]*_*0?{n})\s*=", code, re.IGNORECASE))
        for name in sorted(names - {f"answer_{n}"}):
            work.notes.append(f"You set {name}, but only the name answer_{n} is marked.")
        if typed := re.search(rf"answer\\?_{n} *[=:](?! *\.\.\.).*", prose):
            work.notes.append(f"answer_{n} is in a Markdown or raw cell. Only code is marked.")
            work.private.append(f"Not marked, in a Markdown or raw cell: {typed[0][:300]}")
