"""Rosters as course systems export them, and as people then save them."""

import openpyxl
import pytest

from baccarat_edu import BaccaratError
from baccarat_edu.homework.roster import MAX_STUDENTS, Entry, matching, read_roster
from tests.homework.classroom import command

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Quiz 1 (901),Current Score
,,,,,Manual Posting,
    Points Possible,,,,,10.00,(read only)
"Lovelace, Ada",5001,0042,alove,STAT 101,9.00,90
"Brontë, Zoë",5002,0043,zbronte,STAT 101,,
"Student, Test",9999,,3f9c1d0a,STAT 101,,
"""
MOODLE = """\
"First name","Last name","ID number",Institution,Department,"Email address"
Ada,Lovelace,0042,,,alove@example.edu
Zoë,Brontë,0043,,,zbronte@example.edu
"""
MOODLE_WORKSHEET = """\
Identifier,"Full name","Email address",Status,Grade
"Participant 71","Ada Lovelace",alove@example.edu,Submitted,
"Participant 72","Zoë Brontë",zbronte@example.edu,Submitted,
"""
BLACKBOARD = """\
"Last Name"\t"First Name"\t"Username"\t"Student ID"\t"Last Access"\t"Availability"
"Lovelace"\t"Ada"\t"alove"\t"0042"\t"2026-09-01 10:00:00"\t"Yes"
"Brontë"\t"Zoë"\t"zbronte"\t"0043"\t""\t"Yes"
"""
BRIGHTSPACE = """\
OrgDefinedId,Username,Last Name,First Name,HW 1 Points Grade <Numeric>,End-of-Line Indicator
#0042,#alove,Lovelace,Ada,,#
#0043,#zbronte,Brontë,Zoë,,#
"""
CANVAS_SPLIT = """\
LastName,FirstName,ID,SIS User ID,SIS Login ID,Section,Quiz 1 (901)
,,,,,,Manual Posting
    Points Possible,,,,,,5.00
Lovelace,Ada,5001,0042,alove,A,
Brontë,Zoë,5002,0043,zbronte,A,
Student,Test,9999,,3f9c1d0a,A,
"""
CLASSROOM = """\
Last Name,First Name,Email Address,Quiz 1
Date,,,5 Oct 2026
Points,,,5
Class average,,,4.5
Lovelace,Ada,alove@example.edu,4
Brontë,Zoë,zbronte@example.edu,5
"""
EMAILS = ["alove@example.edu", "zbronte@example.edu"]


def by_id(*arguments):
    entries, account = read_roster(*arguments)
    return {entry.id: entry.aliases + entry.names for entry in entries}, account


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8", column=None, told=None):
        (tmp_path / "roster.csv").write_bytes(text.encode(encoding))
        return by_id(tmp_path / "roster.csv", column, told)[0]

    return read


@pytest.mark.parametrize(
    ("text", "encoding", "ids"),
    [
        (CANVAS, "utf-8", ["5001", "5002"]),
        (MOODLE, "utf-8-sig", ["0042", "0043"]),
        (MOODLE.replace("0042", "").replace("0043", ""), "utf-8", EMAILS),
        (MOODLE_WORKSHEET, "utf-8", EMAILS),
        (BRIGHTSPACE, "utf-8-sig", ["0042", "0043"]),
        (CANVAS_SPLIT, "utf-8", ["5001", "5002"]),
        (CLASSROOM, "utf-8", EMAILS),
        (BLACKBOARD, "utf-16", ["0042", "0043"]),
        (
            "STAT 101\r\n\r\nName; ID \r\nAda Lovelace; 0042\r\n;\r\nZoë Brontë;0043\r\n",
            "cp1252",
            ["0042", "0043"],
        ),
    ],
    ids=lambda value: value[:12] if isinstance(value, str) else "",
)
def test_an_export_gives_its_students_and_their_names(read, text, encoding, ids):
    roster = read(text, encoding)
    assert list(roster) == ids
    assert {"zoebronte", "brontezoe"} <= set(roster[ids[1]])


@pytest.mark.parametrize(
    "text", ['ID,First name,Last name\n1,Martin,"King, Jr."', 'ID,Student\n1,"King, Jr., Martin"']
)
def test_a_family_name_may_have_a_comma(read, text):
    assert {"martinkingjr", "kingjrmartin"} <= set(read(text)["1"])


def test_the_column_can_be_named(read):
    assert list(read(CANVAS, column="sis login id")) == ["alove", "zbronte"]
    with pytest.raises(BaccaratError, match=r"no column headed 'Matric'.*'SIS User ID'"):
        read(CANVAS, column="Matric")


def test_leading_zeros_survive_a_workbook(tmp_path):
    book = openpyxl.Workbook()
    for row in [["Autumn term"], ["Student ID"], ["007"], [42], [20261234.0]]:
        book.active.append(row)
    book.active["A4"].number_format = "00000"
    book.create_sheet("Notes").append(["Room 4"])
    book.save(tmp_path / "roster.xlsx")
    roster, account = by_id(tmp_path / "roster.xlsx")
    assert list(roster) == ["007", "00042", "20261234"]
    assert account == ["The roster lists 3, by the column 'Student ID'."]


def test_two_rosters_in_one_workbook_are_an_error(tmp_path):
    book = openpyxl.Workbook()
    for tab in (book.active, book.create_sheet("Tuesday")):
        tab.append(["id"])
        tab.append([tab.title])
    book.save(tmp_path / "roster.xlsx")
    with pytest.raises(BaccaratError, match="Tuesday"):
        read_roster(tmp_path / "roster.xlsx")


@pytest.mark.parametrize(
    "student",
    [
        "../x",
        "a/b",
        "a\\b",
        "a:b",
        "=1+1",
        "-rf",
        "@x",
        ".x",
        "x.",
        "NUL",
        "con.a",
        "<b>",
        "1.2E+11",
    ],
)
def test_an_unusable_id_is_an_error_by_name(read, student):
    with pytest.raises(BaccaratError) as error:
        read(f"id,name\nada,Ada\n{student},Ben\n")
    assert f"line 3: {student!r}" in str(error.value)


def test_ids_that_people_really_have_are_kept(read):
    ids = ["o'brien@example.edu", "A 123 456", "zoë", "王小明", "a.b-c_d+e", "7", "07", "007"]
    assert list(read("\n".join(["id", *ids]))) == ids


def test_ids_that_became_floats_are_whole_again(read):
    assert read("id,SID\n5001.0,41.0\n") == {"5001": ["41", "5001"]}
    assert list(read("id\n1.0\n1.1\n")) == ["1.0", "1.1"]


def test_every_fault_is_listed_at_once(read):
    with pytest.raises(BaccaratError) as error:
        read(f"id,name\nada,Ada\nben,Ben\nada,Al\nBEN,Bo\n,Cy\n{'x' * 101},Di\n")
    for fault in (
        "line 4: 'ada' is a duplicate of line 2",
        "line 5: 'BEN' is a duplicate of line 3",
        "line 6: the id is blank",
        "longer than the limit",
    ):
        assert fault in str(error.value)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "is empty"),
        ("id\n", "lists no students"),
        ("Pupil,Room\nAda,4\n", "'Pupil', 'Room'.*--id-column"),
        ("id\n" + "\n".join(map(str, range(MAX_STUDENTS + 50))), "limit of 2,000"),
    ],
    ids=["empty", "no-students", "no-ids", "too-many"],
)
def test_what_is_no_roster_is_an_error(read, text, cause):
    with pytest.raises(BaccaratError, match=cause):
        read(text)


@pytest.mark.parametrize(
    "line",
    [
        "Total,2",
        "TOTAL:,",
        "Total: 2,",
        "2 students,",
        ",Total",
        "Summe,2",
        "Total,3 students",
        "Points\N{NO-BREAK SPACE}Possible,",
        "Section B,",
        "Tuesday",
    ],
)
@pytest.mark.parametrize("at", [1, 2, 4])
def test_a_total_or_a_title_is_named_and_is_no_student(tmp_path, line, at):
    lines = ["ID,Name", "0041,Ada Lovelace", "0042,Ben Bell", "0043,Cy Young"]
    lines.insert(at, line)
    (tmp_path / "roster.csv").write_text("\n".join(lines), "utf-8")
    roster, account = by_id(tmp_path / "roster.csv")
    assert list(roster) == ["0041", "0042", "0043"]
    assert account[1].startswith(f"Line {at + 1} is not a student")


def test_a_list_of_ids_alone_may_have_a_title_and_a_total(read):
    assert list(read("id\nSTAT 101 Autumn\n41\nada\n43\nTotal\n")) == ["41", "ada", "43"]


@pytest.mark.parametrize(
    ("text", "doubtful"),
    [
        ("id,Name\nBen,\nMary Jane,\nCarl,\n", "Mary Jane"),
        ("id,Name\nab1,Ada\ncarl,\nbc2,Ben\n", "carl"),
        ("id,Name\nab123,Ada\ncarl,\nbc234,Ben\n", "carl"),
    ],
)
def test_a_row_that_could_be_a_student_is_not_dropped(read, text, doubtful):
    with pytest.raises(BaccaratError, match=f"line 3: '{doubtful}' could be a student or a title"):
        read(text)
    assert doubtful in read(text.replace(f"{doubtful},", f"{doubtful},{doubtful}"))
    assert len(read(text.replace(f"{doubtful},\n", ""))) == 2


def test_a_row_with_a_name_is_a_student_under_any_heading_that_was_given(tmp_path):
    rows = ["id,Nom", "ben101,Ben Bell", "Mary Jane,Mary Roe", "hart,'t Hart", "cy102,Cy Young"]
    (tmp_path / "roster.csv").write_text("\n".join([*rows, "di103,Di", "Total,5"]), "utf-8")
    roster, _ = by_id(tmp_path / "roster.csv", None, None, ["Nom"])
    assert list(roster) == ["ben101", "Mary Jane", "hart", "cy102", "di103"]


def test_a_title_among_named_students_is_passed_over_whatever_their_ids(read):
    assert list(read("Username,Name\nada,Ada\nSection B,\nben,Ben\n")) == ["ada", "ben"]


def test_a_student_who_resembles_a_label_is_kept(read):
    text = "Username,Last name,First name\nsum,Sum,Li\nad1,Date,Asha\ns2,,\ns3,Mean,\nm4,Moss,Al\n"
    assert list(read(text)) == ["sum", "ad1", "s2", "s3", "m4"]


def test_cyrillic_names_are_read_and_the_encoding_is_said(tmp_path):
    path = tmp_path / "roster.csv"
    path.write_text("ID;Name\n1;Наталья Иванова\n2;Дмитрий Смирнов\n", encoding="cp1251")
    roster, account = by_id(path)
    assert "иванованаталья" in roster["1"]
    assert "read as Windows-1251" in account[0]


def test_an_id_never_rests_on_a_doubtful_encoding(read):
    text = "id\nНаталья Иванова\nДмитрий Смирнов\n"
    with pytest.raises(BaccaratError, match="--encoding"):
        read(text, "cp1251")
    assert list(read(text, "cp1251", told="cp1251")) == ["Наталья Иванова", "Дмитрий Смирнов"]


@pytest.mark.parametrize(("name", "encoding"), [("Yılmaz", "cp1254"), ("Muñoz", "cp1252")])
def test_names_as_ids_are_shown_as_read_unless_the_encoding_is_sure(read, name, encoding):
    with pytest.raises(BaccaratError, match=rf"not UTF-8.*the ids '{name[0]}.*z'.*--encoding"):
        read(f"Name\nSmith\n{name}\n", encoding, column="Name")
    assert list(read(f"Name\n{name}\n", encoding, "Name", told=encoding)) == [name]


@pytest.mark.parametrize("name", ["Ada Lovelace", ""])
def test_an_export_with_a_new_column_of_ids_does_not_double_the_class(tmp_path, name):
    def set_with(row, *more):
        (roster := tmp_path / "class.csv").write_text(f"Name,ID number,Email\n{row}\n")
        return command(
            "homework", 3, "--roster", roster, "--key=k", "--out", tmp_path / "hw", *more
        )

    assert set_with(f"{name},,ada@example.edu").code == 0
    row = "Ada Lovelace,101,ada@example.edu"
    assert "--id-column" in set_with(row).err
    assert "already has a handout" in set_with(row, "--id-column=Email").out
    assert set_with("Ada King,102,ada@example.org").code == 0


@pytest.mark.parametrize(
    ("text", "canvas_id"),
    [
        (CANVAS, "5001"),
        ("ID,Email\n5001,alove@example.edu", ""),
        ("SIS User ID,SIS Login ID\n0042,alove", ""),
    ],
)
def test_an_id_is_canvass_own_only_in_its_export(tmp_path, text, canvas_id):
    (path := tmp_path / "class.csv").write_text(text, "utf-8")
    ada = read_roster(path)[0][0]
    assert (ada.canvas_id, "alove" in ada.aliases) == (canvas_id, True)


def test_a_canvas_id_is_kept_whichever_roster_came_first():
    for first, second in (("5001", ""), ("", "5001")):
        (ada := Entry("ada", canvas_id=first)).add(Entry("ada", canvas_id=second))
        assert ada.canvas_id == "5001"


def test_an_id_without_its_zeros_is_nobodys_if_it_fits_two():
    assert matching(["7", "42"], ["007", "07", "0042"]) == [None, "0042"]
