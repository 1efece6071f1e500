import ast
import subprocess
import sys
from pathlib import Path

import pytest

import baccarat_edu as bac

PACKAGE = Path(bac.__file__).parent
LAYERS = ["game", "odds", "records", "table", "views", "widgets", "course", "commands"]


def loaded_by(code):
    names = "{'matplotlib', 'numpy', 'pandas', 'scipy', 'sympy'}"
    script = f"import sys, baccarat_edu as bac; {code}; print(*sorted({names} & set(sys.modules)))"
    return subprocess.check_output([sys.executable, "-c", script], text=True).split()


def test_heavy_libraries_load_only_when_needed():
    assert loaded_by("bac.deal(seed=1).explain()") == []
    assert loaded_by("bac.exact_odds(); bac.play(); bac.laboratory()") == ["numpy"]


@pytest.mark.parametrize("name", bac.__all__)
def test_every_public_name_is_documented(name):
    manual = "".join(page.read_text("utf-8") for page in PACKAGE.parent.glob("docs/*.md"))
    assert getattr(bac, name).__doc__
    assert f"bac.{name}" in manual


@pytest.mark.parametrize("layer", LAYERS)
def test_a_layer_imports_only_from_those_before_it(layer):
    imported = {
        node.module.partition(".")[0]
        for path in (PACKAGE / layer).rglob("*.py")
        for node in ast.parse(path.read_bytes()).body
        if isinstance(node, ast.ImportFrom)
        and node.module
        and node.level == len(path.relative_to(PACKAGE).parts)
    }
    assert imported <= set(LAYERS[: LAYERS.index(layer) + 1])
