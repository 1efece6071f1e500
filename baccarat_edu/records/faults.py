"""Where a record departs from the rules."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ..game.cards import cards
from ..game.errors import BaccaratError
from ..game.explain import banker_rule, player_rule, situation
from ..game.round import check_in_shoe
from ..game.rules import MOST_CARDS_IN_A_ROUND, NATURAL, Rules
from .columns import SIDES
from .entries import Entry
from .hands import Held
from .sources import Record


class Fault(NamedTuple):
    """`round` counts the rounds of its file, from 1."""

    file: str
    line: int
    round: int
    problem: str

    def __str__(self) -> str:
        if self.problem.startswith((f"{self.file}, line", f"{self.file} ")):  # the whole file's
            return self.problem
        return f"{self.file}, line {self.line}: {self.problem}"


def faults(records: Iterable[Record]) -> Iterator[Fault]:
    for record in records:
        for number, entry in enumerate(record.entries, start=1):
            for problem in _problems(entry, record.rules):
                yield Fault(record.name, entry.line, number, problem)


def _problems(entry: Entry, rules: Rules) -> Iterator[str]:
    if entry.unreadable:
        yield entry.unreadable
    if entry.hands:
        player, banker = entry.hands
        yield from _drawing(player, banker, rules)
        if rules.decks < MOST_CARDS_IN_A_ROUND:
            yield from _copies(player, banker, rules)
    for side, hand, total in zip(SIDES, entry.hands, entry.totals, strict=False):
        if total != hand.total:
            yield f"{side.title()}'s total is written {total}, but {hand.text} makes {hand.total}."
    if entry.winner and (truth := entry.winner_by_scores) and truth != entry.winner:
        result = "a tie" if truth == "tie" else f"{truth.title()} wins"
        yield (
            f"The winner is written as {entry.winner.title()}, but Player has {entry.scores[0]} "
            f"and Banker has {entry.scores[1]}: {result}."
        )


def _drawing(player: Held, banker: Held, rules: Rules) -> Iterator[str]:
    player_drew, banker_drew = player.third is not None, banker.third is not None
    if max(player.start, banker.start) >= NATURAL:
        if player_drew or banker_drew:
            drew = " and ".join(["Player"] * player_drew + ["Banker"] * banker_drew)
            holder = "Player" if player.start >= banker.start else "Banker"
            yield (
                f"{drew} drew, but {holder} had a natural {max(player.start, banker.start)}. "
                "An 8 or 9 on two cards ends the round."
            )
        return
    if player_drew != (player.start in rules.player_draws_on):
        yield f"Player {_moved(player_drew)} on {player.start}. {player_rule(rules)}"
    # Banker is judged on what Player really did, so one slip is one fault.
    cell = (banker.start, player.third)
    if banker_drew != (cell in rules.banker_draws_on):
        holding = situation(cell) if player_drew else banker.start
        rule = banker_rule(rules, banker.start, player_drew)
        yield f"Banker {_moved(banker_drew)} on {holding}. {rule}"


def _moved(drew: bool) -> str:
    return "drew" if drew else "stood"


def _copies(player: Held, banker: Held, rules: Rules) -> Iterator[str]:
    ranked = [word for word in f"{player.text} {banker.text}".split() if word != "0"]
    try:
        check_in_shoe(cards(ranked), rules)
    except BaccaratError as refusal:
        yield str(refusal)
