"""Small pieces of HTML.

Styles are inline, because an untrusted notebook loses <style> and SVG. Text inherits its colour and
fills are translucent, so that one stored output suits both themes.
"""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from html import escape

from ..game.numbers import Exact

# Casinos paint Player blue, Banker red and Tie green.
COLOURS = {"player": "#2f6fd0", "banker": "#d1403a", "tie": "#2a9160", "accent": "#c98a12"}
# Orange where drawing is the better move, and purple where standing is.
COLOURS |= {"draw": "#e07c14", "stand": "#8456c2"}
LINE = "1px solid rgba(128,128,128,0.35)"


def text(value: object) -> str:
    """Anything as text, safe inside an element or an attribute."""
    return escape(str(value))


def lines(value: object) -> str:
    """Anything as text that keeps its line breaks."""
    return text(value).replace("\n", "<br>")


def minus(written: str) -> str:
    """The text with true minus signs."""
    return written.replace("-", "−")


def signed(number: Fraction, places: int) -> str:
    """A number with its sign, unless it is exactly zero. A long one has no 0 before its point."""
    written = minus(f"{Exact(number):+.{places}f}") if number else "0"
    return written.replace("0.", ".") if places > 4 and abs(number) < 1 else written


def places_to_add_up(terms: Sequence[Fraction], total_places: int) -> int:
    """The fewest places, from four, at which the rounded terms add up to their rounded total."""
    total = round(sum(terms, Fraction(0)), total_places)
    sums = {places: sum(round(each, places) for each in terms) for places in range(4, 9)}
    return next((places for places in sums if round(sums[places], total_places) == total), 9)


def tint(colour: str, strength: float) -> str:
    """One of COLOURS, see-through."""
    red, green, blue = bytes.fromhex(COLOURS[colour][1:])
    return f"rgba({red},{green},{blue},{strength:.2f})"


def block(*parts: str, style: str = "") -> str:
    """The root of a view. MathJax is kept out, or it would typeset text between dollar signs."""
    return (
        f'<div class="tex2jax_ignore mathjax_ignore" style="line-height:1.5;{style}">'
        f"{''.join(parts)}</div>"
    )


def bar(share: float, colour: str = "accent", width: int = 160) -> str:
    """A bar that is `share` of `width` pixels long. Its number must stand beside it."""
    return (
        f'<span style="display:inline-block;height:11px;width:{share * width:.0f}px;'
        f'background-color:{COLOURS[colour]};border-radius:2px"></span>'
    )


def table(
    headings: Sequence[str], rows: Iterable[Sequence[str]], caption: str = "", align: str = ""
) -> str:
    """A table of HTML cells whose first column names the rows. `align` has l or r a column."""
    sides = [{"l": "left", "r": "right"}[each] for each in (align or "l").ljust(len(headings), "r")]

    def line(cells: Sequence[str], heading: bool) -> str:
        written = []
        for column, (cell, side) in enumerate(zip(cells, sides, strict=True)):
            tag = "th" if cell and (heading or column == 0) else "td"
            written.append(f'<{tag} style="text-align:{side};padding:3px 10px">{cell}</{tag}>')
        return f"<tr>{''.join(written)}</tr>"

    title = f'<div style="margin:2px 0">{caption}</div>' if caption else ""
    return (
        f'{title}<table style="margin:4px 0;font-size:13px;table-layout:auto">'
        f"<thead>{line(headings, True)}</thead>"
        f"<tbody>{''.join(line(row, False) for row in rows)}</tbody></table>"
    )


def grid(rows: Iterable[Iterable[str]], widths: Iterable[float], style: str = "") -> str:
    """A table that is a picture: rows of `grid_cell`, in columns of these percent widths."""
    columns = "".join(f'<col style="width:{width}%">' for width in widths)
    lines = "".join(f'<tr style="background:transparent">{"".join(row)}</tr>' for row in rows)
    return (
        '<table style="width:100%;margin:4px 0;table-layout:fixed;border-collapse:collapse;'
        f'line-height:1.25;{style}"><colgroup>{columns}</colgroup><tbody>{lines}</tbody></table>'
    )


def grid_cell(content: object, style: str = "", tag: str = "td", span: int = 1) -> str:
    spans = f' colspan="{span}"' if span > 1 else ""
    return f'<{tag}{spans} style="padding:3px 0;text-align:center;{style}">{content}</{tag}>'
