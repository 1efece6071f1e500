"""The five roads as HTML. Letters and shapes say whatever the colours say."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby

from ..records.roads import ROWS, Roads, Spot, grid_positions, run_lengths
from .html import COLOURS, block
from .registry import as_html

MAX_COLUMNS = 120
_COLUMNS_IN_A_PIECE = 6  # a long road wraps between pieces, so it never needs a scroll bar
_MAX_READ_ALOUD = 90
_RED, _BLUE, _GREEN = COLOURS["banker"], COLOURS["player"], COLOURS["tie"]
# White on the usual green is too faint to read.
_BEADS = {"banker": _RED, "player": _BLUE, "tie": "#1d7a4d"}
_RULED = "rgba(128,128,128,0.25)"
_UNSEEN = "position:absolute;width:1px;height:1px;overflow:hidden;white-space:nowrap;opacity:0"

# A mark's own style, and what is written in it.
Look = tuple[str, str]
Pairs = tuple[bool, bool]  # Player's, then Banker's
_NO_PAIRS = (False, False)


def _slash(colour: str, angle: int, width: int) -> str:
    start, end = 50 - width, 50 + width
    stops = f"transparent {start}%,{colour} {start}%,{colour} {end}%,transparent {end}%"
    return f"background-image:linear-gradient({angle}deg,{stops})"


_DERIVED = {
    "Big Eye Boy": {
        "red": f"border:2px solid {_RED};border-radius:50%",
        "blue": f"border:2px solid {_BLUE}",
    },
    "Small Road": {
        "red": f"background-color:{_RED};border-radius:50%",
        "blue": f"background-color:{_BLUE}",
    },
    "Cockroach Pig": {"red": _slash(_RED, 135, 10), "blue": _slash(_BLUE, 45, 10)},
}


@as_html.register(Roads)
def roads_html(roads: Roads, columns: int | None = None) -> str:
    """All five roads. With `columns`, a compact panel of that many: the last of each road."""
    large, small = (18, 12) if columns else (22, 14)
    road = partial(_road, columns=columns)
    beads, rings = partial(_bead, roads), partial(_ring, _pairs_on_the_big_road(roads))
    last_beads = roads.bead_plate[-ROWS * (columns or MAX_COLUMNS) :]
    main = [
        road("Bead Plate", last_beads, beads, large, _spoken_rounds(roads)),
        road("Big Road", _big_road(roads), rings, large, _spoken_streaks(roads)),
    ]
    colours = roads.big_eye_boy, roads.small_road, roads.cockroach_pig
    derived = [
        road(name, _laid_out(marks), partial(_look_of_winner, looks), small, _spoken(marks))
        for (name, looks), marks in zip(_DERIVED.items(), colours, strict=True)
    ]
    row = '<div style="display:flex;flex-wrap:wrap">{}</div>'
    return block(
        row.format("".join(main)),
        row.format("".join(derived)),
        "<div>B is Banker and P is Player. A green stroke is a tie. ",
        "A dot is a pair: Banker's red at the top left, Player's blue at the bottom right. "
        if any(map(any, roads.pairs))
        else "",
        "In the last three roads, red (round, or /) is a repeat and blue (square, or \\) is a "
        "change.",
        "" if columns else " Small numbers count the columns: a long road goes on below.",
        "</div>",
        style="font-size:12px",
    )


def _big_road(roads: Roads) -> Sequence[Spot]:
    if roads.winners and not roads.streaks:
        return [Spot(0, 0, "tie", len(roads.winners))]
    return roads.big_road


def _laid_out(colours: Sequence[str]) -> list[Spot]:
    cells = zip(grid_positions(run_lengths(colours)), colours, strict=True)
    return [Spot(column, row, colour) for (column, row), colour in cells]


def _pairs_on_the_big_road(roads: Roads) -> dict[Spot, Pairs]:
    """A tie's pairs go on the cell that its stroke goes on."""
    found: dict[Spot, Pairs] = {}
    spots, wins = _big_road(roads), 0
    for winner, (player, banker) in zip(roads.winners, roads.pairs, strict=False):
        if winner != "tie":
            wins += 1
        if player or banker:
            before = found.get(spot := spots[max(0, wins - 1)], _NO_PAIRS)
            found[spot] = (player or before[0], banker or before[1])
    return found


def _dots(pairs: Pairs, inset: int) -> str:
    dot = (
        '<span style="position:absolute;z-index:1;{};width:6px;height:6px;border-radius:50%;'
        'border:1px solid #fff;background-color:{}"></span>'
    )
    player, banker = pairs
    return (dot.format(f"right:{inset}px;bottom:{inset}px", _BLUE) if player else "") + (
        dot.format(f"left:{inset}px;top:{inset}px", _RED) if banker else ""
    )


def _bead(roads: Roads, mark: Spot) -> Look:
    dots = _dots(roads.pairs[mark.column * ROWS + mark.row], 0) if roads.pairs else ""
    fill = f"background-color:{_BEADS[mark.winner]}" + (";position:relative" if dots else "")
    return f"{fill};color:#fff;border-radius:50%;padding:2px 0", mark.winner[0].upper() + dots


def _ring(pairs: dict[Spot, Pairs], mark: Spot) -> Look:
    style, letter = "border:2px solid transparent", ""
    if mark.winner != "tie":
        style = f"border:2px solid {COLOURS[mark.winner]};border-radius:50%"
        letter = mark.winner[0].upper()
    if mark.ties:
        corners = "position:absolute;top:-3px;right:-3px;bottom:-3px;left:-3px"
        stroke = f"{corners};{_slash(_GREEN, 135, 4)}"
        letter = f'<span style="{stroke}"></span><span style="position:relative">{letter}</span>'
    if mark.ties > 1:
        letter += (
            '<span style="position:absolute;z-index:1;right:-5px;top:-5px;padding:0 2px;'
            "font-size:9px;line-height:10px;border-radius:5px;color:#fff;"
            f'background-color:{_BEADS["tie"]}">{mark.ties}</span>'
        )
    dots = _dots(pairs.get(mark, _NO_PAIRS), -2)  # out over the ring
    return style + (";position:relative" if mark.ties or dots else ""), letter + dots


def _look_of_winner(looks: dict[str, str], mark: Spot) -> Look:
    return looks[mark.winner], ""


def _road(
    name: str,
    marks: Sequence[Spot],
    look: Callable[[Spot], Look],
    size: int,
    spoken: str,
    columns: int | None,
) -> str:
    used = 1 + max((mark.column for mark in marks), default=0)
    first = max(0, used - (columns or MAX_COLUMNS))
    width = columns or _COLUMNS_IN_A_PIECE
    pieces: dict[int, list[str]] = defaultdict(list)
    for mark in marks:
        if mark.column >= first:
            piece, column = divmod(mark.column - first, width)
            style, content = look(mark)
            area = f"grid-area:{mark.row + 1} / {column + 1}"
            pieces[piece].append(f'<b style="{area};margin:1px;{style}">{content}</b>')
    paper = (
        f"display:grid;grid-auto-columns:{size}px;grid-auto-rows:{size}px;margin-bottom:4px;"
        f"width:{width * size}px;height:{ROWS * size}px;box-shadow:0 0 0 1px {_RULED};"
        f"background-size:{size}px {size}px;background-image:"
        f"linear-gradient({_RULED} 1px,transparent 1px),"
        f"linear-gradient(90deg,{_RULED} 1px,transparent 1px)"
    )

    def label(piece: int) -> str:
        start = first + piece * width
        style = "font-size:10px;line-height:13px;text-align:left;padding-left:2px"
        return "" if columns else f'<div style="{style}">{start + 1:,}–{start + width:,}</div>'

    drawn = "".join(
        f'<div>{label(piece)}<div style="{paper}">{"".join(pieces[piece])}</div></div>'
        for piece in range(max(1 if columns else 2, 1 + max(pieces, default=0)))
    )
    cut = f" (the last {MAX_COLUMNS} of {used:,} columns)" if first and not columns else ""
    # `inert` hides the loose letters from screen readers, and an untrusted notebook keeps it.
    return (
        f'<div style="position:relative;margin-right:10px"><div><b>{name}</b>{cut}</div>'
        f'<div style="{_UNSEEN}">{spoken}</div>'
        '<div inert="inert" style="display:flex;flex-wrap:wrap;text-align:center;'
        f'font-size:{size // 2}px;line-height:{size - 6}px">{drawn}</div></div>'
    )


def _spoken(marks: Sequence[str]) -> str:
    if not marks:
        return "Nothing yet."
    cut = f"The last {_MAX_READ_ALOUD} of {len(marks):,}: " if len(marks) > _MAX_READ_ALOUD else ""
    return f"{cut}{', '.join(marks[-_MAX_READ_ALOUD:])}."


def _spoken_rounds(roads: Roads) -> str:
    said = list(roads.winners)
    for index in range(max(0, len(roads.pairs) - _MAX_READ_ALOUD), len(roads.pairs)):
        player, banker = roads.pairs[index]
        said[index] += " with a Player pair" if player else ""
        said[index] += " with a Banker pair" if banker else ""
    return _spoken(said)


def _spoken_streaks(roads: Roads) -> str:
    streaks = groupby(spot.winner for spot in roads.big_road)
    return f"Streaks. {_spoken([f'{winner} {len(list(wins))}' for winner, wins in streaks])}"
