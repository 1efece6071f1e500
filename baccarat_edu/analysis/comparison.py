"""Two sets of rules side by side: what differs, a round that shows it, and what it costs."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from ..game.bets import BET_NAMES, MAIN_BETS, bet_named
from ..game.cards import RANKS, Hand
from ..game.display import Displayable
from ..game.errors import counted
from ..game.labels import TIE, WINNERS
from ..game.numbers import Percent, format_payout, format_percent
from ..game.round import Round
from ..game.rules import STANDARD, Rules, rules_or_standard
from ..game.settings import Cell
from ..game.shoe import play_typed
from ..odds.cases import BANKER_START, FIFTH, NO_CARD, PLAYER_START, SIXTH, cases
from ..odds.composition import Composition
from ..odds.exact import exact_odds
from .decisions import all_decisions, changed_choices, flipped
from .examples import six_cards
from .explain import listed, move

Mask = NDArray[np.bool_]

# The main bets read only the final totals and whether Banker drew, so these stand for all rounds.
_SCORES = [
    Round(STANDARD, p, b, None, third) for p in range(10) for b in range(10) for third in (None, 0)
]


@dataclass(frozen=True, repr=False)
class Difference:
    """One thing that differs, with each version in words.

    `example` is the same cards played by the first rules and by the second, or None if none were
    found that both shoes can deal and that show the change in both games. `effect` is how far each
    main bet's house edge moves when this change alone is made to the first rules.
    """

    subject: str
    first: str
    second: str
    example: tuple[Round, Round] | None
    effect: dict[str, Percent]

    def __repr__(self) -> str:
        moves = ", ".join(f"{name.title()} {each:+.4%}" for name, each in self.effect.items())
        return f"{self.subject}: {self.first} -> {self.second} (house edges: {moves})"


@dataclass(frozen=True, repr=False)
class Comparison(Displayable):
    """How two games differ, as `compare` returns it. `first` and `second` are their rules.

    >>> compare(Rules(), Rules().with_banker(6, None, draws=True)).cells
    [(6, None)]
    """

    first: Rules
    second: Rules

    @property
    def cells(self) -> list[Cell]:
        """The cells of Banker's table that differ."""
        changed = changed_choices(self.first, self.second)
        return [each for each in changed if isinstance(each, tuple)]

    @cached_property
    def differences(self) -> list[Difference]:
        """Each with its `subject`, its `first` and `second` versions, `example` and `effect`."""
        first, second, found = self.first, self.second, []

        def add(subject: str, old: str, new: str, changed: Rules, undone: Rules) -> None:
            """`changed` is the first rules with this change, and `undone` the second without it."""
            matters = _cases_differ(first, changed) & _cases_differ(second, undone)
            before, after = exact_odds(first).house_edge, exact_odds(changed).house_edge
            effect = {name: Percent(after(name) - before(name)) for name in MAIN_BETS}
            found.append(Difference(subject, old, new, _example(first, second, matters), effect))

        for names, subject, words in _SETTINGS:
            old, new = ({name: getattr(rules, name) for name in names} for rules in (first, second))
            if old != new:
                changed, undone = first.replace(**new), second.replace(**old)
                add(subject, words(first), words(second), changed, undone)
        for choice in changed_choices(first, second):
            decision = all_decisions(first)[choice]
            changed, undone = flipped(first, [choice]), flipped(second, [choice])
            add(decision.title, move(decision.draws), move(not decision.draws), changed, undone)
        return found

    @cached_property
    def house_edges(self) -> dict[str, tuple[Percent, Percent]]:
        """Each main and side bet's house edge, under the first rules and under the second."""
        first, second = exact_odds(self.first), exact_odds(self.second)
        same_shoe = Composition.of(self.first) == Composition.of(self.second)
        edges = {name: first.house_edge(name) for name in BET_NAMES}
        # The pair bets are the slow ones to count, and they depend on the shoe alone.
        return {
            name: (edge, edge if same_shoe and name.endswith("pair") else second.house_edge(name))
            for name, edge in edges.items()
        }

    def _heading(self) -> str:
        """What both games share would otherwise show nowhere."""
        return "" if self.first == STANDARD else f"The first rules are {self.first!r}."

    def __repr__(self) -> str:
        if not self.differences:
            return "The two sets of rules are the same."
        first, second = exact_odds(self.first).house_edge, exact_odds(self.second).house_edge
        edges = (
            f"{name.title()} bet: house edge {first(name):.4%} -> {second(name):.4%}"
            for name in MAIN_BETS
        )
        return "\n".join(filter(None, [self._heading(), *edges, *map(repr, self.differences)]))


def compare(first: Rules, second: Rules) -> Comparison:
    """Everything that differs between two sets of rules, and what it does to each bet.

    >>> compare(Rules(), Rules(tie_pays=9)).differences
    [Tie pays: 8:1 -> 9:1 (house edges: Player +0.0000%, Banker +0.0000%, Tie -9.5069%)]
    """
    return Comparison(rules_or_standard(first), rules_or_standard(second))


def _draws_differ(one: Rules, other: Rules) -> Mask:
    ours, theirs = cases(one), cases(other)
    player: Mask = ours.player_third != theirs.player_third
    banker: Mask = ours.banker_third != theirs.banker_third
    return player | banker


def _cases_differ(one: Rules, other: Rules) -> Mask:
    """The cases that the other rules play or pay differently."""
    played = cases(one)
    drew = played.banker_third != NO_CARD
    by_score = (_gains(one) != _gains(other)).any(axis=0).reshape(10, 10, 2)
    paid: Mask = by_score[played.player_total, played.banker_total, drew.astype(int)]
    return _draws_differ(one, other) | paid


@lru_cache(maxsize=4)
def _gains(rules: Rules) -> NDArray[np.object_]:
    bets = (bet_named(name, rules) for name in MAIN_BETS)
    return np.array([list(map(bet.gain, _SCORES)) for bet in bets], dtype=object)


def _example(first: Rules, second: Rules, matters: Mask) -> tuple[Round, Round] | None:
    """The clearest of the cases in which a difference matters under both sets of rules."""
    one, other, tie = cases(first), cases(second), WINNERS.index(TIE)
    sort_keys = [  # the strongest last
        PLAYER_START * BANKER_START > 0,
        (one.winner != tie) & (other.winner != tie),
        one.winner != other.winner,
        ~_draws_differ(first, second),  # to show a payout, prefer the same draws
    ]
    ranks = [rank for rank in first.ranks if rank in second.ranks]
    best_first = np.lexsort(sort_keys)[::-1]
    for case in best_first[matters[best_first]]:
        values = (int(each[case]) for each in (PLAYER_START, BANKER_START, FIFTH, SIXTH))
        if shoe := six_cards(ranks, *values):
            needed = Hand(shoe[: max(one.card_count[case], other.card_count[case])])
            if max(map(needed.count, needed)) <= min(first.decks, second.decks):
                return play_typed(needed, first), play_typed(needed, second)
    return None


def _shoe_words(rules: Rules) -> str:
    decks = "endless" if rules.endless else counted(rules.decks, "deck")
    if lacking := [rank for rank in RANKS if rank not in rules.ranks]:
        decks += f" without {' '.join(lacking)}"
    return f"{decks}, cut card at {rules.cut_card}" if rules.cut_card else decks


def _special_words(rules: Rules) -> str:
    special = rules.special_payout
    if special is None:
        return "none"
    cards = {None: "any", 2: "a two-card", 3: "a three-card"}[special.cards]
    return f"{cards} {special.total} pays {format_payout(special.pays)}:1"


_SETTINGS: list[tuple[tuple[str, ...], str, Callable[[Rules], str]]] = [
    # A cut card may not fit the other shoe, so these change together.
    (("decks", "ranks", "cut_card"), "Shoe", _shoe_words),
    (("naturals",), "Naturals", lambda r: listed(r.naturals) or "none"),
    (("player_commission",), "Player's commission", lambda r: format_percent(r.player_commission)),
    (("banker_commission",), "Banker's commission", lambda r: format_percent(r.banker_commission)),
    (("special_payout",), "Banker's special win", _special_words),
    (("tie_pays",), "Tie pays", lambda r: f"{format_payout(r.tie_pays)}:1"),
    (
        ("tie_returns_stake",),
        "Player and Banker bets on a tie",
        lambda r: "returned" if r.tie_returns_stake else "lost",
    ),
]
