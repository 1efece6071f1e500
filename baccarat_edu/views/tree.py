"""A probability tree as text, and as HTML from left to right."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from ..analysis.explain import chance_in_words
from ..game.numbers import CONSTANT, Percent, format_number
from ..odds.tree import Tree
from .html import COLOURS, block, text, tint
from .registry import as_html, as_words
from .results import heading, setting

GREY = "#8a8f98"
_TOO_LONG = 100_000  # a fraction with such a denominator tells a reader nothing
_WORKING = "padding-left:14px;text-align:left"


@dataclass(frozen=True)
class Branch:
    """One answer to a level's question."""

    label: str
    chance: Percent  # given the branches that lead to it
    product: Percent  # of the chances from the root to here
    branches: tuple["Branch", ...]


def _branches(leaves: Mapping[tuple[Any, ...], Percent], depth: int) -> tuple[Branch, ...]:
    if depth == len(next(iter(leaves))):
        return ()
    groups: dict[Any, dict[tuple[Any, ...], Percent]] = defaultdict(dict)
    for path, chance in leaves.items():
        groups[path[depth]][path] = chance
    products = {value: Percent(sum(group.values())) for value, group in groups.items()}
    whole = sum(products.values())
    return tuple(
        Branch(
            _label(value),
            Percent(products[value] / whole),
            products[value],
            _branches(groups[value], depth + 1),
        )
        for value in sorted(groups, key=_order)
    )


def _order(value: object) -> tuple[int, Any]:
    """Yes before no, numbers by size, words by spelling, and None last."""
    if isinstance(value, bool):
        return 0, not value
    if isinstance(value, int | float | Fraction):
        return 1, value
    return (3, 0) if value is None else (2, str(value))


def _label(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return format_number(value) if isinstance(value, Fraction) else str(value)


@as_words.register(Tree)
def tree_words(tree: Tree) -> str:
    def lines(branches: Sequence[Branch], depth: int) -> Iterator[str]:
        for branch in branches:
            line = f"{'    ' * depth}{tree.levels[depth]} = {branch.label}: {branch.chance}"
            yield f"{line}, whole path {branch.product}" if depth and not branch.branches else line
            yield from lines(branch.branches, depth + 1)

    title = f"Probability tree: {', then '.join(tree.levels)}{setting(tree.leaves)}"
    words = "\n".join([title, *lines(_branches(tree.leaves, 0), 0)])
    return f"{words} ({CONSTANT})" if len(tree.leaves) == 1 else words


@as_html.register(Tree)
def tree_html(tree: Tree) -> str:
    """A table with a row for each leaf. A branch spans the rows of the leaves that it leads to."""
    headings = [_cell("") + _cell(f"<b>{text(name)}</b>") for name in tree.levels]
    if len(tree.levels) > 1:
        headings.append(_cell("<b>whole path</b>", style=_WORKING))
    rows = ["".join(headings), *_rows(_branches(tree.leaves, 0), ())]
    return block(
        f"<div>{text(heading(tree.leaves))}</div>" if setting(tree.leaves) else "",
        '<table style="margin:0;font-size:13px;border-collapse:collapse">',
        *(f'<tr style="background:transparent">{row}</tr>' for row in rows),
        "</table>",
        CONSTANT.capitalize() if len(tree.leaves) == 1 else "",
    )


def _rows(branches: Sequence[Branch], before: tuple[Percent, ...]) -> Iterator[str]:
    for branch in branches:
        path = (*before, branch.chance)
        colour = branch.label.lower() if branch.label.lower() in COLOURS else "accent"
        line = _line(
            branch, colour, above=branch is not branches[0], below=branch is not branches[-1]
        )
        box = (
            f'<div style="padding:1px 10px;border:1px solid {COLOURS[colour]};'
            f'border-radius:5px;background-color:{tint(colour, 0.15)}">{text(branch.label)}</div>'
        )
        rows = list(_rows(branch.branches, path)) or [_leaf(branch, path)]
        line_cell = _cell(line, len(rows), "position:relative;padding:0 14px")
        yield line_cell + _cell(box, len(rows)) + rows[0]
        yield from rows[1:]


def _line(branch: Branch, colour: str, above: bool, below: bool) -> str:
    """The branch, thicker the likelier it is, and its part of the vertical line."""
    thickness = 1 + round(4 * branch.chance)
    ends = f"top:{'0' if above else '50%'};bottom:{'0' if below else '50%'}"
    return (
        f'<div style="position:absolute;left:0;{ends};border-left:2px solid {GREY}"></div>'
        f'<div style="position:absolute;left:0;right:0;top:50%;margin-top:-{thickness // 2}px;'
        f'border-top:{thickness}px solid {COLOURS[colour]}"></div>'
        f'<div style="height:22px;margin-top:2px">{_percent(branch.chance)}</div>'
        f'<div style="height:19px;padding-top:3px;margin-bottom:2px;font-size:11px;'
        f'box-sizing:content-box">{_fraction(branch.chance)}</div>'
    )


def _leaf(branch: Branch, path: Sequence[Percent]) -> str:
    if len(path) == 1:
        return ""
    working = " × ".join(map(_percent, path))
    exactly = f'<div style="font-size:11px">{_fraction(branch.product)}</div>'
    return _cell(f"{working} = <b>{_percent(branch.product)}</b>{exactly}", style=_WORKING)


def _cell(inside: str, rows: int = 1, style: str = "") -> str:
    style = f"padding:0;border:none;text-align:center;vertical-align:middle;{style}"
    return f'<td rowspan="{rows}" style="{style}">{inside}</td>'


def _percent(chance: Percent) -> str:
    return text(chance_in_words(chance))


def _fraction(chance: Percent) -> str:
    if chance.denominator >= _TOO_LONG:
        return ""
    return f"{chance.numerator}/{chance.denominator}".removesuffix("/1")
