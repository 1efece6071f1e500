"""Making homework, and handing it in as students do."""

import csv
import json
import zipfile
from contextlib import redirect_stderr, redirect_stdout
from functools import cache
from io import BytesIO, StringIO
from pathlib import Path
from types import SimpleNamespace

from baccarat_edu.cli import main
from baccarat_edu.homework.folder import load
from baccarat_edu.homework.handouts import set_homework
from baccarat_edu.homework.roster import Entry
from baccarat_edu.homework.sets import load_set

KEY = "nine of diamonds"


question_set = cache(load_set)


def make(folder, ids, number=1, key=KEY):
    set_homework(question_set(number), list(map(Entry, ids)), key, folder, [])
    return load(folder)


def command(*words):
    out, err = StringIO(), StringIO()
    with redirect_stdout(out), redirect_stderr(err):
        code = main(list(map(str, words)))
    return SimpleNamespace(code=code, out=out.getvalue(), err=err.getvalue())


def zipped(files):
    with zipfile.ZipFile(packed := BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, json.dumps(content) if isinstance(content, dict) else content)
    return packed.getvalue()


def contents(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in folder.rglob("*")
        if path.is_file()
    }


def notebook(folder, student, kind="answers"):
    return json.loads((folder / kind / f"{student}.ipynb").read_text(encoding="utf-8"))


def cell(book, name):
    return next(each for each in book["cells"] if each.get("id") == name)


def new_cell(source, kind="code"):
    return {"cell_type": kind, "metadata": {}, "source": source, "outputs": []}


def hand_in(path, book):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(book), encoding="utf-8")
    return path


def rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return {row["id"]: row for row in csv.DictReader(file)}


def grade(*more, source="in"):
    return command("grade", "hw", source, "--out", "grades.csv", *more)


def marks(student, *columns):
    return [rows(Path("grades.csv"))[student][column] for column in columns]


def page(name):
    return Path("grades-report", f"{name}.html").read_text("utf-8")


def type_in(changes, name="grades-marks.csv", order=list, encoding="utf-8", **dialect):
    """Type into a sheet, and save it as a spreadsheet might."""
    table = [row | changes.get(student, {}) for student, row in rows(Path(name)).items()]
    headings = list(dict.fromkeys(heading for row in table for heading in row))
    lines = order([headings, *([row.get(each, "") for each in headings] for row in table)])
    with open(name, "w", encoding=encoding, newline="") as file:
        csv.writer(file, **dialect).writerows(lines)
