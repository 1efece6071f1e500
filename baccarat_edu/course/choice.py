"""An instructor's choice of lessons: reading it, remembering it, and making the links follow it."""

import json
import operator
import re
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path

from ..files.stored import Format
from ..game.errors import BaccaratError, quoted

CHOICE_FILE = "chosen-lessons.json"
_FORMAT = Format("baccarat-edu chosen lessons", 1, "Delete it, and choose again with --only.")

LESSON_ADDRESS = r"(?:\./)?(\d\d-[\w-]+\.ipynb)"
_LINK = re.compile(rf"\[([^\]]*)\]\({LESSON_ADDRESS}(#[^)]*)?\)")
_MAP_ROW = re.compile(rf"^\| *{_LINK.pattern} *\|.*\n?", re.MULTILINE)
_NEXT = re.compile(rf"^Next: {_LINK.pattern}", re.MULTILINE)


def typed_choice(text: str, known: Collection[int]) -> list[int]:
    """Lesson numbers as they are typed. The start page is always among them.

    >>> typed_choice("1-4, 6", range(13))
    [0, 1, 2, 3, 4, 6]
    """
    numbers = {0}
    for part in re.split(r"[,\s]+", text.strip()):
        run = re.fullmatch(r"(\d{1,2})(?:[-–](\d{1,2}))?", part)
        first, last = (int(run[1]), int(run[2] or run[1])) if run else (-1, -1)
        if first not in known or last not in known or first > last:
            raise BaccaratError(
                f"--only takes lesson numbers such as 1-4,6, and {quoted(part)} is not one. "
                f"The lessons are {', '.join(map(str, known))}."
            )
        numbers.update(each for each in known if first <= each <= last)
    return sorted(numbers)


def save_choice(folder: Path, numbers: Sequence[int]) -> None:
    _FORMAT.save(folder / CHOICE_FILE, {"lessons": list(numbers)})


def load_choice(folder: Path) -> list[int] | None:
    """The lessons chosen for this folder, or None if it has them all."""
    if not (path := folder / CHOICE_FILE).is_file():
        return None
    with _FORMAT.read(path.read_bytes(), path) as stored:
        return sorted({0, *map(operator.index, stored["lessons"])})


def with_chosen_links(content: bytes, name: str, titles: Mapping[str, str]) -> bytes:
    """The notebook called `name`, linking only to the lessons in `titles`, which are in order."""
    order = list(titles)
    following = order[(order.index(name) + 1) % len(order)]
    onward = f"{'Next:' if following > name else 'Back to'} [{titles[following]}]({following})"
    notebook = json.loads(content)
    for cell in notebook["cells"]:
        if cell["cell_type"] == "markdown":
            text = _NEXT.sub(lambda _: onward, "".join(cell["source"]))
            text = _MAP_ROW.sub(lambda row: row[0] if row[2] in titles else "", text)
            text = _LINK.sub(lambda link: link[0] if link[2] in titles else link[1], text)
            cell["source"] = text.splitlines(keepends=True)
    return (json.dumps(notebook, indent=1, ensure_ascii=False) + "\n").encode()
