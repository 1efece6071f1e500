"""Copying the lessons, by `lessons` and by `lab`."""

import errno
import io
import json
import os
from pathlib import Path

import nbformat
import pytest
from jupyterlab.labapp import LabApp
from jupyterlab_server.settings_utils import _get_overrides
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from baccarat_edu.cli import main
from baccarat_edu.course import lessons, student_copy
from baccarat_edu.course.editions import student_edition
from baccarat_edu.course.lessons import START_PAGE
from baccarat_edu.files.own_files import checksum
from tests.files.failures import full_disk


@pytest.fixture(autouse=True)
def release(tmp_path, monkeypatch):
    """A kit of two lessons, and an empty folder to work in."""
    source = tmp_path / "kit"
    source.mkdir()
    for name in (START_PAGE, "01-playing.ipynb"):
        (source / name).write_text("blank")
    (source / "Untitled.ipynb").write_text("an author's scribbles")
    monkeypatch.setattr(lessons, "INSTALLED", source)
    (tmp_path / "home").mkdir()
    monkeypatch.chdir(tmp_path / "home")
    return source


@pytest.fixture(autouse=True)
def launched(monkeypatch):
    """The options that JupyterLab would have started with."""
    options = []
    monkeypatch.setenv("JUPYTER_CONFIG_PATH", "")
    monkeypatch.setattr(LabApp, "launch_instance", options.extend)
    return options


def contents(folder):
    return {path.name: path.read_text() for path in Path(folder).glob("[!.]*.*")}


@pytest.fixture
def editions(release):
    """Give the kit worked lessons. Returns the text of a student edition and of a worked one."""
    worked = new_notebook(cells=[new_code_cell("# BEGIN SOLUTION: x = ...\nx = 1\n# END SOLUTION")])
    texts = nbformat.writes(student_edition(worked)), nbformat.writes(worked)
    for folder, text in zip([release, release / "solutions"], texts, strict=True):
        folder.mkdir(exist_ok=True)
        for name in (START_PAGE, "01-playing.ipynb"):
            (folder / name).write_text(text)
    return texts


@pytest.mark.parametrize("options, index", [([], 0), (["--solutions"], 1)])
def test_copies_one_edition_and_nothing_else(options, index, editions, capsys):
    assert main(["lessons", "term 1/百家乐", *options]) == 0
    text = editions[index]
    assert contents("term 1/百家乐") == {START_PAGE: text, "01-playing.ipynb": text}
    assert "Copied 2 lessons" in capsys.readouterr().out


@pytest.mark.parametrize("command", ["lessons", "lab"])
def test_a_correction_replaces_an_untouched_lesson_and_goes_beside_work(command, release, capsys):
    main([command, "mine"])
    Path("mine/01-playing.ipynb").write_text("my answers")
    main([command, "mine"])
    assert len(contents("mine")) == 2
    for name in (START_PAGE, "01-playing.ipynb", "02-two-cards.ipynb"):
        (release / name).write_text("newer")
    assert main([command, "mine"]) == 0
    assert contents("mine") == {
        START_PAGE: "newer",
        "01-playing.ipynb": "my answers",
        "01-playing-new-edition-1.ipynb": "newer",
        "02-two-cards.ipynb": "newer",
    }
    said = capsys.readouterr().out
    assert "Added: 02-two-cards.ipynb." in said and f"Updated: {START_PAGE}." in said
    assert "beside it: 01-playing-new-edition-1.ipynb" in said


def test_work_in_a_new_edition_is_kept_too(release):
    main(["lessons", "mine"])
    for number, name in enumerate(["01-playing.ipynb", "01-playing-new-edition-1.ipynb"]):
        Path("mine", name).write_text(f"answers {number}")
        main(["lessons", "mine"])
        assert len(contents("mine")) == 2 + number
        (release / "01-playing.ipynb").write_text(f"edition {number}")
        main(["lessons", "mine"])
    assert sorted(contents("mine").values()) == ["answers 0", "answers 1", "blank", "edition 1"]


def test_a_lesson_that_jupyter_only_opened_and_saved_is_untouched(release):
    lesson = new_notebook(cells=[new_code_cell("answer = ...\nanswer")])
    nbformat.write(lesson, release / START_PAGE)
    main(["lessons", "mine"])
    lesson.metadata.language_info = {"name": "python", "version": "3.13.1"}
    nbformat.write(lesson, Path("mine", START_PAGE))
    (release / START_PAGE).write_text("newer")
    main(["lessons", "mine"])
    assert contents("mine")[START_PAGE] == "newer"


def test_checks_and_helpers_follow_the_lessons_and_homework_does_not(release):
    (release / "checks").mkdir()
    (release / "exam.py").write_text("QUESTIONS = [secret]")
    for text in ("first = 1", "second = 2"):
        for name in ("dice.py", "checks/lesson01.py"):
            (release / name).write_text(text)
        main(["lessons", "mine"])
        assert contents("mine")["dice.py"] == contents("mine/checks")["lesson01.py"] == text
    assert "exam.py" not in contents("mine")


def test_work_in_a_dropped_lesson_keeps_its_checks(release):
    (release / "checks").mkdir()
    (release / "checks/lesson01.py").write_text("checks")
    main(["lessons", "mine"])
    Path("mine/01-playing.ipynb").write_text("my work")
    for name in ("01-playing.ipynb", "checks/lesson01.py"):
        (release / name).unlink()
    assert main(["lessons", "mine"]) == 0
    assert contents("mine/checks") == {"lesson01.py": "checks"}
    Path("mine/01-playing.ipynb").unlink()
    main(["lessons", "mine"])
    assert not contents("mine/checks")


def write_own_course():
    Path("notebooks/checks").mkdir(parents=True)
    Path("notebooks", START_PAGE).write_text("edited")


def test_the_course_in_this_folder_comes_before_the_installed_one(release, capsys):
    main(["lessons", "mine"])
    assert f"Using the course in {release}\n" in capsys.readouterr().err
    write_own_course()
    main(["lessons", "mine"])
    assert f"Using the course in {Path('notebooks').resolve()}\n" in capsys.readouterr().err
    assert contents("mine") == {START_PAGE: "edited"}
    main(["lab", "notebooks"])
    assert sorted(os.listdir("notebooks")) == [START_PAGE, "checks"]


def test_lessons_stops_at_a_folder_in_the_course(capsys):
    write_own_course()
    assert main(["lessons", "notebooks/week-1"]) == 2
    assert "is part of the course" in capsys.readouterr().err
    assert not Path("notebooks/week-1").exists()


@pytest.mark.parametrize("command", [["lab"], ["lessons", "."]])
def test_a_command_run_inside_a_copy_uses_the_course_beside_it(command, monkeypatch):
    write_own_course()
    main(["lab"])
    monkeypatch.chdir("my-lessons")
    Path("../notebooks", START_PAGE).write_text("edited again")
    assert main(command) == 0
    assert contents(".") == {START_PAGE: "edited again"}


@pytest.mark.parametrize("inside", [".", "solutions", "solutions/homework"])
def test_a_command_run_inside_a_course_uses_that_course(inside, monkeypatch):
    write_own_course()
    course = Path("notebooks").resolve()
    (course / inside).mkdir(parents=True, exist_ok=True)
    monkeypatch.chdir(course / inside)
    assert lessons.course_folder() == course


@pytest.mark.parametrize("part", ["checks", "solutions"])
def test_a_course_needs_no_start_page_and_claims_no_other_folder_in_it(part, release, monkeypatch):
    course = Path("notebooks").resolve()
    for name in (part, "baccarat"):
        (course / name).mkdir(parents=True)
    (course / "20-dice.ipynb").write_text("blank")
    assert lessons.course_folder() == course
    monkeypatch.chdir(course / "baccarat")
    assert lessons.course_folder() == release


@pytest.mark.parametrize("inside", [".", "notebooks", "notebooks/week-1", "my-lessons"])
def test_another_classs_notebooks_do_not_replace_the_lessons(inside, monkeypatch):
    main(["lab"])
    mine = Path("my-lessons").resolve()
    before = contents(mine)
    Path("notebooks/week-1").mkdir(parents=True)
    Path("notebooks/01-linear-algebra.ipynb").write_text("another class")
    monkeypatch.chdir(inside)
    assert main(["lab", str(mine)]) == 0
    assert contents(mine) == before


def test_lab_puts_nothing_among_an_instructors_own_worked_lessons():
    Path("notebooks/solutions").mkdir(parents=True)
    Path("notebooks/solutions/20-dice.ipynb").write_text("# BEGIN SOLUTION: answer = ...")
    assert main(["lab", "notebooks/solutions"]) == 0
    assert os.listdir("notebooks/solutions") == ["20-dice.ipynb"]


def test_lab_opens_worked_lessons_as_they_are(release, editions, launched):
    worked = contents(release / "solutions")
    main(["lessons", "worked", "--solutions"])
    assert main(["lab", "worked"]) == 0
    assert launched[0] == f"--notebook-dir={Path('worked').resolve()}"
    assert contents("worked") == worked


@pytest.mark.parametrize("made, other, index", [([], ["--solutions"], 0), (["--solutions"], [], 1)])
def test_a_folder_keeps_its_edition(made, other, index, editions, capsys):
    main(["lessons", "shared", *made])
    assert main(["lessons", "shared", *other]) == 2
    assert ["holds unworked lessons", "holds worked lessons"][index] in capsys.readouterr().err
    assert set(contents("shared").values()) == {editions[index]}
    assert main(["lessons", "shared", *made]) == 0


def test_one_lesson_of_the_other_edition_does_not_stop_a_correction(release, editions):
    (release / "solutions" / START_PAGE).write_text(editions[0])
    for _ in range(2):
        assert main(["lessons", "worked", "--solutions"]) == main(["lessons", "mine"]) == 0
        Path("mine/00-answers.ipynb").write_text(editions[1])
    assert main(["lessons", "mine", "--solutions"]) == 2
    Path("mine/01-playing.ipynb").write_text(editions[1])
    assert main(["lessons", "mine"]) == 0


def test_a_students_folder_called_notebooks_gets_corrections(release):
    main(["lessons", "notebooks"])
    (release / START_PAGE).write_text("newer")
    main(["lessons", "notebooks"])
    assert contents("notebooks")[START_PAGE] == "newer"


def test_such_a_folder_from_before_there_was_a_record_is_no_course_either():
    Path("notebooks").mkdir()
    Path("notebooks", START_PAGE).write_text("my answers")
    main(["lessons", "for-a-friend"])
    assert set(contents("for-a-friend").values()) == {"blank"}
    assert main(["lessons", "notebooks"]) == 0
    assert contents("notebooks")["01-playing.ipynb"] == "blank"


def test_an_untouched_lesson_from_before_there_was_a_record_is_replaced(monkeypatch, tmp_path):
    earlier = tmp_path / "earlier.json"
    earlier.write_text(
        json.dumps({name: [checksum(b"old")] for name in contents(lessons.INSTALLED)})
    )
    monkeypatch.setattr(student_copy, "_EARLIER_EDITIONS", earlier)
    Path(START_PAGE).write_text("old")
    Path("01-playing.ipynb").write_text("my answers")
    main(["lessons", "."])
    assert list(map(contents(".").get, [START_PAGE, "01-playing.ipynb"])) == ["blank", "my answers"]


def test_a_copy_published_without_solutions_says_so(release, editions, capsys):
    (release / "solutions").rename(release / "gone")
    assert main(["lessons", "mine", "--solutions"]) == 2
    assert "without the worked lessons" in capsys.readouterr().err
    assert not Path("mine").exists()


@pytest.mark.parametrize("folder", ["notes.txt", "notes.txt/lessons"])
def test_a_file_in_the_way_is_an_error(folder, capsys):
    Path("notes.txt").write_text("mine")
    assert main(["lessons", folder]) == 2
    assert "a file is in the way" in capsys.readouterr().err
    assert contents(".") == {"notes.txt": "mine"}


def test_a_full_disk_leaves_no_half_notebook(monkeypatch, capsys):
    class Full(io.FileIO):
        def write(self, content):
            super().write(content[:2])
            raise OSError(errno.ENOSPC, "No space left on device")

    def open_on_a_full_disk(path, mode="r", *others, **options):
        return Full(path, mode) if "x" in mode else open(path, mode, *others, **options)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "open", open_on_a_full_disk)
        assert main(["lessons", "mine"]) == 2
    assert "No space left" in capsys.readouterr().err
    assert contents("mine") == {}


def test_a_tilde_that_no_shell_expanded_means_home(tmp_path, monkeypatch):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path / "ada"))
    main(["lessons", "~/baccarat"])
    assert START_PAGE in contents(tmp_path / "ada" / "baccarat")


def test_output_redirected_on_windows_survives_any_name(monkeypatch):
    redirected = io.TextIOWrapper(io.BytesIO(), encoding="cp1252", write_through=True)
    monkeypatch.setattr("sys.stdout", redirected)
    assert main(["lessons", "百家乐"]) == 0
    assert b"Copied 2 lessons" in redirected.buffer.getvalue()


@pytest.mark.parametrize(
    "typed, folder, passed_on",
    [
        ("", "my-lessons", ""),
        ("mine --port 9000", "mine", "--port 9000"),
        ("--port 9000", "my-lessons", "--port 9000"),
        ("--port=9000 mine", "mine", "--port=9000"),
        ("--no-browser mine -y", "mine", "--no-browser -y"),
        ("--ServerApp.base_url /a/ mine", "mine", "--ServerApp.base_url /a/"),
    ],
)
def test_lab_tells_the_folder_from_jupyterlabs_options(
    typed, folder, passed_on, launched, monkeypatch
):
    monkeypatch.delattr(os, "geteuid", raising=False)  # as on Windows
    assert main(["lab", *typed.split()]) == 0
    assert os.listdir() == [folder]
    assert launched[0] == f"--notebook-dir={Path(folder).resolve()}"
    assert launched[2:] == passed_on.split()


@pytest.mark.parametrize("user, times", [(0, 1), (1000, 0)])
def test_lab_allows_root_only_for_root(user, times, launched, monkeypatch):
    monkeypatch.setattr(os, "geteuid", lambda: user, raising=False)
    main(["lab"])
    assert launched.count("--allow-root") == times


def test_lab_answers_jupyterlabs_question_about_news(tmp_path):
    main(["lab"])
    overrides, _ = _get_overrides(str(tmp_path))
    assert overrides["@jupyterlab/apputils-extension:notification"]["fetchNews"] == "false"


def test_lab_run_inside_the_lessons_folder_stays_there(launched):
    main(["lessons", "."])
    main(["lab"])
    assert launched[0] == f"--notebook-dir={Path.cwd()}"
    assert not Path("my-lessons").exists()


@pytest.mark.parametrize(
    "typed, fix", [("My Lessons", "in quotes"), ("--notebook-dir mine", "name the folder alone")]
)
def test_lab_stops_before_it_copies(typed, fix, launched, capsys):
    assert main(["lab", *typed.split()]) == 2
    assert fix in capsys.readouterr().err
    assert not os.listdir() and not launched


def test_a_corrected_picture_reaches_a_student(release):
    for data in ("UkVE", "QkxVRQ=="):
        cell = new_markdown_cell(
            "![](attachment:a.png)", attachments={"a.png": {"image/png": data}}
        )
        nbformat.write(new_notebook(cells=[cell]), release / "01-playing.ipynb")
        assert main(["lessons", "mine"]) == 0
        assert data in Path("mine/01-playing.ipynb").read_text()


@pytest.mark.parametrize("work, edition", [("blank", ""), ("my answers", "-new-edition-1")])
def test_a_correction_that_could_not_be_written_arrives_next_time(work, edition, release):
    main(["lessons", "mine"])
    (release / "01-playing.ipynb").write_text("newer")
    with full_disk("01-playing.ipynb"):
        assert main(["lessons", "mine"]) == 2
    Path("mine/01-playing.ipynb").write_text(work)
    assert main(["lessons", "mine"]) == 0
    expected = {START_PAGE: "blank", "01-playing.ipynb": work}
    assert contents("mine") == expected | {f"01-playing{edition}.ipynb": "newer"}


@pytest.fixture
def stopped_update(release):
    """Both lessons have a new edition, and only the start page's was written."""
    main(["lessons", "mine"])
    for name in contents("mine"):
        (release / name).write_text("newer")
    with full_disk("01-playing.ipynb"):
        assert main(["lessons", "mine"]) == 2


def test_what_a_stopped_run_wrote_is_not_taken_for_work(stopped_update, release):
    (release / START_PAGE).write_text("newest")
    main(["lessons", "mine"])
    assert contents("mine") == {START_PAGE: "newest", "01-playing.ipynb": "newer"}


def test_lab_writes_nothing_in_a_folder_that_is_up_to_date(launched):
    main(["lessons", "mine"])
    with full_disk("*"):
        assert main(["lab", "mine"]) == 0
    assert launched


@pytest.mark.parametrize("command", [["lessons", "--solutions", "--only=1"], ["export"]])
def test_a_damaged_worked_lesson_is_named(command, editions, release, capsys):
    (release / "solutions/01-playing.ipynb").write_text("<<<<<<< HEAD")
    assert main([*command, "out"]) == 2
    assert str(release / "solutions/01-playing.ipynb") in capsys.readouterr().err


def test_work_on_what_a_stopped_run_wrote_needs_no_new_edition(stopped_update):
    Path("mine", START_PAGE).write_text("my answers")
    main(["lessons", "mine"])
    assert contents("mine") == {START_PAGE: "my answers", "01-playing.ipynb": "newer"}
