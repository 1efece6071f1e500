"""Where a record departs from the rules."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from itertools import compress
from typing import Any, NamedTuple

from ..analysis.explain import banker_rule, natural_rule, no_natural, player_rule, situation
from ..game.cards import RANKS, cards
from ..game.errors import BaccaratError
from ..game.rules import Rules
from ..game.settings import MAX_CARDS_IN_A_ROUND, TOTALS
from ..game.shoe import check_in_shoe
from .columns import SIDES
from .hands import Held, dealt_again
from .record import Record, RecordedRound
from .rows import CODED

_LONE_DIGIT = (
    "A digit is not a winner. Write Player, Banker or Tie or, if it is a heading, delete it."
)

_MOVED = {True: "drew", False: "stood"}


class Fault(NamedTuple):
    """`round` counts the rounds of its file, from 1."""

    file: str
    line: int
    round: int
    problem: str

    def __str__(self) -> str:
        if self.problem.startswith(tuple(self.file + each for each in ",: ")):  # the whole file's
            return self.problem
        return f"{self.file}, line {self.line}: {self.problem}"


def faults(records: Iterable[Record]) -> Iterator[Fault]:
    for record in records:
        drawing = cache(partial(_drawing, rules=record.rules))
        coded = [each.line for each in record.rounds if each.unreadable.startswith(CODED)]
        more = f" There are {len(coded):,} codes, to line {coded[-1]}." if coded[1:] else ""
        for number, each in enumerate(record.rounds, start=1):
            if not each.unreadable.startswith(CODED):
                for problem in _problems(each, record.rules, drawing):
                    yield Fault(record.name, each.line, number, problem)
            elif len(coded) == 1:  # such as pandas' heading 0
                yield Fault(record.name, each.line, number, _LONE_DIGIT)
            elif coded:  # one fix serves them all, so it is said once
                yield Fault(record.name, each.line, number, each.unreadable + more)
                coded = []


def _problems(written: RecordedRound, rules: Rules, drawing: Callable[..., Any]) -> Iterator[str]:
    if written.unreadable:
        yield written.unreadable
    if written.hands:
        player, banker = written.hands
        yield from drawing(player.start, player.third, banker.start, banker.third is not None)
        if rules.decks < MAX_CARDS_IN_A_ROUND or rules.ranks != RANKS:
            yield from _cards_not_in_shoe(player, banker, rules)
    for side, hand, total in zip(SIDES, written.hands, written.totals, strict=False):
        if total != hand.total:
            yield f"{side.title()}'s total is written {total}, but {hand.text} makes {hand.total}."
    named, truth = written.written_winner, written.winner_by_scores
    if named and truth and named != truth:
        result = "a tie" if truth == "tie" else f"{truth.title()} wins"
        yield (
            f"The winner is written as {named.title()}, but Player has {written.scores[0]} "
            f"and Banker has {written.scores[1]}: {result}."
        )


def _drawing(player: int, third: int | None, banker: int, drew: bool, rules: Rules) -> list[str]:
    """The wrong moves, found by dealing these two-card totals and this third card again."""
    due, player_drew = dealt_again(player, third, banker, rules), third is not None
    if due.natural:
        who = " and ".join(compress(("Player", "Banker"), (player_drew, drew)))
        total = max({player, banker} & set(rules.naturals))
        holder = "Player" if player == total else "Banker"
        problem = f"{who} drew, but {holder} had a natural {total}. {natural_rule(rules)}"
        return [problem] if who else []
    found = []
    if player_drew != due.player_drew:
        if player not in TOTALS:
            return [f"Player drew on {player}. {no_natural(player)}"]
        found.append(f"Player {_MOVED[player_drew]} on {player}. {player_rule(rules)}")
        # Banker is judged on what Player really did, so one slip is one fault.
        due = dealt_again(player, third, banker, rules.with_player(player, draws=player_drew))
    if drew != due.banker_drew:
        holding = situation((banker, third)) if player_drew else banker
        found.append(
            f"Banker {_MOVED[drew]} on {holding}. {banker_rule(rules, banker, player_drew)}"
        )
    return found


def _cards_not_in_shoe(player: Held, banker: Held, rules: Rules) -> Iterator[str]:
    # A card written 0 may be any rank that is worth nothing, if the decks have one.
    spare = "" if {"10", "J", "Q", "K"} & set(rules.ranks) else "10"
    ranked = [word if word != "0" else spare for word in f"{player.text} {banker.text}".split()]
    try:
        check_in_shoe(cards(list(filter(None, ranked))), rules)
    except BaccaratError as error:
        yield str(error)
