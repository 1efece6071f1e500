"""Homework 3, after lesson 10: the long run, betting systems, streaks and counting cards."""

from collections.abc import Sequence
from fractions import Fraction

import baccarat_edu as bac
from baccarat_edu.homework import Question, RandomNumbers

SIX_DECKS = [96] + [24] * 9
STANDARD = bac.Rules()
# The winning hand and its three-card total.
SIDE_BETS = {"dragon-7": ("banker", 7), "panda-8": ("player", 8)}


def percent(share: Fraction, places: int = 2) -> str:
    return f"{float(share):.{places}%}".replace("-", "−")


def decimal(number: Fraction, places: int = 4) -> str:
    return f"{float(number):,.{places}f}".replace("-", "−")


def a_card(value: int) -> str:
    return {0: "a card worth 0", 1: "an ace", 8: "an 8"}.get(value, f"a {value}")


def either(values: Sequence[int]) -> str:
    *others, last = map(str, values)
    return f"{', '.join(others)} or {last}" if others else last


def the_long_run(random_numbers: RandomNumbers) -> Question | None:
    """How many rounds does the casino need?

    Write the mean and the variance of the profit from n independent rounds. Use them to write the
    owner's condition as an equation. Square both sides, so that the equation has no square root.
    """
    shoe, commission = random_numbers.shoe(), Fraction(random_numbers.between(22, 40), 400)
    multiple = random_numbers.pick([Fraction(3, 2), Fraction(2), Fraction(5, 2), Fraction(3)])

    def rounds(counts: Sequence[int], rules: bac.Rules) -> Fraction:
        odds = bac.exact_odds(rules, counts)
        return multiple**2 * odds.variance("banker") / odds.house_edge("banker") ** 2

    rules = bac.Rules(banker_commission=commission)
    odds = bac.exact_odds(rules, shoe)
    edge = odds.house_edge("banker")
    if edge <= 0 or odds.banker == odds.player:
        return None
    answer = rounds(shoe, rules)
    return Question(
        story="A bettor stakes one chip on Banker in every round. The commission is "
        f"**{float(100 * commission):g}%**. Every round is dealt from all the cards in `shoe_N`, "
        "after a new shuffle. The casino's owner wants the casino's expected total profit to be "
        f"**{float(multiple):g} times the standard deviation** of that total profit.\n\n"
        "After how many rounds is this true? Give the exact solution of the equation, even if it "
        "is not a whole number.",
        given=f"shoe_N = {shoe}",
        working=f"""
rules = bac.Rules(banker_commission="{float(100 * commission):g}%")
odds = bac.exact_odds(rules=rules, shoe=shoe_N)
edge, variance = odds.house_edge("banker"), odds.variance("banker")
# Square both sides of n * edge = {float(multiple):g} * sqrt(n * variance).
answer = Fraction("{float(multiple):g}") ** 2 * variance / edge**2""",
        why=f"One round has a house edge of {percent(edge, 4)} and a variance of "
        f"{decimal(odds.variance('banker'))}. For n rounds, the expected profit is n times as "
        "large. The rounds are independent, so the variance is also n times as large. The "
        "standard deviation is therefore only √n times as large. The two sides of the equation "
        f"are equal when n is {decimal(answer, 1)}. At one round a minute, that takes about "
        f"{decimal(answer / 60, 0)} hours.",
        answer=answer,
        slips={
            "multiple not squared": answer / multiple,
            "commission forgotten": rounds(shoe, bac.Rules(banker_commission=0)),
            "mean not subtracted": answer + multiple**2,
            "full shoe used": rounds(SIX_DECKS, rules),
        },
        textbook=rounds(SIX_DECKS, STANDARD),
    )


def martingale(random_numbers: RandomNumbers) -> Question | None:
    """Your uncle's system

    His total gain for the evening has only two possible values. How many different stakes can he
    make before the next one is above the maximum? What is the probability that a bet loses, given
    that the round is not a tie?
    """
    shoe, first, bets = (
        random_numbers.shoe(),
        random_numbers.between(2, 25),
        random_numbers.between(4, 6),
    )
    last = first * 2 ** (bets - 1)
    maximum = 5 * random_numbers.between(last // 5 + 1, (2 * last - 1) // 5)

    def gain(lose: Fraction, length: int = bets) -> Fraction:
        return first * (1 - (2 * lose) ** length)

    odds, usual = bac.exact_odds(shoe=shoe), bac.exact_odds()
    lose = odds.banker / (1 - odds.tie)
    answer, bust = gain(lose), lose**bets
    return Question(
        story=f"Your uncle uses a betting system. His first stake is **{first} chips on Player**. "
        "After each loss, he doubles the stake. After a tie, he makes the same bet again. He goes "
        "home after his first win, or when the next stake would be more than the table's "
        f"**maximum of {maximum:,} chips**. He has enough chips for all these bets. Every round "
        "is dealt from all the cards in `shoe_N`, after a new shuffle.\n\n"
        "What is his **expected gain** for the evening, in chips?",
        given=f"shoe_N = {shoe}",
        working=f"""
odds = bac.exact_odds(shoe=shoe_N)
lose = odds.banker / (odds.banker + odds.player)  # after a tie, he makes the same bet again
stake, lost, all_lose = {first}, 0, 1
while stake <= {maximum}:
    lost += stake
    all_lose *= lose
    stake *= 2
answer = (1 - all_lose) * {first} - all_lose * lost""",
        why=f"The maximum allows {bets} different stakes, from {first} up to {last}. After a tie "
        f"he repeats the bet, so each stake is finally lost with probability {percent(lose)}. If "
        f"any bet wins, his total gain is {first} chips. This happens on {percent(1 - bust)} of "
        f"evenings. On the other {percent(bust)}, he loses {2 * last - first:,} chips. So his "
        f"expected gain is {decimal(answer)} chips. This is equal to the Player bet's expected "
        "gain for one chip, multiplied by the expected sum of his stakes in all rounds, including "
        "ties.",
        answer=answer,
        slips={
            "ties counted as losses": gain(1 - odds.player),
            "table limit ignored": Fraction(first),
            "one bet too many": gain(lose, bets + 1),
            "only the last stake lost": (1 - bust) * first - bust * last,
            "sign reversed": -answer,
        },
        textbook=gain(usual.banker / (1 - usual.tie)),
    )


def hot_hand(random_numbers: RandomNumbers) -> Question | None:
    """A streak in basketball

    Start from the function `reaches` from lesson 9, and change it. Here only successful shots make
    a streak, so after a miss the length of the streak is 0. Use a `Fraction` for the probability of
    success.
    """
    taken = random_numbers.between(3000, 20000)
    made = random_numbers.between(taken * 35 // 100, taken * 65 // 100)
    shots, streak = random_numbers.between(11, 18), random_numbers.between(4, 6)
    p = Fraction(made, taken)
    # The first streak ends at shot n if there was none before the miss that precedes it.
    none = [Fraction(1)] * streak + [1 - p**streak]
    for n in range(streak + 1, shots + 1):
        none.append(none[-1] - none[n - streak - 1] * (1 - p) * p**streak)
    answer, places = 1 - none[shots], shots - streak + 1
    return Question(
        story="In basketball, a shot is a throw of the ball at the basket. A player has taken "
        "`taken_N` shots, and `made_N` of them were successful. Assume that this share is the "
        "exact probability that each of her shots is successful, and that the shots are "
        f"independent. Tonight she takes **{shots} shots**.\n\n"
        f"What is the probability that she has a streak of **{streak} or more successful shots**, "
        "with no miss between them?",
        given=f"made_N, taken_N = {made}, {taken}",
        working=f"""
p = Fraction(made_N, taken_N)
# running[k] is the chance of no long streak so far, and exactly k successes since the last miss.
running = [1] + [0] * {streak - 1}
for _ in range({shots}):
    running = [(1 - p) * sum(running)] + [p * chance for chance in running[:-1]]
answer = 1 - sum(running)""",
        why="Keep a list with the probability of each length of her present streak, from 0 to "
        f"{streak - 1}. A miss changes the length to 0, and a success adds 1 to it. When the "
        f"length reaches {streak}, remove that probability from the list. After {shots} shots, "
        f"the answer is 1 minus the sum of the list, which is {percent(answer)}. For one given "
        f"group of {streak} shots, the probability that all are successful is only "
        f"{percent(p**streak)}. But the streak can start at {places} different shots. So a streak "
        "can happen even though a success does not make the next success more likely.",
        answer=answer,
        slips={
            "one starting place": p**streak,
            "overlapping events added": places * p**streak,
            "overlapping events treated as independent": 1 - (1 - p**streak) ** places,
        },
    )


def _chance(bet: str, shoe: Sequence[int]) -> Fraction:
    return 1 - bac.exact_odds(shoe=shoe).distribution(bet)[-1]


def _without(shoe: Sequence[int], value: int, cards: int = 1) -> list[int]:
    return [count - cards if each == value else count for each, count in enumerate(shoe)]


def _in_words(bet: str, pays: int) -> str:
    hand, total = SIDE_BETS[bet]
    return (
        f"pays **{pays} to 1 when {hand.title()} has three cards and wins with a total of "
        f"{total}**. In every other round, the bet loses"
    )


def _in_python(bet: str, pays: int) -> str:
    hand, total = SIDE_BETS[bet]
    return f"""
def expected_gain(shoe):
    wins = bac.exact_odds(shoe=shoe).probability(
        lambda r: r.winner == "{hand}" and r.{hand}_drew and r.{hand}_total == {total}
    )
    return {pays} * wins - (1 - wins)

"""


def missing_cards(random_numbers: RandomNumbers) -> Question | None:
    """Missing cards

    Write a function that takes a shoe, and returns the bet's expected gain. Call it once with all
    the cards, and once without the missing cards.
    """
    shoe, bet = random_numbers.shoe(10, 30), random_numbers.pick(list(SIDE_BETS))
    value, cards = random_numbers.between(1, 9), random_numbers.between(3, 7)
    pays = int(1 / _chance(bet, shoe)) - random_numbers.between(2, 5)

    def gain(counts: Sequence[int], removed: int) -> Fraction:
        return (pays + 1) * _chance(bet, _without(counts, value, removed)) - 1

    before, after = gain(shoe, 0), gain(shoe, cards)
    estimate = cards * (gain(shoe, 1) - before)
    return Question(
        story=f"A side bet {_in_words(bet, pays)}. The shoe should be `shoe_N`. But you see that "
        f"**{cards} of its cards, each worth {value},** have fallen on the floor, so they cannot "
        "be dealt.\n\n"
        "How much does this **change the bet's expected gain**, for a stake of one chip? Give a "
        "positive number if the expected gain rises, and a negative number if it falls.",
        given=f"shoe_N = {shoe}",
        working=f"""{_in_python(bet, pays)}
short = list(shoe_N)
short[{value}] -= {cards}
answer = expected_gain(short) - expected_gain(shoe_N)""",
        why=f"Calculate the expected gain twice. With all the cards, it is {decimal(before)}. "
        f"Without those {cards} cards, it is {decimal(after)}. The second number minus the first "
        f"is {decimal(after - before, 5)}. A card counter would find the effect of removing "
        f"{a_card(value)}, and multiply it by {cards}. That gives {decimal(estimate, 5)}, which "
        "is only an estimate of the change.",
        answer=after - before,
        slips={
            "effects of removal added": estimate,
            "sign reversed": before - after,
            "new value given instead of the change": after,
            "stake counted as profit": (after - before) * Fraction(pays + 2, pays + 1),
        },
        textbook=gain(SIX_DECKS, cards) - gain(SIX_DECKS, 0),
    )


def one_card_shown(random_numbers: RandomNumbers) -> Question | None:
    """Seeing one card

    The card has ten possible values, and they are not equally likely. For each value, find the
    bet's expected gain without that card, and decide whether you would bet.
    """
    shoe, bet = random_numbers.shoe(3, 10), random_numbers.pick(list(SIDE_BETS))
    pays = int(1 / _chance(bet, shoe)) - 1

    def gains(counts: Sequence[int]) -> list[Fraction]:
        return [(pays + 1) * _chance(bet, _without(counts, value)) - 1 for value in range(10)]

    def mean(counts: Sequence[int], amounts: Sequence[Fraction]) -> Fraction:
        return Fraction(sum(n * x for n, x in zip(counts, amounts, strict=True)), sum(counts))

    after = gains(shoe)
    good = [value for value in range(10) if after[value] > 0]
    if not good:
        return None
    taken = [max(each, Fraction(0)) for each in after]
    answer, betting = mean(shoe, taken), Fraction(sum(shoe[value] for value in good), sum(shoe))
    return Question(
        story=f"A side bet {_in_words(bet, pays)}. Only the {sum(shoe)} cards in `shoe_N` are "
        "left. The dealer shuffles them, **shows you the top card, and removes it from the "
        "game**. Then you choose whether to stake one chip on the next round. You bet if the "
        "expected gain with the remaining cards is positive. Otherwise you do not bet, and your "
        "gain is 0.\n\n"
        "Before you see the card, what is your **expected gain** from this plan?",
        given=f"shoe_N = {shoe}",
        working=f"""{_in_python(bet, pays)}
answer = 0
for value in range(10):
    left = list(shoe_N)
    left[value] -= 1
    answer += Fraction(shoe_N[value], sum(shoe_N)) * max(expected_gain(left), 0)""",
        why="For each of the ten values, calculate the bet's expected gain after a card of that "
        f"value is removed. It is positive when the card is worth {either(good)}, which has "
        f"probability {percent(betting)}. Multiply each positive expected gain by the probability "
        f"of its value, and add. The result is {decimal(answer)} chips. If you bet after every "
        f"card, your expected gain would be {decimal(mean(shoe, after))}. That is equal to the "
        "expected gain when you do not see the card. So seeing the card helps you only because "
        "you can then choose not to bet.",
        answer=answer,
        slips={
            "betting every round": mean(shoe, after),
            "ten equally likely values": mean([1] * 10, taken),
            "rounds without a bet left out": answer / betting,
        },
        textbook=mean(SIX_DECKS, [max(each, Fraction(0)) for each in gains(SIX_DECKS)]),
    )


def system_for_sale(random_numbers: RandomNumbers) -> Question:
    """A system for sale

    A full answer has three parts. The sellers report only the best of many patterns. On new rounds,
    about half of the pattern's predictions will be right. A good test is planned before it starts,
    and uses new rounds.
    """
    rounds, patterns = (
        random_numbers.pick([64, 100, 144, 196, 256]),
        50 * random_numbers.between(4, 18),
    )
    spread = int(rounds**0.5) // 2
    right = rounds // 2 + int(2.5 * spread) + random_numbers.between(0, 1)
    return Question(
        "A website sells a method that predicts the next winner from the roads, the charts of "
        f"past winners. It says, “We tested {patterns} patterns on {rounds} real rounds, not "
        f"counting ties. The best pattern predicted the winner in {right} of these rounds. A "
        "person who only guesses has a chance of about one in a hundred, or less, of being right "
        "so often!”\n\n"
        "Their calculation is correct. Is it good evidence that the method works? Say how often "
        "you expect this pattern to be right in the next thousand rounds. Then describe a test "
        "that could show that the method works.",
        why=f"No. A person who guesses is right in about {rounds // 2} rounds, with a standard "
        f"deviation of {spread}. So {right} is {(right - rounds // 2) / spread:.1f} standard "
        "deviations above the mean. That is rare for one pattern that was chosen before the test. "
        f"But this pattern is the best of {patterns}. With so many patterns, it is not surprising "
        "that one of them does so well by chance. Earlier winners give almost no information "
        "about the next round. So on new rounds, the pattern should be right about half of the "
        "time, and its bets still lose the house edge on average. For a good test, first choose "
        "one pattern and the number of rounds. Use thousands of new rounds. Then find how many "
        "standard errors the share of right predictions is above the share that guessing gives.",
    )


AFTER_LESSON = 10
TITLE = "The long run"
QUESTIONS = [the_long_run, martingale, hot_hand, missing_cards, one_card_shown, system_for_sale]
ADVICE = {
    "full shoe used": (
        "That is the answer for six full decks. Use the shoe that the question gives."
    ),
    "ten equally likely values": (
        "You treated the ten values as equally likely. The probability of a value depends on how "
        "many cards in the shoe have that value."
    ),
    "ties counted as losses": "You counted a tie as a loss. After a tie, the stake is returned.",
    "commission forgotten": (
        "You forgot the commission. The casino keeps that share of the payment for a winning "
        "Banker bet."
    ),
    "stake counted as profit": (
        "You counted the returned stake as part of the gain. If one chip wins at 8 to 1, the gain "
        "is 8 chips, not 9."
    ),
    "sign reversed": (
        "Your answer has the right size, but the wrong sign. Check the order of each subtraction."
    ),
    "mean not subtracted": (
        "In place of the variance, you used the mean of the squared gain. The variance is that "
        "number minus the square of the mean gain."
    ),
    "multiple not squared": (
        "When you square both sides, also square the number that multiplies the standard deviation."
    ),
    "table limit ignored": (
        "You assumed that he always continues until he wins. The table's maximum can stop him "
        "before he wins."
    ),
    "one bet too many": "You included one bet too many. Its stake is above the table's maximum.",
    "only the last stake lost": (
        "You counted only his last stake as lost. If he never wins, he loses all the earlier "
        "stakes too."
    ),
    "one starting place": (
        "That is the probability of a streak that starts at one given shot. A streak can start at "
        "many different shots."
    ),
    "overlapping events added": (
        "You added the probabilities for all the shots at which a streak can start. Several of "
        "those events can happen in one game, so you counted some games more than once."
    ),
    "overlapping events treated as independent": (
        "You treated streaks that start at different shots as independent. They are not "
        "independent when they include some of the same shots."
    ),
    "effects of removal added": (
        "You multiplied the effect of removing one card by the number of cards. That is only an "
        "estimate, because each removal changes the effect of the next one."
    ),
    "new value given instead of the change": (
        "That is the expected gain without the missing cards. Subtract the expected gain with all "
        "the cards."
    ),
    "betting every round": (
        "That is the expected gain if you bet after every card. You may choose not to bet, and "
        "then your gain is 0."
    ),
    "rounds without a bet left out": (
        "Your average includes only the rounds in which you bet. Include the other rounds too, "
        "with a gain of 0."
    ),
}
