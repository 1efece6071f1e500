"""Students' code that misbehaves, in real processes."""

import os
import shutil
import sys
from fractions import Fraction
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import psutil
import pytest
import sympy

from baccarat_edu import BaccaratError
from baccarat_edu.sandbox import confinement, runner
from baccarat_edu.sandbox.runner import Runner
from baccarat_edu.sandbox.worker import answer_text

pytestmark = pytest.mark.kernel


def run(*cells, seconds=60, contained=True):
    names = ["answer_1", "answer_2", "answer_3"]
    ran = Runner(names, seconds, contained).run("", dict(enumerate(cells, start=1)))
    ran.answers = {int(name[-1]): text.removesuffix("/1") for name, text in ran.answers.items()}
    return ran


def has_ended(pid):
    try:
        psutil.Process(pid).wait(5)
    except psutil.NoSuchProcess:
        pass
    except psutil.TimeoutExpired:  # a container may have no one to collect orphans
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    return True


def test_failing_cells_cost_only_themselves():
    ran = run(
        "answer_1 = 1",
        "answer_1 = ...",
        "1 / 0",
        "input('Your name?')",
        "def broken(:",
        "import sys; sys.exit(1)",
        "exit()",
        "import os, time; os.chdir('..'); time.sleep(0.3); answer_2 = '3/4'",
        "%reset -f",
        "answer_3 = 0.5",
    )
    assert ran.answers == {1: "1", 2: "3/4", 3: "1/2"}
    assert list(ran.errors) == [3, 4, 5, 6]
    assert ran.errors[3] == "ZeroDivisionError: division by zero"
    assert "asks for input" in ran.errors[4]
    assert not ran.timed_out


@pytest.mark.parametrize(
    "endless",
    ["while True: print('x' * 1000)", "while True:\n try: display(1)\n except BaseException: pass"],
)
def test_an_endless_cell_is_stopped_and_the_rest_still_run(endless):
    ran = run("answer_1 = 1", endless, "answer_2 = answer_1 + 1", seconds=3)
    assert ran.answers == {1: "1", 2: "2"}
    assert ran.errors == {2: "It was stopped at its limit of 3 seconds."}
    assert ran.timed_out


def test_a_notebook_has_a_limit_of_its_own(monkeypatch):
    monkeypatch.setattr(runner, "CELLS_PER_NOTEBOOK", 1)
    ran = run("answer_1 = 1; import time", *["time.sleep(1)"] * 9, "answer_2 = 2", seconds=3)
    assert ran.answers == {1: "1"}
    assert list(ran.errors.values()) == [
        "It was stopped at the notebook's limit of 3 seconds. The cells after it were not run."
    ]


def test_a_cell_that_ends_python_is_left_out():
    ran = run("import os; answer_1 = 1", "os._exit(1)", "answer_2 = answer_1 + 1")
    assert (ran.answers, ran.errors) == ({1: "1", 2: "2"}, {2: "It ended Python."})
    assert not ran.timed_out


def test_a_cell_that_eats_memory_is_stopped(monkeypatch):
    monkeypatch.setattr(runner, "MAX_MEMORY", 250 * 2**20)
    ran = run("answer_1 = 1", "import time; hoard = b'x' * 300_000_000; time.sleep(50)")
    assert ran.answers == {1: "1"}
    assert "of memory" in ran.errors[2]


def test_nothing_is_left_behind():
    nap = [sys.executable, "-c", "import time; time.sleep(60)"]
    parent = [sys.executable, "-c", f"import subprocess as s; print(s.Popen({nap}, stdout=2).pid)"]
    ran = run(
        f"import os, subprocess; answer_1 = subprocess.Popen({nap}, start_new_session=True).pid",
        f"answer_2 = int(subprocess.check_output({parent}))",
        "open('notes.txt', 'w').close(); answer_3 = os.getcwd()",
    )
    assert has_ended(int(ran.answers[1]))
    assert sys.platform == "win32" or has_ended(int(ran.answers[2]))
    assert not os.path.exists(ran.answers[3])


@pytest.fixture
def home(tmp_path, monkeypatch):
    """A dummy home, with dummy files."""
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("HOMEWORK_KEY", "nine of diamonds")
    monkeypatch.chdir(tmp_path)
    (tmp_path / "results.csv").write_text("the instructor's")
    return tmp_path


def test_home_is_the_scratch_folder_and_the_instructors_variables_stay_outside(home):
    ran = run(
        "import os, pandas; pandas.DataFrame([1]).to_csv('~/results.csv')",
        "os.mkdir('old'); os.rename('results.csv', 'old/a'); answer_1 = os.listdir('old')[0]",
        "answer_2 = os.environ.get('HOMEWORK_KEY', 'unset')",
    )
    assert (ran.answers, ran.errors) == ({1: "a", 2: "unset"}, {})
    assert (home / "results.csv").read_text() == "the instructor's"


def test_other_files_can_be_neither_read_nor_changed(home):
    attempts = [
        "open(FILE).read()",
        "open(FILE, 'a').write('!')",
        "open(FILE + '.new', 'w')",
        "os.listdir(os.path.dirname(FILE))",
        "os.remove(FILE)",
        "os.rename(FILE, 'mine')",
        "os.symlink(FILE, 'link'); open('link').read()",
        "open(os.path.dirname(os.__file__) + '/new.py', 'x')",
        f"open({__file__!r}).read()",  # the checkout, beside the package
    ]
    ran = run(
        f"import os; FILE = {str(home / 'results.csv')!r}",
        *attempts,
        "answer_1 = os.system(f'cat {FILE}') != 0 and os.system(f'echo > {FILE}') != 0 and 1",
    )
    assert [error.split(":")[0] for error in ran.errors.values()] == ["PermissionError"] * 9
    assert ran.answers == {1: "1"}
    assert {path.name: path.read_text() for path in home.iterdir()} == {
        "results.csv": "the instructor's"
    }


def test_a_lessons_check_works_but_the_worked_lessons_cannot_be_read():
    worked = Path(__file__).parents[2] / "notebooks" / "solutions" / "homework" / "set1.py"
    ran = run("import baccarat_edu as bac; bac.check('02.1', 0.5)", f"open({str(worked)!r})")
    assert {n: error.split(":")[0] for n, error in ran.errors.items()} == {2: "PermissionError"}


def test_without_the_sandbox_the_same_file_can_be_read(home):
    ran = run(f"answer_1 = open({str(home / 'results.csv')!r}).read()", contained=False)
    assert ran.answers == {1: "the instructor's"}


def test_private_files_may_not_lie_where_notebooks_can_read(tmp_path):
    confinement.check_sandbox([tmp_path, Path(sys.prefix, "hw")])
    with pytest.raises(BaccaratError, match="Notebooks may read"):
        confinement.check_sandbox([confinement.PACKAGE / "hw"])


def test_a_broken_installation_is_not_blamed_on_a_student():
    with pytest.raises(BaccaratError, match=r"would not start.*ModuleNotFoundError"):
        Runner([], 60).run("import no_such_module", {1: "answer_1 = 1"})


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (sympy.Rational(3, 4), "3/4"),
        ([sympy.Rational(3, 4)], "3/4"),
        (np.int64(3), "3/1"),
        (np.float64(0.75), "3/4"),
        (sympy.Float(0.75), "3/4"),
        (float("nan"), "nan"),
        (True, "True"),
        (..., ""),
        (Fraction(10**5000), "a huge number"),
    ],
    ids=lambda value: type(value).__name__,
)
def test_an_answer_is_sent_back_as_text(value, text):
    assert answer_text(value) == text


def test_widgets_magics_and_await_work_with_no_one_listening():
    ran = run(
        "import baccarat_edu as bac; bac.play()",
        "%time answer_1 = 1",
        "import asyncio; await asyncio.sleep(0); answer_2 = 2",
        "len?",
        "%matplotlib inline\nimport matplotlib.pyplot as plt; plt.plot([1]); plt.savefig('a.png')",
        "import pandas, scipy.stats, sympy; pandas.DataFrame([1]).to_excel('a.xlsx')",
        "!echo hello",
        "answer_3 = 3; 1 / 0",
    )
    assert (ran.answers, list(ran.errors)) == ({1: "1", 2: "2", 3: "3"}, [8])


@pytest.mark.parametrize("show", ["plt.show()", "pass"])
def test_each_cell_starts_a_new_figure_as_in_jupyter(show):
    ran = run(
        f"import matplotlib.pyplot as plt; plt.axes(projection='3d'); {show}",
        "plt.plot([0.1, 0.2]); answer_1 = 1",
    )
    assert (ran.answers, ran.errors) == ({1: "1"}, {})


def test_what_a_kernel_offers_costs_no_mark():
    ran = run(
        "41 + 1",
        "[1, 2];",
        "answer_1 = _",
        "%autosave 60\n%clear\n%store answer_1\nanswer_2 = 2",
        "import getpass; getpass.getuser(); answer_3 = 3",
    )
    assert (ran.answers, ran.errors) == ({1: "42", 2: "2", 3: "3"}, {})


@pytest.mark.parametrize("free", [[0], [2**30, 0]], ids=["before", "during"])
def test_a_full_disk_stops_grading_and_is_not_the_students_crash(free, monkeypatch):
    left = iter(free)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=next(left)))
    with pytest.raises(BaccaratError, match="is full, so no grades were written"):
        run("import os; os._exit(1)")
