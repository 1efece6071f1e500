"""The lessons make one course: the same shape, working links, and a plan for each."""

import re
from itertools import pairwise

import baccarat_edu as bac
from baccarat_edu.course.check import exercises_of, lesson_numbers
from tests.lessons.reading import (
    CHECK,
    ROOT,
    WORKED,
    cells,
    each_full_lesson,
    each_lesson,
    read,
    source,
    student,
)

LINK = re.compile(r"\[([^\]]*)\]\(([^)\s]+)\)")
PLAN_HEADINGS = ["Objectives", "A 50-minute plan", "Likely wrong answers", "What to cut"]


def title(path):
    return read(path).cells[0].source.splitlines()[0].removeprefix("# ")


def words(path):
    prose = re.sub(r"</?[a-z]+>|\]\([^)]*\)", " ", source(path, "markdown"))
    return sum(any(map(str.isalnum, word)) for word in prose.split())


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
def test_it_asks_for_a_prediction_shows_a_picture_and_sums_up(path):
    assert "**Predict.**" in source(student(path), "markdown")
    assert "bac.picture(" in source(student(path), "code")
    assert "## What you found" in read(student(path)).cells[-1].source


@each_full_lesson
def test_its_length(path):
    assert words(path) >= 1200
    assert words(student(path)) <= 2000


@each_full_lesson
def test_it_has_three_to_five_exercises(path):
    assert 3 <= len(exercises_of(path.name[:2])) <= 5


@each_lesson
def test_each_exercise_has_a_heading_a_folded_hint_a_check_and_a_solution(path):
    lesson = "\n\n".join(cell.source for cell in read(path).cells)
    numbers_and_texts = re.split(r"^### Exercise (\d+\.\d+)", lesson, flags=re.M)[1:]
    ids = [number.zfill(4) for number in numbers_and_texts[::2]]
    assert sorted(ids) == sorted(exercises_of(path.name[:2]))
    for name, text in zip(ids, numbers_and_texts[1::2], strict=True):
        assert CHECK.findall(text) == [name]
        assert "<details><summary>Hint</summary>" in text.partition("bac.check(")[0]
        assert "**Solution.**" in text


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
def test_it_has_a_plan_for_the_instructor(path):
    plan = (ROOT / "docs" / "plans" / f"{path.stem}.md").read_text(encoding="utf-8")
    expected = [f"# {title(path)}", *(f"## {heading}" for heading in PLAN_HEADINGS)]
    assert re.findall(r"^#+ .*", plan, re.M) == expected
