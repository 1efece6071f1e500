"""`baccarat-edu homework`: each student's own handout, and its worked answers."""

import argparse
from collections import Counter

from ..files.writing import as_path, file_lock
from ..homework.folder import ANSWERS, HANDOUTS, PAPER
from ..homework.handouts import set_homework, write_paper
from ..homework.roster import read_roster
from ..homework.sets import load_set

_MAX_NAMED = 8


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("set", metavar="SET", help="a .py file of questions, or the number of a set")
    add("--roster", metavar="CSV", type=as_path, required=True, help="the class, or an .xlsx")
    add("--key", metavar="TEXT", required=True, help="your secret; keep it, to add late students")
    add("--out", metavar="DIR", type=as_path, required=True, help="a folder for this set alone")
    add("--id-column", metavar="HEADING", help="the roster's column of ids")
    add("--name-columns", metavar="HEADINGS", help="its columns of names, such as Vorname,Nachname")
    add("--encoding", metavar="NAME", help="the roster's, such as cp1252, if it is not UTF-8")
    add("--paper", action="store_true", help="also write each student's printable sheet, and a key")


def run(arguments: argparse.Namespace) -> None:
    names = arguments.name_columns.split(",") if arguments.name_columns else []
    roster, account = read_roster(arguments.roster, arguments.id_column, arguments.encoding, names)
    source = int(arguments.set) if arguments.set.isdecimal() else as_path(arguments.set)
    folder, chosen = arguments.out, load_set(source)
    with file_lock(folder):
        homework, changes = set_homework(chosen, roster, arguments.key, folder, names)
        if arguments.paper or (folder / PAPER).is_dir():
            account += write_paper(homework, chosen.hints, folder / PAPER)
    print(*account, f"The questions are from {chosen.files[0]}.", sep="\n")
    if changes["added"]:
        print(f"Set homework {chosen.number!r} for {_format_ids(changes['added'])}.")
    if changes["restored"]:
        print(f"Made missing notebooks again for {_format_ids(changes['restored'])}.")
    if changes["corrected"]:
        corrected = _format_ids(changes["corrected"])
        print(f"Corrected the answers for {corrected}. Grade again to use them.")
    if changed := ", ".join(changes["new points"]):
        print(f"Changed the points of {changed}. Typed marks are not scaled, so check them.")
    listed = {entry.id.casefold() for entry in roster}
    if unlisted := [each.id for each in homework.students if each.id.casefold() not in listed]:
        print(f"Not on this roster, but kept: {_format_ids(unlisted)}.")
    if not any(changes.values()):
        print("Everyone already has a handout. No notebook was changed.")
    for number, task in enumerate(homework.students[0].tasks, start=1):
        answers = Counter(student.tasks[number - 1].answer for student in homework.students)
        if not task.choices and (sharing := sum(n for n in answers.values() if n > 1)):
            print(f"Question {number} has too few versions: {sharing:,} students share an answer.")
    print(f"Give each student their own file from {folder / HANDOUTS}.")
    if arguments.paper:
        print(f"To print: all-sheets.html and, for you, key.html, in {folder / PAPER}.")
    print(f"Keep the rest to yourself: the worked answers are in {folder / ANSWERS}.")


def _format_ids(ids: list[str]) -> str:
    more = len(ids) - _MAX_NAMED
    return ", ".join(ids[:_MAX_NAMED]) + (f" and {more:,} more" if more > 0 else "")
