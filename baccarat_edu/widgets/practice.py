"""Which hand the drill shows next, and what the student knows so far."""

import random
from collections.abc import Container
from dataclasses import dataclass
from typing import Literal

from ..analysis.decisions import Choice, all_decisions
from ..game.cards import Card, Hand
from ..game.errors import BaccaratError
from ..game.rules import Rules
from ..game.shoe import Seed, shuffled
from . import grid

Mastery = Literal["unseen", "missed", "learning", "known"]

# A missed entry comes back after so many other hands: once soon, and then once later.
RETURNS_AFTER = {"missed": 2, "learning": 6}
_ON_THE_LINE = 5  # how much more often an entry next to the opposite move is asked
_ALREADY_KNOWN = 0.05


@dataclass(frozen=True)
class Flashcard:
    number: int
    entry: Choice
    player_cards: Hand
    banker_cards: Hand


class Practice:
    """A run of calls. An entry is known after a right first call, or two right after a miss."""

    def __init__(self, rules: Rules, seed: Seed) -> None:
        self.rules = rules
        self.right = 0
        self.mastery: dict[Choice, Mastery] = {
            entry: "unseen" for entry, each in all_decisions(rules).items() if each.reached
        }
        if not self.mastery:
            raise BaccaratError("Under these rules no hand ever has a choice. Give it more ranks.")
        self._seed = seed
        self._uniform = random.Random(f"{seed}/drill").random
        self._due: dict[Choice, int] = {}
        self.question = self._ask(1, after=None)

    def call(self, draws: bool) -> bool:
        """Mark a call on the present question, and move on to the next."""
        number, entry = self.question.number, self.question.entry
        right = draws == grid.draws(self.rules, entry)
        if right:
            self.right += 1
        now: Mastery = "learning" if self.mastery[entry] == "missed" else "known"
        self.mastery[entry] = now = now if right else "missed"
        if now in RETURNS_AFTER:
            self._due[entry] = number + 1 + RETURNS_AFTER[now]
        self.question = self._ask(number + 1, after=entry)
        return right

    def _ask(self, number: int, after: Choice | None) -> Flashcard:
        entry = min(self._due, key=self._due.__getitem__, default=None)
        others = [each for each in self.mastery if each != after and each not in self._due]
        if entry is not None and (self._due[entry] <= number or not others):
            del self._due[entry]
        else:
            others = others or list(self.mastery)
            entry = others[self._pick([self._weight(each) for each in others])]
        return Flashcard(number, entry, *self._hands(entry, number))

    def _weight(self, entry: Choice) -> float:
        if isinstance(entry, int):
            near: list[Choice] = [entry - 1, entry + 1]
        else:
            total, third = entry
            near = [(total - 1, third), (total + 1, third)]
            near += [] if third is None else [(total, third - 1), (total, third + 1)]
        moves = {grid.draws(self.rules, each) for each in [entry, *near] if each in self.mastery}
        weight = _ON_THE_LINE if len(moves) > 1 else 1
        return weight * (_ALREADY_KNOWN if self.mastery[entry] == "known" else 1)

    def _pick(self, weights: list[float]) -> int:
        # Of the library's methods, only random() gives the same numbers in every Python.
        return max(range(len(weights)), key=lambda place: self._uniform() ** (1 / weights[place]))

    def _hands(self, entry: Choice, number: int) -> tuple[Hand, Hand]:
        rules = self.rules
        # One deck could run out of a value: a question may need five cards of it.
        deck = list(shuffled(Rules(decks=2, ranks=rules.ranks), self._seed, number))
        values = {card.value for card in deck}
        sums = {(first + second) % 10 for first in values for second in values}
        starts = sorted(sums - set(rules.naturals))

        def take(wanted: Container[int]) -> Card:
            return deck.pop(next(i for i, card in enumerate(deck) if card.value in wanted))

        def pair(totals: list[int]) -> list[Card]:
            total = totals[int(self._uniform() * len(totals))]
            first = take({(total - value) % 10 for value in values})
            return [first, take({(total - first.value) % 10})]

        if isinstance(entry, int):
            return Hand(pair([entry])), Hand(pair(starts))
        third = [] if entry[1] is None else [take({entry[1]})]
        played = [each for each in starts if rules.player_draws(each) == bool(third)]
        return Hand(pair(played) + third), Hand(pair([entry[0]]))
