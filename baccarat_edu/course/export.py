"""The lessons as web pages and as slides. They fetch nothing, so they work offline."""

import json
import re
from collections.abc import Sequence
from pathlib import Path
from pkgutil import resolve_name

import nbformat
from jinja2 import Environment, PackageLoader
from nbconvert.filters import Highlight2HTML, strip_ansi
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath
from nbformat import NotebookNode
from nbformat.v4 import upgrade
from pygments.formatters import HtmlFormatter

from ..files.own_files import OwnFiles
from ..views.markdown import MathRenderer
from .choice import LESSON_ADDRESS
from .editions import source_with_pictures, student_edition
from .lessons import edition, lessons, title
from .saved_work import records_of

LINES_ON_A_SLIDE = 11
ROWS_ON_A_SLIDE = 6

_LESSON_LINK = re.compile(rf"(?<=\]\(){LESSON_ADDRESS}")
_PROGRESS = re.compile(r"^(bac\.)?progress\(", re.MULTILINE)
_AUTHORS_GUESS = re.compile(r"<div[^>]*>Your guess<br>.*?</div>")
# A paragraph, except that a fold or a listing stays in one piece. A fold may hold others.
_FOLD = r"<details>(?:<details>.*?</details>|.)*?</details>"
_BLOCK = re.compile(rf"{_FOLD}|```.*?```|\S.*?(?=\n\n|\Z)", re.DOTALL)


class _Renderer(MathRenderer, IPythonRenderer):
    """Jupyter's Markdown, with formulas that need no script."""


def _markdown(source: str) -> str:
    renderer = _Renderer(escape=False, exclude_anchor_links=True)
    source = _LESSON_LINK.sub(lambda link: f"{Path(link[1]).stem}.html", source)
    return MarkdownWithMath(renderer=renderer).render(source)


# Nothing is escaped, since a lesson's outputs are HTML already.
_PAGES = Environment(loader=PackageLoader("baccarat_edu.course"))
_PAGES.filters.update(
    markdown=_markdown, highlight=Highlight2HTML(pygments_lexer="python"), strip_ansi=strip_ansi
)
_PAGES.globals["code_colours"] = HtmlFormatter(style="xcode").get_style_defs(".highlight")


def export(folder: Path, numbers: Sequence[int] | None = None) -> list[str]:
    """Write index.html, and a page and slides for each lesson. Return the lessons' names."""
    worked = {path.name: path for path in lessons(solutions=True)}
    originals = [worked.get(path.name, path) for path in lessons()]
    chosen = edition(originals, numbers)
    titles = {path.stem: title(path) for path in originals if path.name in chosen}
    notebooks = {
        Path(name).stem: _reading_edition(upgrade(nbformat.reads(content.decode(), as_version=4)))
        for name, content in chosen.items()
    }
    edition(lessons(), numbers)  # it stops at an edit that is not built, which may be an answer

    def page(template: str, **values: object) -> bytes:
        return _PAGES.get_template(f"{template}.html.j2").render(titles=titles, **values).encode()

    pages = {"index.html": page("contents")}
    for name, cells in notebooks.items():
        pages[f"{name}.html"] = page("reading", name=name, cells=cells)
        pages[f"{name}.slides.html"] = page("slides", name=name, cells=_as_slides(cells))
    own = OwnFiles(folder, "export")
    own.write(pages)
    own.remove_others(pages)
    return list(notebooks)


def _reading_edition(worked: NotebookNode) -> list[NotebookNode]:
    """The student edition, with the worked one's outputs, except of checks and solutions."""
    originals = {cell.id: cell for cell in worked.cells}
    cells = [cell for cell in student_edition(worked).cells if not _PROGRESS.search(cell.source)]
    for cell in cells:
        cell.source = source_with_pictures(cell)
        if cell.cell_type != "code":
            continue
        original = originals[cell.id]
        recorded = {key for record in records_of(original) for key in record}
        cell.metadata.check = "exercise" in recorded or "bac.check(" in cell.source
        if cell.metadata.check or (cell.source != original.source and "prediction" not in recorded):
            continue
        cell.metadata.prediction = "prediction" in recorded
        cell.outputs = original.outputs
        # A widget's own script draws it once, from its stored state.
        cell.metadata.stills = [
            {"traits": traits, "widget": resolve_name(traits["_anywidget_id"])}
            for traits in map(json.loads, original.metadata.get("stills", []))
            if traits["_anywidget_id"].startswith("baccarat_edu.widgets.")
        ]
        if "bac-stopped" in str(cell.outputs):  # a widget's fallback text
            cell.outputs = []
        for output in cell.outputs:
            if output.output_type == "error":
                output.update(output_type="stream", text=f"{output.ename}: {output.evalue}")
            elif "text/html" in output.get("data", {}):
                output.data["text/html"] = _AUTHORS_GUESS.sub("", output.data["text/html"])
    return cells


def _as_slides(cells: list[NotebookNode]) -> list[NotebookNode]:
    """A cell for each paragraph and each piece of code, with its slide's number and heading."""
    parts: list[NotebookNode] = []
    for cell in cells:
        if cell.cell_type == "code":
            parts.append(cell)
        else:
            pieces = [piece for block in _BLOCK.findall(cell.source) for piece in _pieces(block)]
            parts += map(nbformat.v4.new_markdown_cell, pieces)
    slide, used, section, exercise, was_list = 0, 0, "", "", False
    for part in parts:
        is_code = part.cell_type == "code"
        part.metadata.folded = is_code and bool(part.metadata.get("stills") or _has_picture(part))
        opening = not is_code and re.match(r"(#+) (.*)", part.source)
        follows_on = part.metadata.get("prediction") or part.source.startswith(("<", "$$"))
        room = LINES_ON_A_SLIDE + (5 if follows_on else 0)
        is_list = part.source.startswith(("- ", "1. "))
        begins_list, was_list = is_list and not was_list, is_list  # keep it with the words above
        if opening or (used > 2 and used + _lines(part) > room and not begins_list):
            slide, used = slide + 1, 0
        if opening:
            section, exercise = (opening[2], "") if len(opening[1]) < 3 else (section, opening[2])
        part.metadata.update(slide=slide, under="" if opening else exercise or section)
        used += _lines(part)
        if part.metadata.get("check"):  # what follows is no part of the exercise
            used, exercise = 2 * LINES_ON_A_SLIDE, ""
    return parts


def _pieces(block: str) -> list[str]:
    """A long table in several, each with the heading. Any other block stays whole."""
    heading, rows = block.splitlines()[:2], block.splitlines()[2:]
    if not block.startswith("|") or len(rows) <= ROWS_ON_A_SLIDE:
        return [block]
    starts = range(0, len(rows), ROWS_ON_A_SLIDE)
    return ["\n".join(heading + rows[i : i + ROWS_ON_A_SLIDE]) for i in starts]


def _has_picture(cell: NotebookNode) -> bool:
    return any({"image/png", "text/html"} & set(each.get("data", ())) for each in cell.outputs)


def _lines(cell: NotebookNode) -> int:
    """Roughly how tall a cell is. The browser scales each slide to fit."""
    if cell.metadata.get("prediction") or cell.source.startswith("<details>"):
        return 1
    if cell.metadata.folded:
        return LINES_ON_A_SLIDE
    printed = [each.get("text") or each.data["text/plain"] for each in cell.get("outputs", [])]
    return 1 + sum(1 + len(line) // 80 for line in "\n".join([cell.source, *printed]).splitlines())
