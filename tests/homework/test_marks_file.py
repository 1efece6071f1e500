"""People type in one file, `grade` writes another, and each run adds to the last."""

import csv
import re
import shutil
from pathlib import Path

import pytest

from baccarat_edu.files.reading import MAX_BYTES
from baccarat_edu.sandbox.runner import Run, Runner
from tests.files.failures import full_disk
from tests.homework.classroom import command, contents, grade, make, marks, page, rows, type_in

GRADES, MARKS = Path("grades.csv"), Path("grades-marks.csv")


def test_the_marks_file_starts_blank_and_is_never_written_again(submit):
    assert MARKS.read_text("utf-8-sig").split() == [
        "id,q1,q2,q3,q4,q5,q6,comment",
        *(f"{student},,,,,,," for student in ("007", "zoë", "late")),
    ]
    type_in({"007": {"q6": "1"}}, order=lambda lines: lines[:2])
    typed = MARKS.read_bytes()
    assert grade().code == 0
    assert MARKS.read_bytes() == typed
    assert marks("007", "total") + marks("zoë", "q6", "total") == ["5", "", "5"]


@pytest.mark.parametrize(
    "how",
    [
        {},
        {"delimiter": ";", "encoding": "cp1252"},
        {"delimiter": "\t", "encoding": "utf-16"},
        {"quoting": csv.QUOTE_ALL, "lineterminator": "\r"},
        {"order": sorted},
        {"order": lambda lines: lines[::-1], "delimiter": ";"},
        {"order": lambda lines: [line[::-1] for line in lines]},
        {"order": lambda lines: [["Marks, week 3"], [], *lines]},
    ],
)
def test_marks_and_comments_are_read_however_the_sheet_was_saved(submit, how):
    comment = "Très bien; <b>=1+1</b>"
    changes = {"id": "7", "q2": "0,5", "q6": "1", "comment": comment, "Note": "private"}
    type_in({"007": changes, "zoë": {"q6": ".5"}}, **how)
    ran = grade()
    assert ran.code == 0, ran.err
    assert marks("007", "q2", "score", "q6", "total") == ["0.5", "4.5", "1", "5.5"]
    assert marks("zoë", "total") == ["5.5"]
    assert "Très bien; &lt;b&gt;=1+1&lt;/b&gt;" in page("feedback/007")
    assert "<b>5.5 out of 6</b>" in page("feedback/007")
    assert "private" not in page("feedback/007")
    assert "bien" not in page("feedback/zoë")


def test_a_sum_may_be_typed_and_a_cleared_mark_is_computed_again(submit):
    type_in({"007": {"q1": "0"}, "zoë": {"score": "3", "q6": "1"}, "late": {"total": "2"}})
    grade()
    assert [row["total"] for row in rows(GRADES).values()] == ["3", "4", "2"]
    type_in({"007": {"q1": ""}})
    grade()
    assert marks("007", "total") == ["4"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("007,,,,,,30,", "'30' under q6, where a mark is from 0 to 1"),
        ("007,1.5,,,,,,", "'1.5' under q1"),
        ("007,,,,,,-1,", "from 0 to 1"),
        ("007,,,,,,good,", "'good' under q6"),
        ("007,,,,,,1/2,", "'1/2' under q6"),
        ("007,,,,,,0,5", "a cell out of place"),
        ("007,,,,,,0,5,Good", "a cell out of place"),
        ("7.00E+00,,,,,,1,", "no student's"),
        (",,,,,,1,", "no student's"),
        ("007,,,,,,1,\n007,,,,,,0,", "second row for '007'"),
    ],
)
def test_a_doubtful_mark_stops_before_anything_runs(submit, tmp_path, line, cause):
    MARKS.write_text(f"id,q1,q2,q3,q4,q5,q6,comment\n{line}\n")
    before, ran = contents(tmp_path), grade()
    assert cause in ran.err
    assert "Found files" not in ran.err
    assert (ran.code, contents(tmp_path)) == (2, before)


@pytest.mark.parametrize("text", ["7", "id,q1,q2,q3,q4,q5,written\n", "id,q1,q2,q3,q4,q5,q6,q6\n"])
def test_a_lost_heading_is_an_error(submit, text):
    MARKS.write_text(text)
    assert "must have one column headed" in grade().err


def test_an_emptied_marks_file_is_an_error(submit):
    MARKS.write_text("")
    assert "is empty" in grade().err


def test_a_marks_file_that_has_gone_is_an_error_only_if_it_held_marks(submit):
    MARKS.unlink()
    assert grade().code == 0
    type_in({"007": {"q6": "1"}})
    grade()
    MARKS.unlink()
    assert "held marks, and is gone" in grade().err


def test_points_can_be_changed_and_then_hold(submit):
    type_in({"007": {"q6": "4"}})
    assert grade("--points", "q1=2, Q6=5").code == 0
    assert grade().code == 0
    assert marks("007", "q1", "score", "possible", "total") == ["2", "5", "6", "9"]


def test_points_given_twice_both_count(submit):
    assert grade("--points", "q1=2", "--points", "q2=3").code == 0
    assert marks("zoë", "q1", "q2") == ["2", "3"]


def test_typed_marks_outlast_a_lost_report_if_the_advice_is_followed(submit):
    type_in({"007": {"q6": "1"}})
    assert grade().code == 0
    shutil.rmtree("grades-report")
    assert "rename grades.csv" in grade().err
    Path("grades.csv").rename("old.csv")
    assert grade().code == 0
    assert marks("007", "q6", "total") == ["1", "5"]


def test_each_run_says_which_points_are_not_the_homeworks(submit):
    type_in({"007": {"q1": "1"}})
    assert "--points" not in grade().out
    grade("--points", "q1=2,q2=1")
    assert [line for line in grade().out.splitlines() if "--points" in line] == [
        "q1 is out of 2 because of --points, and not 1 as the homework has it. "
        "A typed mark is not scaled."
    ]
    assert marks("007", "q1") + marks("zoë", "q1") == ["1", "2"]
    assert "--points" not in grade("--points", "q1=1").out


def test_an_edited_grades_file_stops_grading_and_is_kept(submit, tmp_path):
    type_in({"007": {"q6": "1"}}, name=GRADES)
    before, ran = contents(tmp_path), grade()
    assert "Marks and comments go in grades-marks.csv" in ran.err
    assert (ran.code, contents(tmp_path)) == (2, before)
    GRADES.unlink()
    assert grade().code == 0


def test_a_sheet_left_open_and_saved_later_restores_no_old_mark(submit):
    stale = GRADES.read_bytes()
    submit("007")
    grade()
    GRADES.write_bytes(stale)
    grade()
    assert marks("007", "total") == ["5"]


def test_late_work_adds_to_the_first_run_and_its_options_hold(submit):
    submit("007", q2="round(float(RIGHT), 6)")
    grade("--part-marks", "0.5")
    type_in({"zoë": {"q6": "1"}})
    shutil.rmtree("in")
    submit("late", "Skill.", to="later/late.ipynb", q2="round(float(RIGHT), 6)")
    assert grade(source="later").code == 0
    assert [row["total"] for row in rows(GRADES).values()] == ["4.5", "6", "4.5"]
    assert [page("written").count(text) for text in ("Luck.", "Skill.")] == [2, 1]
    grade("--part-marks", "0", source="later")
    assert [row["total"] for row in rows(GRADES).values()] == ["4", "6", "4"]


def test_a_worse_second_file_lowers_nothing_and_typed_marks_are_pointed_out(submit):
    type_in({"zoë": {"q6": "1"}})
    submit("zoë", "Second thoughts.", to="later/zoë.ipynb", q1=0)
    assert "zoë: There is a new file" in grade(source="later").out
    assert marks("zoë", "status", "total") == ["duplicate", "6"]
    assert "Luck." in page("feedback/zoë") and "Second thoughts." in page("feedback/zoë")


def test_marks_typed_before_a_new_file_are_named_until_they_change(submit):
    type_in({"zoë": {"q6": "1"}})
    submit("zoë", "Second thoughts.")
    for _ in range(2):
        assert "zoë: There is a new file" in grade().out and "There is a new file" in page("index")
    type_in({"zoë": {"q6": "0.5"}})
    assert "There is a new file" not in grade().out


def test_after_starting_again_all_typed_marks_are_named_just_once(submit):
    type_in({"zoë": {"q6": "1"}})
    GRADES.unlink()
    shutil.rmtree("grades-report")
    assert ["There is a new file" in grade().out for _ in range(2)] == [True, False]


def test_the_same_file_again_is_no_duplicate_and_a_changed_one_replaces_it(submit):
    shutil.copytree("in", "again")
    grade(source="again")
    submit("007", to="again/007.ipynb", q1=1, q2=1)
    grade(source="again")
    assert marks("007", "status", "total") + marks("zoë", "status") == ["ok", "3", "ok"]


def test_a_classmates_file_in_the_same_place_erases_no_marks(submit):
    for student in ("late", "007"):
        submit(student, to="second/homework.ipynb")
        said = grade(source="second").out
    assert "late: 'homework.ipynb' is no longer this student's" in said
    assert marks("late", "score") + marks("007", "score") == ["5", "5"]


@pytest.mark.parametrize("first_answer", ["RIGHT", "1 / 0"])
@pytest.mark.parametrize("folder", ["in", "second"])
def test_a_late_copy_of_work_that_came_on_time_is_not_late(submit, folder, first_answer):
    submit("007", q1=first_answer)
    grade()
    Path(folder).mkdir(exist_ok=True)
    shutil.copy("in/007.ipynb", f"{folder}/bond_LATE_007_701_hw.ipynb")
    assert "Uploaded late" not in grade(source=folder).out
    assert marks("007", "late") == [""]


def test_a_late_file_stays_late_under_another_name(submit):
    submit("007", "Again.", to="second/bond_LATE_007_701_hw.ipynb")
    assert "Uploaded late: 007" in grade(source="second").out
    Path("second/bond_LATE_007_701_hw.ipynb").rename("second/007.ipynb")
    assert "Uploaded late: 007" in grade(source="second").out


def test_a_late_copy_counts_when_the_file_that_came_on_time_has_changed(submit):
    shutil.copy("in/007.ipynb", "in/bond_LATE_007_701_hw.ipynb")
    shutil.copy("in/007.ipynb", "in/late.ipynb")
    submit("007", q1=1, q2=1, q3=1)
    for _ in range(2):
        grade()
        assert marks("007", "score", "late") == ["4", ""]


def test_a_file_that_cannot_be_read_is_named_beside_one_that_can(submit):
    Path("in/007.pdf").write_text("%PDF")
    assert "007: Also handed in, and not marked: '007.pdf'." in grade().out
    assert "007.pdf" in page("index").partition("Needs a look")[2].partition("<h2>")[0]


def test_a_copy_of_the_worked_answers_is_named_in_every_run(submit):
    assert "worked answers" not in grade().out
    shutil.copytree("hw/answers", "copy")
    for source in ("copy", "in"):
        assert "your worked answers: 007, zoë, late." in grade(source=source).out


def test_the_advice_for_an_unknown_uploader_works(submit):
    submit("late", to="in/stranger_5999_700_work/hw.ipynb")
    assert "<id>.ipynb, take it out of any inner folder" in grade().out
    Path("in/stranger_5999_700_work/hw.ipynb").rename("in/late.ipynb")
    assert "Not marked" not in grade().out
    assert marks("late", "score") == ["5"]


def test_a_file_that_is_no_ones_stays_listed_until_it_is_someones(submit):
    submit("late", to="second/stranger_5999_700_hw.ipynb")
    grade(source="second")
    assert "stranger_5999" in grade().out
    submit("late")
    assert "stranger_5999" not in grade().out


@pytest.mark.parametrize(
    ("ids", "number", "key"),
    [(["007", "zoë", "late"], 2, "nine of diamonds"), (["007"], 3, "other"), (["x"], 3, "k")],
)
def test_another_homework_is_refused(submit, tmp_path, ids, number, key):
    make(Path("hw2"), ids, number, key)
    before, ran = contents(tmp_path), command("grade", "hw2", "in", "--out", GRADES)
    assert "for another homework" in ran.err
    assert (ran.code, contents(tmp_path)) == (2, before)


@pytest.mark.parametrize("first, second", [("hw/answers", "in"), ("in", "in/../hw/answers/")])
def test_a_rehearsal_never_adds_to_students_marks(submit, tmp_path, first, second):
    for _ in range(2):
        assert command("grade", "hw", first, "--out", "other.csv").code == 0
    before, ran = contents(tmp_path), command("grade", "hw", second, "--out", "other.csv")
    assert "would mix the worked answers" in ran.err
    assert (ran.code, contents(tmp_path)) == (2, before)


def test_a_student_added_to_the_homework_later_is_graded_with_the_rest(submit):
    make(Path("hw"), ["new"], number=3)
    shutil.copy("hw/answers/new.ipynb", "in")
    assert grade().code == 0
    assert marks("new", "total") + marks("zoë", "total") == ["5", "5"]


def test_a_record_that_pictures_have_made_large_is_still_read(submit):
    with Path("grades-report/marks.json").open("ab") as record:
        record.write(b" " * MAX_BYTES)
    assert grade().code == 0


def test_grades_without_their_record_are_not_replaced(submit):
    shutil.rmtree("grades-report")
    assert "not the record of it" in grade().err
    GRADES.write_text("marks from last year")
    assert grade().code == 2
    assert GRADES.read_text() == "marks from last year"


@pytest.mark.parametrize("name", ["feedback/007.html", "index.html", "misconceptions.csv"])
def test_a_page_that_someone_changed_is_kept_and_named(submit, name):
    path = Path("grades-report", name)
    written = path.read_bytes()
    for note in (b"See me.", b"Well done."):
        path.write_bytes(written + note)
        assert f"grades-report/replaced: {name}" in grade().out
        assert path.read_bytes() == written
    kept = {each.read_bytes() for each in Path("grades-report/replaced").iterdir()}
    assert kept == {written + b"See me.", written + b"Well done."}


def test_our_own_pages_are_just_replaced(submit):
    before = Path("grades-report/feedback/007.html").read_bytes()
    submit("007")
    assert "replaced" not in grade().out
    assert Path("grades-report/feedback/007.html").read_bytes() != before
    assert not Path("grades-report/replaced").exists()


def test_a_file_renamed_for_its_true_owner_leaves_the_other_student(submit):
    submit("007", "By late.", to="in/mine.ipynb")
    grade()
    Path("in/mine.ipynb").rename("in/late.ipynb")
    assert "007: 'mine.ipynb' no longer counts" in grade().out
    assert marks("007", "status", "total") + marks("late", "status") == ["ok", "4", "wrong-handout"]
    assert "By late." not in page("feedback/007")


@pytest.mark.parametrize("names", ["{}.ipynb", "{}/work.ipynb"])
def test_a_classmates_copy_takes_nothing_from_a_file_that_was_filed_away(submit, names):
    submit("007", "Mine.", to=f"inbox/{names.format('007')}")
    grade(source="inbox")
    shutil.rmtree("inbox")
    submit("007", "Mine.", to=f"inbox/{names.format('late')}")
    assert "under another name, and still counts" in grade(source="inbox").out
    assert marks("007", "score") + marks("late", "status") == ["5", "wrong-handout"]


def test_each_run_says_which_sum_a_typed_one_replaces(submit):
    type_in({"007": {"score": "2", "q2": "1"}, "zoë": {"total": "0"}, "late": {"total": "3"}})
    for _ in range(2):
        said = [line for line in grade().out.splitlines() if " replaces " in line]
        assert said == ["007: Your score of 2 replaces 5.", "zoë: Your total of 0 replaces 5."]
    assert "Your total of 0 replaces 5." in page("index")


@pytest.mark.parametrize("heading", ["q7", "Q 6", "Question 6", "Comments"])
def test_a_column_that_would_be_ignored_by_mistake_is_an_error(submit, heading):
    type_in({"007": {heading: "1"}})
    assert f"has a column {heading.lower()}" in grade().err


def test_a_file_of_comments_alone_is_missed_too(submit):
    type_in({"007": {"comment": "Well argued."}})
    grade()
    MARKS.unlink()
    assert "held marks, and is gone" in grade().err


def test_a_mark_past_the_last_heading_is_an_error(submit):
    MARKS.write_text("id,q1,q2,q3,q4,q5,q6\n007,,,,,,0,5\n")
    assert "out of place" in grade().err


def test_an_edit_made_while_notebooks_run_is_kept(submit, monkeypatch):
    def run_while_the_instructor_types(*_):
        GRADES.write_text("typed meanwhile")
        return Run()

    submit("late")
    monkeypatch.setattr(Runner, "run", run_while_the_instructor_types)
    assert "has been edited" in grade().err
    assert GRADES.read_text() == "typed meanwhile"


def test_typed_marks_need_no_second_look_without_a_new_file(submit):
    type_in({"007": {"q6": "1"}})
    said = grade().out
    assert "has 1 typed mark" in said and "There is a new file" not in said


@pytest.mark.parametrize("typed", ["q1", "q2"])
def test_the_best_notebook_is_chosen_with_the_typed_marks_in_place(submit, typed):
    submit("007", q1=1)
    submit("007", q2=1, to="more/007.ipynb")
    type_in({"007": {typed: "1"}})
    grade()
    grade(source="more")
    assert marks("007", "status", "score") == ["duplicate", "5"]


def total_shown(student):
    found = re.search(
        r"whole homework is\s*<b>(.*?)</b>\.(.*?)</p>", page(f"feedback/{student}"), re.S
    )
    return found and (found[1], found[2].strip())


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ({}, None),
        ({"q6": "0"}, ("5 out of 6", "")),
        ({"q6": "1", "total": "5"}, ("5 out of 6", "")),
        ({"total": "5"}, ("5 out of 6", "")),
    ],
)
def test_feedback_has_the_total_once_written_work_is_marked(submit, typed, shown):
    type_in({"zoë": typed})
    grade()
    assert total_shown("zoë") == shown


def test_the_index_does_not_count_a_missing_notebook_as_blank_answers(submit):
    submit("zoë", q2="...")
    grade()
    counts = re.findall(r"<td>(\d)<td>(\d)<td>(\d)\n", page("index"))
    assert counts[:2] == [("2", "0", "0"), ("0", "1", "1")]
    assert "Students with a marked notebook: 2." in page("index")


def test_grades_that_cannot_be_written_are_written_next_time_with_the_typed_marks(submit):
    type_in({"007": {"q6": "1"}})
    with full_disk("grades.csv"):
        assert "is not full or read-only, and that no other program has" in grade().err
    assert grade().code == 0
    assert marks("007", "q6") == ["1"]


@pytest.mark.parametrize("name", ["grades-marks.xlsx", "grades-marks (conflicted copy).csv"])
def test_a_copy_of_the_marks_file_is_named_and_not_read(submit, name):
    assert "read only from" not in grade().out
    shutil.copy(MARKS, name)
    type_in({"007": {"q6": "1"}}, name)
    assert f"Typed marks are read only from grades-marks.csv, not from {name}." in grade().out
    assert marks("007", "q6") == [""]
