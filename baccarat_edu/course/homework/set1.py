"""Homework 1, after lesson 4: weighted counting, the drawing rules and the house edge."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import combinations
from math import factorial, inf, perm, prod

from ...game.numbers import brief_percent
from ...game.round import Outcome
from ...game.rules import STANDARD, Rules
from ...odds.exact import exact_odds
from .dice import Dice
from .question import SIX_DECKS, Question, QuestionSet, Variant, Written, decimal, percent

ENDLESS = Rules(decks=inf)


def first_four_cards(dice: Dice) -> Variant | None:
    shoe, player, banker = dice.shoe(), dice.between(0, 9), dice.between(0, 9)

    def chance(counts: Sequence[int], rules: Rules = STANDARD) -> Fraction:
        return exact_odds(rules, counts).probability(
            lambda r: r.player_start == player and r.banker_start == banker
        )

    starts = exact_odds(shoe=shoe).distribution(lambda r: r.player_start)
    answer, orders = chance(shoe), perm(sum(shoe), 4)
    return Variant(
        story=f"It is late, and the shoe is down to the {sum(shoe)} cards in `shoe_1`. The dealer "
        "shuffles them and deals two cards to each hand.\n\n"
        f"What is the probability that **Player starts on {player} and Banker on {banker}**?",
        given=f"shoe_1 = {shoe}",
        working=f"""
ways = 0
for values in product(range(10), repeat=4):
    p1, b1, p2, b2 = values
    if (p1 + p2) % 10 == {player} and (b1 + b2) % 10 == {banker}:
        left, weight = list(shoe_1), 1
        for value in values:
            weight *= left[value]
            left[value] -= 1
        ways += weight
answer = Fraction(ways, perm(sum(shoe_1), 4))""",
        why=f"Four cards can leave this shoe in {orders:,} equally likely orders. Of the ten "
        "thousand sequences of four values, a hundred give these two totals, and their weights "
        f"add up to {int(answer * orders):,}. That is {percent(answer, 4)}. Multiplying the two "
        f"hands' separate chances gives {percent(starts[player] * starts[banker], 4)}, which is "
        "not the same, because Player's cards are no longer there for Banker.",
        answer=answer,
        slips={
            "hands treated as independent": starts[player] * starts[banker],
            "drawing with replacement": chance(shoe, ENDLESS),
            "ten equally likely values": Fraction(1, 100),
        },
        textbook=chance(SIX_DECKS),
    )


def banker_reaches(dice: Dice) -> Variant | None:
    shoe, total = dice.shoe(), dice.between(3, 6)
    draws = dice.pick([True, False])
    move = "draws" if draws else "stands"

    def condition(r: Outcome) -> bool:
        return r.banker_start == total and r.player_drew

    def event(r: Outcome) -> bool:
        return r.banker_drew == draws

    odds = exact_odds(shoe=shoe)
    answer, arises = odds.probability(event, condition), odds.probability(condition)
    cards = [card for card in range(10) if STANDARD.banker_draws(total, card) == draws]
    return Variant(
        story="A trainee dealer practises with the cards in `shoe_2`, under the standard rules, "
        "and shuffles them all back in after every round. One situation keeps catching her out: "
        f"**Banker starts on {total}, and Player has taken a third card**.\n\n"
        "Given that this has happened, what is the probability that "
        f"**Banker {move}**?",
        given=f"shoe_2 = {shoe}",
        working=f"""
odds = bac.exact_odds(shoe=shoe_2)
arises = odds.probability(lambda r: r.banker_start == {total} and r.player_drew)
both = odds.probability(lambda r: r.banker_start == {total} and r.player_third in {cards})
answer = both / arises""",
        why=f"On {total}, Banker {move} when Player's third card is worth "
        f"{' or '.join(map(str, cards))}. The situation arises in {percent(arises)} of rounds, "
        f"and it arises with such a card in {percent(answer * arises)}. Dividing gives "
        f"{percent(answer)}. Such cards make up "
        f"{percent(Fraction(sum(shoe[card] for card in cards), sum(shoe)))} of the shoe, which is "
        "only an estimate: the situation tells us something about the four cards already dealt.",
        answer=answer,
        slips={
            "condition not divided out": answer * arises,
            "conditional reversed": odds.probability(condition, event),
            "drawing with replacement": exact_odds(ENDLESS, shoe).probability(event, condition),
            "ten equally likely values": Fraction(len(cards), 10),
        },
        textbook=exact_odds().probability(event, condition),
    )


def house_rule(dice: Dice) -> Variant | None:
    shoe, total = dice.shoe(), dice.pick([3, 4, 5, 6])
    hand, margin = dice.pick(["player", "banker"]), dice.between(2, 6)
    other = "banker" if hand == "player" else "player"
    draws = not STANDARD.player_draws(total)
    rules = STANDARD.with_player(total, draws=draws)

    def event(r: Outcome) -> bool:
        lead = r.player_total - r.banker_total
        return (lead if hand == "player" else -lead) >= margin

    odds = exact_odds(rules, shoe)
    answer, usual = odds.probability(event), exact_odds(shoe=shoe).probability(event)
    return Variant(
        story=f"On a cruise ship the rule card has a misprint: **Player "
        f"{'draws' if draws else 'stands'} on {total}**. The crew follow it faithfully, and every "
        "other rule is standard. Some cards have gone overboard, which leaves `shoe_3`.\n\n"
        f"What is the probability that **{hand.title()} wins a round by {margin} points or more**?",
        given=f"shoe_3 = {shoe}",
        working=f"""
misprint = bac.Rules().with_player({total}, draws={draws})
odds = bac.exact_odds(rules=misprint, shoe=shoe_3)
answer = odds.probability(lambda r: r.{hand}_total - r.{other}_total >= {margin})""",
        why="The weights depend only on the shoe, so the misprint changes only how each sequence "
        f"is played out. Adding the weights of those that {hand.title()} wins by {margin} or more "
        f"gives {percent(answer)}, against {percent(usual)} with the same cards and the standard "
        "rules. Banker's play changes too, since it depends on whether Player drew.",
        answer=answer,
        slips={
            "rule change ignored": usual,
            "full shoe used": exact_odds(rules).probability(event),
            "ties dropped": answer / (1 - odds.tie),
        },
        textbook=exact_odds().probability(event),
    )


def happy_hour(dice: Dice) -> Variant | None:
    shoe, commission = dice.shoe(), Fraction(dice.between(2, 18), 400)
    odds, pays = exact_odds(shoe=shoe), 1 - commission
    answer = odds.player - pays * odds.banker
    verdict = "The house still has the edge" if answer > 0 else "The bettor now has the edge"
    return Variant(
        story="For one hour a casino cuts the commission on a winning Banker bet to "
        f"**{brief_percent(commission)}**. A tie returns the stake, as usual. Every round is dealt "
        "from `shoe_4`, freshly shuffled.\n\n"
        "What is the **house edge of the Banker bet**, as a share of the stake? It is negative if "
        "the manager has been too generous.",
        given=f"shoe_4 = {shoe}",
        working=f"""
odds = bac.exact_odds(shoe=shoe_4)
pays = 1 - Fraction({commission.numerator}, {commission.denominator})
expected_gain = pays * odds.banker - 1 * odds.player + 0 * odds.tie
answer = -expected_gain""",
        why=f"The bet gains {decimal(pays)} with probability {percent(odds.banker)}, loses 1 with "
        f"probability {percent(odds.player)}, and gains nothing on a tie. The house edge is the "
        f"expected gain with its sign changed: {percent(answer, 4)}. {verdict}.",
        answer=answer,
        slips={
            "commission forgotten": odds.player - odds.banker,
            "ties dropped": answer / (1 - odds.tie),
            "ties counted as losses": answer + odds.tie,
            "stake counted as profit": answer - odds.banker,
            "sign reversed": -answer,
            "full shoe used": exact_odds(Rules(banker_commission=commission)).house_edge("banker"),
        },
        textbook=exact_odds().house_edge("banker"),
    )


def playlist(dice: Dice) -> Variant | None:
    songs, heard = [dice.between(5, 99) for _ in range(7)], dice.between(4, 6)
    size = sum(songs)
    selections = sum(map(prod, combinations(songs, heard)))
    varied = selections * factorial(heard)
    answer = 1 - Fraction(varied, perm(size, heard))
    return Variant(
        story=f"Your playlist has {size} songs by seven bands, and `songs_5` says how many are by "
        "each. Shuffle plays them in a random order, each song once. A friend says that shuffle "
        "must be broken, because the same band keeps coming up.\n\n"
        f"What is the probability that **some band is heard more than once in the first {heard} "
        "songs**?",
        given=f"songs_5 = {songs}",
        working=f"""
all_different = 0
for bands in product(range(7), repeat={heard}):
    if len(set(bands)) == {heard}:
        all_different += prod(songs_5[band] for band in bands)
answer = 1 - Fraction(all_different, perm(sum(songs_5), {heard}))""",
        why="Bands are values and songs are cards. Count the opposite event: a sequence of "
        f"{heard} different bands has the product of their numbers of songs as its weight. Those "
        f"weights add up to {varied:,} of {perm(size, heard):,} orders, so a repeat has "
        f"probability {percent(answer)}. Shuffle is working as it should.",
        answer=answer,
        slips={
            "drawing with replacement": 1 - Fraction(varied, size**heard),
            "order ignored": 1 - Fraction(selections, perm(size, heard)),
        },
    )


def counting_rounds_once(dice: Dice) -> tuple[str, str]:
    size, pair = dice.between(40, 300), dice.pick(["K 9", "3 5", "A 8", "2 7", "Q 8", "4 5"])
    spare = (size - 4) * (size - 5)
    return (
        f"A classmate is counting the rounds that a shoe of {size} cards can deal, and objects to "
        f"the method of lesson 4. “When Player is dealt {pair}, the round is over after four "
        "cards. You count orders of six, so you count that one round many times over. Your "
        "method must exaggerate naturals. I shall count every round once.”\n\n"
        "Write a reply. How many times is that round counted, and why is that right? Would your "
        "classmate's probability of a natural come out too high or too low?",
        f"It is counted {size - 4} × {size - 5} = {spare:,} times, once for each way that the two "
        "unused cards could lie. Dividing one count by another gives a probability only when the "
        "things counted are equally likely. Orders of six cards are; rounds are not, since a "
        f"given four-card round is {spare:,} times as likely as a given six-card round. Counting "
        "each round once gives long rounds too much weight. Every natural is a four-card round, "
        "so the classmate's figure would be far too low.",
    )


SET = QuestionSet(
    "Counting your own shoe",
    after_lesson=4,
    questions=[
        Question(
            "The first four cards",
            "Loop over the sequences of four values, and add up the weights of those that give "
            "both totals. In how many orders can four cards leave this shoe?",
            first_four_cards,
        ),
        Question(
            "The trainee dealer",
            "Find the probability of the situation, and of the situation together with the move. "
            "Which of the two belongs in the denominator?",
            banker_reaches,
        ),
        Question(
            "A misprint at sea",
            "Change one line of lesson 4's `winner`, or give `bac.exact_odds` the rules "
            "`bac.Rules().with_player(total, draws=...)`.",
            house_rule,
        ),
        Question(
            "Happy hour",
            "Write down the gain for each of the three results. Keep the commission exact: "
            "1.5% is `Fraction(15, 1000)`.",
            happy_hour,
        ),
        Question(
            "Is shuffle broken?",
            "It is easier to count the orders in which every band is different.",
            playlist,
        ),
    ],
    written=Written(
        "Counted many times over",
        "Look for the right multiple, for equally likely cases as the reason, and for 'too low'.",
        counting_rounds_once,
    ),
)
