"""A table as plain data for the browser. The browser does no arithmetic on money or odds."""

from collections.abc import Callable, Mapping
from fractions import Fraction

from ..analysis.explain import chance_in_words, result, steps
from ..game.bets import MAIN_BETS
from ..game.cards import Hand
from ..game.numbers import Amount
from ..game.round import Round
from ..odds.exact import Odds, exact_odds
from ..records.roads import ROWS, roads
from ..table.bettor import Settlement
from ..table.limits import LIMITS, Limits
from ..table.state import TableState
from ..views.game import changed_words, shoe_words
from ..views.roads import roads_html
from . import grid
from .base import State

_TALLEST_STACK = 6
_ROAD_ROUNDS = 120
_ROAD_COLUMNS = 20


def setting(table: TableState) -> State:
    """What changes only with the limits, or when another table is loaded."""
    limits = table.limits
    boxes = [
        {"name": bet.name, "title": bet.title, "pays": bet.pays, "terms": bet.terms}
        for bet in table.boxes.values()
    ]
    names = {str(account.sector): name for name, account in table.accounts.items()}
    return {
        "limits": limits.name,
        "choices": [[each.name, each.title] for each in LIMITS.values()],
        "range": f"Min {limits.minimum} · Max {limits.maximum}",
        "chips": [[str(chip), str(chip).removesuffix(".00")] for chip in limits.chips],
        "sectors": list(table.sectors),
        "names": names if table.shared else None,
        "boxes": boxes[: len(MAIN_BETS)],
        "side_boxes": boxes[len(MAIN_BETS) :],
        "grid": grid.LAYOUT,
        "draws": [key for key, entry in grid.ENTRIES.items() if grid.draws(table.rules, entry)],
    }


def money(table: TableState) -> State:
    """What changes with each bet."""
    everyone = table.accounts.values()
    minimum = table.limits.minimum
    return {
        "stakes": {
            f"{who.sector} {name}": _stake(stake, table.limits)
            for who in everyone
            for name, stake in who.boxes.items()
        },
        "sides": {str(who.sector): _on_the_side(who.boxes, str) for who in everyone},
        "balances": {str(who.sector): str(who.balance) for who in everyone},
        "broke": [who.sector for who in everyone if not who.boxes and who.balance < minimum],
    }


def last_round(table: TableState) -> State:
    """The last round step by step, with the chips as they lay while it was dealt."""
    record = table.rounds[-1]
    balances, sides, side_gains, gains = {}, {}, {}, {}
    for (name, account), after in zip(table.accounts.items(), record.balances, strict=True):
        own, sector = [e for e in record.settlements if e.bettor == name], str(account.sector)
        balances[sector] = str(Amount(after - sum(each.stake + each.gain for each in own)))
        sides[sector] = _on_the_side({each.bet: each.stake for each in own}, str)
        side_gains[sector] = _on_the_side({each.bet: each.gain for each in own}, _gain)
        gains[sector] = _gain(Amount(sum(each.gain for each in own))) if own else "no bet"
    return {
        "number": len(table.rounds),
        "steps": _story(record.round, table.last_prices.odds if table.last_prices else None),
        "winner": str(record.round.winner),
        "settlement": [_settlement(each, record.round, table) for each in record.settlements],
        "stakes": {
            f"{each.sector} {each.bet}": _stake(each.stake, table.limits)
            | {"gain": _gain(each.gain)}
            for each in record.settlements
        },
        "balances": balances,
        "sides": sides,
        "side_gains": side_gains,
        "gains": gains,
    }


def _story(dealt: Round, before: Odds | None) -> list[State]:
    story, shown, now = [], 0, None
    for step in steps(dealt)[:-1]:
        told: State = {"text": step.text}
        entry = step.cell or step.player_total
        if step.cards:
            shown += 1
            told |= grid.dealt_card(step.hand, step.cards)
            if shown == dealt.card_count:
                now = _chances({name: int(name == dealt.winner) for name in MAIN_BETS})
            elif before:  # a loaded table's last round is not played again
                now = _chances(Odds(dealt.rules, before._shoe, Hand(dealt.cards[:shown])).counts)
        elif entry is None:  # a natural, or another hand that has no choice
            told["why"] = [step.text, "", ""]
        else:
            why = [
                say(dealt.rules, entry)
                for say in (grid.describe_move, grid.describe_rule, grid.reason)
            ]
            told |= {"lit": grid.key(entry), "why": why}
        story.append(told | {"chances": now})
    return [*story, {"text": result(dealt), "chances": now}]


def statistics(table: TableState) -> State:
    """The running totals, the roads, the shoe and the odds of the next round."""
    odds, wins = table.prices.odds, table.wins
    fresh = exact_odds(table.rules) if table.rules.cut_card else odds
    return {
        "chances": _chances(odds.counts),
        "shoe": _shoe(table),
        "roads": _roads(table),
        "wins": [["Winner", "Rounds won", "Expected"]]
        + [
            [name.title(), f"{wins[name]:,}", f"{getattr(fresh, name) * wins.total():,.1f}"]
            for name in MAIN_BETS
        ],
        "gains": [["Bettor", "Staked", "Gain", "Expected"]]
        + [
            [name, str(who.staked), _signed(who.gain), _expected(who.expected)]
            for name, who in table.accounts.items()
        ],
    }


def _roads(table: TableState) -> State:
    records, first, title = table.rounds, 0, "Roads"
    if records and table.rules.cut_card:
        shoe, first = records[-1].shoe, len(records)
        while first and records[first - 1].shoe == shoe:
            first -= 1
        title = f"Roads of shoe {shoe}"
    # Whole columns are dropped, so that no bead changes its row.
    first += max(0, len(records) - first - _ROAD_ROUNDS) // ROWS * ROWS
    dealt = [each.round for each in records[first:]]
    return {"title": title, "html": roads_html(roads(dealt), _ROAD_COLUMNS)}


def _shoe(table: TableState) -> State:
    shoe, rules = table.shoe, table.rules
    words = changed_words(rules)
    if not rules.cut_card:
        return {"words": words + shoe_words(rules)}
    words += f"Shoe {shoe.number}: {shoe.cards_left:,} cards left. "
    if shoe.last_round:
        words += "Cut card: one more round."
    else:
        words += f"{shoe.order[0]} was shown, and {shoe.burnt} burnt."
    size = len(shoe.order)
    return {"words": words, "left": shoe.cards_left / size, "cut": rules.cut_card / size}


def _chances(counts: dict[str, int]) -> list[State]:
    chances = []
    for name in MAIN_BETS:
        chance = Fraction(counts[name], sum(counts.values()))
        text = chance_in_words(chance) if chance % 1 else f"{chance * 100}%"
        chances.append({"name": name, "share": float(chance), "text": text, "exact": str(chance)})
    return chances


def _stake(amount: Amount, limits: Limits) -> State:
    stack: list[int] = []
    left = Fraction(amount)
    for index, chip in reversed(list(enumerate(limits.chips))):
        count, left = divmod(left, chip)
        stack += [index] * min(count, _TALLEST_STACK)
    return {"amount": str(amount), "stack": stack[:_TALLEST_STACK] or [0]}


def _on_the_side(amounts: Mapping[str, Amount], write: Callable[[Amount], str]) -> str:
    side = [amount for name, amount in amounts.items() if name not in MAIN_BETS]
    return f"side {write(Amount(sum(side)))}" if side else ""


def _settlement(paid: Settlement, dealt: Round, table: TableState) -> str:
    owner = f"{paid.bettor}: " if table.shared else ""
    return f"{owner}{table.boxes[paid.bet].title} bet {paid.arithmetic(dealt)}"


def _signed(amount: Fraction) -> str:
    sign = "+" if amount > 0 else "−" if amount < 0 else ""
    return f"{sign}{Amount(abs(amount))}"


def _gain(amount: Amount) -> str:
    return _signed(amount) if amount else "±0"


def _expected(amount: Amount | None) -> str:
    return "?" if amount is None else _signed(round(amount, 4))
