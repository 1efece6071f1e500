"""One row under a header, as a round."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import filterfalse, islice

from ..files.sheets import Row
from ..files.workbooks import UNSAVED
from ..game.errors import BaccaratError, quoted
from .columns import BRACKETED, Columns, is_header, is_ticked, meaning, tally_columns
from .hands import Held, could_be_played, hand_in, holds_cards, is_blank, without_point_zero
from .record import Found, PassedOver, RecordedRound
from .summaries import could_be_count
from .winners import normalize_text, winner_named, winners_in

CODED = "The winner is coded"
NO_VALUE = "A formula has no saved value. Open the file in a spreadsheet, and save it."
IF_NO_ROUND = "If the row is not a round, empty it, but keep any round number."
IF_ROUNDS = (
    "If it is rounds, keep only the winners. If it has cards, put commas between the columns and "
    "a header above them, such as Round,Player,Banker,Winner."
)
IF_SUMMARY = "Delete any summary, or give its counts to goodness_of_fit."
LEFT_OUT = "(left out)"  # the heading that columns={...: None} gives
MAX_NAMED = 12  # columns, in one error

_NOT_A_TICK = f"A row is one round: put 1 or x under its winner, and no other mark. {IF_SUMMARY}"
_SECOND_HEADER = (
    "This could be a second header. If it heads other rounds, save them as another file. If not, "
    "keep just one header above the first round, such as P1,P2,P3,B1,B2,B3,Winner."
)
_MISPLACED_OR_CODED = (
    "No winner is named under its heading. If the row has slipped sideways, move it. If a number "
    "stands for the winner, give codes=."
)
_SAME_SEPARATOR = "Use the same separator as the header row."
_REMARK = re.compile(r"#+\s")  # the space tells it from #VALUE!, and from # as a heading
_TOTAL = re.compile(r"(grand\s+|sub[\s-]*)?(totals?|summary)")
_ASIDE = re.compile(
    r"(?is)[\W\d]*((new|next|start|end)(\s+of)?\s+)?(shoe|(re)?shuffled?)(\s+change)?[\W\d]*"
    rf"|{_TOTAL.pattern}[\W\d]*"
    # A dividing line, or an empty remark. One mark may be a tie, and other signs may be codes.
    r"|[…#]|'?[-–—─-╿_=.…:~#` ]{2,}|[-+*/|<>]{3,}|[* ]{5,}"
    r"|(\w+: )?(?>\W*(b\W+ban(ker|co)|p\W+(player|punto)|t\W+tie|\w+ ?= ?\w+)( wins?)?)+\W*"
)


def could_hold_a_round(row: Row) -> bool:
    """Whether a row has winners, cards, or a formula with no saved value (it may be either)."""
    winners, others = winners_in(row.text)
    is_list = len(winners) > 2 and not others and not _ASIDE.fullmatch(row.text[:200])
    return is_list or UNSAVED in row.cells or any(map(could_be_played, row.cells))


def is_remark(cells: Sequence[str]) -> bool:
    return bool(_REMARK.match(next(filter(None, cells), "")))


def aside(row: Row) -> PassedOver | None:
    """A remark, a shoe marker, a total, a dividing line or a legend, if the row is one."""
    if is_remark(row.cells) or _ASIDE.fullmatch(row.text[:200]):
        return PassedOver(row.line, "a marker, remark or legend", could_hold_a_round(row))
    return None


def is_summary_row(row: Row) -> bool:
    """Whether a row is one winner, with numbers and nothing else."""
    words = [cell for cell in row.cells if cell and not could_be_count(cell)]
    return len(words) == 1 and bool(winner_named(words[0])) and row.text != words[0]


def read_row(
    row: Row, headings: Sequence[str], columns: Columns, codes: Mapping[str, str]
) -> Found:
    label = next(filter(None, row.cells), "").lower().strip(".:")
    if label in ("e.g", "example"):  # the printed sheet has such rows
        return PassedOver(row.line, "an example")
    found = _as_round(row, headings, columns, codes)
    is_round = isinstance(found, RecordedRound) and not found.unreadable
    if _TOTAL.fullmatch(label):
        return PassedOver(row.line, "a total", is_round or any(map(winner_named, row.cells)))
    if is_round:
        return PassedOver(row.line, "a remark", True) if is_remark(row.cells) else found
    return aside(row) or found


def _as_round(
    row: Row, headings: Sequence[str], columns: Columns, codes: Mapping[str, str]
) -> Found:
    if UNSAVED in row.cells and UNSAVED in map(row.cell, columns.used):
        return RecordedRound(row.line, unreadable=NO_VALUE)
    try:
        hands, totals = _hands(row, columns)
        winner = _winner(row, headings, columns, codes)
    except BaccaratError as error:
        return RecordedRound(row.line, unreadable=_cause(str(error), row, headings, columns))
    if not winner and (marks := [row.cell(i) for _, i in columns.ticks if row.cell(i)]):
        if len(marks) == 1 and is_blank(marks[0]):  # a lone / or - may be a stroke
            return RecordedRound(row.line, unreadable=_NOT_A_TICK)
        return PassedOver(row.line, "no winner is ticked", True)
    if winner and not any(map(row.cell, columns.winners)) and _is_count_of_one(row):
        cause = f"This could be a count. {IF_SUMMARY} If it is a round, put x in place of the 1."
        return RecordedRound(row.line, unreadable=cause)
    if hands and not winner and all(":" in row.cell(each[0]) for each in columns.hands):
        cause = "Both hands are times, as a spreadsheet makes of 7 A. Type them as 7A."
        return RecordedRound(row.line, unreadable=f"{cause} {IF_NO_ROUND}")
    if not (winner or hands or totals):
        if any(len(row.cell(i)) == 1 for i in columns.winners):
            cause = f"A dash or a stroke may be a tie. If it is, write T. {IF_NO_ROUND}"
            return RecordedRound(row.line, unreadable=cause)
        return _not_a_round(row, headings)
    return RecordedRound(row.line, winner, hands, totals)


def _is_count_of_one(row: Row) -> bool:
    """In a tally, the 1 of Ties,1 looks like a tick."""
    return bool(winner_named(row.text.removesuffix(" 1").rstrip("sS:")))


def _cause(error: str, row: Row, headings: Sequence[str], columns: Columns) -> str:
    """A row with no winner in its place may be another kind of row."""
    if any(winners_in(row.cell(i))[0] for i in columns.winners):
        return f"{error} {IF_SUMMARY}" if tally_columns(headings) and not columns.ticks else error
    if is_header(row.cells):
        return f"{_SECOND_HEADER} {IF_SUMMARY}"
    if is_summary_row(row):
        return error if columns.ticks else f"{_MISPLACED_OR_CODED} {IF_SUMMARY}"
    return f"{error}{_offer_other_columns(row, headings)} {IF_NO_ROUND}"


def _not_a_round(row: Row, headings: Sequence[str]) -> Found:
    """A row with nothing in a round's columns. It is a fault if it holds a round and no more."""
    is_one_cell = len(row.cells) == 1
    cells = re.split(r"\s*[,;|\t]\s*", row.text[:200]) if is_one_cell else row.cells
    others = [cell for cell in cells if cell and not cell.isdigit()]
    if is_one_cell and _is_round_with_spaces(row.text[:200]):
        return _misplaced(row, _SAME_SEPARATOR)
    if others and all(map(could_be_played, others)):
        if len(cells) > len(row.cells):
            return _misplaced(row, _SAME_SEPARATOR)
        offers = "" if _has_winner_heading(headings) else _offer_other_columns(row, headings)
        return _misplaced(row, offers.strip() or "Move it under them.")
    if UNSAVED in cells:
        return PassedOver(row.line, "a formula has no saved value", True)
    return PassedOver(row.line, "nothing under the headings of a round", could_hold_a_round(row))


def _misplaced(row: Row, fix: str) -> RecordedRound:
    cause = f"{quoted(row.text)} is not under the headings of a round."
    return RecordedRound(row.line, unreadable=f"{cause} {fix} {IF_NO_ROUND}")


def _is_round_with_spaces(text: str) -> bool:
    """A number, then a winner or four cards or more, and no other word."""
    winners, others = winners_in(text)
    are_cards = all(word.isdigit() or holds_cards(word) for word in others)
    return text[:1].isdigit() and are_cards and (bool(winners) or len(others) > 4)


def _has_winner_heading(cells: Sequence[str]) -> bool:
    return any(found[0] == "winner" for found in map(meaning, cells) if found)


def offer_as_winners(names: Iterable[str | int]) -> str:
    """Advice for each of these columns, since guesses look just like winners."""
    return "".join(
        f" If column {name!r} holds the winners, give columns={{{name!r}: 'winner'}}."
        for name in islice(names, MAX_NAMED)
    )


def _offer_other_columns(row: Row, headings: Sequence[str]) -> str:
    return offer_as_winners(
        heading
        for heading, cell in zip(headings, row.cells, strict=False)
        if winner_named(cell) and heading not in ("", LEFT_OUT) and not meaning(heading)
    )


def _hands(row: Row, columns: Columns) -> tuple[tuple[Held, ...], tuple[int, ...]]:
    """Both hands and both written totals, where the row has them."""
    totals = _totals(list(map(row.cell, columns.totals))) if columns.totals else ()
    if not columns.hands:
        return (), totals
    left, right = tuple(map(row.cell, columns.hands[0])), tuple(map(row.cell, columns.hands[1]))
    if columns.bracketed:
        first, second = BRACKETED.fullmatch(left[0][:40]), BRACKETED.fullmatch(right[0][:40])
        if first and second:
            left, right, totals = (first[1],), (second[1],), (int(first[2]), int(second[2]))
    player, banker = hand_in(left, "player"), hand_in(right, "banker")
    if player and banker:
        return (player, banker), totals
    if player or banker:
        missing = "Banker" if player else "Player"
        raise BaccaratError(f"{missing}'s hand is missing. Give both hands, or only the winner.")
    return (), totals


def _winner(
    row: Row, headings: Sequence[str], columns: Columns, codes: Mapping[str, str]
) -> str | None:
    cells = list(filterfalse(is_blank, map(row.cell, columns.winners)))
    found = one_winner(cells[0], codes) if cells else None
    if any(winner_or_code(cell, codes) != found for cell in cells[1:]):
        raise BaccaratError(
            f"The winner's columns disagree: {' and '.join(map(quoted, cells))}. "
            "Leave out the one that is not the round's winner, as in "
            f"columns={{{headings[columns.winners[-1]]!r}: None}}. Keep any that you gave before."
        )
    ticked = _tick(row, columns) if columns.ticks else None
    if ticked and found and ticked != found:
        marks = {headings[i]: None for _, i in columns.ticks}
        raise BaccaratError(
            f"The winner is {quoted(cells[0])}, but {ticked.title()} is ticked. Correct one "
            f"or, if the ticks are bets, add {marks} to columns=."
        )
    return found or ticked


def _tick(row: Row, columns: Columns) -> str | None:
    marks = {winner: is_ticked(row.cell(i)) for winner, i in columns.ticks}
    ticked = [winner for winner, mark in marks.items() if mark]
    if len(ticked) > 1 or None in marks.values():
        raise BaccaratError(_NOT_A_TICK)
    return ticked[0] if ticked else None


def winner_or_code(cell: str, codes: Mapping[str, str]) -> str | None:
    coded = codes and codes.get(without_point_zero(normalize_text(cell)))
    return coded or winner_named(cell)


def one_winner(cell: str, codes: Mapping[str, str]) -> str:
    if winner := winner_or_code(cell, codes):
        return winner
    if codes:
        raise BaccaratError(
            f"{quoted(cell)} is not a winner or one of the codes given ({', '.join(codes)}). "
            "Correct it, or add its code."
        )
    if re.fullmatch(r"-?\d", without_point_zero(cell)):
        raise BaccaratError(
            f"{CODED} {quoted(cell)}, and codes differ between sources. Give the mapping, such as "
            "codes={0: 'player', 1: 'banker', 2: 'tie'} (--codes 0=player,1=banker,2=tie)."
        )
    fix = "Write Player, Banker or Tie (P, B or T)."
    if len(winners_in(cell)[0]) > 1:
        fix = "Put one winner in each row or, for a list, delete the header and other columns."
    raise BaccaratError(f"{quoted(cell)} is not a winner. {fix}")


def _totals(cells: Sequence[str]) -> tuple[int, ...]:
    if all(map(is_blank, cells)):
        return ()
    if not all(re.fullmatch("[0-9]", without_point_zero(cell)) for cell in cells):
        raise BaccaratError(f"The totals are {quoted(cells)}. Write each as a digit from 0 to 9.")
    return tuple(int(without_point_zero(cell)) for cell in cells)
