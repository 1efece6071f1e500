"""The reading edition and the slides."""

import json
import re
from functools import cache
from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from baccarat_edu.cli import main
from baccarat_edu.course.editions import SOLUTION, student_edition
from baccarat_edu.course.exercise import RECORD_TYPE
from tests.lessons.reading import WORKED, cells, each_lesson, printed, source, student, tags


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    assert main(["export", str(folder)]) == 0
    return folder


@pytest.fixture
def write_course(tmp_path, monkeypatch):
    """Make a course of one lesson in the current folder. `built` is the lesson before an edit."""
    monkeypatch.chdir(tmp_path)

    def write(lesson, built=None):
        (course := tmp_path / "notebooks").joinpath("solutions").mkdir(parents=True)
        (course / "solutions/00-mine.ipynb").write_text(json.dumps(lesson))
        (course / "00-mine.ipynb").write_text(json.dumps(student_edition(built or lesson)))

    return write


@cache
def page(path):
    return BeautifulSoup(path.read_text("utf-8"), "html.parser")


def squeezed(text):
    return "".join(text.split())


@each_lesson
@pytest.mark.parametrize("kind", [".html", ".slides.html"])
def test_a_lesson_has_its_pictures_and_formulas_and_no_answer(path, kind, site):
    found = page(site / (path.stem + kind))
    shown, blank = squeezed(found.get_text()), squeezed(source(student(path), "code"))
    for_students = [cell for cell in cells(path, "code") if "solution" not in tags(cell)]
    pictures = sum("image/png" in each.get("data", {}) for c in for_students for each in c.outputs)
    assert len(found.select("img[src^='data:']")) == pictures
    assert "$" not in "".join(each.get_text() for each in found.select("p"))
    assert not re.search(r"Solution\.|SOLUTION|Yourguess(?!isnot)|✓Correct\.|notrunning", shown)
    for cell in for_students:
        if "bac.check(" in cell.source:
            answers = [squeezed(each["answer"]) for each in SOLUTION.finditer(cell.source)]
            assert not [each for each in answers if each in shown and each not in blank]
            assert squeezed(printed(cell)) not in shown
    assert len(found.select("details.truth")) == source(path, "code").count("bac.predict(")


def test_nothing_is_fetched_and_every_link_leads_somewhere(site):
    for path in site.glob("*.html"):
        found = page(path)
        assert not found.select("link, script[src], iframe, img:not([src^='data:'])")
        for link in found.select("a[href]:not([href^='https:'])"):
            assert (site / link["href"]).is_file(), link
    assert len(page(site / "index.html").select("a")) == 2 * len(WORKED)


def test_it_follows_a_choice_of_lessons(tmp_path):
    assert main(["export", str(tmp_path), "--only=6"]) == 0
    assert {path.name[:2] for path in tmp_path.glob("*.html")} == {"00", "06", "in"}
    links = {link["href"] for link in page(tmp_path / f"{WORKED[0].stem}.html").select("main a")}
    assert {link for link in links if link[0].isdigit()} == {f"{WORKED[6].stem}.html"}


def test_a_narrower_choice_takes_away_our_other_pages_unless_they_were_changed(tmp_path):
    assert main(["export", str(tmp_path), "--only=1-2"]) == 0
    (changed := tmp_path / f"{WORKED[1].stem}.html").write_text("my notes")
    assert main(["export", str(tmp_path), "--only=0"]) == 0
    assert list(tmp_path.glob("0[12]*")) == [changed]


def test_a_page_that_is_not_ours_or_was_changed_is_never_replaced(tmp_path, capsys):
    words, index = ["export", str(tmp_path), "--only", "0"], tmp_path / "index.html"
    index.write_text("my course")
    assert (main(words), list(tmp_path.iterdir())) == (2, [index])
    assert "index.html was written or changed by someone" in capsys.readouterr().err
    index.unlink()
    assert (main(words), main([*words[:-1], "1"])) == (0, 0)
    index.write_text(index.read_text("utf-8") + "<p>Due on Friday", "utf-8")
    assert main(words) == 2


def test_an_own_lesson_keeps_its_pasted_picture_and_hides_its_answer(tmp_path, write_course):
    pasted = new_markdown_cell("![a](attachment:a.png)", attachments={"a.png": {"image/png": "AA"}})
    solved = new_code_cell(
        "# BEGIN SOLUTION: answer = ...\nanswer = 6 * 7\n# END SOLUTION\nprint(answer)",
        outputs=[new_output("stream", text="forty-two")],
    )
    write_course(new_notebook(cells=[new_markdown_cell(""), pasted, solved]))
    assert main(["export", "site", "--only=0"]) == 0
    for name in ("00-mine.html", "00-mine.slides.html"):
        found = page(tmp_path / "site" / name)
        assert found.select("img[src='data:image/png;base64,AA']") and "forty-two" not in found.text


def slides_of(text, write_course):
    write_course(new_notebook(cells=[new_markdown_cell(f"# Mine\n\n{text}")]))
    assert main(["export", "site"]) == 0
    return page(Path("site", "00-mine.slides.html").resolve()).select("section")


def test_an_answer_stays_in_its_fold_after_an_inner_one(write_course):
    inside = ["<details><summary>Hint</summary>Add.</details>", *["Words."] * 12, "It is 43."]
    fold = "\n\n".join(["<details><summary>Answer</summary>", *inside, "</details>"])
    (slide,) = slides_of(fold, write_course)
    assert "It is 43." in slide.details.text


@pytest.mark.parametrize("mark", ["- ", "1. "])
def test_a_list_begins_beside_its_words_and_may_go_on_in_the_next_slide(mark, write_course):
    first, *others = slides_of("\n\n".join(["Words."] * 4 + [f"{mark}One"] * 9), write_course)
    assert first.li and others


def test_a_lesson_from_colab_with_a_saved_error_is_exported(tmp_path, write_course):
    error = new_output("error", ename="NameError", evalue="no <dice>", traceback=[])
    lesson = new_notebook(
        cells=[new_markdown_cell("# Mine"), new_code_cell("dice", outputs=[error])]
    )
    for cell in lesson.cells:
        del cell["id"]
    write_course(lesson | {"nbformat_minor": 0})
    assert main(["export", "site"]) == 0
    for name in ("00-mine.html", "00-mine.slides.html"):
        assert "NameError: no <dice>" in page(tmp_path / "site" / name).text


@pytest.mark.parametrize(
    "opening", ["**Solution.**", "\n **solution:**", "__SOLUTION__", "### Solution\n", "Solution:"]
)
def test_a_written_solution_with_no_tag_stops_the_export(opening, tmp_path, write_course, capsys):
    write_course(new_notebook(cells=[new_markdown_cell(f"{opening} Three ways.")]), new_notebook())
    assert main(["export", "site"]) == 2
    assert "Give it the tag" in capsys.readouterr().err
    assert not (tmp_path / "site").exists()


def test_a_lessons_title_is_the_first_text_that_students_get(tmp_path, write_course):
    hidden = new_markdown_cell("The answer is 42.", metadata={"tags": ["solution"]})
    write_course(new_notebook(cells=[new_code_cell("1"), hidden, new_markdown_cell("## Mine")]))
    assert main(["export", "site"]) == 0
    assert page(tmp_path / "site/index.html").select_one("a[href='00-mine.html']").text == "Mine"


def test_a_formula_with_a_mistake_is_shown_as_it_was_typed(tmp_path, write_course):
    write_course(new_notebook(cells=[new_markdown_cell(r"Good: $x^2$. Bad: $\left( x < y$.")]))
    assert main(["export", "site"]) == 0
    found = page(tmp_path / "site/00-mine.html")
    assert found.select("math msup") and found.select_one("p code").text == r"\left( x < y"


def test_an_answer_that_was_added_and_not_built_stops_the_export(tmp_path, write_course, capsys):
    heading, forgotten = new_markdown_cell("# Mine"), new_code_cell("answer = 6 * 7")
    write_course(new_notebook(cells=[heading, forgotten]), built=new_notebook(cells=[heading]))
    assert main(["export", "site"]) == 2
    assert "baccarat-edu build" in capsys.readouterr().err
    assert not (tmp_path / "site").exists()


def test_the_lessons_are_those_that_students_get(tmp_path, write_course):
    write_course(lesson := new_notebook(cells=[new_markdown_cell("# Mine")]))
    for name in ("14-no-exercises.ipynb", "solutions/15-never-built.ipynb"):
        (tmp_path / "notebooks" / name).write_text(json.dumps(lesson))
    assert main(["export", "site"]) == 0
    assert {path.name[:2] for path in tmp_path.glob("site/*.html")} == {"00", "14", "in"}


def showing(source, data):
    return new_code_cell(source, outputs=[new_output("display_data", data)])


def test_checks_and_predictions_are_hidden_without_the_name_bac(tmp_path, write_course):
    marked = "# BEGIN SOLUTION: model = ...\nmodel = fit()\n# END SOLUTION\nmodel.predict(x)"
    cells = [
        showing('predict("15.A", 1)', {"text/plain": "84%", RECORD_TYPE: {"prediction": "15.A"}}),
        showing('check("15.1", answer)', {"text/plain": "Correct.", RECORD_TYPE: {"exercise": 1}}),
        showing('# How far have you got?\nprogress("15")', {"text/plain": "All passed."}),
        showing(marked, {"text/plain": "forty-two"}),
    ]
    write_course(new_notebook(cells=cells))
    assert main(["export", "site"]) == 0
    found = page(tmp_path / "site/00-mine.html")
    assert "84%" in found.select_one("details.truth").text
    assert not re.search("Correct|All passed|forty-two", found.text)


def test_other_kinds_of_output_are_shown(tmp_path, write_course):
    kinds = {"text/markdown": "**bold**", "image/svg+xml": "<svg><g/></svg>", "image/jpeg": "AA"}
    cells = [showing("it", {kind: kinds[kind], "text/plain": "an object"}) for kind in kinds]
    cells.append(
        showing("my.check(6 * 7)  # and then bac.progress(15)", {"text/plain": "forty-two"})
    )
    write_course(new_notebook(cells=cells))
    assert main(["export", "site"]) == 0
    found = page(tmp_path / "site/00-mine.html")
    assert len(found.select(".output :is(strong, svg, img[src^='data:image/jpeg'])")) == 3
    assert "forty-two" in found.text and "an object" not in found.text


@pytest.mark.parametrize("start", ["", "./"])
def test_a_link_to_a_lesson_leads_to_its_page(write_course, start):
    (slide,) = slides_of(f"[Again]({start}00-mine.ipynb)", write_course)
    assert slide.select("a[href='00-mine.html']")
