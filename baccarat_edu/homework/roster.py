"""Reading a class list as a course system exports it."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import filterfalse
from pathlib import Path

from ..files.sheets import Row, Sheet, read_sheet
from ..game.errors import BaccaratError, quoted

MAX_STUDENTS = 2000

# Headings without their spaces, the likeliest to be the id first.
ID_HEADINGS = (
    *("id", "studentid", "idnumber", "studentnumber", "studentno", "studentidnumber", "sid"),
    *("sisuserid", "orgdefinedid", "userid", "username", "netid", "sisloginid", "loginid"),
    *("login", "email", "emailaddress", "identifier"),
)
_WHOLE_NAMES = ("student", "name", "fullname", "studentname")
_FIRST_NAMES = ("firstname", "givenname", "forename")
_LAST_NAMES = ("lastname", "surname", "familyname")
NAME_HEADINGS = _WHOLE_NAMES + _FIRST_NAMES + _LAST_NAMES
# What course systems and people put among the students.
_LABEL = re.compile(
    r"((grand|class|sub) ?)?(totals?|sum|count|average|mean|date|points( possible)?)"
    r"( students)?(\W+\d+)?\W*|\d+ students",
    re.IGNORECASE,
)
_TEST_STUDENT = re.compile(r"student\W+test|test student", re.IGNORECASE)

# An id names files, on every system.
_UNUSABLE_IDS = {
    r"": "the id is blank",
    r".{101,}": "{} is longer than the limit of 100 characters",
    r"\d([.,]\d+)?E\+\d+": "{} has been rounded by a spreadsheet; export the roster again",
    r"(con|prn|aux|nul|com\d|lpt\d) *(\..*)?": "{} cannot name a file on Windows",
    r"\W.*|.*\.|.*[^\w.@+' -].*": "{} cannot name a file; an id starts with a letter or digit, may "
    "go on with spaces and . _ - @ + ' too, and does not end in a dot",
}
_MAX_SHOWN = 10


@dataclass
class Entry:
    """A student on a roster. `aliases` are their other ids. Those and `names` are normalized."""

    id: str
    aliases: list[str] = field(default_factory=list)
    names: list[str] = field(default_factory=list)
    canvas_id: str = ""

    def add(self, other: "Entry") -> None:
        self.aliases = sorted({*self.aliases, *other.aliases})
        self.names = sorted({*self.names, *other.names})
        self.canvas_id = other.canvas_id or self.canvas_id

    def has_another_name(self, other: "Entry") -> bool:
        return bool(self.names and other.names) and set(self.names).isdisjoint(other.names)

    def is_someone_else(self, other: "Entry") -> bool:
        """Whether both have names, and they share nothing but the id."""
        shared = {*self.names, *self.aliases} & {*other.names, *other.aliases}
        return bool(self.names and other.names) and shared <= {normalize_name(self.id)}


@dataclass(frozen=True)
class ClassList:
    """A roster or gradebook. `columns` are those that may hold the ids, the likeliest first.

    `name_columns` are those that --name-columns chose.
    """

    sheet: Sheet
    header: Row
    columns: list[int]
    name_columns: list[int]
    rows: list[Row]

    def ids(self, column: int) -> list[str]:
        # Brightspace puts # before an id.
        ids = [unicodedata.normalize("NFC", r.cell(column)).removeprefix("#") for r in self.rows]
        if all(re.fullmatch(r"\d+\.0", each) for each in ids):  # they have passed through floats
            return [each.removesuffix(".0") for each in ids]
        return ids

    def names(self, row: Row) -> list[str]:
        """A student's name, normalized, with the family name first and with it last."""
        usual = _cells_under(_LAST_NAMES + _FIRST_NAMES, row, self.header)
        joined, names = ",".join(list(map(row.cell, self.name_columns)) or usual), []
        for name in [*_cells_under(_WHOLE_NAMES, row, self.header), joined]:
            # Any comma may be the one after the family name, as in King, Jr., Martin.
            parts = name.split(",") if "," in name else name.rsplit(maxsplit=1)
            names += ["".join(parts[i:] + parts[:i]) for i in range(len(parts))]
        return sorted(set(map(normalize_name, names)) - {""})


def normalize_name(text: str) -> str:
    """Only the letters and digits, as they survive in a file name: O'Brien, Zoë is obrienzoe."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text).casefold()))


def normalize_id(text: str) -> str:
    """An id in lower case. macOS stores an accent apart from its letter."""
    return unicodedata.normalize("NFC", text).casefold()


def read_class_list(
    path: Path, id_column: str | None, encoding: str | None = None, name_columns: Sequence[str] = ()
) -> ClassList:
    wanted = ID_HEADINGS if id_column is None else (normalize_name(id_column),)
    sheet = read_sheet(path, lambda cells: bool(_columns(cells, wanted)), encoding)
    if not (header := sheet.header):
        line, cells = max(sheet.rows[:_MAX_SHOWN], key=lambda row: len(row.cells))
        headings = repr(id_column) if id_column else "id, Student ID, Username, Email or the like"
        raise BaccaratError(
            f"{sheet.name} has no column headed {headings}. Line {line} has "
            f"{', '.join(map(quoted, cells[:_MAX_SHOWN]))}. If these are headings, name the "
            "column with --id-column. If not, add a line of headings."
        )
    columns = _columns(header.cells, wanted)
    chosen = _columns(header.cells, list(map(normalize_name, name_columns)))
    chosen = chosen if len(chosen) >= len(name_columns) else []  # half a name matches nobody
    names = list({*chosen, *_columns(header.cells, NAME_HEADINGS)})
    # Moodle exports "ID number" even where no one has one.
    columns = [i for i in columns if any(row.cell(i) for row in sheet.rows)] or columns
    if len(sheet.rows) > MAX_STUDENTS + _MAX_SHOWN:  # a few may be labels
        raise BaccaratError(f"{sheet.name} is over the limit of {MAX_STUDENTS:,} rows. Split it.")
    if not (rows := _students(sheet, columns[0], names)):
        raise BaccaratError(f"{sheet.name} lists no students. Add a line for each.")
    return ClassList(sheet, header, columns, chosen, rows)


def read_roster(
    path: Path,
    id_column: str | None = None,
    encoding: str | None = None,
    name_columns: Sequence[str] = (),
) -> tuple[list[Entry], list[str]]:
    """The students, and sentences that say how the file was read."""
    found = read_class_list(path, id_column, encoding, name_columns)
    sheet, header, rows = found.sheet, found.header, found.rows
    heading, ids = quoted(header.cell(found.columns[0])), found.ids(found.columns[0])
    # An id decides its student's numbers, so its letters must not rest on a guess.
    is_sure = encoding or re.fullmatch(r"|utf.*", sheet.encoding, re.IGNORECASE)
    if not is_sure and (doubtful := list(filterfalse(str.isascii, ids))):
        raise BaccaratError(
            f"{sheet.name} is not UTF-8. Read as {sheet.encoding}, it has the ids "
            f"{', '.join(map(quoted, doubtful[:_MAX_SHOWN]))}. If they are spelt right, add "
            f"--encoding {sheet.encoding}. If not, save the file as CSV UTF-8."
        )
    _check(f"{sheet.name}, column {heading}", rows, ids)
    for name in name_columns:
        if not _columns(header.cells, [normalize_name(name)]):
            raise BaccaratError(f"{sheet.name} has no column {quoted(name)} for --name-columns.")
    entries = [_entry(each, row, found) for each, row in zip(ids, rows, strict=True)]
    read = f", read as {sheet.encoding}" if sheet.encoding else ""
    account = [f"The roster lists {len(ids):,}, by the column {heading}{read}."]
    others = sorted(set(sheet.rows) - set(rows))
    account += [f"Line {row.line} is not a student: {quoted(row.text)}." for row in others]
    return entries, account


def matching(typed: Iterable[str], ids: Collection[str]) -> list[str | None]:
    """The id that each cell stands for. Excel's 7 is 007, if that can be no one else."""
    cells = list(map(normalize_id, typed))
    exact, shortened = {each.casefold(): each for each in ids}, {}
    for folded in exact.keys() - set(cells):
        for short in {folded.lstrip("0"), f"{folded.lstrip('0')}.0"} if folded.isdigit() else ():
            shortened[short] = None if short in shortened else exact[folded]
    return [exact.get(cell) or shortened.get(cell) for cell in cells]


def _columns(header: Sequence[str], wanted: Sequence[str]) -> list[int]:
    headings = list(map(normalize_name, header))
    return [i for name in filter(None, wanted) for i, each in enumerate(headings) if each == name]


def _students(sheet: Sheet, column: int, names: list[int]) -> list[Row]:
    """The students' rows. Skip labels such as Total, and titles (words in place of an id)."""
    rows = sheet.rows

    def is_usual(pattern: str, index: int) -> bool:
        return 2 * sum(bool(re.search(pattern, row.cell(index))) for row in rows) > len(rows)

    ids_have_spaces, ids_have_digits = is_usual(" ", column), is_usual(r"[\d@]", column)
    ids_are_numbers_or_emails = is_usual(r"^#?\d+(\.0)?$|@", column)
    has_names = any(is_usual(r"[^\W\d]", i) for i in names)

    def is_student(row: Row) -> bool:
        texts = row.cell(column), " ".join(map(row.cell, sorted(names)))
        own, name = (" ".join(text.split()) for text in texts)
        if re.match(r"\W*[^\W\d]", name):
            return not (_TEST_STUDENT.fullmatch(name) or (not own and _LABEL.fullmatch(name)))
        if not own:
            return bool(name or row.cells[0]) and not _LABEL.fullmatch(row.cells[0])
        if _LABEL.fullmatch(own):
            return False
        is_phrase = " " in own and not ids_have_spaces and re.search(r"[^\W\d]{3}", own)
        is_unlike_ids = is_phrase or (has_names and ids_have_digits and own.rstrip(":").isalpha())
        is_title = (has_names or ids_have_digits) if is_phrase else ids_are_numbers_or_emails
        if is_unlike_ids and not is_title:
            raise BaccaratError(
                f"{sheet.name}, line {row.line}: {quoted(own)} could be a student or a title. "
                "Delete the line, or give the student's name in a column headed Name."
            )
        return not is_unlike_ids

    return list(filter(is_student, rows))


def _check(where: str, rows: list[Row], ids: list[str]) -> None:
    faults, first = [], dict[str, Row]()
    for row, student in zip(rows, ids, strict=True):
        found = [why for bad, why in _UNUSABLE_IDS.items() if re.fullmatch(f"(?is){bad}", student)]
        if (earlier := first.setdefault(student.casefold(), row)) is not row:
            found.append(f"{{}} is a duplicate of line {earlier.line}, letter case aside")
        faults += [f"\n  line {row.line}: {why.format(quoted(student))}" for why in found[:1]]
    if faults:
        raise BaccaratError(
            f"{where}:{''.join(faults[:_MAX_SHOWN])}\nFix or delete such lines ({len(faults):,} "
            "in all), or choose another column with --id-column."
        )


def _entry(student: str, row: Row, listed: ClassList) -> Entry:
    header = listed.header
    aliases = _cells_under(ID_HEADINGS, row, header)
    aliases += [each.partition("@")[0] for each in aliases]
    aliases = sorted(set(map(normalize_name, aliases)) - {""})
    numbers = _cells_under(["id"], row, header)
    is_from_canvas = numbers and _cells_under(["sisuserid", "sisloginid"], row, header)
    canvas_id = numbers[0] if is_from_canvas else ""
    return Entry(student, aliases, listed.names(row), canvas_id)


def _cells_under(headings: Sequence[str], row: Row, header: Row) -> list[str]:
    return [row.cell(i).removesuffix(".0") for i in _columns(header.cells, headings)]
