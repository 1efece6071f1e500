"""Reading a handed-in file. Only its text and pictures are kept: saved outputs prove nothing."""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import PurePosixPath
from typing import NamedTuple

from ..files.notebooks import Cell, read_notebook
from ..game.errors import BaccaratError
from ..views.markdown import for_notebook
from .folder import Homework
from .notebooks import PLACEHOLDER, POINTS, heading_forms, written_cell

_SET_IN_TEXT = re.compile(r"# Homework (\d):[^\n]*\s+Prepared for `")
_ID_IN_TEXT = re.compile(r"Prepared for (?:`|<code>)([^`<\n]+)")
_HANDOUT_CELL = re.compile(r"introduction|notice|setup|(given|answer|why|guide|written)\b.*")


class Submission(NamedTuple):
    """A file. `number` and `made_for` are what it says of itself, and `fault` why it is no use."""

    cells: Sequence[Cell] = ()
    number: int | str | None = None
    made_for: str | None = None
    fault: str = ""

    def written(self, homework: Homework, question: int) -> tuple[str, list[str]]:
        """The lines and pictures that were added to a question's cells, or in new cells below."""
        own, cells, current = written_cell(homework, question), [], None
        numbers = range(1, len(homework.points) + 1)
        headings = {text: n for n in numbers for text in heading_forms(homework, n)}
        for cell in self.cells:
            for heading, n in headings.items():
                if cell.id == f"question-{n}" or heading in cell.source:  # an editor may drop ids
                    current = n
            current = question if cell.id == own else current
            if cell.id == own or (current == question and not _HANDOUT_CELL.fullmatch(cell.id)):
                cells.append(cell)
        text = "\n\n".join(cell.source for cell in cells).replace(PLACEHOLDER, "")
        has_heading = any(heading in text for heading in headings)
        if has_heading or any(cell.id != own for cell in cells):  # else the question was deleted
            text = _without_question(text, homework, question)
        return text.strip(), [picture for cell in cells for picture in cell.pictures]


def _without_question(text: str, homework: Homework, question: int) -> str:
    """Take out each line of the question, as many times as the handout has it."""
    index = question - homework.written_numbers.start
    stories = {student.written[index].story for student in homework.students}
    stories |= set(map(for_notebook, stories))
    # The handout may be a classmate's. If no story is whole in it, everyone's lines are taken out.
    words = " ".join(text.split())
    whole = [story for story in stories if " ".join(story.split()) in words]
    ours = Counter(heading_forms(homework, question))
    for story in whole or stories:
        ours |= Counter(story.splitlines())
    text = "\n" + re.sub(POINTS.format(r"[\d.]+"), "", text, count=1)  # they may have changed
    for line in sorted(ours, key=len, reverse=True):
        text = text.replace(f"\n{line}", "\n", ours[line])
    return text


def read_submission(path: PurePosixPath, data: bytes, fault: str = "") -> Submission:
    """A notebook is known by what it holds, whatever its name."""
    try:
        cells, metadata = read_notebook(data, path.name)
    except BaccaratError as error:
        named = _ID_IN_TEXT.search(data.decode(errors="replace"))  # as an HTML export has it
        return Submission(made_for=named and named[1], fault=fault or str(error))
    match metadata:
        case {"baccarat_edu": {"homework": int() | str() as number, "id": str(student)}}:
            return Submission(cells, number, student)
    # Some editors drop metadata that they do not know.
    text = "\n".join(cell.source for cell in cells if not cell.is_code)
    ours, named = _SET_IN_TEXT.search(text), _ID_IN_TEXT.search(text)
    return Submission(cells, ours and int(ours[1]), named and named[1])
