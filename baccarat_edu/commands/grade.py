"""`baccarat-edu grade`: run and mark a folder of handed-in notebooks."""

import argparse
import os
import sys
from collections import Counter
from fractions import Fraction
from pathlib import Path

from ..course.answers import number_up_to
from ..files.writing import as_path, file_lock
from ..game.errors import BaccaratError, quoted
from ..game.numbers import whole_number
from ..homework.folder import ANSWERS, HANDOUTS, PAPER, RECORD, check_sources, load, source_paths
from ..homework.gradebook import Gradebook
from ..homework.grading import add_work, find_work, source_id
from ..homework.marks import mark_text
from ..homework.report import Report
from ..homework.results import Result, commonest_slips, results_of
from ..sandbox.confinement import check_sandbox
from ..sandbox.runner import CELLS_PER_NOTEBOOK, Runner


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Each run adds to the last. --part-marks, --points and --timeout are kept."
    add = parser.add_argument
    add("folder", metavar="DIR", type=as_path, help="made by `homework`")
    add("submissions", metavar="SUBMISSIONS", type=as_path, help="a folder or a zip")
    about = "such as grades.csv; grades-marks.csv, to type in, and grades-report go beside it"
    add("--out", metavar="CSV", type=as_path, required=True, help=about)
    add("--part-marks", metavar="SHARE", help="for a rightly rounded value, such as 0.5")
    about = "what questions are worth, such as q1=2,q6=5"
    add("--points", metavar="LIST", action="append", help=about)
    about = "a course system's gradebook; the file to upload is written in the report folder"
    add("--into", metavar="EXPORT", type=as_path, help=about)
    add("--column", metavar="HEADING", help="the column of EXPORT to fill")
    add("--out-of", metavar="N", help="that column's maximum, if EXPORT does not state it")
    add("--id-column", metavar="HEADING", help="its column of ids, if that is not found")
    about = f"for a cell (default: 30); a notebook gets {CELLS_PER_NOTEBOOK} times that"
    add("--timeout", metavar="SECONDS", type=int, help=about)
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    about = "notebooks to run at once (default: %(default)s)"
    add("--jobs", metavar="N", type=int, default=min(cores or 1, 4), help=about)
    add("--no-sandbox", action="store_true", help="let notebooks read and change all your files")


def run(arguments: argparse.Namespace) -> None:
    jobs = whole_number(arguments.jobs, "--jobs", 1, 64)
    out_of = arguments.out_of and number_up_to(arguments.out_of, "--out-of", 10**6)
    folder, into = arguments.folder, arguments.into
    if (into is None) != (arguments.column is None):
        raise BaccaratError("Give --into and --column together: the export, and a heading in it.")
    homework = load(folder)
    notes = check_sources(homework, folder)
    gradebook = into and Gradebook(homework, into, arguments.column, arguments.id_column)
    if not arguments.no_sandbox:
        sources = filter(Path.exists, source_paths(homework, folder))
        check_sandbox([folder, arguments.submissions, arguments.out, *sources])
    with file_lock(arguments.out):
        report = Report(homework, arguments.out)
        _keep_rehearsal_apart(arguments, report)
        _keep_options(arguments, report)
        report.typed()  # a mistake in it is found before anything runs
        # Our own files must not be taken for submissions when they lie among them.
        ours = [folder / name for name in (HANDOUTS, ANSWERS, f"{ANSWERS}-old", PAPER, RECORD)]
        ours += [report.folder, report.grades, report.marks, into or report.grades]
        handed_in = find_work(homework, arguments.submissions, ours)
        files = [work for work, _ in handed_in]
        if report.old:
            report.old.check_run(files)
        seen = {(work.owner, work.checksum) for work in report.record.work}
        new = {work.owner for work in files if (work.owner, work.checksum) not in seen}
        found = len({work.owner for work in files if work.owner})
        print(f"Found files from {found} of {len(homework.students)} students.", file=sys.stderr)
        names = [f"answer_{n + 1}" for n in range(len(homework.titles))]
        runner = Runner(names, report.record.timeout, contained=not arguments.no_sandbox)
        notes += add_work(homework, report.record, handed_in, runner, jobs)
        if report.old:
            moved = report.old.move_marks(results_of(homework, report.record, {}), report.record)
            print(*moved, sep="\n")  # now, since a moved mark may stop the run
        results, lines = report.write(set() if report.old else new)
        _print_summary(report, results, notes + lines)
        if gradebook:
            lines = report.write_gradebook(results, gradebook, out_of or gradebook.maximum())
            print(*lines, sep="\n")
        elif (upload := report.folder / "gradebook.csv").exists():
            print(f"{upload} is from an earlier run. Give --into and --column to renew it.")


def _print_summary(report: Report, results: list[Result], notes: list[str]) -> None:
    statuses = Counter(result.status for result in results).most_common()
    print(f"{report.homework.heading}. {', '.join(f'{n} {name}' for name, n in statuses)}")
    for question, name, students in commonest_slips(results)[:5]:
        print(f"  {students} on question {question}: {name}")
    for note in notes:
        print(note if note.isprintable() else repr(note))
    for column, points in report.record.points_of(report.homework).items():
        if points != (usual := report.homework.points[column]):
            print(
                f"{column} is out of {mark_text(points)} because of --points, and not "
                f"{mark_text(usual)} as the homework has it. A typed mark is not scaled."
            )
    if part := Fraction(report.record.part_marks):
        print(f"A rounded answer earns {mark_text(part)} of its points.")
    print(f"Grades: {report.grades}. Type marks and comments in {report.marks}.")
    print(f"Feedback and written answers: {report.folder / 'index.html'}")


def _keep_rehearsal_apart(arguments: argparse.Namespace, report: Report) -> None:
    sources = {source_id(arguments.submissions), *(work.source for work in report.record.work)}
    if source_id(arguments.folder / ANSWERS) in sources and len(sources) > 1:
        raise BaccaratError(
            f"{report.grades} would mix the worked answers with students' work, and give everyone "
            "full marks. Choose another --out."
        )


def _keep_options(arguments: argparse.Namespace, report: Report) -> None:
    record, columns = report.record, report.homework.points
    if report.old:
        record.part_marks = report.old.part_marks
    if arguments.timeout is not None:
        record.timeout = whole_number(arguments.timeout, "--timeout", 1, 3600)
    if arguments.part_marks is not None:
        record.part_marks = str(number_up_to(arguments.part_marks, "--part-marks", 1))
    for part in ",".join(arguments.points).split(",") if arguments.points else []:
        column, _, points = part.strip().lower().partition("=")
        if column not in columns:
            raise BaccaratError(f"--points must be like q{len(columns)}=5, not {quoted(part)}.")
        record.points[column] = str(number_up_to(points, "--points", 1000))
