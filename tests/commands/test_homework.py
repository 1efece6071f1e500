"""`baccarat-edu homework`, as an instructor types it."""

import subprocess
import sys

import pytest

from baccarat_edu.cli import main
from baccarat_edu.homework.folder import load


@pytest.fixture
def homework(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def homework(roster, *more):
        (tmp_path / "roster.csv").write_text(roster)
        code = main(
            ["homework", "3", "--roster", "roster.csv", "--key", "k", "--out", "a/hw", *more]
        )
        return code, *capsys.readouterr()

    return homework


def test_it_writes_two_notebooks_a_student_and_says_what_changed(homework, tmp_path):
    code, said, _ = homework("Student ID,Name\n007,James\nada,Ada\n")
    assert code == 0
    assert "by the column 'Student ID'" in said
    for kind in ("handouts", "answers"):
        assert {p.name for p in (tmp_path / "a/hw" / kind).iterdir()} == {"007.ipynb", "ada.ipynb"}
    assert "No notebook was changed" in homework("id\n007\nada\n")[1]
    said = homework("Matric\nada\nben\n", "--id-column", "matric")[1]
    assert "homework 3 for ben." in said
    assert "but kept: 007." in said


def test_a_bad_roster_is_an_error_and_nothing_is_written(homework, tmp_path):
    code, said, error = homework("id\nada\nAda\n")
    assert (code, said) == (2, "")
    assert "'Ada' is a duplicate" in error
    assert not (tmp_path / "a").exists()


def test_a_class_of_fifty_has_no_answer_in_common(homework, tmp_path):
    assert homework("id\n" + "\n".join(f"s{n}" for n in range(50)))[0] == 0
    students = load(tmp_path / "a/hw").students
    assert [len({s.tasks[at].answer for s in students}) for at in range(5)] == [50] * 5


@pytest.mark.parametrize("source", ["4", "week3.py", "roster.csv"])
def test_a_set_is_one_of_three_or_a_python_file(homework, tmp_path, capsys, source):
    (tmp_path / "roster.csv").write_text("id\nada\n")
    assert main(["homework", source, "--roster", "roster.csv", "--key", "k", "--out", "hw"]) == 2
    assert "Name a .py file, or a set's number" in capsys.readouterr().err
    assert not (tmp_path / "hw").exists()


def test_an_id_that_two_sections_share_is_an_error(homework):
    assert homework("id,name\n1,Ada Lovelace\n")[0] == 0
    assert "'1' has another name" in homework("id,name\n1,Ben Bell\n")[2]
    assert homework("id,Last name,First name\n1,Lovelace,Ada\n")[0] == 0


@pytest.mark.parametrize(("first", "second"), [("007", "7"), ("7", "007"), ("07", "007")])
def test_an_id_that_gains_or_loses_zeros_makes_no_second_student(homework, first, second):
    assert homework(f"id\n{first}\n")[0] == 0
    assert "leading zeros" in homework(f"id\n{second}\n")[2]
    assert homework(f"id\n{first}\n{second}\n")[0] == 0


def test_a_file_in_place_of_the_folder_is_an_error_and_stays(homework, tmp_path):
    (tmp_path / "notes").write_text("mine")
    code, _, error = homework("id\nada\n", "--out", "notes")
    assert (code, "notes" in error, (tmp_path / "notes").read_text()) == (2, True, "mine")


@pytest.mark.kernel
def test_two_runs_at_once_lose_no_section(tmp_path):
    runs = []
    for section in "ab":
        (tmp_path / section).write_text("id\n" + "\n".join(f"{section}{n}" for n in range(12)))
        words = ["homework", "3", "--roster", section, "--key", "k", "--out", "hw"]
        runs.append(subprocess.Popen([sys.executable, "-m", "baccarat_edu", *words], cwd=tmp_path))
    assert [run.wait() for run in runs] == [0, 0]
    assert len(load(tmp_path / "hw").students) == 24
