"""Pages to print for dealing real cards. Each fits A4 and Letter, and needs only black ink."""

from ..analysis.explain import banker_rule, listed, player_rule
from ..game.bets import MAIN_BETS, bet_named
from ..game.cards import cards
from ..game.rules import Rules
from ..game.settings import THIRD_CARDS, TOTALS
from ..game.shoe import deal
from .game import shoe_words
from .pages import templates

_PAGES = templates("views")
_EXAMPLES = ("K 9 4 7 5 2", "A 10 2 8 6 3", "3 Q 4 5 2 J")


def rule_card(rules: Rules) -> str:
    """All that a dealer needs, in the order of a round."""
    totals_by_rule: dict[str, list[int]] = {}
    for total in TOTALS:
        totals_by_rule.setdefault(banker_rule(rules, total).partition(", ")[2], []).append(total)
    return _PAGES.get_template("rule-card.html").render(
        rules=rules,
        shoe=shoe_words(rules),
        ranks=cards(rules.ranks),
        player_rule=player_rule(rules),
        moves={b: [rules.banker_draws(b, third) for third in THIRD_CARDS] for b in TOTALS},
        after_a_stand=banker_rule(rules, 0, player_drew=False),
        after_a_draw=[f"On {listed(totals)}, {rule}" for rule, totals in totals_by_rule.items()],
        bets=[bet_named(name, rules) for name in MAIN_BETS],
    )


def record_sheet(rules: Rules) -> str:
    """A row for each round, under the headings that `read_history` reads."""
    examples = [deal(shoe, rules=rules) for shoe in _EXAMPLES]
    return _PAGES.get_template("record-sheet.html").render(rules=rules, examples=examples)
