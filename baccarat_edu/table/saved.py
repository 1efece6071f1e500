"""A table as versioned JSON. docs/formats.md describes the format."""

import json
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from typing import Any

from ..files.reading import decoded
from ..files.stored import Format
from ..game.bets import Bet, SideGain, as_bet, is_built_in
from ..game.cards import RANKS, cards
from ..game.errors import BaccaratError, quoted
from ..game.numbers import Amount, as_fraction, format_number, positive_amount, whole_number
from ..game.rules import Rules
from ..game.settings import MAX_CARDS_IN_A_ROUND, THIRD_CARDS, TOTALS, Cell
from ..game.shoe import Seed, play_typed, seed_or_random
from .bettor import SettledRound, Settlement, bankrolls_by_name
from .boxes import box_for
from .limits import limits_named
from .shoe import Shoe
from .state import TableState

FORMAT = Format("baccarat-edu table", 2, "Use a file from Table.save or Download table.")
MAX_BYTES = 200 * 2**20

Json = dict[str, Any]


def dumps(state: TableState) -> str:
    """The table as JSON, with a line for each round."""
    if changed := _changed_gain(state):  # the file would not load with this bet
        raise BaccaratError(
            f"{changed} A bet must depend on the round alone. If you have not dealt since it "
            "changed, change it back. Or else use table.export('rounds.csv') and open a new table."
        )
    shoe = state.shoe
    head = {
        "format": FORMAT.name,
        "version": FORMAT.version,
        "rules": _rules_to_json(state.rules),
        "limits": state.limits.name,
        "side_bets": [_bet_to_json(state.boxes[name]) for name in state.side_bets],
        "seed": shoe.seed,
        "shoe": {
            "number": shoe.number,
            "order": " ".join(map(repr, shoe.order)),
            "position": shoe.position,
        },
        "bettors": [
            {
                "name": name,
                "bankroll": account.bankroll,
                "bought_in": account.bought_in,
                "balance": account.balance,
                "sector": account.sector,
                "bets": account.boxes,
            }
            for name, account in state.accounts.items()
        ],
    }
    rounds = [_line(_round_to_json(settled)) for settled in state.rounds]
    lines = [f"{_line(key)}: {_line(value)}" for key, value in head.items()]
    text = "{\n" + ",\n".join([*lines, '"rounds": [\n' + ",\n".join(rounds) + "\n]"]) + "\n}\n"
    if len(text.encode()) > MAX_BYTES:
        raise BaccaratError(
            f"This table's {len(rounds):,} rounds pass the {MAX_BYTES >> 20} MB that a saved "
            "table may hold. Keep them with table.export('rounds.csv')."
        )
    return text


def _line(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, default=format_number)  # a Fraction is text


def _bet_to_json(bet: Bet) -> Json:
    """A built-in bet has its payouts. One of the user's own has none, for no code is stored."""
    gain = bet.gain
    payouts = gain.payouts if isinstance(gain, SideGain) and gain.name == bet.name else ()
    return {"name": bet.name, "pays": [format_number(Fraction(each)) for each in payouts] or None}


def _rules_to_json(rules: Rules) -> Json:
    special = rules.special_payout
    return {
        "decks": "endless" if rules.endless else rules.decks,
        "banker_commission": rules.banker_commission,
        "player_commission": rules.player_commission,
        "tie_pays": rules.tie_pays,
        "cut_card": rules.cut_card,
        "special_payout": special and [special.total, special.cards, special.pays],
        "naturals": rules.naturals,
        "ranks": " ".join(rules.ranks),
        "tie_returns_stake": rules.tie_returns_stake,
        "player_draws_on": sorted(rules.player_draws_on),
        "banker_table": table_rows(rules.banker_draws_on),
    }


def table_rows(cells: frozenset[Cell]) -> list[str]:
    return ["".join("D" if (t, card) in cells else "." for card in THIRD_CARDS) for t in TOTALS]


def _rules_from_json(saved: Json) -> Rules:
    settings = {name: saved[name] for name in _rules_to_json(Rules())}
    return Rules(banker_draws_on=settings.pop("banker_table"), **settings)


def _round_to_json(settled: SettledRound) -> Json:
    return {
        "cards": repr(settled.round.cards),
        "shoe": settled.shoe,
        "bets": [vars(each) for each in settled.settlements],
        "balances": settled.balances,
    }


def is_earlier_state(data: bytes, text: str) -> bool:
    """Whether a file holds the table that `text` does, with the same rounds as far as it goes."""
    new = json.loads(text)
    with suppress(BaccaratError), FORMAT.read(decoded(data, ""), "") as old:
        _upgrade(old)
        new["rounds"] = new["rounds"][: len(old["rounds"])]
        for each in (old, new):
            # Play can change the limits, the shoe and the rest of a bettor, but not their keys.
            each["bettors"] = [(who["name"], who["bankroll"], set(who)) for who in each["bettors"]]
            each.update(version=None, limits=None, shoe=set(each["shoe"]))
        return bool(old == new)
    return False


def loads(data: bytes, name: str, bets: Iterable[Bet] | None = ()) -> TableState:
    """The table in the bytes of the file called `name`, given the user's own bets.

    With `bets=None` those bets' gains are taken on trust, and the table is only for reading.
    """
    try:
        text = decoded(data, name)
    except BaccaratError:  # its advice is for spreadsheets
        raise BaccaratError(f"{name} is damaged, or is not text. {FORMAT.fix}") from None
    with FORMAT.read(text, name) as saved:
        _upgrade(saved)
        state = _state(saved)
    return state if bets is None else _with_own_bets(state, name, bets)


def _upgrade(saved: Json) -> None:
    if whole_number(saved["version"], "Its version", 1, FORMAT.version) == 1:
        saved["rules"] |= {"naturals": [8, 9], "ranks": " ".join(RANKS), "tie_returns_stake": True}
        saved["side_bets"] = [_bet_to_json(Bet.named(each)) for each in saved["side_bets"]]


def _with_own_bets(state: TableState, file: str, bets: Iterable[Bet]) -> TableState:
    """The table with the user's bets in their boxes, if they pay what they paid before."""
    given = {bet.name: bet for bet in bets if isinstance(bet, Bet)}
    own = [name for name, bet in state.boxes.items() if not is_built_in(bet.gain)]
    if missing := [repr(name) for name in own if name not in given]:
        raise BaccaratError(
            f"{file} needs your own bet {' and '.join(missing)}, and a file "
            "holds no code. Make each with bac.Bet, then use bac.Table.load(path, bets=[...])."
        )
    boxes = {**state.boxes, **{name: as_bet(given[name], state.rules) for name in own}}
    state = replace(state, boxes=boxes)
    if changed := _changed_gain(state):
        raise BaccaratError(f"{changed} Give the bet as it was when saved.")
    return state


def _changed_gain(state: TableState) -> str:
    """The first round in which one of the user's own bets would now pay another amount."""
    for number, settled in enumerate(state.rounds, start=1):
        for each in settled.settlements:
            pays = state.boxes[each.bet].gain
            if not is_built_in(pays) and each.gain != (gain := each.stake * pays(settled.round)):
                return f"Round {number}: {each.bet} gained {each.gain} then, and gains {gain} now."
    return ""


def _state(saved: Json) -> TableState:
    side_bets = [
        Bet.named(each["name"], pays=each["pays"])
        if each["pays"]
        else Bet(each["name"], lambda _: 0)  # a placeholder for the user's function
        for each in saved["side_bets"]
    ]
    _require(saved["seed"] is not None, "It has no seed.")
    _require(isinstance(saved["rounds"], list), "Its rounds are not a list.")
    shoe = _shoe(saved["shoe"], _rules_from_json(saved["rules"]), seed_or_random(saved["seed"]))
    bankrolls = bankrolls_by_name({each["name"]: each["bankroll"] for each in saved["bettors"]})
    _require(len(bankrolls) == len(saved["bettors"]), "Two bettors have one name.")
    state = TableState.opened(limits_named(saved["limits"]), shoe, side_bets, bankrolls)
    for number, each in enumerate(saved["rounds"], start=1):
        try:
            state = _with_round(state, each)
        except BaccaratError as error:
            raise BaccaratError(f"Round {number}: {error}") from None
    for each in saved["bettors"]:
        name = each["name"]
        bought_in = _amount(each["bought_in"])  # `start_again` can make it as long as a balance
        _require(bought_in > 0, "What a bettor bought in for must be above zero.")
        sector = state.sector_for(name, each["sector"])
        state = state.with_account(name, bought_in=bought_in, sector=sector)
        for bet, stake in each["bets"].items():
            state = state.with_bet(name, bet, stake, sector)
        _require(
            0 <= state.accounts[name].balance == _amount(each["balance"]),
            f"The balance of {quoted(name)} does not follow from the rounds.",
        )
    return state


def _shoe(saved: Json, rules: Rules, seed: Seed) -> Shoe:
    shoe = Shoe(rules, seed, whole_number(saved["number"], "The shoe's number", 1, 2**63))
    if not rules.cut_card:
        return shoe
    order = cards(saved["order"])
    _require(Counter(order) == Counter(shoe.order), f"Its shoe is not {rules.decks} whole decks.")
    first, last = 1 + Shoe(rules, seed, order=order).burnt, len(order) - MAX_CARDS_IN_A_ROUND
    position = whole_number(saved["position"], "The shoe's position", first, last)
    return Shoe(rules, seed, shoe.number, order, position)


def _with_round(state: TableState, saved: Json) -> TableState:
    dealt = play_typed(cards(saved["cards"]), state.rules)
    _require(not dealt.unused, "It has more cards than the rules deal.")
    settlements = []
    for each in saved["bets"]:
        bet = box_for(state.boxes, each["bet"])
        stake, gain = positive_amount(each["stake"], "A stake"), _amount(each["gain"])
        if is_built_in(bet.gain):
            _require(gain == stake * bet.gain(dealt), f"Its cards do not pay {gain} on {bet.name}.")
        name = state.bettor_name(each["bettor"])
        sector = whole_number(each["sector"], "A sector", 1, state.sectors[-1])
        expected = None if each["expected"] is None else _amount(each["expected"])
        settlements.append(Settlement(name, sector, bet.name, stake, gain, expected))
    balances = tuple(map(_amount, saved["balances"]))
    _require(len(balances) == len(state.accounts), "It needs one balance for each bettor.")
    shoe = whole_number(saved["shoe"], "Its shoe", 1, state.shoe.number)
    return state.with_round(dealt, shoe, tuple(settlements), balances)


def _amount(value: object) -> Amount:
    number = as_fraction(value)
    if number is None:
        raise BaccaratError(f"{quoted(value)} is not an amount.")
    return Amount(number)


def _require(holds: bool, cause: str) -> None:
    if not holds:
        raise BaccaratError(cause)
