"""The rules in words. Every sentence is derived from the rules in force."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby

from ..game.bets import AnyBet, Bet, MainGain, as_bet
from ..game.cards import Card, total
from ..game.display import Displayable
from ..game.round import Round
from ..game.rules import STANDARD, Rules
from ..game.settings import TOTALS, Cell

_LONGEST_NAME = 80  # of rules in a heading, where a whole drawing table cannot be read


@dataclass(frozen=True)
class Step:
    """One moment of a round: a card that arrives, a decision, or the result."""

    text: str
    hand: str = ""
    cards: tuple[Card, ...] = ()  # that hand so far, ending with the card that arrives
    player_total: int | None = None  # the entry of Player's rule that applies
    cell: Cell | None = None  # the cell of Banker's table that applies


class Explanation(str, Displayable):
    """Text, a line a step, that prints as it reads."""

    __slots__ = ()

    def __repr__(self) -> str:
        return str(self)


def under_rules(rules: Rules) -> str:
    """Words for a heading that name any game but the standard one."""
    if rules == STANDARD:
        return ""
    return f", under {rules!r}" if len(repr(rules)) <= _LONGEST_NAME else ", under changed rules"


def bet_in_words(bet: AnyBet, rules: Rules) -> str:
    """A bet for a heading. A Bet says what it pays, since the rules do not set that."""
    if not (isinstance(bet, Bet) and bet.pays):
        return as_bet(bet, rules).title
    gain = bet.gain
    is_special = isinstance(gain, MainGain) and gain.name == "banker" and gain.rules.special_payout
    return f"{bet.title} at {bet.pays}{' with a special payout' if is_special else ''}"


def chance_in_words(chance: Fraction | float, places: int = 2) -> str:
    """A percentage in which a rare event does not read as impossible, or its opposite as sure."""
    step = 0.01 / 10**places
    if 0 < chance < step:
        return f"<{step:.{places}%}"
    if 1 - step < chance < 1:
        return f">{1 - step:.{places}%}"
    return f"{float(chance):.{places}%}"


def listed(numbers: Iterable[int]) -> str:
    """Numbers in words, with runs shortened.

    >>> listed([0, 1, 2, 3, 6, 7])
    '0–3, 6 or 7'
    """
    words: list[str] = []
    for _, group in groupby(enumerate(sorted(numbers)), key=lambda each: each[1] - each[0]):
        run = [str(number) for _, number in group]
        words += [f"{run[0]}–{run[-1]}"] if len(run) > 2 else run
    return " or ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def move(draws: bool) -> str:
    return "draws" if draws else "stands"


def natural_rule(rules: Rules) -> str:
    """What ends a round at once."""
    if not rules.naturals:
        return "No total is a natural: a hand on 8 or 9 stands, and the round goes on."
    start = "An" if 8 in rules.naturals else "A"
    return f"{start} {listed(rules.naturals)} on two cards ends the round: nobody draws."


def no_natural(total: int) -> str:
    """Why a hand on 8 or 9 stands, where the rules do not make that total a natural."""
    return f"In these rules {total} is not a natural, but a hand on {total} never draws."


def player_rule(rules: Rules) -> str:
    """Player's whole rule."""
    draws = rules.player_draws_on
    stands = set(TOTALS) - draws
    if not draws or not stands:
        return f"Player {move(bool(draws))} on every total from 0 to {TOTALS[-1]}."
    return f"Player draws on {listed(draws)} and stands on {listed(stands)}."


def banker_rule(rules: Rules, banker_total: int, player_drew: bool = True) -> str:
    """The line of Banker's rule that covers this total."""
    if banker_total not in TOTALS:
        return f"On {banker_total}, Banker never draws."
    if not player_drew:
        draws = {each for each in TOTALS if rules.banker_draws(each, None)}
        if len(draws) in (0, len(TOTALS)):
            return f"When Player has stood, Banker {move(bool(draws))} on every total from 0 to 7."
        stands = listed(set(TOTALS) - draws)
        return f"When Player has stood, Banker draws on {listed(draws)} and stands on {stands}."
    draws = {card for card in range(10) if rules.banker_draws(banker_total, card)}
    start = f"On {banker_total}, Banker"
    if len(draws) in (0, 10):
        return f"{start} {move(bool(draws))} whatever Player's third card is."
    if len(draws) > 6:
        return (
            f"{start} draws unless Player's third card is worth {listed(set(range(10)) - draws)}."
        )
    return f"{start} draws only if Player's third card is worth {listed(draws)}."


def situation(cell: Cell) -> str:
    """A cell of Banker's table in words.

    >>> situation((3, 8)), situation((6, None))
    ('3 against an 8', '6 when Player stood')
    """
    banker_total, third = cell
    if third is None:
        return f"{banker_total} when Player stood"
    return f"{banker_total} against {({1: 'an ace', 8: 'an 8'}).get(third, f'a {third}')}"


def steps(dealt: Round) -> list[Step]:
    """The round as it unfolds. No step tells anything of a later card."""
    player, banker, rules = dealt.player_cards, dealt.banker_cards, dealt.rules
    story = [
        _arrival(name, hand[:count])
        for count in (1, 2)
        for name, hand in (("Player", player), ("Banker", banker))
    ]
    if dealt.natural:
        return [*story, Step(_natural(dealt)), Step(result(dealt))]
    start = dealt.player_start
    if start in TOTALS:
        text = f"Player has {start} and {move(dealt.player_drew)}. {player_rule(rules)}"
        story.append(Step(text, player_total=start))
    else:
        story.append(Step(f"Player has {start} and stands. {no_natural(start)}"))
    if dealt.player_drew:
        story.append(_arrival("Player", player))
    start, cell = dealt.banker_start, (dealt.banker_start, dealt.player_third)
    if start in TOTALS:
        holding = situation(cell) if dealt.player_drew else start
        rule = banker_rule(rules, start, dealt.player_drew)
        story.append(Step(f"Banker has {holding} and {move(dealt.banker_drew)}. {rule}", cell=cell))
    else:
        story.append(Step(f"Banker has {start} and stands. {no_natural(start)}"))
    if dealt.banker_drew:
        story.append(_arrival("Banker", banker))
    return [*story, Step(result(dealt))]


def result(dealt: Round) -> str:
    low, high = sorted([dealt.player_total, dealt.banker_total])
    if dealt.winner == "tie":
        return f"A tie: both hands have {high}."
    return f"{dealt.winner.title()} wins, {high} to {low}."


def explain(dealt: Round) -> Explanation:
    opening = [
        f"{name} is dealt {hand[0]} and {hand[1]}: {_sum(hand[:2])}."
        for name, hand in (("Player", dealt.player_cards), ("Banker", dealt.banker_cards))
    ]
    return Explanation("\n".join(opening + [step.text for step in steps(dealt)[4:]]))


def _arrival(name: str, hand: tuple[Card, ...]) -> Step:
    which = ("first", "second", "third")[len(hand) - 1]
    worth = f", worth {hand[0].value}" if len(hand) == 1 else f": {_sum(hand)}"
    return Step(f"{name}'s {which} card is {hand[-1]}{worth}.", name.lower(), hand)


def _sum(hand: tuple[Card, ...]) -> str:
    values = [card.value for card in hand]
    text = f"{' + '.join(map(str, values))} = {sum(values)}"
    return text if sum(values) < 10 else f"{text}, which counts {total(hand)}"


def _natural(dealt: Round) -> str:
    held = [
        f"{name} has a natural {start}"
        for name, start in (("Player", dealt.player_start), ("Banker", dealt.banker_start))
        if start in dealt.rules.naturals
    ]
    return f"{' and '.join(held)}. {natural_rule(dealt.rules)}"
