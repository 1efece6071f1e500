"""A record with no header: lines of winners, read across and then down."""

import re
from collections.abc import Iterator, Mapping
from difflib import get_close_matches

from ..files.sheets import Row, Sheet
from ..files.workbooks import UNSAVED
from ..game.errors import BaccaratError, quoted
from .columns import SIDES
from .record import MOST_ROUNDS, Found, PassedOver, RecordedRound
from .rows import IF_SUMMARY, NO_VALUE, aside, could_hold_a_round, is_summary_row, one_winner
from .winners import normalize_text, winner_named, winners_in

_LABEL = re.compile(r"(?i)^(shoe|round|hand|game)\s?#?\d{1,9}[\s.):]+")
_NUMBERED = re.compile(r"(\d{1,9})[\s.):]+(\D+)")
_SHOE_AND_DIGITS = re.compile(r"(?i)shoe\s?#?\d{1,9}[\s.):]+(\d+[\s,;]+\d|\d{5})[\d\s,;]*")
_STROKES = re.compile(r"[|/] ?[|/]")
_EACH_SIDE_ONCE = (["banker", "player"], ["banker", "player", "tie"])


def listed_rounds(sheet: Sheet, codes: Mapping[str, str]) -> Iterator[Found]:
    """The lines above the first line of winners are titles. From there on, each must be one."""
    if sum(len(row.text) for row in sheet.filled) > len("banker wins, ") * MOST_ROUNDS:
        raise BaccaratError(f"{sheet.name} is too long for the limit of {MOST_ROUNDS:,} winners.")
    lines = []
    for row in sheet.filled:
        is_coded_shoe = _SHOE_AND_DIGITS.fullmatch(row.text) and _words(row.text, codes)
        if not is_coded_shoe and (passed := aside(row)):
            could_be_coded = codes and re.match(r"(?i)shoe\W*\d+\D+\d", row.text)
            yield passed._replace(doubtful=True) if could_be_coded else passed
        else:
            lines.append(row)
    titles = titles_in(lines, codes)
    del lines[: len(titles)]
    # Cells that line up with two lines of several winners are headings, and no title.
    widths = [len(row.cells) for row in titles[-1:] + lines[:2] if len(row.cells) > 1]
    lined_up = len(widths) == 3 and len(set(widths)) == 1 and len(_words(lines[0].text, codes)) > 1
    if titles and (lined_up or not lines):
        raise _no_layout(sheet, max(titles[:10], key=lambda row: len(row.cells)))
    for row in titles:
        doubtful = _is_doubtful(row, codes)
        yield PassedOver(row.line, f"{quoted(row.text)} was taken for a title", doubtful)
    if lines and (lines[0] is sheet.header or _signs_of_a_title(lines)):
        row = lines.pop(0)
        cause = (
            f"{quoted(row.text)} could be headings or rounds. If it is headings or a title, delete "
            "it. If it is rounds, write them in the letters B, P and T."
        )
        yield RecordedRound(row.line, unreadable=cause)
    yield from _rounds(lines, sheet.text, codes)


def titles_in(lines: list[Row], codes: Mapping[str, str]) -> list[Row]:
    for at, row in enumerate(lines):
        if not _is_title(row, codes) and _signs_of_a_title(lines[at : at + 2]) < 2:
            return lines[:at]
    return list(lines)


def _is_title(row: Row, codes: Mapping[str, str]) -> bool:
    is_count = winner_named(re.sub(r"[\d.,:%]", "", row.text))
    line = number[2] if (number := _NUMBERED.fullmatch(row.text)) else row.text
    words = re.findall(r"\w+", normalize_text(row.text))
    is_coded = bool(codes and words) and all(each in codes or winner_named(each) for each in words)
    return not (_words(line, codes) or is_count or is_coded or UNSAVED in row.cells)


def _is_doubtful(title: Row, codes: Mapping[str, str]) -> bool:
    """Whether a title could be a first round that is mistyped, or that has a note after it."""
    mistyped = get_close_matches(title.text[:20].lower(), [*SIDES, "tie"], cutoff=0.65)
    first_word = re.search(r"[^\W\d]+", _LABEL.sub("", title.text))
    noted = first_word and winners_in(first_word[0])[0] and _spelt_out(title) not in _EACH_SIDE_ONCE
    return bool(mistyped or noted or codes.keys() & title.cells) or could_hold_a_round(title)


def _spelt_out(row: Row) -> list[str]:
    return sorted(filter(None, map(winner_named, re.findall(r"\w{3,}", row.cells[0][:200]))))


def _signs_of_a_title(lines: list[Row]) -> int:
    """Punto Banco is a title with both signs, rounds with neither, and could be either with one."""
    if len(lines) < 2 or _spelt_out(lines[0]) not in _EACH_SIDE_ONCE:
        return 0
    text = normalize_text(lines[0].text)
    if _LABEL.match(text) or _NUMBERED.fullmatch(text):
        return 0
    winners, others = winners_in(text)
    is_a_name = len(winners) == 2 and (others or re.fullmatch(r"punto\Wbanco", text))
    is_unlike_next_line = len(_spelt_out(lines[1])) < 2
    return sum([bool(is_a_name), is_unlike_next_line])


def _rounds(lines: list[Row], text: str, codes: Mapping[str, str]) -> Iterator[Found]:
    # Bars that separate cells are gone from the rows, so tally marks are looked for in the text.
    barred = {n for n, line in enumerate(text.split("\n"), start=1) if _STROKES.search(line)}
    numbered = [_NUMBERED.fullmatch(row.text) for row in lines]
    if not all(numbered) or all(each and each[1] in codes for each in numbered):
        numbered = [each if each and each[1] not in codes else None for each in numbered]
    # The first line may have any number, if the second goes on from it.
    expected = {1, *(int(each[1]) - 1 for each in numbered[1:2] if each)}
    for row, number in zip(lines, numbered, strict=True):
        rest = number[2] if number else _LABEL.sub("", row.text)
        is_tallied = row.line in barred or bool(_STROKES.search(rest))
        if UNSAVED in row.cells:
            yield RecordedRound(row.line, unreadable=NO_VALUE)
        elif number and int(number[1]) not in expected:
            cause = f"{number[1]} could be a count, since the lines are not numbered 1, 2, 3 here."
            yield RecordedRound(row.line, unreadable=f"{cause} Correct them, or delete a summary.")
        elif _has_a_count(rest, is_tallied, codes):
            yield _could_be_summary(row)
        else:
            words = _words(rest, codes)[: MOST_ROUNDS + 1] or [row.text]
            yield from (_round(row, word, codes) for word in words)
        start = re.match(r"\d{1,9}", row.text)  # a line with a fault still takes its number
        expected = {1, int(start[0]) + 1} if start else set()


def _has_a_count(text: str, is_tallied: bool, codes: Mapping[str, str]) -> bool:
    """Whether a line names winners, none of them twice, beside a number or tally marks."""
    if not (is_tallied or re.search(r"\d", text)):
        return False
    named = list(filter(None, map(winner_named, re.findall(r"[^\W\d]+", text))))
    # A winner that has no code has to be named among the codes, as in T 1 0.
    among_codes = codes and not is_tallied and set(named).isdisjoint(codes.values())
    return 0 < len(named) == len(set(named)) and not among_codes


def _could_be_summary(row: Row) -> RecordedRound:
    fix = "If it is rounds, keep only the winners."
    if is_summary_row(row):
        cells = enumerate(row.cells, start=1)
        columns = {at: "winner" if winner_named(cell) else None for at, cell in cells}
        fix = f"If it is a round, give {columns=}."
    cause = "This line has a number or tally marks, so it could be part of a summary."
    return RecordedRound(row.line, unreadable=f"{cause} {IF_SUMMARY} {fix}")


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


def _words(line: str, codes: Mapping[str, str]) -> list[str]:
    """A word for each round of a line, or none unless it has more winners than other words."""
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
