"""Finding handed-in files, telling whose they are, and reading them."""

import json
from pathlib import Path, PurePosixPath
from types import SimpleNamespace

import pytest

from baccarat_edu.homework.grading import find_work
from baccarat_edu.homework.owners import Owners
from baccarat_edu.homework.roster import Entry
from baccarat_edu.homework.submission import read_submission
from tests.homework.classroom import (
    cell,
    command,
    grade,
    hand_in,
    make,
    marks,
    new_cell,
    notebook,
    zipped,
)

CLASS = [
    Entry("ann", ["5001"], ["annlee", "leeann"], "5001"),
    Entry("ann-marie", ["participant72"]),
    Entry("s1", [], ["johnsmith", "smithjohn"]),
    Entry("s12", ["jsmith"], ["johnsmith", "smithjohn"]),
    Entry("zoë", [], ["zoebronte", "brontezoe"]),
    Entry("liwei", ["6101"], ["liwei", "weili"], "6101"),
    Entry("wli2", ["6102"], ["liwei", "weili"], "6102"),
    Entry("5", [], ["adalovelace"]),
    Entry("kim", ["7001"]),
    Entry("ann.py"),
    Entry("a_1_234_b"),
    *map(Entry, ["1", "12", "007", "101", "117", "2026"]),
]
OWNERS = Owners(SimpleNamespace(students=CLASS))


def read(book, encoding="utf-8"):
    text = json.dumps(book, ensure_ascii=False, indent=1).replace("\n", "\r\n")
    return read_submission(PurePosixPath("ada.ipynb"), text.encode(encoding))


@pytest.mark.parametrize(
    ("path", "made_for", "owner"),
    [
        ("ann.ipynb", "ann", "ann"),
        ("ANN.IPYNB", None, "ann"),
        ("ann.ipynb.json", None, "ann"),
        ("zoe\u0308.ipynb", None, "zoë"),
        ("tuesday/007/homework.ipynb", None, "007"),
        ("1/Untitled.ipynb", None, "1"),
        ("Untitled.ipynb", "s12", "s12"),
        ("Untitled.ipynb", "stranger", None),
        ("7.ipynb", None, None),
        ("ann.py/hw.ipynb", None, "ann.py"),
        ("a_1_234_b/hw.ipynb", None, "a_1_234_b"),
        # A word in a name is never evidence.
        ("STAT 101 homework.ipynb", "117", "117"),
        ("STAT_101_2026_homework.ipynb", "117", "117"),
        ("homework_1_12_final.ipynb", "ann", "ann"),
        ("s1 final.ipynb", "s12", "s12"),
        ("101.5 hours.ipynb", "117", "117"),
        ("s12 (1).ipynb", None, None),
        ("Ann Lee.ipynb", None, None),
        ("HW Download Oct 5, 2026 1159 PM/hw.ipynb", "s12", "s12"),
        # A neighbour's file belongs to whoever handed it in.
        ("s1.ipynb", "s12", "s1"),
        ("ann/hw.ipynb", "s12", "ann"),
        ("ann.zip/hw.ipynb", "s12", "ann"),
        # With two ids in its path, the id inside cannot choose: a handout keeps it when copied.
        ("2026/ann.ipynb", "ann", None),
        ("ann/s12.ipynb", "s1", None),
        # Brightspace
        ("13394-80551 - Ann Lee - Oct 5, 2026 1159 PM/hw.ipynb", None, "ann"),
        ("13394-80551 - Ann Lee - 5 October 2026 1159 - s12.ipynb", "s12", "ann"),
        ("13394-80551 - Nick Name - Oct 12, 2026 1159 PM/s12.ipynb", "s12", None),
        # Canvas
        ("leeann_5001_88123_s12.ipynb", "s12", "ann"),
        ("nickname_LATE_5001_88123_hw-1.ipynb", None, "ann"),
        ("studenttest_5999_700_ann.ipynb", "ann", None),
        ("studenttest_5999_700_work.zip/ann/ann.ipynb", "ann", None),
        ("leeann_5999_88123_hw.ipynb", "ann", None),
        ("brontezoe_5999_88123_hw.ipynb", "ann", "zoë"),
        ("brontezoe_117_88123_hw.ipynb", "zoë", None),
        ("stat_5_2026_hw.ipynb", "117", None),
        ("someone_117_88123_hw.ipynb", "101", "117"),
        ("kingada_5_88123_hw.ipynb", "5", "5"),
        ("kingada_5_88123_hw.ipynb", None, None),
        ("brontezoe_5_88123_hw.ipynb", "5", None),
        ("smithjohn_6001_88123_hw.ipynb", "s1", "s1"),
        ("smithjohn_6001_88123_hw.ipynb", "ann", None),
        ("liwei_6101_88123_hw.ipynb", "wli2", "liwei"),
        ("leeann_5001_text.html", None, "ann"),
        ("someone_7001_88123_hw.ipynb", "ann", "kim"),
        ("someone_LATE_5999_88_hw.ipynb", "ann", None),
        # Moodle
        ("Zoë Brontë_12_assignsubmission_file_/ann.ipynb", "ann", "zoë"),
        ("Zoë Brontë_12_assignsubmission_file_ann.ipynb", "ann", "zoë"),
        ("A N Other_72_assignsubmission_file/hw.ipynb", None, "ann-marie"),
        ("A N Other_73_assignsubmission_file/ann.ipynb", "ann", None),
        ("John Smith_12_assignsubmission_file/s1.ipynb", None, "s1"),
        # Blackboard
        ("Homework 1_j_smith_attempt_2026-10-05-21-14-09_ann.ipynb", "ann", "s12"),
        ("Homework_1_ann_attempt_2026-10-05-21-14-09_hw.ipynb", None, "ann"),
        ("Homework_1_left_attempt_2026-10-05-21-14-09_ann.ipynb", "ann", None),
    ],
)
def test_whose_file_it_is(path, made_for, owner):
    assert OWNERS.of(Path(path), made_for)[0] == owner


def test_uploaders_names_need_the_rosters_names(tmp_path, monkeypatch, no_kernel):
    monkeypatch.chdir(tmp_path)
    Path("class.csv").write_text("Vorname;Nachname;ID-Nummer\nJörg;Müller;1\nEva;Roth;2\n", "utf-8")
    words = ["homework", 3, "--roster=class.csv", "--key=k", "--out=hw", "--id-column=ID-Nummer"]
    command(*words)
    hand_in(Path("in/Jörg Müller_7_assignsubmission_file/2.ipynb"), notebook(Path("hw"), "2"))
    assert "--name-columns" in grade().err
    assert not Path("grades.csv").exists()
    assert "no column 'Name'" in command(*words, "--name-columns", "Name").err
    command(*words, "--name-columns", "Vorname,Nachname")
    grade()
    assert marks("1", "status") + marks("2", "status") == ["wrong-handout", "missing"]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("homework")


@pytest.fixture(scope="module")
def homework(folder):
    return make(folder, ["ada", "ben", "cy"], number=3)


@pytest.fixture
def handout(folder, homework):
    return notebook(folder, "ada", "handouts")


def sorted_out(homework, source):
    files = {}
    for work, _ in find_work(homework, source):
        files.setdefault(work.owner, []).append(work.file if work.owner else work.private[0])
    return files, files.pop(None)


def test_every_file_but_litter_is_someones_or_is_listed(tmp_path, homework, handout):
    for name in ("work", "a.txt", ".ipynb_checkpoints/ada-checkpoint.ipynb", "__MACOSX/ada.ipynb"):
        hand_in(tmp_path / name, handout)
    for name in ("._ada.ipynb", ".DS_Store", "ben.pdf", "scan.png"):
        (tmp_path / name).write_text("not a notebook")
    (tmp_path / "export.html").write_text("<p>Prepared for <code>cy</code>, to follow</p>")
    (tmp_path / "mine.zip").write_bytes(zipped({"hw/x.ipynb": handout}))
    hand_in(tmp_path / "Untitled.ipynb", {"cells": []})
    names, strays = sorted_out(homework, tmp_path)
    assert names == {
        "ada": ["a.txt", "mine.zip/hw/x.ipynb", "work"],
        "ben": ["ben.pdf"],
        "cy": ["export.html"],
    }
    assert [line.split("'")[1] for line in strays] == ["Untitled.ipynb", "scan.png"]


@pytest.mark.parametrize("folder_name", ["ada", "ben"])
def test_a_conflict_is_listed_with_both_students(tmp_path, homework, handout, folder_name):
    hand_in(tmp_path / folder_name / "cy.ipynb", handout)
    names, strays = sorted_out(homework, tmp_path)
    assert not names
    assert f"'{folder_name}/cy.ipynb'. It could be from {folder_name} or cy" in strays[0]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_notebook_saved_by_another_editor_reads_the_same(handout, encoding):
    handout["cells"] = handout["cells"][-2:]
    assert read(handout).cells
    assert read(handout, encoding).cells == read(handout).cells


def test_the_id_is_found_without_metadata(handout):
    del handout["metadata"]
    assert (read(handout).number, read(handout).made_for) == (3, "ada")


@pytest.mark.parametrize(
    "data",
    [
        b"",
        b"%PDF-1.7",
        b"<html>",
        b'{"cells": [',
        b"[]",
        b'{"cells": 3}',
        b'{"cells": [1]}',
        b"\xff",
    ],
)
def test_a_corrupt_file_says_so(data):
    assert "not a Jupyter notebook" in read_submission(PurePosixPath("ada.ipynb"), data).fault


def in_its_cell(book):
    cell(book, "written-answer")["source"] = "Luck."


def under_the_placeholder(book):
    cell(book, "written-answer")["source"].append("\n\nLuck.")


def in_the_prompt(book):
    cell(book, "question-6")["source"].append("\nLuck.")


def on_the_headings_line(book):
    source = cell(book, "question-6")["source"]
    source[0] = source[0].strip() + " Luck.\n"


def above_the_heading(book):
    cell(book, "question-6")["source"].insert(0, "Luck.\n")


def in_place_of_the_prompt(book):
    cell(book, "question-6")["source"] = "Luck."


def straight_after_the_story(book):
    cell(book, "question-6")["source"].append(" Luck.")


def in_a_new_code_cell(book):
    book["cells"].append(new_cell("Luck."))


def with_the_cells_reversed(book):
    in_its_cell(book)
    book["cells"].reverse()


def with_the_prompt_deleted(book):
    in_its_cell(book)
    book["cells"].remove(cell(book, "question-6"))


def with_the_prompt_merged_in(book):
    book["cells"].remove(prompt := cell(book, "question-6"))
    cell(book, "written-answer")["source"] = [*prompt["source"], "\n\nLuck."]


def with_no_cell_ids(book):
    in_its_cell(book)
    for each in book["cells"]:
        del each["id"]


@pytest.mark.parametrize(
    "write",
    [
        in_its_cell,
        under_the_placeholder,
        in_the_prompt,
        on_the_headings_line,
        above_the_heading,
        in_place_of_the_prompt,
        straight_after_the_story,
        in_a_new_code_cell,
        with_the_cells_reversed,
        with_the_prompt_deleted,
        with_the_prompt_merged_in,
        with_no_cell_ids,
    ],
)
def test_the_written_answer_is_found(homework, handout, write):
    def written():
        return read(handout).written(homework, 6)[0]

    assert written() == ""
    write(handout)
    assert written() == "Luck."


def test_a_students_own_heading_hides_nothing(homework, handout):
    texts = ["### Question 4 again\nAs there.", "So, luck."]
    handout["cells"] += [new_cell(text, "markdown") for text in texts]
    assert read(handout).written(homework, 6)[0] == "\n\n".join(texts)
