"""The top of a list of winners: its titles, and whatever could be a table's headings.

A title names no winner. It has fewer words than a line has winners, or it could head columns.
"""

import re
from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from itertools import repeat, takewhile
from statistics import mode
from string import digits

from ..files.sheets import Row, Sheet
from ..files.workbooks import UNSAVED
from ..game.errors import BaccaratError, quoted
from .columns import SAMPLE, SIDES, column_name, tally_columns
from .lists import is_shoe, round_words, without_number
from .record import Found, PassedOver, RecordedRound
from .rows import (
    IF_ROUNDS,
    MAX_NAMED,
    could_hold_a_round,
    is_remark,
    offer_as_winners,
    winner_or_code,
)
from .summaries import could_be_count
from .winners import normalize_text, winner_named, winners_in

EACH_SIDE_ONCE = (["banker", "player"], ["banker", "player", "tie"])
_GAME = re.compile(
    r"(?i)punto\W+banco|(player|banker|punto|banco)\s+(vs?\.?|versus|or|and|y|&)\s+"
    r"(?!\1)(player|banker|punto|banco)"
)
_WORD = re.compile(r"\w+(?:['’]\w+)?")


def top_of_list(sheet: Sheet, lines: list[Row], codes: Mapping[str, str]) -> Iterator[Found]:
    """What became of each line above the rounds, and of the next if it could be headings."""
    top = above_the_rounds(lines, codes)
    rest = lines[len(top) :]
    if rest:
        unclear = _could_head_columns(top, rest, codes)
    else:  # 1 = B looks like a legend, but with no codes there is nothing for it to explain
        unclear = top or [row for row in sheet.filled if not codes and _has_winner_and_number(row)]
    if unclear:
        raise _no_layout(sheet, unclear, rest, codes)
    yield from map(_title, top, lines[1:], repeat(codes))
    if rest and _is_above_numbers(rest[0], sheet):
        fix = " If it heads a tally, put commas between the columns. Delete a summary or a title."
        yield _headings_or_rounds(rest[0], fix)
    elif rest and _could_be_headings(rest, sheet.header):
        row = rest[0]
        fix = "" if all(map(winner_named, row.cells)) else _name_the_column(row, rest[1:], codes)
        yield _headings_or_rounds(row, fix or " If it is headings or a title, delete it.")


def above_the_rounds(lines: list[Row], codes: Mapping[str, str]) -> list[Row]:
    for index, row in enumerate(lines):
        if _begins_the_rounds(row, codes) and not _names_only_the_game(row):
            return lines[: index - _numbered_above(lines[: index + 1])]
    return list(lines)


def _begins_the_rounds(row: Row, codes: Mapping[str, str]) -> bool:
    is_count = winner_named(re.sub(r"[\d.,:%]", "", row.text))
    words = re.findall(r"\w+", normalize_text(row.text))
    is_coded = codes and all(winner_or_code(each, codes) for each in words)
    is_rounds = round_words(without_number(row.text), codes)
    is_signs = not any(map(str.isalnum, row.text))
    return bool(is_rounds or is_count or is_coded or is_signs or UNSAVED in row.cells)


def _numbered_above(lines: list[Row]) -> int:
    """How many lines lead up to the last one's number. They are rounds, whatever they hold."""
    last = re.match(r"(\D*)(\d{1,9})", lines[-1].text)
    if not (last and _is_labelled(lines[-1])):
        return 0
    label, number = re.escape(last[1]), int(last[2])
    steps = enumerate(reversed(lines[:-1]), start=1)
    follows = (re.match(rf"{label}0*{number - step}\b", row.text) for step, row in steps)
    return len(list(takewhile(bool, follows)))


def _is_labelled(row: Row) -> bool:
    text = normalize_text(row.text)
    return without_number(text) != text


def _title(row: Row, below: Row, codes: Mapping[str, str]) -> Found:
    if _names_only_the_game(row):
        if len(_named(below.cells[0], min_letters=3)) > 1:  # it is written like the rounds
            return _headings_or_rounds(row, " If it is a title, delete it.")
    elif _names_a_winner(row.text):
        cause = "names a winner, so it could be a round. If it is a title or a summary, delete it."
        return RecordedRound(row.line, unreadable=f"{quoted(row.text)} {cause} {IF_ROUNDS}")
    mistyped = get_close_matches(row.text[:20].lower(), [*SIDES, "tie"], cutoff=0.65)
    doubtful = bool(mistyped or codes.keys() & row.cells) or could_hold_a_round(row)
    return PassedOver(row.line, f"{quoted(row.text)} was taken for a title", doubtful)


def _names_only_the_game(row: Row) -> bool:
    others = _GAME.sub("", row.text, count=1)
    return bool(_GAME.search(row.cells[0])) and not (_is_labelled(row) or _names_a_winner(others))


def _names_a_winner(text: str) -> bool:
    return any(winners_in(word.rstrip(digits))[0] for word in _WORD.findall(text[:200]))


def _has_winner_and_number(row: Row) -> bool:
    return not is_remark(row.cells) and _names_a_winner(row.text) and could_be_count(row.text)


def _named(text: str, min_letters: int = 1) -> list[str]:
    """The winners that are words of their own, in alphabetical order."""
    words = [word for word in _WORD.findall(text[:200]) if len(word) >= min_letters]
    return sorted(filter(None, map(winner_named, words)))


def _could_head_columns(top: list[Row], lines: list[Row], codes: Mapping[str, str]) -> list[Row]:
    """The top lines that could be headings: they have a word for each winner in a usual line."""
    lines = [row for row in lines[:SAMPLE] if not (is_shoe(row) and ":" in row.text)]
    width = mode([each for row in lines if (each := _winners_apart(row, codes)) > 1] or [0])
    return [row for row in top if 0 < width <= _max_headings(row)]


def _winners_apart(row: Row, codes: Mapping[str, str]) -> int:
    """Count the row's cells that hold only winners. If under two, count its winner words."""
    cells = sum(holds_only_winners(cell, codes) for cell in row.cells)
    words = _WORD.findall(without_number(row.text)[:200])
    return cells if cells > 1 else sum(bool(winner_or_code(word, codes)) for word in words)


def _max_headings(row: Row) -> int:
    """Its cells or its words. A number is no word, and the name of the game is one."""
    words = _WORD.findall(_GAME.sub("game", row.text))
    return max(len(row.cells), sum(not word.isdigit() for word in words))


def _is_above_numbers(top: Row, sheet: Sheet) -> bool:
    """Whether P B T has a number for each winner below it, as in a tally or a summary."""
    below = (row.text for row in sheet.filled if row.line > top.line and not is_remark(row.cells))
    text = next((each[:200] for each in below if any(map(str.isalnum, each))), "")
    named = _named(top.text)
    numbers = sum(map(could_be_count, text.split()))
    return named in EACH_SIDE_ONCE and numbers >= len(named) and not winners_in(text)[0]


def _could_be_headings(lines: list[Row], header: Row | None) -> bool:
    """Player,Banker could, and so could B/P/T above a cell that does not name several winners."""
    if lines[0] is header:
        return is_shoe(lines[0]) or not _is_labelled(lines[0])
    if _is_labelled(lines[0]) or re.fullmatch("(?i)[bpt ]+", lines[0].text):
        return False
    if len(lines) < 2:  # a tally that nobody has filled in
        return bool(tally_columns(lines[0].cells))
    return any(
        _named(cell) in EACH_SIDE_ONCE and len(_named(lines[1].cell(i))) < 2
        for i, cell in enumerate(lines[0].cells)
    )


def _headings_or_rounds(row: Row, fix: str) -> RecordedRound:
    cause = "could be headings or rounds. If it is rounds, write them as one word, such as BPT."
    return RecordedRound(row.line, unreadable=f"{quoted(row.text)} {cause}{fix}")


def holds_only_winners(cell: str, codes: Mapping[str, str]) -> bool:
    winners, others = winners_in(cell[:200])
    return bool(winner_or_code(cell, codes) or (winners and not others))


def _no_layout(
    sheet: Sheet, titles: list[Row], lines: list[Row], codes: Mapping[str, str]
) -> BaccaratError:
    rows = titles + lines[:1]
    above = list(takewhile(lambda row: not any(map(winner_named, row.cells)), titles))
    # Headings are the nearest row of several cells above the first winner.
    near = rows[:10] if above == rows else [*above[::-1], rows[len(above)]]
    row = min(near, key=lambda row: len(row.cells) == 1 or row in lines[:1])
    fix = _name_the_column(row, [each for each in sheet.filled if each.line > row.line], codes)
    if not row.text.isascii() and sheet.encoding[:3].lower() not in ("", "utf"):
        fix += f" It was read as {sheet.encoding}. For another, give encoding=, such as 'gbk'."
    cells = ", ".join(map(quoted, row.cells[:MAX_NAMED]))
    return BaccaratError(
        f"{sheet.name}, line {row.line}: {cells} is neither a header nor a line of winners.{fix} "
        "If it is a title, delete it. A table has commas between its columns, headings "
        "such as Player,Banker,Winner, and rows such as K 4,9 Q,B. A tally of ticks is headed "
        "Player,Banker,Tie. A list has lines such as BPPTB: keep only the winners."
    )


def _name_the_column(top: Row, below: list[Row], codes: Mapping[str, str]) -> str:
    cells = [each for row in below[:SAMPLE] or [top] for each in enumerate(row.cells)]
    indexes = {i for i, cell in cells if winner_or_code(cell, codes)}
    return offer_as_winners(
        i + 1 if winner_named(cell) else column_name(top, i)
        for i, cell in enumerate(top.cells)
        if len(top.cells) > 1 and i in indexes
    )
