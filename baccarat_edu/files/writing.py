"""Writing a file whole or not at all."""

import csv
import io
import os
import re
import secrets
import tempfile
from collections.abc import Iterable
from contextlib import AbstractContextManager
from hashlib import sha256
from pathlib import Path

from ..game.errors import BaccaratError, quoted

FileName = str | os.PathLike[str]


def as_path(path: object) -> Path:
    """A path, with `~` meaning home even where no shell has expanded it."""
    if not isinstance(path, str | os.PathLike):
        raise BaccaratError(
            f"A file's name must be text, such as 'monday.json', not {quoted(path)}."
        )
    return Path(os.path.expanduser(path))  # pathlib's raises on a name such as ~draft.csv


def write_atomically(path: FileName, content: str | bytes) -> None:
    """Write a file whole or not at all."""
    target = as_path(path).resolve()
    draft = target.parent / f".{secrets.token_hex(8)}.tmp"
    try:
        try:
            with draft.open("xb") as file:
                file.write(content.encode() if isinstance(content, str) else content)
                file.flush()
                os.fsync(file.fileno())
            if target.is_file():
                draft.chmod(target.stat().st_mode)
            os.replace(draft, target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise BaccaratError(
            f"Cannot write {path}: {error.strerror or error}. Check that its folder exists, is not "
            "full or read-only, and that no other program has the file open."
        ) from None


def csv_text(rows: Iterable[Iterable[object]]) -> str:
    """Rows as CSV that a spreadsheet shows as it is: accents right, and no cell a formula."""

    def as_text(cell: object) -> object:
        is_formula = re.match(r"[=@\t\r]|[+-](?![\d.e-]*$)", str(cell))
        return f"'{cell}" if is_formula else cell

    csv.writer(written := io.StringIO()).writerows(map(as_text, row) for row in rows)
    text = written.getvalue()
    return text if text.isascii() else f"\ufeff{text}"


def file_lock(path: Path) -> AbstractContextManager[object]:
    """Wait until no other command is reading and rewriting `path`."""
    from filelock import FileLock

    name = sha256(os.fsencode(path.resolve())).hexdigest()[:16]
    return FileLock(Path(tempfile.gettempdir(), f"baccarat-edu-{name}.lock"))
