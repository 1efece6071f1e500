"""Files as people save them read like clean ones."""

import datetime
import io
import zipfile

import openpyxl
import pytest
from openpyxl.worksheet.formula import ArrayFormula

from baccarat_edu import BaccaratError
from baccarat_edu.files import reading, sheets, workbooks
from baccarat_edu.files.sheets import read_sheet
from tests.homework.classroom import zipped
from tests.records.test_history import workbook

CLEAN = "id,name\n007,Zoë Müller\n12,Ada\n"
CELLS = [("007", "Zoë Müller"), ("12", "Ada")]


def has_id(cells):
    return "id" in cells


@pytest.fixture
def read(tmp_path):
    def read(content, **options):
        path = tmp_path / "class.csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        sheet = read_sheet(path, has_id, **options)
        return sheet

    return read


@pytest.mark.parametrize(
    "content",
    [
        *(CLEAN.replace(",", each) for each in [",", ";", "\t", "|", " , ", "，", "\xa0,\u200b"]),
        *(CLEAN.replace("\n", each) for each in ["\r\n", "\r", "\n\n", ",,\n,,\n"]),
        *(CLEAN.encode(each) for each in ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"]),
        *(CLEAN.encode(each) for each in ["utf-32", "cp1252"]),
        "Monday, room 4, second floor\n\n" + CLEAN.replace(",", ";"),
        "id\n" + CLEAN,
        "sep=;\n" + CLEAN.replace(",", ";"),
        CLEAN.replace("007", '="007"'),
        CLEAN.replace("007,", '"007" ,'),
        CLEAN.replace("Zoë", '"Zoë'),
        CLEAN.replace("12", "\ufeffid,name\n12"),
    ],
)
def test_the_way_of_saving_changes_nothing(read, content):
    sheet = read(content)
    assert sheet.header.cells == ("id", "name")
    assert [row.cells for row in sheet.rows] == CELLS


def test_lines_are_numbered_as_an_editor_numbers_them(read):
    sheet = read('Title\r\n\r\nid,name\r\n1,"two\r\nlines, quoted"\r\n\r\n2,a\u2028b\r\n3\r\n')
    assert [row.line for row in (sheet.header, *sheet.rows)] == [3, 4, 7, 8]
    assert [row.cell(1) for row in sheet.rows] == ["two\nlines, quoted", "a\u2028b", ""]


@pytest.mark.parametrize("note_to_excel", ["", "sep=;\n"])
def test_without_a_header_every_row_is_kept(read, note_to_excel):
    sheet = read(f"{note_to_excel}1;a,b\n2;c\n")
    assert (sheet.header, [row.cells for row in sheet.rows]) == (None, [("1", "a,b"), ("2", "c")])


UNICODE = ["utf-8", "utf-8-sig", "utf-16"]
NAMES = [
    ("cp1252", ["Öz", "Müller", "Stéfan"]),
    ("cp1252", ["CONCEIÇÃO", "Gonçalves"]),
    *(("cp1252", [name]) for name in ["Zoë", "René", "José García", "Seán O’Brien"]),
    ("cp1250", ["Łukasz Wałęsa", "Małgorzata Żak"]),
    ("cp1250", ["Jiří Dvořák", "Tomáš Černý", "Zdeněk Růžička"]),
    ("cp1251", ["Иван Петров"]),
    ("cp932", ["山田太郎", "佐藤花子"]),
    ("cp949", ["김민준", "이서연"]),
    ("gbk", ["王小明", "张伟", "刘洋"]),
    ("cp950", ["陳怡君", "林志豪", "黃淑芬"]),
    *((each, ["Zoë", "Иван", "王小明"]) for each in UNICODE),
]


@pytest.mark.parametrize(("encoding", "names"), NAMES)
def test_each_encoding_is_found(read, encoding, names):
    content = ("id,name\r\n" + "".join(f"1,{name}\r\n" for name in names)).encode(encoding)
    sheet = read(content)
    assert [row.cell(1) for row in sheet.rows] == names
    assert content.decode(encoding).encode(sheet.encoding) == content


@pytest.mark.parametrize("encoding", [*UNICODE, "cp1252"])
def test_an_accent_late_in_a_long_file_is_seen(encoding):
    text = "id,name\n" + "1,Ada Lovelace\n" * 30_000 + "2,Zoë Müller\n"
    assert reading.decoded(text.encode(encoding), "class.csv")[-20:] == text[-20:]


def test_a_given_encoding_settles_what_a_few_bytes_cannot(read):
    content = "id\n莊\n閒\n".encode("cp950")
    assert [row.cell(0) for row in read(content, encoding="big5").rows] == ["莊", "閒"]
    for wrong, said in [
        ("utf-8", "not utf-8 text"),
        ("klingon", "no encoding"),
        (5, "no encoding"),
    ]:
        with pytest.raises(BaccaratError, match=said):
            read(content, encoding=wrong)
    with pytest.raises(BaccaratError, match="not text"):
        read(CLEAN.encode("utf-16-le"), encoding="cp1252")


def test_a_sheet_says_how_it_was_saved(read):
    sheet = read("id;name\n1;Иван Петров\n".encode("cp1251"))
    assert (sheet.encoding, sheet.separator) == ("Windows-1251", ";")


def test_a_workbook_reads_as_it_is_shown(tmp_path):
    book = openpyxl.Workbook()
    tab = book.active
    for row in [
        ["Monday"],
        [],
        ["id", "x"],
        [7, 2.0],
        ["008", 2.5],
        [9, datetime.date(2026, 4, 9)],
    ]:
        tab.append(row)
    tab["A4"].number_format = "00000"
    book.create_sheet("Empty")
    book.create_sheet("Hidden").append(["id"])
    book["Hidden"].sheet_state = "hidden"
    book.create_sheet("Notes").append(["Bring cards"])
    book.save(tmp_path / "misnamed.csv")
    first = read_sheet(tmp_path / "misnamed.csv", has_id)
    assert first.rows == [(4, ("00007", "2")), (5, ("008", "2.5")), (6, ("9", "2026-04-09"))]
    with pytest.raises(BaccaratError, match="has the tabs 'Sheet', 'Notes'"):
        read_sheet(tmp_path / "misnamed.csv", lambda cells: True)


def one_tab(*rows):
    return workbook(io.BytesIO(), Sheet=rows).getvalue()


def test_a_tick_box_is_no_number_and_an_array_formula_is_a_formula(read):
    sheet = read(one_tab(["id", "x"], [True, ArrayFormula("B2", "=SUM(C1:C2)")]))
    assert sheet.rows[0].cells == ("TRUE", workbooks.UNSAVED)


def edited(content, old, new):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    assert any(old in part for part in parts.values())
    return zipped({name: part.replace(old, new) for name, part in parts.items()})


def test_a_workbook_that_understates_its_size_is_read_whole(read):
    content = edited(one_tab(["id", "name"], *CELLS), b'"A1:B3"', b'"A1:A2"')
    assert [row.cells for row in read(content).rows] == CELLS


def test_a_formula_whose_saved_value_is_empty_is_a_blank(read):
    content = edited(one_tab(["id", "x"], ["7", '=""']), b'<c r="B2"', b'<c r="B2" t="str"')
    assert read(content).rows[0].cells == ("7",)


@pytest.mark.parametrize(("limit", "size"), [("MAX_LINES", 3), ("MAX_CELLS", 6)])
def test_a_workbook_past_a_limit_is_an_error(read, monkeypatch, limit, size):
    content = one_tab(["id", "name"], *CELLS)
    monkeypatch.setattr(workbooks, limit, size)
    assert len(read(content).rows) == 2
    monkeypatch.setattr(workbooks, limit, size - 1)
    with pytest.raises(BaccaratError, match="over the limit"):
        read(content)


def test_text_with_too_many_cells_is_an_error(read, monkeypatch):
    monkeypatch.setattr(sheets, "MAX_CELLS", 2)
    with pytest.raises(BaccaratError, match="2 cells"):
        read(CLEAN)


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "Save it as .xlsx"),
        (b"%PDF-1.7", "not text"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0", "not text"),
        (b"PK\x03\x04 cut short", "damaged"),
        (CLEAN.encode("utf-16")[:-1], "damaged"),
        (b"\n" * (workbooks.MAX_LINES + 1), "1,048,576 lines"),
        (b'id\n"' + b"x" * 200_000, "line 2: a cell is over"),
    ],
    ids=range(7),
)
def test_what_cannot_be_read_is_an_error_with_its_cause(read, content, said):
    with pytest.raises(BaccaratError, match=said):
        read(content)


def test_a_file_over_the_limit_is_an_error(tmp_path):
    with (tmp_path / "huge.csv").open("wb") as file:
        file.truncate(reading.MAX_BYTES + 1)
    with pytest.raises(BaccaratError, match="100 MB"):
        read_sheet(tmp_path / "huge.csv", has_id)


def test_a_small_workbook_that_unpacks_huge_is_an_error(tmp_path):
    path = tmp_path / "packed.xlsx"
    with (
        zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("xl/sharedStrings.xml", "w") as entry,
    ):
        for _ in range(1 + (workbooks.MAX_UNPACKED_BYTES >> 20)):
            entry.write(b" " * 2**20)
    with pytest.raises(BaccaratError, match="unpacks to over"):
        read_sheet(path, has_id)


@pytest.mark.parametrize("path", ["missing.csv", ".", "nul\0", 7])
def test_a_bad_name_is_an_error(path):
    with pytest.raises(BaccaratError, match="name"):
        read_sheet(path, has_id)
