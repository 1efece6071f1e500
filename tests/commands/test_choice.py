"""An instructor's choice of lessons, in a student's folder and in the class's copy."""

import re
from pathlib import Path

import nbformat
import pytest
from jupyterlab.labapp import LabApp

from baccarat_edu.cli import main
from baccarat_edu.course.choice import CHOICE_FILE, with_chosen_links
from baccarat_edu.course.lessons import START_PAGE, lessons

ROOT = Path(__file__).parents[2]
VERSION_1 = '{"format": "baccarat-edu chosen lessons", "version": 1, "lessons": [0, 2, 6]}\n'


@pytest.fixture(autouse=True)
def no_server(monkeypatch):
    monkeypatch.setattr(LabApp, "launch_instance", lambda options: None)
    monkeypatch.setenv("JUPYTER_CONFIG_PATH", "")


def numbers(folder):
    return [int(path.name[:2]) for path in sorted(folder.glob("*.ipynb"))]


def prose(path):
    cells = nbformat.read(path, as_version=4).cells
    return "\n\n".join(cell.source for cell in cells if cell.cell_type == "markdown")


def assert_it_is_a_whole_course(folder, expected):
    paths = sorted(folder.glob("*.ipynb"))
    assert numbers(folder) == expected
    for path, following in zip(paths, [*paths[1:], paths[0]], strict=True):
        assert all(
            (folder / name).exists() for name in re.findall(r"\(([\w-]+\.ipynb)", prose(path))
        )
        assert prose(path).endswith(f"]({following.name})")
    mapped = re.findall(r"^\| \[?(\d+)\. ", prose(folder / START_PAGE), re.MULTILINE)
    assert list(map(int, mapped)) == expected


@pytest.mark.parametrize("command", ["lessons", "lab"])
def test_the_map_and_links_follow_the_choice_and_a_dropped_lesson_stays_away(command, tmp_path):
    assert main([command, str(tmp_path), "--only", "1-2,6 9"]) == 0
    assert main(["lab", str(tmp_path)]) == 0
    assert_it_is_a_whole_course(tmp_path, [0, 1, 2, 6, 9])


def test_choosing_later_removes_only_what_holds_no_work(tmp_path, capsys):
    main(["lab", str(tmp_path)])
    worked_in = tmp_path / lessons()[5].name
    worked_in.write_text("my answers")
    main(["lab", str(tmp_path), "--only=2,6"])
    assert worked_in.read_text() == "my answers"
    assert f"Left, as they hold work: {worked_in.name}" in capsys.readouterr().out
    worked_in.unlink()
    main(["lab", str(tmp_path)])
    assert_it_is_a_whole_course(tmp_path, [0, 2, 6])
    main(["lab", str(tmp_path), "--only=2-4"])
    assert_it_is_a_whole_course(tmp_path, [0, 2, 3, 4])


def test_a_chosen_lesson_that_holds_work_is_not_replaced(tmp_path):
    main(["lessons", str(tmp_path)])
    (tmp_path / START_PAGE).write_text("my answers")
    main(["lessons", str(tmp_path), "--only=2"])
    assert (tmp_path / START_PAGE).read_text() == "my answers"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_version_1_of_the_choice_opens(encoding, tmp_path):
    (tmp_path / CHOICE_FILE).write_text(VERSION_1, encoding)
    main(["lessons", str(tmp_path)])
    assert_it_is_a_whole_course(tmp_path, [0, 2, 6])


@pytest.mark.parametrize(
    "stored, cause",
    [("", "damaged"), ('{"lessons": "1-4"}', "damaged"), (VERSION_1.replace("1,", "2,"), "newer")],
)
def test_a_choice_that_cannot_be_read_stops_the_copy(stored, cause, tmp_path, capsys):
    (tmp_path / CHOICE_FILE).write_text(stored)
    assert main(["lessons", str(tmp_path)]) == 2
    assert cause in capsys.readouterr().err and not numbers(tmp_path)


@pytest.mark.parametrize("typed", ["", "99", "4-2", "two", "1;2", "1-"])
def test_a_bad_choice_lists_the_lessons(typed, tmp_path, capsys):
    assert main(["lessons", str(tmp_path / "new"), f"--only={typed}"]) == 2
    assert "The lessons are 0, 1, 2" in capsys.readouterr().err
    assert not (tmp_path / "new").exists()


def test_the_class_copy_follows_and_remembers_a_new_choice(tmp_path, monkeypatch):
    monkeypatch.chdir(ROOT)
    assert main(["class-copy", str(tmp_path)]) == 0
    (tmp_path / "notebooks" / "notes.txt").write_text("mine")
    assert main(["class-copy", str(tmp_path), "--only=1-4"]) == 0
    assert main(["class-copy", str(tmp_path)]) == 0
    assert_it_is_a_whole_course(tmp_path / "notebooks", [0, 1, 2, 3, 4])
    assert (tmp_path / "notebooks" / "notes.txt").read_text() == "mine"


@pytest.mark.parametrize("start", ["", "./"])
def test_a_link_to_a_lesson_that_was_not_chosen_becomes_plain_words(start):
    cell = nbformat.v4.new_markdown_cell(f"See [dice]({start}20-dice.ipynb).")
    content = nbformat.writes(nbformat.v4.new_notebook(cells=[cell])).encode()
    assert b'"See dice."' in with_chosen_links(content, START_PAGE, {START_PAGE: "Start"})
