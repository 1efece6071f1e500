"""The gain from drawing across Banker's table: all 88 cells, or one line opened up."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction

from ..analysis.decisions import Decision, banker_decision, banker_decisions, window
from ..analysis.explain import banker_rule
from ..analysis.reasons import CLOSE
from ..game.errors import counted
from ..game.rules import Rules
from ..game.settings import THIRD_CARDS, TOTALS
from .game import banker_grid
from .html import COLOURS, LINE, block, grid, grid_cell, places_to_add_up, signed, text, tint


@dataclass(frozen=True, repr=False)
class GainMap:
    rules: Rules

    def __repr__(self) -> str:
        decisions = banker_decisions(self.rules)
        lines = [" " + "".join(f"{'Stood' if n is None else n:>9}" for n in THIRD_CARDS)]
        lines += [
            str(total) + "".join(f"{_gain(decisions[total, third]):>9}" for third in THIRD_CARDS)
            for total in TOTALS
        ]
        return "\n".join([*lines, _worse_cells(decisions.values())])

    def _repr_html_(self) -> str:
        decisions = banker_decisions(self.rules)

        def cell(total: int, third: int | None) -> str:
            decision = decisions[total, third]
            move = ("D" if decision.draws else "·") + (" !" if _worse(decision) else "")
            return _gain_cell(decision, f"{move}<br>{_gain(decision).rstrip('!')}")

        return block(
            "<div><b>What Banker gains by drawing</b>, as wins minus losses.</div>",
            banker_grid(cell, 100 / 12, "font-size:12px"),
            "<div>Orange (+): drawing is better. Purple (−): standing is. The rule draws on D and "
            "stands on a dot. In a dashed frame, the two moves differ by less than "
            f"{CLOSE:.2f}. {text(_worse_cells(decisions.values()))}</div>",
            style="max-width:780px",
        )


class GainLine:
    def __init__(self, rules: Rules, total: int) -> None:
        self.total = total
        self._decisions = [banker_decision(total, third, rules) for third in range(10)]
        share = sum(each.frequency for each in self._decisions)
        self._title = f"{banker_rule(rules, total)} This rule is used in {share:.1%} of rounds."

    def __repr__(self) -> str:
        gains = (f"{each.title}: {_gain(each)}" for each in self._decisions)
        return "\n".join([self._title, *gains])

    def _repr_html_(self) -> str:
        spans = {"win": self.total, "tie": 1, "loss": 9 - self.total}
        results = (grid_cell(each, f"border:{LINE}", span=n) for each, n in spans.items() if n)
        rows = [
            [grid_cell(""), grid_cell("Player's total", tag="th", span=10), grid_cell("", span=2)],
            [grid_cell("Standing", tag="th"), *results, grid_cell("", span=2)],
            [grid_cell(each, tag="th") for each in ["Third card", *range(10), "Sum", "Rule"]],
            *map(_window_row, self._decisions),
        ]
        summary = text(_worse_cells(self._decisions)) if any(map(_worse, self._decisions)) else ""
        return block(
            f"<div><b>{text(self._title)}</b></div>",
            grid(rows, [11, *[7] * 10, 11, 8], "font-size:11px;line-height:1"),
            '<div style="font-size:12px">Each row is a window, and each figure is chance × (draw − '
            f"stand). Orange (+): a card helps. Purple (−): it hurts. {summary}</div>",
            style="max-width:780px",
        )


def _window_row(decision: Decision) -> list[str]:
    cells = [grid_cell("")] * 10
    if decision.reached:
        shares = {each.total: each.share for each in window(decision)}
        places = places_to_add_up(list(shares.values()), _places(decision))
        for held, share in shares.items():
            cells[held] = grid_cell(signed(share, places), f"background-color:{shade(share * 2)}")
    rule = grid_cell("draw" if decision.draws else "stand")
    third = grid_cell(decision.player_third, tag="th")
    return [third, *cells, _gain_cell(decision, _gain(decision)), rule]


def shade(gain: Fraction) -> str:
    """Orange or purple by the sign. The square root keeps small gains visible."""
    size = float(gain)
    strength = min(0.1 + 0.7 * abs(size) ** 0.5, 0.62) if size else 0
    return tint("draw" if size > 0 else "stand", strength)


def _worse(decision: Decision) -> bool:
    """Whether the rule has the worse of the two moves."""
    return decision.reached and (decision.gain < 0 if decision.draws else decision.gain > 0)


def _places(decision: Decision) -> int:
    return 4 if abs(decision.gain) < CLOSE else 3


def _gain(decision: Decision) -> str:
    if not decision.reached:
        return "never"
    return signed(decision.gain, _places(decision)) + ("!" if _worse(decision) else "")


def _gain_cell(decision: Decision, content: str) -> str:
    if not decision.reached:
        return grid_cell(content)
    close = abs(decision.gain) < CLOSE
    colour = COLOURS["banker"] if _worse(decision) else "#888"
    frame = f";border:2px {'dashed' if close else 'solid'} {colour};font-weight:bold"
    marked = close or _worse(decision)
    return grid_cell(content, f"background-color:{shade(decision.gain)}{frame if marked else ''}")


def _worse_cells(decisions: Iterable[Decision]) -> str:
    worse = sum(map(_worse, decisions))
    if not worse:
        return "No table cell has the worse move."
    return f"The rule is not the better move in {counted(worse, 'table cell')}, marked “!”."
