"""The dealer's drill: call draw or stand."""

import random
from collections import Counter

from ..analysis.decisions import Choice, all_decisions
from ..analysis.examples import random_round
from ..game.errors import BaccaratError
from ..game.rules import Rules, rules_or_standard
from ..game.shoe import Seed, seed_or_random
from ..views.game import changed_words
from . import grid
from .base import State, View, source

# A missed entry comes back after so many other hands: once soon, and then once later.
RETURNS_AFTER = {"missed": 2, "learning": 6}
_BOUNDARY_WEIGHT = 5  # how much more often an entry next to the opposite move is asked
_ALREADY_KNOWN = 0.05
_FINISHED = "You know every move. The drill is done, but you can go on practising."


class Drill(View):
    """After a mistake the hand stays, with its rule, until it is called correctly.

    An entry is "unseen" at first, and "known" after a right call. A wrong call makes it "missed",
    and the next right one only "learning".
    """

    _esm = source("base.js", "cards.js", "grid.js", "drill.js")
    _css = source("base.css", "cards.css", "drill.css")

    def __init__(self, rules: Rules, seed: Seed) -> None:
        reached = [entry for entry, each in all_decisions(rules).items() if each.reached]
        if not reached:
            raise BaccaratError("Under these rules no hand ever has a choice. Give it more ranks.")
        super().__init__()
        self._rules, self._random = rules, random.Random(f"{seed}/drill")
        self._mastery = dict.fromkeys(reached, "unseen")
        self._due: dict[Choice, int] = {}  # the number of the hand at which each comes back
        self._number = self._answered = self._right = 0
        self._why: list[str] = []
        self._right_at_once = False
        self._ask(after=None)
        self._refresh()

    def _ask(self, after: Choice | None) -> None:
        self._number += 1
        soonest = min(self._due, key=self._due.__getitem__, default=None)
        others = [each for each in self._mastery if each != after and each not in self._due]
        if soonest is not None and (self._due[soonest] <= self._number or not others):
            self._entry = soonest
            del self._due[soonest]
        else:
            (self._entry,) = self._random.choices(others, [self._weight(each) for each in others])
        dealt = random_round(self._rules, self._entry, self._random)
        player = dealt.player_cards[:2] if isinstance(self._entry, int) else dealt.player_cards
        self._hands = {"player": player, "banker": dealt.banker_cards[:2]}

    def _weight(self, entry: Choice) -> float:
        if isinstance(entry, int):
            near: list[Choice] = [entry - 1, entry + 1]
        else:
            total, third = entry
            near = [(total - 1, third), (total + 1, third)]
            near += [] if third is None else [(total, third - 1), (total, third + 1)]
        moves = {grid.draws(self._rules, each) for each in [entry, *near] if each in self._mastery}
        weight = _BOUNDARY_WEIGHT if len(moves) > 1 else 1
        return weight * (_ALREADY_KNOWN if self._mastery[entry] == "known" else 1)

    def _on_call(self, number: int, draws: bool) -> None:
        if number != self._number:
            return  # a second click on a hand that has gone
        entry = self._entry
        right = draws == grid.draws(self._rules, entry)
        self._right_at_once = right and self._answered < number
        if self._answered < number:  # only the first call on a hand is marked
            self._answered = number
            self._right += right
            if_right = "learning" if self._mastery[entry] == "missed" else "known"
            level = self._mastery[entry] = if_right if right else "missed"
            if level in RETURNS_AFTER:
                self._due[entry] = number + 1 + RETURNS_AFTER[level]
        self._why = [grid.describe_move(self._rules, entry), grid.reason(self._rules, entry)]
        if right:
            self._ask(after=entry)

    def _snapshot(self) -> State:
        missed = self._answered == self._number
        said = "Your last answer was right" if self._right_at_once else "The rule for the last hand"
        return {
            "number": self._number,
            "cards": [
                grid.dealt_card(name, hand[: count + 1])
                for name, hand in self._hands.items()
                for count in range(len(hand))
            ],
            "ask": _wording(self._entry),
            "spoken": " ".join(
                f"{name.title()} holds {', '.join(card.name for card in hand)}."
                for name, hand in self._hands.items()
            ),
            "mistake": self._explanation() if missed else "",
            "praise": f"{said}: {self._why[0]}" if self._why and not missed else "",
            "why": self._why,
            "finished": _FINISHED if set(self._mastery.values()) == {"known"} else "",
            "lit": grid.key(self._entry) if missed else None,
            "grid": grid.LAYOUT,
            "mastery": {grid.key(entry): level for entry, level in self._mastery.items()},
            "score": changed_words(self._rules) + self._score(),
        }

    def _explanation(self) -> str:
        rules, entry = self._rules, self._entry
        words = [f"No: {grid.describe_move(rules, entry)}", grid.describe_rule(rules, entry)]
        for card in self._hands["player"][2:]:
            words.append(f"The third card here, {card}, is worth {card.value}.")
        words.append(f"Press {'Draw' if grid.draws(rules, entry) else 'Stand'} to go on.")
        return " ".join(words)

    def _score(self) -> str:
        levels = Counter(self._mastery.values())
        return (
            f"{self._right} of {self._answered} answers right. "
            f"{levels['known']} of {levels.total()} moves known, "
            f"{levels['missed'] + levels['learning']} to practise again."
        )

    def __repr__(self) -> str:
        return f"Dealer's drill for {self._rules!r}: {self._score()}"


def _wording(entry: Choice) -> str:
    if isinstance(entry, int):
        return "Does Player draw or stand?"
    played = "stood" if entry[1] is None else "drew a third card"
    return f"Player {played}. Does Banker draw or stand?"


def drill(rules: Rules | None = None, seed: Seed | None = None) -> Drill:
    """Practise the third-card rules as a dealer does. It returns to the hands that you miss.

    >>> drill(seed=1)
    Dealer's drill for Rules(): 0 of 0 answers right. 0 of 96 moves known, 0 to practise again.
    """
    return Drill(rules_or_standard(rules), seed_or_random(seed))
