"""Playing betting systems through the same evenings."""

import inspect
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from itertools import compress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..analysis.explain import bet_in_words, under_rules
from ..game.bets import BET_NAMES, Bet, as_bet, is_built_in
from ..game.errors import BaccaratError, counted, one_of, quoted
from ..game.numbers import Number, positive_amount, whole_number
from ..game.round import Round
from ..game.rules import Rules, rules_or_standard
from ..game.shoe import Seed, seed_or_random
from ..game.undecided import Undecided, attempt
from ..odds.progress import progress_bar
from ..table.boxes import SideBets, as_list, boxes_for
from ..table.limits import Limits, limits_named
from .dealing import code_table, rounds_of, rounds_with_cards
from .evenings import Casino, Evening
from .system_results import ComparedSystems, SystemResults
from .systems import PROGRESSIONS, Progression, System

MAX_ROUNDS_IN_AN_EVENING = 10_000
MAX_EVENINGS = 100_000
MAX_ROUNDS_IN_ALL = 10_000_000
MAX_ROUNDS_WITH_CARDS = 1_000_000
MAX_SYSTEMS = 12

Systems = str | System | Iterable[str | System] | Mapping[str, str | System]


def compare_systems(
    systems: Systems = tuple(PROGRESSIONS),
    evenings: int = 1000,
    rounds: int = 100,
    *,
    bet: str | Bet = "player",
    limits: str | Limits = "white-low",
    bankroll: Number | None = None,
    rules: Rules | None = None,
    seed: Seed | None = None,
    side_bets: SideBets = (),
) -> ComparedSystems:
    """Play each system through the same evenings, of up to `rounds` rounds each.

    A stake is brought within the limits and the balance, and down to a whole cent.

    Args:
        systems: "flat", "martingale", "paroli", "fibonacci" or "dalembert"; a function of the
            `Past` that returns (bet, amount), or None to leave; or a list or dict of those.
        bet: What the named systems bet on: a name or a `Bet`.
        limits: The table's limits, by name.
        bankroll: The chips brought to each evening. By default, 20 maximum bets.
        side_bets: The side bets that a function may choose, each a name or a `Bet`.

    >>> def one_bet(past):
    ...     return None if past.rounds else ("banker", 2)
    >>> compare_systems(["flat", one_bet], evenings=50, seed=1)["one_bet"].staked
    100.00
    """
    named, rules, limits = _named(systems), rules_or_standard(rules), limits_named(limits)
    evenings = whole_number(evenings, "The number of evenings", 0, MAX_EVENINGS)
    rounds = whole_number(rounds, "The rounds in an evening", 1, MAX_ROUNDS_IN_AN_EVENING)
    if (in_all := len(named) * evenings * rounds) > MAX_ROUNDS_IN_ALL:
        raise BaccaratError(
            f"Systems times evenings times rounds is {in_all:,}, and {MAX_ROUNDS_IN_ALL:,} is the "
            f"most. Use {MAX_ROUNDS_IN_ALL // (len(named) * rounds):,} evenings or fewer."
        )
    bankroll = limits.bankroll if bankroll is None else positive_amount(bankroll, "The bankroll")
    if bankroll < limits.minimum:
        raise BaccaratError(
            f"A bankroll of {bankroll} is under this table's minimum of {limits.minimum}. "
            "Bring more, or choose lower limits."
        )
    main = as_bet(bet if isinstance(bet, Bet) else one_of(bet, BET_NAMES, "bet called"), rules)
    boxes, seed = boxes_for(rules, side_bets), seed_or_random(seed)
    if isinstance(bet, Bet) or main.name not in boxes:
        boxes = boxes_for(rules, [*boxes.values(), main])
    elif boxes[main.name] != main:  # side_bets has given it other payouts
        bet = boxes[main.name]
    make_casino = partial(Casino, boxes=boxes, limits=limits, bankroll=bankroll)
    casino, indexes = _deal(make_casino, rules, seed, evenings * rounds)

    played: dict[str, list[Evening]] = {name: [] for name in named}
    with progress_bar(evenings, "evenings") as progress:
        for number, its_indexes in enumerate(indexes.reshape(evenings, rounds), start=1):
            for name, system in named.items():
                try:
                    played[name].append(casino.evening(system, main.name, its_indexes.tolist()))
                except BaccaratError as error:
                    raise BaccaratError(f"{quoted(name)}, on evening {number}: {error}") from None
            progress.update()
    note = "".join(
        f". {each.title} had the same result in every round that was dealt"
        for each in casino.constant_bets
        if not is_built_in(each.gain)
    )

    def ending(systems: dict[str, Progression | System]) -> str:
        return under_rules(rules) + _notes(systems, bet_in_words(bet, rules), played) + note

    heading = (
        f"{counted(evenings, 'evening')} of up to {counted(rounds, 'round')}, with a bankroll of "
        f"{bankroll} and bets from {limits.minimum} to {limits.maximum}{ending(named)}"
    )
    results = {
        name: SystemResults(name, played[name], rounds, casino.scale, ending({name: system}))
        for name, system in named.items()
    }
    return ComparedSystems(results, heading, rules, seed)


def _notes(
    named: dict[str, Progression | System], bet: str, played: dict[str, list[Evening]]
) -> str:
    """What these systems did that their user may not have asked for."""
    has_ours = any(isinstance(system, Progression) for system in named.values())
    notes = f". The kit's systems bet on {bet}" if has_ours else ""
    if limited := [name for name in named if any(each.limited for each in played[name])]:
        notes += f". The limits or the balance changed some stakes of {', '.join(limited)}"
    return notes


def _deal(
    make_casino: Callable[[Iterable[Round]], Casino], rules: Rules, seed: Seed, rounds: int
) -> tuple[Casino, NDArray[Any]]:
    """A casino that knows the distinct rounds, and each dealt round's index among them."""
    known = code_table(rules)
    index = known.round_index.astype(np.uint16)
    dealt = np.concatenate([index[:0], *(index[b.codes] for b in rounds_of(rules, seed, rounds))])
    seen = np.bincount(dealt, minlength=len(known.rounds)) > 0
    casino = attempt(make_casino, compress(known.rounds, seen.tolist()))
    if not isinstance(casino, Undecided):
        return casino, (seen.cumsum() - 1).astype(np.uint16)[dealt]
    if rounds > MAX_ROUNDS_WITH_CARDS:
        raise BaccaratError(
            f"With a bet that reads the cards, evenings times rounds may be "
            f"{MAX_ROUNDS_WITH_CARDS:,} at most, not {rounds:,}. Use fewer evenings."
        )
    with progress_bar(rounds, "rounds", rounds_with_cards(rules, seed, rounds)) as with_cards:
        return make_casino(with_cards), np.arange(rounds)


def _check_takes_the_past(name: str, system: Any) -> None:
    try:
        inspect.signature(system).bind(None)
    except (TypeError, ValueError):
        raise BaccaratError(
            f"{quoted(name)} must take one argument, the past, as in: def my_system(past): ..."
        ) from None


def _named(systems: Any) -> dict[str, Progression | System]:
    given = systems.items() if isinstance(systems, Mapping) else enumerate(as_list(systems))
    named: dict[str, Progression | System] = {}
    for label, system in given:
        if callable(system):
            name = getattr(system, "__name__", "<lambda>").replace("<lambda>", "your system")
            _check_takes_the_past(name, system)
        else:
            spelt = system.replace("'", "").replace("’", "") if isinstance(system, str) else system
            name = one_of(spelt, PROGRESSIONS, "betting system called")
            system = PROGRESSIONS[name]
        name = str(label) if isinstance(systems, Mapping) else name
        if name in named:
            raise BaccaratError(
                f"Two systems are called {quoted(name)}. Name them in a dict, as in "
                "{'bold': one, 'timid': other}."
            )
        named[name] = system
    if not 1 <= len(named) <= MAX_SYSTEMS:
        raise BaccaratError(
            f"Give from 1 to {MAX_SYSTEMS} systems, such as ['flat', 'martingale'], "
            f"not {len(named)}."
        )
    return named
