"""The lessons make one course: the same shape, working links, and a plan for each."""

import ast
import builtins
import re
import symtable
from itertools import pairwise

import pytest

import baccarat_edu as bac
from baccarat_edu.course import marking
from baccarat_edu.course.editions import SOLUTION
from baccarat_edu.course.lesson_checks import checks_by_id
from tests.lessons.reading import (
    CHECK,
    NOTEBOOKS,
    PREDICT,
    ROOT,
    WORKED,
    cells,
    each_full_lesson,
    each_lesson,
    exercises,
    lesson_numbers,
    predictions,
    read,
    source,
    student,
)

RELEASED = (ROOT / "tests" / "released" / "lesson-ids.txt").read_text()
LINK = re.compile(r"\[([^\]]*)\]\(([^)\s]+)\)")
WIDGET = re.compile(r"bac\.(explore|play|laboratory|drill|why)\(")


def title(path):
    return read(path).cells[0].source.splitlines()[0].removeprefix("# ")


def test_the_lessons_are_numbered_from_zero_and_each_has_its_checks():
    numbers = [path.name[:2] for path in WORKED]
    assert numbers == [f"{number:02}" for number in range(len(WORKED))]
    assert numbers == lesson_numbers()


@each_lesson
def test_it_opens_with_a_question_its_aims_and_its_minutes(path):
    heading, question, *rest = read(path).cells[0].source.split("\n\n")
    assert heading.startswith(f"# {int(path.name[:2])}. ")
    assert re.fullmatch(r"\*\*.*\?\*\*", question, re.S)
    assert "**You will be able to**" in rest
    assert any(re.match(r"\*About \d+ minutes", paragraph) for paragraph in rest)


@each_full_lesson
def test_it_shows_its_progress_and_sums_up(path):
    assert cells(path, "code")[-1].source == f'bac.progress("{path.name[:2]}")'
    assert "## What you found" in read(student(path)).cells[-1].source


@each_lesson
def test_each_prediction_is_a_question_and_then_a_cell_for_the_guess(path):
    asked = []
    for before, cell in pairwise(read(student(path)).cells):
        found = PREDICT.findall(cell.source) if cell.cell_type == "code" else []
        assert len(found) == before.source.count("**Predict.**"), before.source
        assert not found or re.search(r"^guess = \.\.\.", cell.source, re.M), cell.source
        asked += found
    assert asked and asked == list(predictions(path))


@each_lesson
def test_it_has_something_to_move_and_no_drawing_code(path):
    code = source(path, "code")
    assert WIDGET.search(code)
    assert not re.search(r"matplotlib|\bplt\b|\bax\.|ipywidgets|\binteract\b", code)


@each_lesson
def test_it_imports_fraction_before_the_first_exercise(path):
    assert "from fractions import Fraction" in source(student(path), "code").split("bac.check(")[0]


def test_every_released_exercise_and_prediction_keeps_its_id():
    """Students' copies of the lessons name them."""
    for name in RELEASED.split():
        assert name in checks_by_id(name[:2], "PREDICTIONS" if name[-1].isupper() else "EXERCISES")


def sections(path):
    """Each exercise's id, title, and text up to the next."""
    lesson = "\n\n".join(cell.source for cell in read(path).cells)
    parts = re.split(r"^### Exercise (\d+)\.(\d+[a-z]?): (.*)", lesson, flags=re.M)[1:]
    for number, place, name, text in zip(*[iter(parts)] * 4, strict=True):
        yield f"{number:0>2}.{place}", name, text


@each_full_lesson
def test_from_lesson_2_a_student_writes_a_function_with_hints_in_stages(path):
    in_stages = [name for name, _, text in sections(path) if "<summary>Hint 2" in text]
    assert path.name < "02" or any(callable(exercises(path)[name].answer()) for name in in_stages)


@each_lesson
def test_every_fold_is_closed_in_its_own_cell(path):
    for cell in cells(path, "markdown"):
        assert cell.source.count("<details>") == cell.source.count("</details>"), cell.source


@each_lesson
def test_it_calls_only_public_names(path):
    code = source(path, "code")
    assert set(re.findall(r"\bbac\.(\w+)", code)) <= set(bac.__all__)
    assert not re.search(r"(from|import) baccarat_edu\.|import \*|[\w)\]]\._[a-z]", code)


@each_lesson
def test_its_links_resolve_in_both_editions(path):
    # Only the lessons are copied to a student's folder, so a link can lead to nothing else.
    lessons = {each.name: each for each in WORKED}
    for text, target in LINK.findall(source(path, "markdown")):
        if not target.startswith("https://"):
            assert target in lessons
            if numbered := re.match(r"(?:[Ll]esson )?(\d+)", text):
                assert int(numbered[1]) == int(target[:2]), text
            if re.match(r"\d+\. ", text):
                assert text == title(lessons[target])


def test_each_lesson_leads_to_the_next():
    for path, following in pairwise(WORKED):
        assert f"Next: [{title(following)}]({following.name})" in read(path).cells[-1].source


def test_the_start_page_maps_every_lesson():
    linked = {target for _, target in LINK.findall(source(WORKED[0], "markdown"))}
    assert linked >= {path.name for path in WORKED[1:]}


@each_lesson
def test_each_exercise_has_a_heading_and_one_check(path):
    assert sorted(CHECK.findall(source(path, "code"))) == sorted(exercises(path))
    for name, _, text in sections(path):
        assert name in CHECK.findall(text)


@each_lesson
def test_each_part_says_how_long_it_takes(path):
    parts = re.findall(r"^## Part (\d+): .*\n\n(.*)", source(path, "markdown"), re.M)
    assert [int(number) for number, _ in parts] == list(range(1, len(parts) + 1))
    assert all(re.match(r"\*About \d+ minutes", line) for _, line in parts)


def undefined_names(code):
    """The global names that this code reads, in any function, and never sets."""
    top = symtable.symtable(code, "part", "exec")
    known = {each.get_name() for each in top.get_symbols() if each.is_local()}
    scopes, used = [top], set()
    for scope in scopes:
        scopes += scope.get_children()
        used |= {each.get_name() for each in scope.get_symbols() if each.is_global()}
    return used - known - {*dir(builtins), "display"}


@each_lesson
def test_each_part_sets_every_name_that_it_and_its_answers_use(path):
    """A run with blank answers cannot show what an answer needs from an earlier part."""
    parts = {"opening": []}
    for cell in read(path).cells:
        if cell.cell_type == "code":
            parts[next(reversed(parts))].append(cell.source)
        elif heading := re.search(r"^## Part \d+", cell.source, re.M):
            parts[heading[0]] = []
    for part, code in parts.items():
        assert undefined_names("\n".join(code)) == set(), part


def test_a_name_from_another_part_is_caught():
    code = "import math\ndef area(r):\n    return [math.pi * square(r) for _ in range(n)]"
    assert undefined_names(code) == {"square", "n"}


@each_lesson
def test_no_name_in_an_answer_or_a_hint_is_one_that_the_lesson_sets(path):
    def assigned(code):
        names = re.findall(r"^ *(?:def (\w+)|([\w, ]+?) [-+*]?= )", code, re.M)
        return {name for found in names for name in re.findall(r"\w+", " ".join(found))}

    def top_level(code):
        return assigned("\n".join(line for line in code.splitlines() if not line.startswith(" ")))

    code = [cell.source for cell in cells(path, "code")]
    lessons = top_level("\n".join(each for each in code if not SOLUTION.search(each)))
    hints = "\n".join(re.findall(r"<summary>Hint.*?</details>", source(path, "markdown"), re.S))
    answers = "\n".join(found["answer"] for found in SOLUTION.finditer("\n".join(code)))
    students = top_level(answers) | assigned(hints)
    assert {name for name in students & lessons if not name.isalpha()} == set()


@pytest.mark.parametrize("file", sorted(NOTEBOOKS.glob("checks/*.py")), ids=lambda file: file.stem)
def test_the_checks_use_only_public_names(file):
    public = {"baccarat_edu": bac.__all__, "baccarat_edu.course.marking": marking.__all__}
    for node in ast.walk(ast.parse(file.read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom) and node.module.startswith("baccarat_edu"):
            assert {each.name for each in node.names} <= set(public.get(node.module, ())), (
                node.module
            )
        if isinstance(node, ast.Import):
            assert not any(each.name.startswith("baccarat_edu.") for each in node.names)


@pytest.mark.parametrize("plan", sorted(NOTEBOOKS.glob("solutions/plans/*")), ids=lambda p: p.stem)
def test_a_plan_has_its_lessons_title(plan):
    lesson = plan.parents[1] / f"{plan.stem}.ipynb"
    assert plan.read_text("utf-8").startswith(f"# {title(lesson)}\n")
