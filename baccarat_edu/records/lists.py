"""A record with no header: lines of winners, read across and then down."""

import re
from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from itertools import takewhile

from ..files.sheets import Row, Sheet
from ..files.workbooks import UNSAVED
from ..game.errors import BaccaratError, quoted
from .columns import SIDES
from .record import MOST_ROUNDS, Found, PassedOver, RecordedRound
from .rows import IF_SUMMARY, NO_VALUE, aside, could_hold_a_round, is_summary_row, one_winner
from .winners import normalize_text, winner_named, winners_in

_NUMBERED = re.compile(r"(?i)((?:shoe|round|hand|game) ?#?)?(\d{1,9})[\s.):]+")
_BEFORE_A_COUNT = re.compile(r"(\D{1,40}?)[\s:=(-]*(?:\d|[|/]{2})")


def listed_rounds(sheet: Sheet, codes: Mapping[str, str]) -> Iterator[Found]:
    """The lines above the first line of winners are titles. From there on, each must be one."""
    if sum(len(row.text) for row in sheet.filled) > len("banker wins, ") * MOST_ROUNDS:
        raise BaccaratError(f"{sheet.name} is too long for the limit of {MOST_ROUNDS:,} winners.")
    asides = {row.line: passed for row in sheet.filled if (passed := aside(row))}
    yield from asides.values()
    lines = [row for row in sheet.filled if row.line not in asides]
    titles = list(takewhile(lambda row: _is_title(row, codes), lines))
    del lines[: len(titles)]
    # A line such as Player vs Banker is a title too, unless the next spells out several winners.
    if lines[1:] and _spelt_out(lines[0]) == sorted(SIDES) and len(_spelt_out(lines[1])) < 2:
        titles.append(lines.pop(0))
    # Cells that line up with two lines of several winners are headings, and no title.
    widths = [len(row.cells) for row in titles[-1:] + lines[:2] if len(row.cells) > 1]
    lined_up = len(widths) == 3 and len(set(widths)) == 1 and len(_words(lines[0], codes)) > 1
    if titles and (lined_up or not lines):
        raise _no_layout(sheet, max(titles[:10], key=lambda row: len(row.cells)))
    for row in titles:
        mistyped = get_close_matches(row.text[:20].lower(), [*SIDES, "tie"], cutoff=0.65)
        doubtful = bool(mistyped) or could_hold_a_round(row)
        yield PassedOver(row.line, f"{quoted(row.text)} was taken for a title", doubtful)
    numbers = [_number(row) for row in lines]
    # The first line may have any number, if the second goes on from it.
    next_number = numbers[1] - 1 if numbers[1:] and numbers[1] is not None else 1
    for row, number in zip(lines, numbers, strict=True):
        words = _words(row, codes)
        if UNSAVED in row.cells:
            yield RecordedRound(row.line, unreadable=NO_VALUE)
        elif row is lines[0] and row is sheet.header:
            letters = "".join(each[0].upper() for each in winners_in(row.text)[0])
            fix = f"If it is headings, delete it. If it is rounds, write it as {letters}."
            cause = f"{quoted(row.text)} could be headings or rounds. {fix}"
            yield RecordedRound(row.line, unreadable=cause)
        elif len(words) == 1 and number not in (None, 1, next_number):
            cause = f"{number} is not the next round's number. Correct it, or delete a summary."
            yield RecordedRound(row.line, unreadable=cause)
        elif is_summary_row(row) and not (len(words) == 1 and _NUMBERED.match(row.text)):
            columns = {
                at: "winner" if winner_named(cell) else None for at, cell in enumerate(row.cells, 1)
            }
            cause = (
                f"{quoted(row.text)} has a number. {IF_SUMMARY} If it is a round, give {columns=}."
            )
            yield RecordedRound(row.line, unreadable=cause)
        elif _begins_with_a_count(row, codes):
            fix = "If it is rounds, keep only the winners."
            cause = f"{quoted(row.text)} could be part of a summary. {IF_SUMMARY} {fix}"
            yield RecordedRound(row.line, unreadable=cause)
        else:
            yield from (_round(row, word, codes) for word in words[: MOST_ROUNDS + 1] or [row.text])
        next_number = (number or 0) + 1


def _number(row: Row) -> int | None:
    """The number that a line begins with, unless a word such as Round says what it is."""
    found = _NUMBERED.match(row.text)
    return int(found[2]) if found and not found[1] else None


def _begins_with_a_count(row: Row, codes: Mapping[str, str]) -> bool:
    """Whether a line begins with a winner, and then a number or tally marks."""
    numbered = _NUMBERED.match(row.text)
    found = _BEFORE_A_COUNT.match(row.text, numbered.end() if numbered else 0)
    winner = found and winner_named(found[1])
    # A winner that has no code has to be named among the codes, as in T 1 0.
    return bool(winner) and (not codes or winner in codes.values())


def _is_title(row: Row, codes: Mapping[str, str]) -> bool:
    is_count = winner_named(re.sub(r"[\d.,:%]", "", row.text))
    words = re.findall(r"\w+", normalize_text(row.text))
    is_coded = bool(codes and words) and all(each in codes or winner_named(each) for each in words)
    return not (_words(row, codes) or is_count or is_coded or UNSAVED in row.cells)


def _round(row: Row, word: str, codes: Mapping[str, str]) -> RecordedRound:
    try:
        return RecordedRound(row.line, one_winner(word, codes))
    except BaccaratError as error:
        return RecordedRound(row.line, unreadable=str(error))


def _no_layout(sheet: Sheet, row: Row) -> BaccaratError:
    below = [each for each in sheet.filled if each.line > row.line][:50] or [row]
    fix = ""
    for at in range(len(row.cells)):
        if all(winner_named(each.cell(at)) for each in below):
            fix = f" If column {at + 1} holds the winners, give columns={{{at + 1}: 'winner'}}."
    if not row.text.isascii() and sheet.encoding[:3].lower() not in ("", "utf"):
        fix += f" It was read as {sheet.encoding}. For another, give encoding=, such as 'gbk'."
    return BaccaratError(
        f"{sheet.name}, line {row.line}: {', '.join(map(quoted, row.cells[:12]))} is neither a "
        "header nor a line of winners. A record is lines such as BPPTB, or columns headed Player, "
        f"Banker and Winner with rows such as K 4,9 Q,B. Begin a title with '# '.{fix}"
    )


def _spelt_out(row: Row) -> list[str]:
    return sorted(filter(None, map(winner_named, re.findall(r"\w{3,}", row.cells[0][:200]))))


def _words(row: Row, codes: Mapping[str, str]) -> list[str]:
    """A word for each round of a line, or none unless it has more winners than other words."""
    numbered = _NUMBERED.match(row.text)
    found, strays = winners_in(row.text[numbered.end() :] if numbered else row.text)
    if not strays and (len(found) == 1 or not row.text[0].isdigit()):
        return found
    # Codes that were not given count only in a line that has no winner and no other digit.
    known = set(codes) if found or re.search(r"[3-9]", row.text) else {*codes, *"012"}
    words: list[str] = []
    for word in re.findall(r"[^\s,;|]+", row.text):
        found, strays = winners_in(word)
        letters = sum(each in known or bool(winner_named(each)) for each in word)
        if not strays:
            words += found
        elif normalize_text(word) not in codes and 3 * letters > 2 * len(word):  # as in BPXTB
            words += list(word)
        else:
            words.append(word)
    others = sum(not winner_named(word) and normalize_text(word) not in known for word in words)
    return words if len(words) > 2 * others else []
