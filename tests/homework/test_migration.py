"""Folders and marks that earlier releases stored."""

import json
import shutil
from pathlib import Path

import pytest

from baccarat_edu.homework.folder import json_checksum, load
from baccarat_edu.homework.marks import TEXTBOOK
from baccarat_edu.homework.owners import Owners
from tests.homework.classroom import command, contents, make, marks, page, rows, type_in

HERE, GRADES, MARKS = Path(__file__).parent, Path("grades.csv"), Path("grades-marks.csv")


@pytest.fixture
def grade(tmp_path, monkeypatch, no_kernel, version):
    monkeypatch.chdir(shutil.copytree(HERE / f"version{version}", tmp_path / "hw"))
    for path in Path("handed-in").glob("bondjames*"):  # this roster has no name or Canvas id
        path.rename(path.with_name("007.ipynb"))
    return lambda *more, source="handed-in": command("grade", ".", source, "--out", GRADES, *more)


def typed():
    return {(s, q): row[q] for s, row in rows(MARKS).items() for q in row if row[q] and q != "id"}


@pytest.mark.parametrize("version", [1, 2, 3])
def test_a_stored_folder_grades_as_it_did(grade):
    before = rows(GRADES)
    for _ in range(2):
        assert grade().code == 0
        for student, row in before.items():
            if student == "007" and len(before) == 3:  # its unrounded float now earns the mark
                row = row | {"q2": "1", "score": "3"}
            assert row.items() <= rows(GRADES)[student].items()


@pytest.mark.parametrize("version", [3])
def test_a_stored_record_has_the_work_without_its_files(grade):
    before = GRADES.read_text("utf-8")
    Path("nothing").mkdir()
    assert grade(source="nothing").code == 0
    assert GRADES.read_text("utf-8") == before


@pytest.mark.parametrize("version", [1])
@pytest.mark.parametrize("with_report", [True, False])
def test_marks_typed_under_the_first_release_move_across(grade, with_report):
    changes = {"007": {"q4": "1", "Comment": "lazy"}, "ada": {"q1": "0", "score": "4", "q6": "2"}}
    type_in(changes, name=GRADES, delimiter=";", order=lambda lines: [*lines, ["Mean", "3"]])
    old = GRADES.read_bytes()
    if not with_report:
        shutil.rmtree("grades-report")
    assert "Moved 3 typed marks" in grade().out
    moved = {("007", "q4"): "1", ("ada", "q1"): "0", ("ada", "q6"): "2"}
    assert typed() == moved | {("007", "old comment"): "lazy"}
    assert marks("ada", "total") + marks("007", "total") == ["6", "4"]
    assert "lazy" not in page("feedback/007")
    assert Path("grades-report/grades-before-upgrade.csv").read_bytes() == old
    assert "Moved" not in grade().out


@pytest.mark.parametrize("version", [2])
def test_marks_typed_under_the_second_release_move_across(grade):
    type_in({"007": {"total": "1.5"}, "ada": {"q3": "1"}}, name=GRADES)
    assert grade().code == 0
    moved = {("ada", "q1"): "0.5", ("ada", "q2"): "2", ("ada", "q3"): "1", ("007", "total"): "1.5"}
    assert typed() == moved
    assert marks("ada", "total") + marks("007", "total") == ["3.5", "1.5"]


@pytest.mark.parametrize("version", [2])
def test_points_that_are_not_known_must_be_stated_before_an_upload(grade):
    Path("export.csv").write_text("ID,HW\nPoints Possible,10\nada,\n007,\n")
    into = ["--into", "export.csv", "--column", "HW"]
    assert "--points q2=N" in grade(*into).err
    assert grade(*into, "--points", "q2=4").code == 0
    assert "ada,5" in Path("grades-report/gradebook.csv").read_text().split()


@pytest.mark.parametrize("version", [1, 2])
def test_the_move_needs_every_submission_and_the_same_homework(grade, tmp_path):
    Path("nothing").mkdir()
    make(Path("other"), ["ada", "007", "cy"], number=3)
    before = contents(tmp_path)
    assert "ada. Add their files" in grade(source="nothing").err
    assert "another homework" in command("grade", "other", "handed-in", "--out", GRADES).err
    assert contents(tmp_path) == before


def test_a_late_student_joins_a_version_1_folder(tmp_path):
    folder = shutil.copytree(HERE / "version1", tmp_path / "hw")
    before = load(folder).students
    late, *others = make(folder, ["dee"]).students
    assert [[t.answer for t in s.tasks] for s in others] == [
        [t.answer for t in s.tasks] for s in before
    ]
    homework = load(folder)
    slips = {name for each in others for task in each.tasks for name in task.slips}
    assert slips - {TEXTBOOK} <= homework.advice.keys()
    assert late == make(tmp_path / "new", ["dee"]).students[0]


@pytest.mark.parametrize("version", [2])
def test_part_marks_given_under_the_second_release_still_hold(grade):
    record = Path("grades-report/marks.json")
    record.write_text(record.read_text().replace('"marker": "1"', '"marker": "0.25"', 1))
    for _ in range(2):
        assert "A rounded answer earns 0.25" in grade().out


def test_names_that_were_kept_among_the_other_ids_become_names(tmp_path):
    stored = json.loads((HERE / "version2" / "homework.json").read_bytes())
    stored["homework"]["students"][0]["aliases"] = ["5001", "ada", "lovelaceada"]
    stored["checksum"] = json_checksum(stored["homework"])
    (tmp_path / "homework.json").write_text(json.dumps(stored))
    assert load(tmp_path).students[0].names == ["lovelaceada"]


def test_an_old_rosters_emails_do_not_turn_canvas_files_away(tmp_path):
    stored = json.loads((HERE / "version2" / "homework.json").read_bytes())
    stored["homework"]["students"][0]["aliases"] = ["5001", "alove", "aloveuedu"]
    stored["checksum"] = json_checksum(stored["homework"])
    (tmp_path / "homework.json").write_text(json.dumps(stored))
    assert Owners(load(tmp_path)).of(Path("lovelaceada_5001_88121_hw.ipynb"), "ada")[0] == "ada"


@pytest.mark.parametrize("version", [2])
def test_a_typed_mark_that_only_the_old_record_has_moves_across(grade):
    type_in({}, name=GRADES, order=lambda lines: [each for each in lines if each[0] != "ada"])
    assert grade().code == 0
    assert typed() == {("ada", "q1"): "0.5", ("ada", "q2"): "2"}


@pytest.mark.parametrize("version", [1, 2])
def test_the_move_replaces_no_file_that_has_the_name_of_the_marks_file(grade):
    MARKS.write_text("my notes")
    assert "Rename it" in grade().err
    assert MARKS.read_text() == "my notes"


def rewrite(path, old, new):
    text = Path(path).read_text("utf-8")
    assert old in text
    Path(path).write_text(text.replace(old, new), "utf-8")


@pytest.mark.parametrize("version", [1])
def test_the_first_releases_own_zeros_do_not_hold_against_a_new_file(grade):
    type_in({"007": {"q6": "0"}}, name=GRADES)
    Path("handed-in/007.ipynb").unlink()
    make(Path(), ["007"])
    shutil.copy("answers/007.ipynb", "handed-in")
    assert grade().code == 0
    assert typed() == {("007", "q6"): "0"}
    assert marks("007", "score") == ["5"]


@pytest.mark.parametrize("version", [1])
def test_a_mark_that_falls_in_the_move_is_named_and_not_taken_for_typed(grade):
    rewrite("handed-in/ada.ipynb", "answer_2", "answer_two")
    type_in({"007": {"q4": "1"}}, name=GRADES)
    lowered = [line for line in grade().out.splitlines() if "earns less" in line]
    assert lowered == ["ada: q2 had 1 in the old file, and earns less now."]
    assert marks("ada", "score") == ["4"]


@pytest.mark.parametrize("version", [1, 2])
def test_an_instructors_own_column_called_late_moves_across(grade):
    type_in({"ada": {"late": "2 days", "total": "4"}}, name=GRADES)
    assert grade().code == 0
    assert typed()["ada", "old late"] == "2 days"


@pytest.mark.parametrize(("version", "written"), [(1, "q6"), (2, "q3")])
def test_the_advice_for_a_student_who_left_keeps_their_marks(grade, written):
    Path("handed-in/ada.ipynb").unlink()
    type_in({"ada": {written: "1"}}, name=GRADES)
    before = {q: mark for q, mark in rows(GRADES)["ada"].items() if q.startswith("q")}
    assert "change their status to missing" in grade().err
    type_in({"ada": {"status": "missing"}}, name=GRADES)
    assert grade().code == 0
    assert typed() == {("ada", q): mark for q, mark in before.items()}


@pytest.mark.parametrize("version", [2])
@pytest.mark.parametrize("is_corrected", [True, False])
def test_the_advice_for_a_moved_mark_above_the_points_works(grade, is_corrected):
    stopped = grade("--points", "q2=1.5")
    assert "Correct it, or give --points q2=N" in stopped.err
    assert "Moved 2 typed marks" in stopped.out
    if is_corrected:
        type_in({"ada": {"q2": "1.5"}})
    assert grade(*([] if is_corrected else ["--points", "q2=2"])).code == 0
    assert marks("ada", "q2") == ["1.5" if is_corrected else "2"]


@pytest.mark.parametrize("version", [3])
def test_a_sheet_of_today_is_not_taken_for_an_old_one(grade):
    shutil.rmtree("grades-report")
    MARKS.unlink()
    assert "not the record of it" in grade().err


@pytest.mark.parametrize("version", [1])
def test_a_sheet_that_is_older_than_its_report_gives_a_late_student_no_zeros(grade):
    zeros = dict.fromkeys(["score", "q1", "q2", "q3", "q4", "q5"], "0")
    type_in({"ada": zeros | {"status": "missing"}}, name=GRADES)
    assert grade().code == 0
    assert marks("ada", "score") == ["5"]


@pytest.mark.parametrize("version", [1])
def test_only_the_first_releases_pages_are_read_for_marks(grade):
    rewrite("grades-report/feedback/ada.html", "The written question is marked separately.", "")
    rewrite("grades-report/feedback/ada.html", "<b>✓", "<b>◐")
    assert "Moved 0 typed marks" in grade().out


@pytest.mark.parametrize("version", [1])
def test_a_student_who_left_keeps_a_mark_that_was_typed_without_changing_the_score(grade):
    Path("handed-in/007.ipynb").unlink()
    type_in({"007": {"q4": "1", "status": "missing"}}, name=GRADES)
    assert grade().code == 0
    assert marks("007", "total") == ["3"]


@pytest.mark.parametrize("version", [2])
def test_headings_in_capitals_move_across(grade):
    type_in({}, name=GRADES, order=lambda lines: [list(map(str.upper, lines[0])), *lines[1:]])
    assert grade().code == 0
    assert typed() == {("ada", "q1"): "0.5", ("ada", "q2"): "2"}
