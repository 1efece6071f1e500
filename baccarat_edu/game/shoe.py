"""Dealing cards: typed ones, and seeded shuffles."""

import random
import secrets
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

from .cards import SUITS, Card, Cards, Hand, deck
from .cards import cards as read_cards
from .errors import BaccaratError, quoted
from .numbers import as_fraction
from .round import Round, play
from .rules import Rules, rules_or_standard
from .settings import MAX_CARDS_IN_A_ROUND

Seed = int | str


def seed_or_random(seed: object) -> Seed:
    """Check a `seed=` argument. For None, ask the system for a new seed."""
    if seed is None or isinstance(seed, str):
        return secrets.randbits(48) if seed is None else seed
    number = as_fraction(seed)
    if number is None or number.denominator != 1 or abs(number) > 2**128:
        raise BaccaratError(f"A seed is text or a whole number, such as 1, not {quoted(seed)}.")
    return int(number)


def shuffled(rules: Rules, seed: Seed, number: int) -> Iterator[Card]:
    """The cards of this seed's shuffle with this number, from the top."""
    # Only random() is promised to give the same numbers in every version of Python.
    uniform = random.Random(f"{seed}/{number}").random
    cards = deck(rules.ranks)
    while rules.endless:
        yield cards[int(uniform() * len(cards))]
    size = int(rules.decks) * len(cards)
    moved: dict[int, int] = {}  # Fisher-Yates that touches only the cards it deals
    for top in range(size):
        pick = top + int(uniform() * (size - top))
        yield cards[moved.get(pick, pick) % len(cards)]
        moved[pick] = moved.get(top, top)


def cards_to_burn(first: Card) -> int:
    return first.value or 10


def deal(
    cards: Cards | None = None, *, rules: Rules | None = None, seed: Seed | None = None
) -> Round:
    """Play one round, from a shuffle or from cards in the order Player, Banker, Player, Banker.

    `seed` is a whole number or text that fixes the shuffle.

    >>> deal("K 2 3 A 8 5")
    Player K 3 8 = 1, Banker 2 A = 3: Banker wins
    """
    rules = rules_or_standard(rules)
    if cards is None:
        shoe = shuffled(rules, seed_or_random(seed), 1)
        burnt = cards_to_burn(next(shoe)) if rules.cut_card else 0
        return play_from_top(list(islice(shoe, burnt, burnt + MAX_CARDS_IN_A_ROUND)), rules)
    dealt = play_typed(read_cards(cards), rules)
    check_in_shoe(dealt.cards, rules)
    return dealt


def play_from_top(shoe: Sequence[Card], rules: Rules) -> Round:
    """The round that these six cards begin. It holds only the cards that it used."""
    values = [card.value for card in shoe]
    return play(values, rules, Hand(shoe[: play(values, rules).card_count]))


def play_typed(shoe: Hand, rules: Rules) -> Round:
    """The round that begins with these cards, or an error if they are too few."""
    if len(shoe) < 4:
        raise BaccaratError(
            f"A round needs at least four cards, and {shoe} is {len(shoe)}. "
            "Give them in the order Player, Banker, Player, Banker."
        )
    dealt = play([*(card.value for card in shoe), 0, 0], rules, shoe)
    if len(shoe) >= dealt.card_count:
        return dealt
    is_player = dealt.player_drew and len(shoe) == 4
    hand, start = ("Player", dealt.player_start) if is_player else ("Banker", dealt.banker_start)
    raise BaccaratError(f"{hand} draws on {start} here, but {shoe} has no card left. Add one more.")


def check_in_shoe(hand: Hand, rules: Rules) -> None:
    """Raise an error for cards that a full shoe could not supply."""
    ranks = [str(card.rank) for card in hand]
    suited = [repr(card) for card in hand if card.suit]
    if lacking := min(set(ranks) - set(rules.ranks), default=""):
        raise BaccaratError(f"These rules' decks have no {lacking}, only {' '.join(rules.ranks)}.")
    for name, count in Counter(ranks + suited).items():
        held = rules.decks if name in suited else rules.decks * len(SUITS)
        if count > held:
            raise BaccaratError(
                f"{name} appears {count} times, but the shoe holds only {held}. "
                "Change a card, or use more decks."
            )
