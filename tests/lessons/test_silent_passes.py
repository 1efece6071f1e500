"""nbval passes in silence on several kinds of broken notebook. Each is closed here.

Broken JavaScript is left to tests/browser/test_lessons.py.
"""

import ast
import re

from nbformat.v4 import new_code_cell

import baccarat_edu as bac
from baccarat_edu.course.build import WIDGET_VIEW
from tests.lessons.reading import ROOT, cells, each_lesson, printed, read, tags

# These draw on NumPy's random stream, which may change from one version to the next.
RANDOM = {"simulate", "compare_systems", "edges_through_shoes", "default_rng"}
WIDGET_TEXT = {
    "bac.play(": r"Table widget: .*\d+ rounds? dealt",
    "bac.laboratory(": r"Rules laboratory: Rules",
    "bac.drill(": r"drill for Rules",
    "bac.explore(": r"Explore, at ",
}


def test_nbval_is_strict_and_has_a_time_limit(pytestconfig):
    assert not pytestconfig.getoption("nbval_lax")
    assert not pytestconfig.getoption("nbval_sanitize_with")
    assert "notebooks/solutions" in pytestconfig.getini("testpaths")
    makefile = (ROOT / "Makefile").read_text(encoding="utf-8")
    assert re.search(r"pytest --nbval --nbval-cell-timeout=\d+", makefile)
    assert "nbval-lax" not in makefile


@each_lesson
def test_every_cell_was_run_once_in_order(path):
    counts = [cell.execution_count for cell in cells(path, "code")]
    assert counts == list(range(1, len(counts) + 1)), "run `make lessons`"


@each_lesson
def test_no_cell_is_skipped_or_allowed_to_fail(path):
    for cell in read(path).cells:
        assert set(tags(cell)) <= {"solution", "nbval-ignore-output"}, cell.source
        assert not re.search("NBVAL_|PYTEST_VALIDATE", cell.source)
        assert all(output.output_type != "error" for output in cell.get("outputs", []))


def ignored_without_need(code_cells):
    """The cells whose output nbval ignores, although nothing random can reach them."""
    random, needless = set(RANDOM), []
    for cell in code_cells:
        nodes = list(ast.walk(ast.parse(cell.source)))
        names = [node for node in nodes if isinstance(node, ast.Name)]
        used = {node.id for node in names if isinstance(node.ctx, ast.Load)}
        used |= {node.attr for node in nodes if isinstance(node, ast.Attribute)}
        if used & random:
            random |= {node.id for node in names if isinstance(node.ctx, ast.Store)} - {"_"}
            random |= {node.name for node in nodes if isinstance(node, ast.FunctionDef)}
        elif "nbval-ignore-output" in tags(cell):
            needless.append(cell.source)
    return needless


@each_lesson
def test_output_is_ignored_only_where_it_is_random(path):
    code = cells(path, "code")
    assert ignored_without_need(code) == []
    ignored = [cell for cell in code if "nbval-ignore-output" in tags(cell)]
    assert len(ignored) <= len(code) / 3
    assert not any("bac.check(" in cell.source for cell in ignored)


def test_a_needless_tag_is_caught():
    lines = ["run = bac.simulate(10)", "run.counts", "bac.exact_odds()"]
    code = [new_code_cell(line, metadata={"tags": ["nbval-ignore-output"]}) for line in lines]
    assert ignored_without_need(code) == ["bac.exact_odds()"]


@each_lesson
def test_every_picture_has_a_digest_of_its_data(path):
    for cell in cells(path, "code"):
        images = [output for output in cell.outputs if "image/png" in output.get("data", {})]
        digests = re.findall(r"\[plotted data [0-9a-f]{8}\]", printed(cell))
        assert len(images) == len(digests), f"show the plot with bac.picture:\n{cell.source}"


@each_lesson
def test_no_widget_view_is_stored(path):
    assert "widgets" not in read(path).metadata
    assert WIDGET_VIEW not in path.read_text(encoding="utf-8")


@each_lesson
def test_each_widget_is_stored_as_text_that_shows_its_state(path):
    for cell in cells(path, "code"):
        assert not re.search(r" at 0x[0-9a-f]+", printed(cell)), cell.source
        for call, text in WIDGET_TEXT.items():
            if cell.source.splitlines()[-1].startswith(call):
                assert re.search(text, printed(cell)), cell.source


@each_lesson
def test_a_drill_is_given_a_seed(path):
    """Its still holds its first hand, which would change at every build, unseen by nbval."""
    for cell in cells(path, "code"):
        assert "bac.drill(" not in cell.source or "seed=" in cell.source, cell.source


def test_a_widgets_text_follows_its_state():
    def text(widget):
        bundle = widget._repr_mimebundle_()
        return (bundle[0] if isinstance(bundle, tuple) else bundle)["text/plain"]

    table = bac.Table(seed=1)
    felt = bac.play(table)
    seen = [text(felt)]
    for change in (lambda: table.bet("tie", 1), table.deal):
        change()
        seen.append(text(felt))
    edited = bac.Rules().with_banker(3, 8, draws=True)
    seen += [text(make(rules)) for make in (bac.laboratory, bac.drill) for rules in (None, edited)]
    assert len(set(seen)) == len(seen)


@each_lesson
def test_nothing_makes_nbval_fail_without_cause(path):
    for cell in cells(path, "code"):
        assert not cell.source.rstrip().endswith(";"), cell.source
        assert not re.search(r"\.style\b", cell.source), "a Styler's ids are random"
