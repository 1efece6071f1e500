"""A file's bytes, and their text in whichever encoding it was saved."""

import glob
import os
import re
from pathlib import Path

import chardet

from ..game.errors import BaccaratError, quoted
from .archives import files_under
from .writing import as_path

MAX_BYTES = 100 * 2**20
TABLE_FILE = ".csv, .tsv, .txt, .xlsx or .json file"
RESAVE = "Save it as .xlsx or as CSV UTF-8."

# Unicode, and what spreadsheets save in. Among all encodings, chardet is wrong more often.
_ENCODINGS = [
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1252", "cp1250", "cp1251", "cp932", "cp949", "gb18030", "big5"),
]
# The last three cannot be read, but a folder that holds one must say so.
_TABLES = re.compile(r"(?i)\.(csv|tsv|txt|xlsx|xlsm|jsonl?|xls|ods|numbers)")


def files_in(path: Path) -> dict[Path, bool]:
    """A folder's files, a pattern's matches or the file itself, and whether each is to be read."""
    if "*" in str(path) and not os.path.exists(path):  # Windows leaves a pattern as it was typed
        return dict.fromkeys(sorted(map(Path, glob.glob(str(path)))) or [path], True)
    if not os.path.isdir(path):
        return {path: True}
    shown = [each for each in files_under(path) if not each.name.startswith((".", "~$"))]
    found = {each: bool(_TABLES.fullmatch(each.suffix)) for each in shown}
    if not any(found.values()):
        raise BaccaratError(f"The folder {path} holds no {TABLE_FILE}.")
    return found


def read_bytes(path: object, limit: int = MAX_BYTES) -> bytes:
    """A whole file, if it is within the limit."""
    target = as_path(path)
    try:
        with target.open("rb") as file:
            data = file.read(limit + 1)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise BaccaratError(f"Cannot open {str(path)[:300]}: {cause}. Check the name.") from None
    if len(data) > limit:
        raise BaccaratError(f"{path} is over the limit of {limit >> 20} MB. Split it up.")
    return data


def encoding_of(data: bytes, name: str) -> str:
    """Guess the encoding. It is often wrong on short text that is not Unicode, so show it."""
    found = chardet.detect(
        data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS, no_match_encoding="cp1252"
    )
    if found["encoding"] is None:
        raise BaccaratError(f"{name} is not text or an .xlsx workbook. {RESAVE}")
    return found["encoding"]


def decoded(data: bytes, name: str, encoding: str | None = None) -> str:
    """The text of the file called `name`, with every line ending as a newline.

    >>> decoded("Zoë\\r\\n".encode("cp1252"), "class.csv")
    'Zoë\\n'
    """
    encoding = encoding or encoding_of(data, name)
    try:
        text = data.decode(encoding)
    except UnicodeError:
        raise BaccaratError(f"{name} is damaged or is not {encoding} text. {RESAVE}") from None
    except (LookupError, TypeError, ValueError):
        raise BaccaratError(
            f"There is no encoding {quoted(encoding)}. Try 'cp1252' (Western), 'gbk' or 'big5'."
        ) from None
    if "\0" in text:
        raise BaccaratError(f"{name} is not text or an .xlsx workbook. {RESAVE}")
    # Files joined end to end have a byte-order mark in the middle.
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\ufeff", "").rstrip("\x1a")
