"""`grade --into`: the file to upload says who each student is, and has one column of marks."""

from fractions import Fraction
from pathlib import Path
from types import SimpleNamespace

import openpyxl
import pytest

from baccarat_edu import BaccaratError
from baccarat_edu.homework.gradebook import Gradebook
from baccarat_edu.homework.roster import Entry, read_roster
from tests.homework.classroom import command, grade, hand_in, new_cell, type_in

HOMEWORK = SimpleNamespace(
    students=[Entry("0042", ["aloveexampleedu"]), Entry("0043", ["zbexampleedu"])],
    name_columns=[],
)
MARKS = {"0042": Fraction(9, 2), "0043": None}
# Each export, the maximum that it states, and the file to upload.
EXPORTS = {
    "canvas": (
        "Student,ID,SIS User ID,Section,Homework 1 (771),Homework 10 (772),Current Score\n"
        ",,,,Manual Posting,,\n    Points Possible,,,,100.00,5.00,(read only)\n"
        '"Brontë, Zoë",42,0043,A,,EX,9\n"Lovelace, Ada",5001,0042,A,,3.00,8\n'
        '"Student, Test",9999,,A,,,\n',
        100,
        "Student,ID,SIS User ID,Section,Homework 1 (771)\nPoints Possible,,,,100.00\n"
        '"Brontë, Zoë",42,0043,A,\n"Lovelace, Ada",5001,0042,A,4.5\n',
    ),
    "moodle": (
        '"First name";"ID number";Quiz;"Assignment: Homework 1 (Real)"\r\n'
        "Ada;0042;2,5;-\r\n\r\n=Zoë;0043;1;-",
        None,
        "First name,ID number,Assignment: Homework 1 (Real)\nAda,0042,4.5\n'=Zoë,0043,\n",
    ),
    "blackboard": (
        '"Student ID"\t"Homework 1 [Total Pts: 20 Score] |77"\t"Quiz [Total Pts: 5 Score] |8"\r\n'
        '"0042"\t"Needs Grading"\t"1"\r\n"0043"\t"Needs Grading"\t"2"\r\n',
        20,
        "Student ID,Homework 1 [Total Pts: 20 Score] |77\n0042,4.5\n0043,\n",
    ),
    "brightspace": (
        "OrgDefinedId,Homework 1 Points Grade <Numeric MaxPoints:7.5>,Quiz,End-of-Line Indicator\n"
        "#0042,,1,#\n#0043,,2,#\n",
        Fraction(15, 2),
        "OrgDefinedId,Homework 1 Points Grade <Numeric MaxPoints:7.5>,End-of-Line Indicator\n"
        "#0042,4.5,#\n#0043,,#\n",
    ),
    "classroom": (
        "Last Name,Email Address,Homework 1\rDate,,5 Oct\rPoints,,5\r"
        "Lovelace,alove@example.edu,\rBrontë,zb@example.edu,\r",
        5,
        "Last Name,Email Address,Homework 1\nPoints,,5\n"
        "Lovelace,alove@example.edu,4.5\nBrontë,zb@example.edu,\n",
    ),
    "through Excel": (
        "sep=,\nAutumn term\nID,Homework 1\n42,\n43,\nTotal,0\n",
        None,
        "ID,Homework 1\n42,4.5\n43,\n",
    ),
}


@pytest.fixture
def fill(tmp_path):
    def fill(data, heading="homework 1", marks=MARKS):
        (tmp_path / "export").write_bytes(data)
        gradebook = Gradebook(HOMEWORK, tmp_path / "export", heading, None)
        notes = "\n".join(gradebook.write(tmp_path / "upload.csv", marks))
        return gradebook.maximum(), (tmp_path / "upload.csv").read_text("utf-8-sig"), notes

    return fill


def test_an_export_in_the_place_of_the_upload_is_kept(tmp_path):
    export = EXPORTS["canvas"][0].encode()
    (path := tmp_path / "gradebook.csv").write_bytes(export)
    Gradebook(HOMEWORK, path, "homework 1", None).write(path, MARKS)
    assert [each.read_bytes() for each in (tmp_path / "replaced").iterdir()] == [export]


@pytest.mark.parametrize("system", EXPORTS)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_upload_has_no_other_marks(fill, system, encoding):
    export, *wanted = EXPORTS[system]
    assert list(fill(export.encode(encoding))[:2]) == wanted


def test_no_mark_is_replaced_or_left_out_in_silence(fill):
    _, upload, notes = fill(b"ID,Homework 1\n0042,3\n0043,2\n0099,2\n")
    assert upload == "ID,Homework 1\n0042,4.5\n0043,2\n"
    for note in ("0042 had '3'", "0043 keeps '2'", "Line 4"):
        assert note in notes
    assert "left out" not in notes
    notes = fill(b"ID,Homework 1\n0042,4.50\n")[2]
    assert "left out: 0043." in notes and "0042 had" not in notes


def test_a_moodle_worksheet_states_its_maximum_in_each_row(fill):
    assert fill(b"ID number,Grade,Maximum Grade\n0042,,20.00\n", "Grade")[0] == 20


def test_a_moodle_worksheet_keeps_the_three_columns_that_its_importer_needs(fill):
    headings = "Identifier,ID number,Grade,Last modified (grade)"
    when = '"Monday, 5 October 2026, 9:14 PM"'
    export = f"{headings},Status\nParticipant 7,0042,,{when},Submitted\n"
    assert fill(export.encode(), "Grade")[1] == f"{headings}\nParticipant 7,0042,4.5,{when}\n"


def test_an_email_that_two_students_share_is_neithers(tmp_path):
    twins = [Entry(each, ["familyexampleedu"]) for each in ("0042", "0043")]
    (path := tmp_path / "export.csv").write_text("Email,HW\nfamily@example.edu,\n")
    with pytest.raises(BaccaratError, match="no one column of ids"):
        Gradebook(SimpleNamespace(students=twins, name_columns=[]), path, "HW", None)


def test_the_encoding_that_was_guessed_is_said(fill):
    export = "ID;Name;Homework 1\n0042;Наталья Иванова;\n0043;Дмитрий Смирнов;\n"
    assert "was read as Windows-1251." in fill(export.encode("cp1251"))[2]


def test_an_excused_student_stays_excused_with_or_without_work(fill):
    assert fill(b"ID,Homework 1\n0042,EX\n0043,EX\n")[1] == "ID,Homework 1\n0042,EX\n0043,EX\n"


def test_a_workbook_gives_a_csv_file(fill, tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Room 4"])
    tab = book.create_sheet("Marks")
    for row in [[], ["Student ID", "Homework 1", "Twice"], [42, None, "=2*B3"], ["0043"]]:
        tab.append(row)
    tab["A3"].number_format = "0000"
    book.save(tmp_path / "made.xlsx")
    upload = fill((tmp_path / "made.xlsx").read_bytes())[1]
    assert upload == "Student ID,Homework 1\n0042,4.5\n0043,\n"


@pytest.mark.parametrize(
    ("data", "heading", "cause"),
    [
        (b"ID,Homework 10\n0042,\n", "Homework 1", "no columns.*'Homework 10'"),
        (b"ID,HW 1 (7),HW 1 (8)\n0042,,\n", "HW 1", "2 columns"),
        (b"ID,Name,HW\n0042,Ada,\n", "Name", "no columns"),
        (b"ID,HW\n0042,\n0042,\n", "HW", "two rows for '0042'"),
        (b"ID,HW\n1,\n", "HW", "no one column of ids"),
        (b"ID,SIS User ID,HW\n0042,0043,\n0043,0042,\n", "HW", "no one column of ids"),
    ],
)
def test_doubt_about_a_column_or_a_row_is_an_error(fill, data, heading, cause):
    with pytest.raises(BaccaratError, match=cause):
        fill(data, heading)


def uploaded(*more, points="Points Possible,100\n"):
    Path("export.csv").write_text(f"ID,HW\n{points}007,\nzoë,\nlate,\n", "utf-8")
    ran = grade("--into", "export.csv", "--column", "HW", *more)
    lines = Path("grades-report/gradebook.csv").read_text("utf-8").splitlines()
    return [line.split(",")[1] for line in lines[-3:]], ran.out


def test_marks_are_scaled_and_a_written_question_counts_once_it_has_a_mark(submit):
    marks, said = uploaded()
    assert marks == ["80", "100", ""]
    for words in ("q6 has no marks yet", "out of 5, and scaled to 100", "no marked work: late."):
        assert words in said
    type_in({"007": {"q6": "1"}})
    marks, said = uploaded()
    assert marks == ["83.33", "", ""]
    assert "a written answer to mark: zoë." in said
    submit("zoë", written="")
    marks, said = uploaded()
    assert marks == ["83.33", "83.33", ""]
    assert "zoë gets 0 for q6" in said and "late gets 0" not in said
    assert "is from an earlier run" in grade().out


def test_one_students_total_lowers_no_classmates_mark(submit):
    submit("zoë", written="")
    assert uploaded()[0] == ["80", "100", ""]
    type_in({"007": {"total": "3"}})
    assert "clear total" in grade("--into", "export.csv", "--column", "HW").err
    type_in({"007": {"total": "", "score": "3"}})
    assert uploaded()[0] == ["60", "100", ""]


def test_totals_for_everyone_are_out_of_all_the_points(submit):
    type_in({"007": {"total": "3"}, "zoë": {"total": "6"}})
    assert uploaded()[0] == ["50", "100", ""]


def test_a_maximum_that_is_not_stated_can_be_given(submit):
    marks, said = uploaded(points="")
    assert (marks, "not scaled" in said) == (["4", "5", ""], True)
    assert uploaded("--out-of", "20", points="")[0] == ["16", "20", ""]


def test_an_unreadable_file_gives_no_mark_and_a_typed_mark_needs_no_file(submit):
    type_in({"late": {"q1": "1"}})
    assert uploaded()[0] == ["80", "100", "20"]
    type_in({"late": {"q1": ""}})
    Path("in/late.ipynb").write_text("cut short")
    assert uploaded()[0] == ["80", "100", ""]


@pytest.mark.parametrize("content", ["", "cut short", '{"cells": []}'])
def test_a_file_that_is_not_marked_replaces_none_that_was(submit, content):
    Path("in/007.ipynb").write_text(content)
    for _ in range(2):
        marks, said = uploaded()
        assert marks == ["80", "100", ""] and "007: Also handed in, and not marked" in said


@pytest.mark.parametrize(
    ("typed", "mark"), [({}, ""), ({"q1": "0"}, "16.67"), ({"score": "2"}, "50")]
)
def test_a_mark_for_an_essay_does_not_mark_the_rest_of_a_pdf(submit, typed, mark):
    Path("in/late.pdf").write_bytes(b"%PDF-1.7")
    type_in({"007": {"q6": "1"}, "late": {"q6": "1", **typed}})
    marks, said = uploaded()
    assert marks[2] == mark and ("no marked work: late." in said) != bool(typed)


def test_a_lesson_handed_in_by_mistake_gets_no_mark(submit):
    hand_in(Path("in/late.ipynb"), {"cells": [new_cell("answer = 1 / 2")]})
    marks, said = uploaded()
    assert marks[2] == "" and "was not marked. The file is not a handout" in said
    hand_in(Path("in/late.ipynb"), {"cells": [new_cell("answer_1 = 1 / 2")]})
    assert uploaded()[0][2] == "0"


@pytest.mark.parametrize(
    ("export", "is_refused"),
    [
        ("ID,Name,HW\n1,Alan Turing,\n2,Emmy Noether,", True),
        ('Student,ID,HW\n"Turing, Alan",1,\n"Lovelace, Ada",2,', True),
        ("ID,First name,Last name,HW\n1,Ada,Lovelace,\n2,Emmy,Noether,", True),
        ("ID,Name,HW\n1,Ada King,\n4,Emmy Noether,\n3,Emmy Noether,\n5,Alan Turing,", False),
    ],
)
def test_an_id_beside_a_classmates_name_is_an_error(tmp_path, export, is_refused):
    (path := tmp_path / "class.csv").write_text(
        "ID,Name\n1,Ada Lovelace\n2,Alan Turing\n3,Emmy Noether\n4,Emmy Noether"
    )
    homework = SimpleNamespace(students=read_roster(path)[0], name_columns=[])
    path.write_text(export)
    if is_refused:
        with pytest.raises(BaccaratError, match=r"has the id '\d', and the name that '\d' has"):
            Gradebook(homework, path, "HW", None)
    else:
        gradebook = Gradebook(homework, path, "HW", None)
        gradebook.write(path := tmp_path / "up.csv", {str(n): Fraction(n) for n in range(1, 5)})
        assert "1,Ada King,1\n4,Emmy Noether,4\n3,Emmy Noether,3" in path.read_text("utf-8-sig")


def test_the_rosters_own_name_columns_are_checked_and_uploaded(tmp_path, monkeypatch, no_kernel):
    def upload(rows):
        Path("export.csv").write_text(f"Nr;Vorname;Nachname;HA\n{rows}")
        return grade("--into=export.csv", "--column=HA", "--id-column=Nr", source="hw/answers")

    monkeypatch.chdir(tmp_path)
    Path("class.csv").write_text("Nr;Vorname;Nachname\n1;Ada;Roth\n2;Eva;Lang")
    words = ["homework", 3, "--roster=class.csv", "--key=k", "--out=hw", "--id-column=Nr"]
    command(*words, "--name-columns=Vorname,Nachname")
    assert command(*words).code == 0  # the columns hold, though they are not given again
    assert "has the id '1', and the name that '2' has" in upload("1;Eva;Lang;").err
    Path("other.csv").write_text("Nr,First name,Last name,Nachname,HA\n1,Eva,Lang,Lang,")
    other = grade("--into=other.csv", "--column=HA", "--id-column=Nr", source="hw/answers")
    assert "the name that '2' has" in other.err
    assert upload("1;Ada;Roth;\n2;Eva;Lang;").code == 0
    assert "2,Eva,Lang," in Path("grades-report/gradebook.csv").read_text("utf-8")


@pytest.mark.parametrize("maximum", ["1,000", "1,000.00", "1.000,00", "1000,0", "1000"])
def test_a_maximum_may_have_thousands_and_any_decimal_mark(fill, maximum):
    assert fill(f"ID;Homework 1 [Total Pts: {maximum} Score]\n0042;\n".encode())[0] == 1000
    assert fill(f"Homework 1;Name;ID\n{maximum};Points Possible;\n;Ada;0042\n".encode())[0] == 1000


def test_a_mark_ten_times_the_new_one_is_reported_and_a_pending_one_is_none(fill):
    export = b"ID,Homework 1\n0042,100\n0043,Needs Grading(80.00)\n"
    _, upload, notes = fill(export, marks={"0042": Fraction(10), "0043": None})
    assert (upload.split()[2:], "0042 had '100'" in notes) == (["0042,10", "0043,"], True)
