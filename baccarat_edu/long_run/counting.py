"""What the cards already dealt do to a bet."""

import warnings
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..game.bets import MAIN_BETS, Bet, as_bet
from ..game.errors import BaccaratError, quoted
from ..game.numbers import CONSTANT, ConstantExact, whole_number
from ..game.rules import Rules, rules_or_standard
from ..game.settings import MAX_CARDS_IN_A_ROUND
from ..game.shoe import Seed, seed_or_random
from ..odds.cases import Integers
from ..odds.composition import Composition, NotInShoe
from ..odds.exact import exact_odds
from ..odds.progress import progress_bar
from ..table.boxes import as_list
from .card_bets import GainTable
from .dealing import Batch, batches, code_table, values_of
from .many_shoes import ManyShoes
from .simulation import WINNER_NAMES

MAX_CARDS = 10_000_000  # in all the shoes of one call: about two million rounds
_DEEPEST_CUT = Rules(cut_card=14)


def effects_of_removal(
    bets: str | Bet | Iterable[str | Bet] = MAIN_BETS,
    rules: Rules | None = None,
    shoe: Iterable[int] | None = None,
) -> pd.DataFrame:
    """How much a bet's expected gain per unit rises when one card of each value is taken out.

    It returns a row a value and a column a bet. Each is an exact difference, stored as a float, and
    NaN for a value that the shoe lacks.

    Args:
        bets: Names or `Bet`s. They may read the cards' values, but not ranks or suits.
        rules: The game, with a number of decks. By default, the standard one.
        shoe: Ten counts, for the values 0-9, in place of the rules' decks.

    >>> effects = effects_of_removal("banker", Rules(decks=8))
    >>> (effects.banker * 10**7).round().astype(int).tolist()
    [188, 440, 522, 649, 1157, -827, -1132, -827, -502, -231]
    """
    rules = rules_or_standard(rules)
    if rules.endless:
        raise BaccaratError(
            "Taking a card out of an endless shoe (decks=math.inf) changes nothing. "
            "Give a number of decks."
        )
    full = Composition.of(rules, shoe).values
    if sum(full) == MAX_CARDS_IN_A_ROUND:
        raise BaccaratError("This shoe has six cards, and a round may need them all. Add more.")
    chosen = _bets_by_value(bets, rules, full)
    before = [exact_odds(rules, full).expectation(bet) for bet in chosen]
    effects = np.full((10, len(chosen)), np.nan)
    for value in np.flatnonzero(full):
        after = exact_odds(rules, [count - int(each == value) for each, count in enumerate(full)])
        effects[value] = [
            after.expectation(bet) - was for bet, was in zip(chosen, before, strict=True)
        ]
    return pd.DataFrame(effects, pd.RangeIndex(10, name="value"), [bet.name for bet in chosen])


def edges_through_shoes(
    shoes: int,
    rules: Rules | None = None,
    seed: Seed | None = None,
    *,
    bets: str | Bet | Iterable[str | Bet] = MAIN_BETS,
) -> pd.DataFrame:
    """Deal whole shoes, and give each bet's house edge before every round, from the unseen cards.

    It returns a row a round: `shoe`, `round`, the `unseen` cards (burnt ones too), `unseen_0` to
    `unseen_9` by value, and `winner`. Each bet has columns like `edge_banker`, which is negative if
    it favours the bettor, and `gain_banker`, which is what a unit then gained.

    Args:
        rules: A game with a cut card. By default, it is 14 cards from the end of six decks.
        bets: Names or `Bet`s. They may read the cards' values, but not ranks or suits.

    >>> edges = edges_through_shoes(100, seed=1)
    >>> edges.shoe.nunique(), f"{edges.edge_banker.mean():.0%}"
    (100, '1%')
    """
    rules = _DEEPEST_CUT if rules is None else rules_or_standard(rules)
    if not rules.cut_card:
        raise BaccaratError(
            f"{rules!r} has no cut card, so every round starts from a full shoe and the edge never "
            "moves. Give it one, as in rules.replace(cut_card=14)."
        )
    full = np.array(Composition.of(rules).values)
    shoes = whole_number(shoes, "With these decks, the number of shoes", 0, MAX_CARDS // sum(full))
    chosen = _bets_by_value(bets, rules, full.tolist())
    tables = {bet.name: GainTable(bet, rules) for bet in chosen}
    edges_of = ManyShoes(-np.array([table.polynomial for table in tables.values()]))
    parts: dict[str, list[NDArray[Any]]] = defaultdict(list)
    for shoe, batch in _whole_shoes(shoes, rules, seed_or_random(seed)):
        unseen = (full - _seen(batch, rules)).astype(np.int32)
        columns = {
            "shoe": shoe,
            "round": np.arange(len(shoe)) - np.searchsorted(shoe, shoe) + 1,
            "unseen": unseen.sum(axis=1),
            **{f"unseen_{value}": unseen[:, value] for value in range(10)},
            "winner": WINNER_NAMES[code_table(rules).winner[batch.codes]],
        }
        for name, edges in zip(tables, edges_of(unseen), strict=True):
            columns |= {f"edge_{name}": edges, f"gain_{name}": tables[name].gains_in(batch)}
        for name, column in columns.items():
            parts[name].append(column)
    joined = {name: np.concatenate(parts.pop(name)) for name in list(parts)}
    frame = pd.DataFrame(joined, copy=False).astype({"winner": "str"})
    frame.attrs["rules"] = rules
    return frame


def _whole_shoes(shoes: int, rules: Rules, seed: Seed) -> Iterator[tuple[Integers, Batch]]:
    """So many shoes in batches, with the number of each round's shoe."""
    with progress_bar(shoes, "shoes") as progress:
        done = 0
        for batch in batches(rules, seed):
            batch = batch.first(int(np.searchsorted(batch.shoes(), shoes - done)))
            yield batch.shoes() + done + 1, batch
            dealt = len(np.unique(batch.shoes()))
            done += dealt
            progress.update(dealt)
            if done == shoes:
                return


def _bets_by_value(bets: object, rules: Rules, shoe: Iterable[int]) -> list[Bet]:
    chosen: dict[str, Bet] = {}
    by_value = exact_odds(rules, shoe)
    for given in as_list(bets):
        bet = as_bet(given, rules)
        if chosen.setdefault(bet.name, bet) != bet:
            raise BaccaratError(
                f"Two bets are called {quoted(bet.name)}. Rename one: bac.Bet('other', bet.gain)."
            )
        try:
            gain = by_value.expectation(bet)
        except NotInShoe:
            raise BaccaratError(
                f"{bet.name} depends on ranks or suits (J Q is no pair), and this counts cards by "
                "value. Read only each card's .value, or leave that bet out."
            ) from None
        if isinstance(gain, ConstantExact):
            warnings.warn(f"For {quoted(bet.name)}, {CONSTANT}.", stacklevel=3)
    if not chosen:
        raise BaccaratError("bets is empty. Name at least one, as in bets=['banker', 'dragon-7'].")
    return list(chosen.values())


def _seen(batch: Batch, rules: Rules) -> NDArray[np.int64]:
    """Entry [round, value]: the cards shown before that round, including the shoe's first card."""
    rounds, shoe = np.arange(len(batch)), batch.shoes()
    played = np.arange(MAX_CARDS_IN_A_ROUND)[:, None] < code_table(rules).card_count[batch.codes]
    indexes = (10 * rounds + values_of(batch.cards()))[played]
    shown = np.bincount(indexes, minlength=10 * len(batch)).reshape(-1, 10)
    seen: NDArray[np.int64] = shown.cumsum(axis=0) - shown
    seen -= seen[np.searchsorted(shoe, shoe)]
    seen[rounds, values_of(batch.ranks[:: batch.shoe_size])[shoe]] += 1
    return seen
