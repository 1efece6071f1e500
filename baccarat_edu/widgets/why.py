"""Why a hand draws or stands: the window of the other hand's totals, to move by hand."""

from ..analysis.decisions import Choice, Decision, all_decisions, window
from ..game.errors import BaccaratError
from ..game.rules import Rules, rules_or_standard
from ..game.settings import THIRD_CARDS, TOTALS, Cell, banker_cell
from ..views.decisions import LABEL_WIDTH, TOTAL_WIDTH, UNITS, moves_html, window_html
from ..views.gains import GainLine, GainMap, shade
from ..views.game import changed_words, shoe_words
from .base import State, View, source


class Why(View):
    """The widget that `bac.why` returns. `map` and `line` give pictures that need no kernel."""

    _esm = source("base.js", "why.js")
    _css = source("base.css", "why.css")

    def __init__(self, rules: Rules, cell: Cell) -> None:
        super().__init__()
        self._rules, self._decisions = rules, all_decisions(rules)
        self._cell = cell  # Banker's buttons keep their places while the choice is Player's
        self._choice: Choice = cell
        self._refresh()

    @property
    def decision(self) -> Decision:
        """The choice that is on show."""
        return self._decisions[self._choice]

    def map(self) -> GainMap:
        """A picture of what Banker gains by drawing, in all 88 cells."""
        return GainMap(self._rules)

    def line(self, total: int) -> GainLine:
        """A picture of where a card helps and hurts Banker's total, for each third card."""
        return GainLine(self._rules, banker_cell(total, None)[0])

    def _on_banker(self, value: int) -> None:
        self._choice = self._cell = value, self._cell[1]

    def _on_third(self, value: int | None) -> None:
        self._choice = self._cell = self._cell[0], value

    def _on_player(self, value: int) -> None:
        self._choice = value

    def _snapshot(self) -> State:
        decision, (total, third) = self.decision, self._cell

        def choice(value: int | None, entry: Choice) -> State:
            """It is shaded by the gain from drawing in the entry that it leads to."""
            there = self._decisions[entry]
            tint = there.reached and shade(there.gain)
            return {"value": value, "chosen": there is decision, "shade": tint}

        return {
            "choices": {
                "banker": [choice(n, (n, third)) for n in TOTALS],
                "third": [choice(n, (total, n)) for n in THIRD_CARDS],
                "player": [choice(n, n) for n in TOTALS],
            },
            "title": decision.title,
            "shoe": changed_words(self._rules) + shoe_words(self._rules),
            "reason": decision.reason,
            "window": _window(decision) if decision.reached else None,
        }

    def __repr__(self) -> str:
        return f"Why, for {self._rules!r}. {self.decision.title}. {self.decision.reason}"


def _window(decision: Decision) -> State:
    shift = decision.player_third or 0
    return {
        "html": window_html(decision),
        "moves": f"{UNITS} {moves_html(decision)}",
        "verdict": decision.verdict,
        "shade": shade(decision.gain),
        "starts": [(each.total - shift) % 10 for each in window(decision)],
        "shift": shift,
        "drew": decision.player_third is not None,
        "left": LABEL_WIDTH,
        "width": 10 * TOTAL_WIDTH,
    }


def why(total: int | Rules | None = 3, third: int | None = 8, rules: Rules | None = None) -> Why:
    """A widget that shows why each hand draws or stands. Its `decision` is the one on show.

    It opens at Banker's `total` against Player's `third` card, which is None if Player stood.
    `why(rules)` opens at the usual cell.

    >>> why(3, 8).decision.verdict
    'Standing is better by 0.0017, and the rule is to stand.'
    """
    if total is None or isinstance(total, Rules | str):
        if (third, rules) != (8, None):
            raise BaccaratError("Put Banker's total first and the rules last: why(5, 4, rules).")
        total, rules = 3, rules_or_standard(total)
    return Why(rules_or_standard(rules), banker_cell(total, third))
