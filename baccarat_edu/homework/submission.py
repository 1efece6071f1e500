"""Reading a handed-in file. Only the text of its cells is kept: saved outputs prove nothing."""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import PurePosixPath
from typing import NamedTuple

from ..files.notebooks import Cell, read_notebook
from ..game.errors import BaccaratError
from ..views.markdown import for_notebook
from .folder import Homework
from .notebooks import PLACEHOLDER, heading_forms, how_to_answer, written_cell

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
        own, texts, pictures, current = written_cell(homework, question), [], [], None
        numbers = range(1, len(homework.points) + 1)
        headings = {text: n for n in numbers for text in heading_forms(homework, n)}
        for cell in self.cells:
            text = cell.source.replace(PLACEHOLDER, "")
            # An editor may drop ids, so the heading counts too.
            asks = [n for h, n in headings.items() if cell.id == f"question-{n}" or h in text]
            current = question if cell.id == own else max(asks, default=current)
            if cell.id == own or (current == question and not _HANDOUT_CELL.fullmatch(cell.id)):
                texts.append(_without_question(text, homework, question) if asks else text)
                pictures += cell.pictures
        return "\n\n".join(texts).strip(), pictures


def _without_question(text: str, homework: Homework, question: int) -> str:
    """Take each line of the question out of its cell, as often as the handout has it."""
    ours = Counter([*heading_forms(homework, question), how_to_answer(homework, question)])
    index = question - homework.written_numbers.start
    # The handout may be a classmate's. If no story is whole in it, everyone's lines are taken out.
    stories = {student.written[index].story for student in homework.students}
    stories |= set(map(for_notebook, stories))
    for story in [each for each in stories if each in text] or stories:
        ours |= Counter(story.splitlines())
    text = f"\n{text}"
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
