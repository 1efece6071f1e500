"""A student's two notebooks: the worked answers, and the handout made from them."""

import re
from importlib.resources import files

from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, writes

from ..course.editions import METADATA, student_edition
from ..views.markdown import as_plain_text, for_notebook
from .folder import Homework, Student, Task
from .marks import mark_text
from .question import Question
from .sets import QuestionSet

PLACEHOLDER = "*Double-click here, and write your answer in a paragraph or two.*"
POINTS = "This question has {} points."
_SOLUTION = {"metadata": {"tags": ["solution"]}}
_INTRODUCTION = (files(__package__) / "templates" / "introduction.md").read_text("utf-8").strip()


def notebooks(
    homework: Homework, student: Student, versions: list[Question], chosen: QuestionSet
) -> list[str]:
    """The text of the handout, and of the worked answers."""
    lesson = f", to follow lesson {chosen.after_lesson}" if chosen.after_lesson else ""
    heading = as_plain_text(homework.heading)
    introduction = _INTRODUCTION.format(heading=heading, id=student.id, lesson=lesson)
    cells = [
        new_markdown_cell(introduction, id="introduction"),
        new_markdown_cell("**Worked answers, for the instructor.**", id="notice", **_SOLUTION),
        new_code_cell(homework.setup, id="setup"),
    ]

    def question(n: int, *paragraphs: str) -> object:
        text = for_notebook("\n\n".join(filter(None, paragraphs)))
        return new_markdown_cell(f"{heading_forms(homework, n)[0]}\n\n{text}", id=f"question-{n}")

    marked = zip(student.tasks, versions, chosen.hints, strict=False)
    for n, (task, version, hint) in enumerate(marked, start=1):
        hint = hint and f"<details><summary>Hint</summary>\n\n{hint}\n\n</details>"
        cells.append(question(n, task.story, _how_to_answer(homework, n, task), hint))
        if task.given:
            given = f"# Your numbers. Do not change them.\n{task.given}"
            cells.append(new_code_cell(given, id=f"given-{n}"))
        exact = f'"{task.answer}"' if task.choices else f'Fraction("{task.answer}")'
        work = re.sub(r"\banswer\b", f"answer_{n}", version.working or f"answer = {exact}")
        code = f"# BEGIN SOLUTION: answer_{n} = ...\n{work}\n# END SOLUTION\nanswer_{n}"
        why = f"**Solution.** {for_notebook(version.why)}\n\nThe answer is `{exact}`."
        cells.append(new_code_cell(code, id=f"answer-{n}"))
        cells.append(new_markdown_cell(why, id=f"why-{n}", **_SOLUTION))
    written = zip(homework.written_numbers, student.written, homework.written_guides, strict=True)
    for n, own, guide in written:
        cells += [
            question(n, own.story, _how_to_answer(homework, n)),
            new_markdown_cell(PLACEHOLDER, id=written_cell(homework, n)),
            new_markdown_cell(f"**Marking.** {for_notebook(guide)}", id=f"guide-{n}", **_SOLUTION),
        ]
    stamp = {"baccarat_edu": {"homework": homework.number, "id": student.id}}
    worked = new_notebook(cells=cells, metadata=METADATA | stamp)
    handout = student_edition(worked)
    blanks = (cell for cell in worked.cells if cell.id.startswith("written"))
    for cell, own in zip(blanks, student.written, strict=True):
        cell.source = for_notebook(own.model_answer)
    return [writes(each) + "\n" for each in (handout, worked)]


def heading_forms(homework: Homework, n: int) -> list[str]:
    """A question's heading as it is written now, and as it is in handouts from before 0.3."""
    title = (homework.titles + homework.written_titles)[n - 1]
    return [f"## Question {n}. {each}" for each in (as_plain_text(title), title)]


def written_cell(homework: Homework, n: int) -> str:
    """The id of the cell for a written answer."""
    return "written-answer" if n == homework.written_numbers.start else f"written-answer-{n}"


def _how_to_answer(homework: Homework, n: int, task: Task | None = None) -> str:
    """What a handout says below the story."""
    points = homework.points[f"q{n}"]
    sentences = [POINTS.format(mark_text(points))] if points != 1 else []
    if task and task.choices:
        sentences.append('Answer with one letter in quotes, such as `"A"`.')
    if task and task.tolerance:
        sentences.append(f"You may round, if your answer is within {float(task.tolerance):g}.")
    return " ".join(sentences)
