"""A record with no header: lines of winners, read across and then down."""

import re
from collections.abc import Iterator, Mapping

from ..files.sheets import Row, Sheet
from ..files.workbooks import UNSAVED
from ..game.errors import BaccaratError
from .record import MAX_ROUNDS, Found, PassedOver, RecordedRound
from .rows import IF_ROUNDS, IF_SUMMARY, NO_VALUE, aside, is_summary_row, one_winner
from .winners import normalize_text, winner_named, winners_in

_LABEL = re.compile(r"(?i)^(shoe|round|hand|game)\s?#?\d{1,9}[\s.):]+")
_NUMBERED = re.compile(r"(\d{1,9})[\s.):]+(\D+)")
_SHOE_AND_DIGITS = re.compile(r"(?i)shoe\s?#?\d{1,9}[\s.):]+(\d+[\s,;]+\d|\d{5})[\d\s,;]*")
_STROKES = re.compile(r"[|/] ?[|/]")
_MAX_IN_A_ROUND = 3  # a winner and two guesses


def without_number(line: str) -> str:
    return number[2] if (number := _NUMBERED.fullmatch(line)) else _LABEL.sub("", line)


def is_shoe(row: Row) -> bool:
    return row.text.lower().startswith("shoe")


def lines_in(sheet: Sheet, codes: Mapping[str, str]) -> tuple[list[Row], list[PassedOver]]:
    """The lines that may be titles or rounds, and the markers and remarks among them."""
    if sum(len(row.text) for row in sheet.filled) > len("banker wins, ") * MAX_ROUNDS:
        raise BaccaratError(f"{sheet.name} is too long for the limit of {MAX_ROUNDS:,} winners.")
    lines, markers = [], []
    for row in sheet.filled:
        is_coded_shoe = _SHOE_AND_DIGITS.fullmatch(row.text) and round_words(row.text, codes)
        if not is_coded_shoe and (passed := aside(row)):
            could_be_coded = codes and re.match(r"(?i)shoe\W*\d+\D+\d", row.text)
            markers.append(passed._replace(doubtful=True) if could_be_coded else passed)
        else:
            lines.append(row)
    return lines, markers


def listed_rounds(lines: list[Row], text: str, codes: Mapping[str, str]) -> Iterator[Found]:
    # Bars that separate cells are gone from the rows, so tally marks are looked for in the text.
    barred = {n for n, line in enumerate(text.split("\n"), start=1) if _STROKES.search(line)}
    numbered = [_NUMBERED.fullmatch(row.text) for row in lines]
    if not all(numbered) or all(each and each[1] in codes for each in numbered):
        numbered = [each if each and each[1] not in codes else None for each in numbered]
    expected = {1, _first_number(numbered)}
    for row, number in zip(lines, numbered, strict=True):
        rest = number[2] if number else _LABEL.sub("", row.text)
        is_tallied = row.line in barred or bool(_STROKES.search(rest))
        words = round_words(rest, codes)[: MAX_ROUNDS + 1] or [row.text]
        is_short_and_labelled = rest != row.text and len(words) <= _MAX_IN_A_ROUND
        if UNSAVED in row.cells:
            yield RecordedRound(row.line, unreadable=NO_VALUE)
        elif number and int(number[1]) not in expected:
            cause = f"{number[1]} could be a count, since the lines are not numbered 1, 2, 3 here."
            yield RecordedRound(row.line, unreadable=f"{cause} Correct them, or delete a summary.")
        elif _has_a_count(rest, is_tallied, codes):
            yield _could_be_summary(row)
        elif len(words) > 1 and (number or (is_short_and_labelled and not is_shoe(row))):
            yield _several_winners(row)
        else:
            yield from (_round(row, word, codes) for word in words)
        start = re.match(r"\d{1,9}", row.text)  # a line with a fault still takes its number
        expected = {1, int(start[0]) + 1} if start else set()


def _first_number(numbered: list[re.Match[str] | None]) -> int:
    """The number that the list starts at, if it goes up by one until a winner repeats. Else 1."""
    starts, winners = set(), []
    for index, each in enumerate(filter(None, numbered[:4])):
        starts.add(int(each[1]) - index)
        winners.append(winner_named(each[2]))
        if len(starts) == 1 and len(set(winners)) < len(winners):
            return starts.pop()
    return 1


def _has_a_count(text: str, is_tallied: bool, codes: Mapping[str, str]) -> bool:
    """Whether a line names winners, none of them twice, beside a number or tally marks."""
    if not (is_tallied or re.search(r"\d", text)):
        return False
    named = list(filter(None, map(winner_named, re.findall(r"[^\W\d]+", text))))
    # A winner that has no code has to be named among the codes, as in T 1 0.
    among_codes = codes and not is_tallied and set(named).isdisjoint(codes.values())
    return 0 < len(named) == len(set(named)) and not among_codes


def _could_be_summary(row: Row) -> RecordedRound:
    fix = _offer_columns(row) if is_summary_row(row) else f" {IF_ROUNDS}"
    cause = "This line has a number or tally marks, so it could be part of a summary."
    return RecordedRound(row.line, unreadable=f"{cause} {IF_SUMMARY}{fix}")


def _several_winners(row: Row) -> RecordedRound:
    cause = (
        "This numbered line could be one round, with guesses or a note beside the winner. Keep "
        "only the winner or, for a line of rounds, write it as Shoe 1: B P P B."
    )
    fix = _offer_columns(row) if len(row.cells) <= 1 + _MAX_IN_A_ROUND else ""
    return RecordedRound(row.line, unreadable=cause + fix)


def _offer_columns(row: Row) -> str:
    left_out = dict.fromkeys(range(1, len(row.cells) + 1))
    return "".join(
        f" If column {number} is a round's winner, give columns={left_out | {number: 'winner'}}."
        for number in left_out
        if winner_named(row.cell(number - 1))
    )


def _round(row: Row, word: str, codes: Mapping[str, str]) -> RecordedRound:
    try:
        return RecordedRound(row.line, one_winner(word, codes))
    except BaccaratError as error:
        fix = "If it is a heading, a name or a note, delete it."
        return RecordedRound(row.line, unreadable=f"{error} {fix}")


def round_words(line: str, codes: Mapping[str, str]) -> list[str]:
    """Split a line into one word per round. Return [] if half or more are not winners or codes."""
    line = _LABEL.sub("", line)
    found, strays = winners_in(line)
    if not strays:
        return found
    # Codes that were not given count only in a line that has no winner and no other digit.
    known = set(codes) if found or re.search(r"[3-9]", line) else {*codes, *"012"}
    words: list[str] = []
    for word in re.findall(r"[^\s,;|]+", line):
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
