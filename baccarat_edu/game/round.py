"""A round, and `play`, which applies the rules to six cards."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from .cards import Card, Hand
from .display import Displayable
from .labels import BANKER, PLAYER, TIE, Pairs, Winner
from .rules import Rules
from .undecided import Undecided


def play(values: Sequence[int], rules: Rules, cards: Sequence[Card] | None = None) -> "Round":
    """Play one round from the values of the next six cards. The round keeps `cards`, if given."""
    player = (values[0] + values[2]) % 10
    banker = (values[1] + values[3]) % 10
    player_third = banker_third = None
    if player not in rules.naturals and banker not in rules.naturals:
        if player in rules.player_draws_on:
            player_third = values[4]
        if (banker, player_third) in rules.banker_draws_on:
            banker_third = values[4] if player_third is None else values[5]
    return Round(rules, player, banker, player_third, banker_third, cards)


@dataclass(frozen=True, repr=False)
class Round(Displayable):
    """A round of baccarat. `deal` returns one, and events and bets are functions of one.

    Attributes:
        rules: The game.
        player_start, banker_start: The totals of the first two cards.
        player_third, banker_third: The value of that hand's third card, or None if it stood.

    >>> dealt = deal("K 2 3 A 8 5")
    >>> dealt.player_cards, dealt.banker_total, dealt.winner
    (K 3 8, 3, 'banker')
    """

    rules: Rules = field(hash=False)
    player_start: int
    banker_start: int
    player_third: int | None
    banker_third: int | None
    # Both are None in a round from `sample_space`, which knows only totals and third cards.
    _cards: Sequence[Card] | None = None
    _pairs: tuple[bool, bool] | None = None

    @property
    def natural(self) -> bool:
        """Whether either hand had a natural: 8 or 9 on two cards, unless the rules differ."""
        return self.player_start in self.rules.naturals or self.banker_start in self.rules.naturals

    @property
    def player_drew(self) -> bool:
        """Whether Player took a third card."""
        return self.player_third is not None

    @property
    def banker_drew(self) -> bool:
        """Whether Banker took a third card."""
        return self.banker_third is not None

    @property
    def player_total(self) -> int:
        """Player's final total."""
        return (self.player_start + (self.player_third or 0)) % 10

    @property
    def banker_total(self) -> int:
        """Banker's final total."""
        return (self.banker_start + (self.banker_third or 0)) % 10

    @property
    def winner(self) -> Winner:
        """Who won: "player", "banker" or "tie"."""
        player, banker = self.player_total, self.banker_total
        if player == banker:
            return TIE
        return BANKER if banker > player else PLAYER

    @property
    def card_count(self) -> int:
        """How many cards were played: 4, 5 or 6."""
        return (3 if self.player_drew else 2) + (3 if self.banker_drew else 2)

    @property
    def cards(self) -> Hand:
        """The cards that were played, in the order that they left the shoe."""
        return Hand(self._known_cards()[: self.card_count])

    @property
    def player_cards(self) -> Hand:
        """Player's two or three cards."""
        cards = self._known_cards()
        third = [cards[4]] if self.player_drew else []
        return Hand([cards[0], cards[2], *third])

    @property
    def banker_cards(self) -> Hand:
        """Banker's two or three cards."""
        cards = self._known_cards()
        third = [cards[self.card_count - 1]] if self.banker_drew else []
        return Hand([cards[1], cards[3], *third])

    @property
    def unused(self) -> Hand:
        """The cards that were typed but not needed."""
        return Hand(self._cards[self.card_count :] if self._cards else ())

    @property
    def player_pair(self) -> bool:
        """Whether Player's first two cards share a rank."""
        return self._is_pair(0)

    @property
    def banker_pair(self) -> bool:
        """Whether Banker's first two cards share a rank."""
        return self._is_pair(1)

    @property
    def pairs(self) -> Pairs:
        """Whether Player has a pair, and whether Banker has."""
        return Pairs((self.player_pair, self.banker_pair))

    def explain(self) -> str:
        """Each step in words, with the rule that applied."""
        return self._in_words()

    def _is_pair(self, hand: int) -> bool:  # 0 is Player, and 1 is Banker
        if self._pairs is not None:
            return self._pairs[hand]
        cards = self._known_cards(needed_for="pairs")
        return cards[hand].rank == cards[hand + 2].rank

    def _known_cards(self, needed_for: str = "cards") -> Sequence[Card]:
        if self._cards is None:
            raise Undecided(needed_for)
        return self._cards

    def __repr__(self) -> str:
        result = "a tie" if self.winner == TIE else f"{self.winner.title()} wins"
        try:
            player, banker = f"{self.player_cards} = ", f"{self.banker_cards} = "
        except Undecided:  # `sample_space` leaves out the cards
            player = banker = ""
        return f"Player {player}{self.player_total}, Banker {banker}{self.banker_total}: {result}"
