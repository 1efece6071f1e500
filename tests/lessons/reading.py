"""Reading the lessons, for the tests about them."""

from pathlib import Path

import nbformat
import pytest

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"
WORKED = sorted((NOTEBOOKS / "solutions").glob("*.ipynb"))

each_lesson = pytest.mark.parametrize("path", WORKED, ids=lambda path: path.stem)


def read(path):
    return nbformat.read(path, as_version=4)


def cells(path, kind):
    return [cell for cell in read(path).cells if cell.cell_type == kind]


def printed(cell):
    """A code cell's stored outputs as plain text."""
    return "\n".join(
        output.get("text") or output.get("data", {}).get("text/plain", "")
        for output in cell.outputs
    )
