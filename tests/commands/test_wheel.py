"""The kit as a new user gets it: built, installed elsewhere, and run. Nothing is downloaded."""

import json
import os
import subprocess
import sys
import time
import urllib.request
from pathlib import Path
from zipfile import ZipFile

import pytest

from baccarat_edu.course.lessons import START_PAGE

ROOT = Path(__file__).parents[2]
pytestmark = pytest.mark.kernel


def run(*words, cwd, env=None):
    done = subprocess.run(words, cwd=cwd, env=env, capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, done.stderr
    return done.stdout


def build(source, folder):
    run(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder, cwd=source)
    return next(folder.glob("*.whl"))


def names(wheel):
    with ZipFile(wheel) as archive:
        return set(archive.namelist())


def files(folder, pattern):
    found = {
        path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.glob(pattern)
    }
    assert found
    return found


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    return build(ROOT, tmp_path_factory.mktemp("dist"))


@pytest.fixture(scope="module")
def site(wheel, tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    pip = [sys.executable, "-m", "pip", "--disable-pip-version-check"]
    run(*pip, "install", "--no-index", "--no-deps", "--target", folder, wheel, cwd=folder)
    return folder


@pytest.fixture
def outside(site, tmp_path):
    """Where to run, so that only the installed kit is found and Jupyter keeps nothing."""
    places = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR")
    settings = dict.fromkeys(places, str(tmp_path / "jupyter")) | {"PYTHONPATH": str(site)}
    return {"cwd": tmp_path, "env": os.environ | settings}


def test_it_holds_the_lessons_the_widgets_files_and_no_litter(wheel):
    wanted = [
        *files(ROOT, "notebooks/*.ipynb"),
        *files(ROOT, "notebooks/solutions/*.ipynb"),
        *files(ROOT, "notebooks/solutions/plans/*.md"),
        *files(ROOT / "baccarat_edu", "*/static/*"),
        *files(ROOT / "baccarat_edu", "*/templates/*"),
        *files(ROOT / "baccarat_edu", "commands/jupyter/*/*"),
        *("lessons.mplstyle", "py.typed", "__init__.pyi", "course/earlier_editions.json"),
    ]
    held = {name for name in names(wheel) if ".dist-info/" not in name}
    assert {name for name in held if not name.endswith(".py")} == {
        f"baccarat_edu/{name}" for name in wanted
    }
    assert all(name.startswith("baccarat_edu/") for name in held)


def test_the_installed_kit_finds_its_own_files(site, outside):
    code = """
import baccarat_edu as bac, matplotlib.style
from baccarat_edu.course.lessons import INSTALLED
matplotlib.style.use("baccarat_edu.lessons")
bac.play(), bac.laboratory(), bac.drill()
print(INSTALLED)
"""
    source = Path(run(sys.executable, "-c", code, **outside).strip())
    assert source.samefile(site / "baccarat_edu" / "notebooks")


def test_the_installed_commands_work(site, outside, tmp_path):
    command = site / "bin" / "baccarat-edu"
    assert "878,869,206,895,680" in run(command, "odds", **outside)
    run(command, "lessons", "worked", "--solutions", **outside)
    assert files(tmp_path / "worked", "*.ipynb") == files(ROOT / "notebooks/solutions", "*.ipynb")
    run(command, "printables", "paper", **outside)
    assert set(files(tmp_path / "paper", "*.html")) == {"rule-card.html", "record-sheet.html"}


def test_lab_serves_a_copy_and_opens_the_start_page(site, outside, tmp_path):
    command = [
        site / "bin" / "baccarat-edu",
        "lab",
        "--no-browser",
        "--ip",
        "127.0.0.1",
        "--port=0",
    ]
    with (tmp_path / "log").open("w") as log:
        server = subprocess.Popen(command, stdin=subprocess.DEVNULL, stderr=log, **outside)
    try:
        deadline = time.monotonic() + 90
        while "or copy and paste" not in (logged := (tmp_path / "log").read_text()).lower():
            assert server.poll() is None and time.monotonic() < deadline, logged
            time.sleep(0.2)
        about = json.loads(next(tmp_path.glob("jupyter/jpserver-*.json")).read_text())
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(f"{about['url']}api/contents?token={about['token']}") as listing:
            served = {entry["name"] for entry in json.load(listing)["content"]}
        opened = next(tmp_path.glob("jupyter/jpserver-*-open.html")).read_text()
    finally:
        server.terminate()
        server.wait(60)
    assert f"/lab/tree/{START_PAGE}?token=" in opened
    assert files(tmp_path / "my-lessons", "*.ipynb") == files(ROOT / "notebooks", "*.ipynb")
    assert served == {"checks", *files(ROOT / "notebooks", "*.ipynb")}


def test_the_class_copy_builds_the_whole_kit_but_the_solutions(wheel, tmp_path):
    copy = tmp_path / "Ada's class"
    run(sys.executable, "-m", "baccarat_edu", "class-copy", copy, cwd=ROOT)
    assert not [*copy.rglob("solutions"), *copy.rglob("plans"), *copy.glob(".git")]
    assert os.access(copy / "binder" / "postBuild", os.X_OK)
    unworked = {name for name in names(wheel) if "/solutions/" not in name}
    assert names(build(copy, tmp_path / "dist")) == unworked


def test_editors_see_the_installed_names_and_their_types(outside, tmp_path):
    program = "import baccarat_edu as bac\nreveal_type(bac.exact_odds().tie)\nbac.exact_od\n"
    (tmp_path / "program.py").write_text(program)
    # Reading these libraries would take most of the time.
    skipped = "[mypy-numpy.*,matplotlib.*,IPython.*,traitlets.*,jinja2.*]"
    settings = f"[mypy]\n{skipped}\nfollow_imports = skip\nfollow_imports_for_stubs = true\n"
    (tmp_path / "mypy.ini").write_text(settings)
    checked = subprocess.run(
        [sys.executable, "-m", "mypy", "program.py"], capture_output=True, text=True, **outside
    ).stdout
    assert "numbers.Percent" in checked and 'has no attribute "exact_od"' in checked
    complete = (
        "import jedi; script = jedi.Script('import baccarat_edu as bac\\nbac.exact_o'); "
        "print(*(each.get_signatures()[0].to_string() for each in script.complete()))"
    )
    assert run(sys.executable, "-c", complete, **outside).startswith("exact_odds(rules")
