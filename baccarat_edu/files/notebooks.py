"""The cells of a saved Jupyter notebook."""

import json
import re
from typing import Any, NamedTuple

from ..game.errors import BaccaratError
from .reading import decoded
from .stored import WRONG_SHAPE

NOT_A_NOTEBOOK = "It is empty, cut short or not a Jupyter notebook (.ipynb)."
_PICTURE = re.compile(r"data:image/(?:png|jpeg|gif|webp);base64,[\w+/=]+")


class Cell(NamedTuple):
    """`pictures` are data: addresses, pasted or plotted. `source` has "picture" for each pasted."""

    id: str
    is_code: bool
    source: str
    pictures: list[str]


def read_notebook(data: bytes, name: str) -> tuple[list[Cell], Any]:
    """Its cells and its metadata."""
    try:
        notebook = json.loads(decoded(data, name))
        return list(map(_cell, notebook["cells"])), notebook.get("metadata")
    except WRONG_SHAPE:
        raise BaccaratError(NOT_A_NOTEBOOK) from None


def _cell(cell: Any) -> Cell:
    # Half of an emoji is legal in JSON, but cannot be run or written to a page.
    source = "".join(cell.get("source") or "").encode(errors="replace").decode()
    plots = [output.get("data", {}) for output in cell.get("outputs") or ()]
    attached = [
        f"data:{kind};base64,{''.join(''.join(data).split())}"
        for bundle in [*(cell.get("attachments") or {}).values(), *plots]
        for kind, data in bundle.items()
        if kind.startswith("image/")
    ]
    pictures = _PICTURE.findall(" ".join([source, *attached]))
    is_code = cell["cell_type"] == "code"
    source = source if is_code else _PICTURE.sub("picture", source)
    return Cell(str(cell.get("id", "")), is_code, source.replace("\r\n", "\n"), pictures)
