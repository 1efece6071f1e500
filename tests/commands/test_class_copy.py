"""The class's copy destroys nothing and leaks nothing."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest

from baccarat_edu.cli import main

ROOT = Path(__file__).parents[2]
LESSON = "notebooks/02-two-cards.ipynb"
WORKED = "notebooks/solutions/02-two-cards.ipynb"


@pytest.fixture(autouse=True)
def course(tmp_path, monkeypatch):
    """An instructor's checkout, to work in."""
    folder = tmp_path / "course"
    for name in ("baccarat_edu", "binder", "docs", "notebooks"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("LICENSE", "README.md", "pyproject.toml"):
        shutil.copy(ROOT / name, folder)
    monkeypatch.chdir(folder)
    return folder


@pytest.fixture
def copy(tmp_path):
    return tmp_path / "class"


def files(folder):
    paths = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def test_no_worked_lesson_and_no_homework_is_copied(copy):
    for name in ("notebooks/exam.py", "notebooks/checks/exam.py", "baccarat_edu/exam.py"):
        shutil.copy("notebooks/solutions/homework/set1.py", name)
    for name in ("grades.csv", "notebooks/roster.csv", "baccarat_edu/a.csv", "binder/key.txt"):
        Path(name).write_text("secret key")
    Path("baccarat_edu/.notes.txt").write_text("secret key")
    Path("notebooks/dice.py").write_text("SIDES = 6")
    assert main(["class-copy", str(copy)]) == 0
    copied = files(copy)
    assert {"notebooks/dice.py", "notebooks/checks/lesson02.py", LESSON} <= set(copied)
    leak = re.compile(rb'^QUESTIONS|^secret key|^ *"# BEGIN SOLUTION', re.MULTILINE)
    assert not [name for name in copied if leak.search(copied[name]) or "solutions" in name]
    links = re.findall(r"\]\((.*?)\)", (copy / "README.md").read_text())
    assert LESSON in links and set(links) <= set(copied)
    assert (copy / "binder/postBuild").stat().st_mode == Path("binder/postBuild").stat().st_mode


def test_the_copy_is_made_from_a_repository_and_outside_it(copy, capsys):
    assert main(["class-copy", "class"]) == 2
    assert "inside the repository" in capsys.readouterr().err
    Path("pyproject.toml").unlink()
    assert main(["class-copy", str(copy)]) == 2
    assert "is not one" in capsys.readouterr().err


@pytest.mark.parametrize("command", ["class-copy", "lessons"])
@pytest.mark.parametrize("removed", ["BEGIN SOLUTION", '"solution"'])
def test_a_worked_lesson_in_the_students_place_stops_the_copy(copy, capsys, command, removed):
    worked = Path(WORKED).read_text("utf-8")
    Path(LESSON).write_text(worked.replace(removed, '""' if '"' in removed else ""), "utf-8")
    assert main([command, str(copy)]) == 2
    assert "is a worked lesson" in capsys.readouterr().err and not copy.exists()


@pytest.mark.parametrize("command", ["class-copy", "lessons"])
@pytest.mark.parametrize(
    ("path", "old", "new"),
    [
        (LESSON, '"outputs": []', '"outputs": [{"output_type": "stream", "text": "0.147"}]'),
        (LESSON, "answer = ...", "answer = 5 / 13"),  # typed, and never run
        (WORKED, "socks", "gloves"),
        (WORKED, '"cell_type": "markdown",', '"cell_type": "raw",'),
        (WORKED, '"cell_type": "markdown",', '"cell_type": "markdown", "attachments": {"a": {}},'),
        (WORKED, "END SOLUTION", "THE END"),
        (WORKED, "{", "<<<<<<< HEAD"),
    ],
)
def test_so_does_a_student_edition_that_build_did_not_write(copy, capsys, command, path, old, new):
    Path(path).write_text(Path(path).read_text("utf-8").replace(old, new, 1), "utf-8")
    assert main([command, str(copy)]) == 2
    assert f"baccarat-edu build {Path(WORKED).resolve()}" in capsys.readouterr().err
    assert not copy.exists()
    assert main([command, str(copy), "--only=1"]) == 0


def test_a_worked_lesson_that_was_put_into_the_copy_stops_an_update(copy, capsys):
    assert main(["class-copy", str(copy)]) == 0
    shutil.copy(WORKED, copy / LESSON)
    before = files(copy)
    assert main(["class-copy", str(copy), "--only=1"]) == 2
    assert "is a worked lesson" in capsys.readouterr().err and files(copy) == before
    (copy / LESSON).unlink()
    assert main(["class-copy", str(copy)]) == 0


def test_a_lesson_with_no_worked_edition_is_copied_unless_it_was_run(copy, capsys):
    Path(WORKED).unlink()
    assert main(["lessons", str(copy)]) == 0
    output = '"outputs": [{"output_type": "stream", "text": "0.147"}]'
    Path(LESSON).write_text(
        Path(LESSON).read_text("utf-8").replace('"outputs": []', output), "utf-8"
    )
    assert main(["lessons", str(copy)]) == 2
    assert "may hold answers" in capsys.readouterr().err


def test_running_a_worked_lesson_or_changing_only_its_solutions_stops_nothing(copy):
    worked = Path(WORKED).read_text("utf-8").replace("**Solution.**", "**Solution.** Think.")
    Path(WORKED).write_text(worked.replace("Correct.", "Correct!"), "utf-8", newline="\r\n")
    assert main(["lessons", str(copy)]) == 0


def test_a_student_who_has_run_a_lesson_in_the_copy_is_not_stopped(copy, monkeypatch):
    assert main(["class-copy", str(copy)]) == 0
    monkeypatch.chdir(copy)
    Path(LESSON).write_bytes(Path(LESSON).read_bytes().replace(b'_count": null', b'_count": 1'))
    assert main(["lessons", "mine"]) == 0


def test_git_takes_all_of_the_copy_and_nothing_that_is_added_to_it(copy):
    Path("notebooks/dice.py").write_text("SIDES = 6")
    main(["class-copy", str(copy), "--only=1-3"])
    copied = set(files(copy))
    for name in (
        *("hw/answers/ada.ipynb", "grades.csv", "notebooks/exam.py", "notebooks/hw/a.json"),
        *("notebooks/02-worked.ipynb", "notebooks/checks/set1.py", "binder/roster.csv"),
    ):
        (copy / name).parent.mkdir(parents=True, exist_ok=True)
        (copy / name).write_text("secret")
    subprocess.run(["git", "init", "-q"], cwd=copy, check=True)
    listed = subprocess.check_output(["git", "ls-files", "-o", "--exclude-standard"], cwd=copy)
    assert set(listed.decode().splitlines()) == copied


def test_git_takes_a_later_lesson_although_its_list_at_the_top_was_edited(copy):
    shutil.copy(LESSON, "notebooks/14-dice [draft].ipynb")
    shutil.copy(WORKED, "notebooks/solutions/14-dice [draft].ipynb")
    main(["class-copy", str(copy), "--only=1"])
    (copy / ".gitignore").write_text((copy / ".gitignore").read_text() + "!/syllabus.pdf\n")
    main(["class-copy", str(copy), "--only=1,14"])
    subprocess.run(["git", "init", "-q"], cwd=copy, check=True)
    listed = subprocess.check_output(["git", "ls-files", "-o", "--exclude-standard"], cwd=copy)
    assert "notebooks/14-dice [draft].ipynb" in listed.decode().splitlines()


def test_an_update_keeps_edits_and_removes_only_its_own_files(copy, capsys):
    (copy / ".git").mkdir(parents=True)
    Path("baccarat_edu/dropped.py").write_text("old = 1")
    main(["class-copy", str(copy)])
    edits = dict.fromkeys(["README.md", ".gitignore", "baccarat_edu/mine.py", LESSON], b"mine")
    for name, content in edits.items():
        (copy / name).write_bytes(content)
    Path("baccarat_edu/dropped.py").unlink()
    Path("LICENSE").write_text("newer")
    assert main(["class-copy", str(copy), "--only=1"]) == 0
    copied = files(copy)
    assert edits.items() <= copied.items() and copied["LICENSE"] == b"newer"
    assert "baccarat_edu/dropped.py" not in copied
    said = capsys.readouterr().out
    assert "Left README.md" in said and f"Left {LESSON}" in said


@pytest.mark.parametrize("held", ["README.md", ".gitignore", "baccarat_edu/.git/HEAD"])
def test_it_writes_into_no_other_folder(held, copy, capsys):
    (copy / held).parent.mkdir(parents=True)
    (copy / held).write_text("mine")
    assert main(["class-copy", str(copy)]) == 2
    assert "is not empty" in capsys.readouterr().err and files(copy) == {held: b"mine"}


def test_it_says_where_to_run_it(course, monkeypatch, capsys):
    monkeypatch.chdir(course / "docs")
    assert main(["class-copy", "copy"]) == 2
    assert "the folder that holds pyproject.toml" in capsys.readouterr().err
