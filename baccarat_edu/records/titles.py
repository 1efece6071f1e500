"""The top of a list of winners: its titles, and whatever could be a table's headings."""

import re
from collections.abc import Iterable, Iterator, Mapping
from difflib import get_close_matches
from itertools import takewhile
from statistics import mode

from ..files.sheets import Row, Sheet
from ..files.workbooks import UNSAVED
from ..game.errors import BaccaratError, quoted
from .columns import SAMPLE, SIDES, column_name, tally_columns
from .lists import LABEL, MOST_IN_A_ROUND, is_shoe, round_words, without_number
from .record import Found, PassedOver, RecordedRound
from .rows import MOST_NAMED, could_hold_a_round, is_remark, offer_as_winners, winner_or_code
from .summaries import could_be_count
from .winners import normalize_text, winner_named, winners_in

EACH_SIDE_ONCE = (["banker", "player"], ["banker", "player", "tie"])


def top_of_list(sheet: Sheet, lines: list[Row], codes: Mapping[str, str]) -> Iterator[Found]:
    """What became of each title, and of the next line if it could be headings."""
    titles = titles_in(lines, codes)
    lines = lines[len(titles) :]
    if (titles and not lines) or _could_be_a_table(titles, lines, codes):
        raise _no_layout(sheet, titles, lines, codes)
    for row in titles:
        doubtful = _is_doubtful(row, codes)
        yield PassedOver(row.line, f"{quoted(row.text)} was taken for a title", doubtful)
    if lines and _is_above_numbers(lines[0], sheet):
        fix = " If it heads a tally, put commas between the columns. Delete a summary or a title."
        yield _headings_or_rounds(lines[0], fix)
    elif lines and _could_be_headings(lines, sheet.header):
        row = lines[0]
        fix = "" if all(map(winner_named, row.cells)) else _name_the_column(row, lines[1:], codes)
        yield _headings_or_rounds(row, fix or " If it is headings or a title, delete it.")


def _headings_or_rounds(row: Row, fix: str) -> RecordedRound:
    cause = "could be headings or rounds. If it is rounds, write them as one word, such as BPT."
    return RecordedRound(row.line, unreadable=f"{quoted(row.text)} {cause}{fix}")


def titles_in(lines: list[Row], codes: Mapping[str, str]) -> list[Row]:
    for at, row in enumerate(lines):
        if not _is_title(row, codes) and _signs_of_a_title(lines[at : at + 2]) < 2:
            return lines[: at - _numbered_above(lines[: at + 1])]
    return list(lines)


def _numbered_above(lines: list[Row]) -> int:
    """How many lines lead up to the last one's number. They are rounds, whatever they hold."""
    last = re.match(r"(\D*)(\d{1,9})", lines[-1].text)
    if not (last and _is_labelled(lines[-1])):
        return 0
    label, number = re.escape(last[1]), int(last[2])
    steps = enumerate(reversed(lines[:-1]), start=1)
    follows = (re.match(rf"{label}0*{number - step}\b", row.text) for step, row in steps)
    return len(list(takewhile(bool, follows)))


def _is_title(row: Row, codes: Mapping[str, str]) -> bool:
    is_count = winner_named(re.sub(r"[\d.,:%]", "", row.text))
    words = re.findall(r"\w+", normalize_text(row.text))
    is_coded = bool(codes and words) and all(winner_or_code(each, codes) for each in words)
    is_rounds = round_words(without_number(row.text), codes)
    return not (is_rounds or is_count or is_coded or UNSAVED in row.cells)


def _is_doubtful(title: Row, codes: Mapping[str, str]) -> bool:
    """Whether a title could be a first round that is mistyped, or that has a note after it."""
    mistyped = get_close_matches(title.text[:20].lower(), [*SIDES, "tie"], cutoff=0.65)
    first_word = re.search(r"[^\W\d]+", LABEL.sub("", title.text))
    noted = first_word and winners_in(first_word[0])[0] and not _spells_out_each_side(title)
    return bool(mistyped or noted or codes.keys() & title.cells) or could_hold_a_round(title)


def _named(text: str, least_letters: int = 1) -> list[str]:
    """The winners that are words of their own, in alphabetical order."""
    words = [word for word in re.findall(r"\w+", text[:200]) if len(word) >= least_letters]
    return sorted(filter(None, map(winner_named, words)))


def _spells_out_each_side(row: Row) -> bool:
    return _named(row.cells[0], least_letters=3) in EACH_SIDE_ONCE


def _is_labelled(row: Row) -> bool:
    text = normalize_text(row.text)
    return without_number(text) != text


def _signs_of_a_title(lines: list[Row]) -> int:
    """Punto Banco is a title with both signs, rounds with neither, and could be either with one."""
    if len(lines) < 2 or not _spells_out_each_side(lines[0]) or _is_labelled(lines[0]):
        return 0
    text = normalize_text(lines[0].text)
    winners, others = winners_in(text)
    is_a_name = len(winners) == 2 and (others or re.fullmatch(r"punto\Wbanco", text))
    is_unlike_next_line = len(_named(lines[1].cells[0], least_letters=3)) < 2
    return sum([bool(is_a_name), is_unlike_next_line])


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
    return _signs_of_a_title(lines) > 0 or any(
        _named(cell) in EACH_SIDE_ONCE and len(_named(lines[1].cell(at))) < 2
        for at, cell in enumerate(lines[0].cells)
    )


def _could_be_a_table(titles: list[Row], lines: list[Row], codes: Mapping[str, str]) -> bool:
    """Whether a title could be headings, above a guess or a bet beside each winner."""
    if not titles or len(lines) < 2:
        return False
    lines = lines[:SAMPLE]
    columns = _usual(sum(has_winners(cell, codes) for cell in row.cells) for row in lines)
    if columns and any(len(row.cells) >= columns for row in titles):
        return True
    # Any title has a few words, so words are doubted only above short lines.
    lines = [row for row in lines if not (is_shoe(row) and ":" in row.text)]
    winners = _usual(_winners_apart(row, codes) for row in lines)
    return 1 < winners <= min(MOST_IN_A_ROUND, max(map(_words_of_headings, titles)))


def _winners_apart(row: Row, codes: Mapping[str, str]) -> int:
    words = re.findall(r"\w+", without_number(row.text)[:200])
    return sum(bool(winner_or_code(word, codes)) for word in words)


def _words_of_headings(title: Row) -> int:
    """A date has none, and nor has the game's name, as in Punto Banco or Player vs Banker."""
    words = len(re.findall(r"[^\W\d]+", title.text))
    return 0 if words <= 3 and _spells_out_each_side(title) else words


def _usual(counts: Iterable[int]) -> int:
    """The commonest count above one, or 0. Blank guesses and a stray winner do not change it."""
    return mode([count for count in counts if count > 1] or [0])


def has_winners(cell: str, codes: Mapping[str, str]) -> bool:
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
    cells = ", ".join(map(quoted, row.cells[:MOST_NAMED]))
    return BaccaratError(
        f"{sheet.name}, line {row.line}: {cells} is neither a header nor a line of winners.{fix} "
        "A table has commas between its columns, headings such as Player,Banker,Winner, and rows "
        "such as K 4,9 Q,B. A tally of ticks is headed Player,Banker,Tie. A list has lines such "
        "as BPPTB: keep only the winners, and begin a title with '# '."
    )


def _name_the_column(top: Row, below: list[Row], codes: Mapping[str, str]) -> str:
    cells = [each for row in below[:SAMPLE] or [top] for each in enumerate(row.cells)]
    places = {at for at, cell in cells if winner_or_code(cell, codes)}
    return offer_as_winners(
        at + 1 if winner_named(cell) else column_name(top, at)
        for at, cell in enumerate(top.cells)
        if len(top.cells) > 1 and at in places
    )
