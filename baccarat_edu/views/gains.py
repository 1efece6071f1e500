"""The gain from drawing across Banker's table: all 88 cells, or one line opened up."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction

from ..analysis.decisions import Decision, banker_decision, banker_decisions, window
from ..analysis.explain import banker_rule
from ..analysis.reasons import CLOSE
from ..game.display import Drawn
from ..game.errors import counted
from ..game.rules import Rules
from ..game.settings import THIRD_CARDS, TOTALS
from .html import COLOURS, LINE, block, grid, grid_cell, places_to_add_up, signed, text, tint
from .registry import as_html

_KEY = "Orange (+): drawing is better. Purple (−): standing is."


@dataclass(frozen=True, repr=False)
class GainMap(Drawn):
    rules: Rules

    def __repr__(self) -> str:
        decisions = banker_decisions(self.rules)
        lines = [" " + "".join(f"{_third(third):>9}" for third in THIRD_CARDS)]
        lines += [
            str(total) + "".join(f"{_gain(decisions[total, third]):>9}" for third in THIRD_CARDS)
            for total in TOTALS
        ]
        return "\n".join([*lines, _exceptions(decisions.values())])


@dataclass(frozen=True, repr=False)
class GainLine(Drawn):
    rules: Rules
    total: int

    def _decisions(self) -> list[Decision]:
        return [banker_decision(self.total, third, self.rules) for third in range(10)]

    def _title(self) -> str:
        share = sum(each.frequency for each in self._decisions())
        return f"{banker_rule(self.rules, self.total)} This rule is used in {share:.1%} of rounds."

    def __repr__(self) -> str:
        gains = (f"{each.title}: {_gain(each)}" for each in self._decisions())
        return "\n".join([self._title(), *gains])


@as_html.register(GainMap)
def map_html(shown: GainMap) -> str:
    decisions = banker_decisions(shown.rules)

    def cell(decision: Decision) -> str:
        move = ("D" if decision.draws else "·") + (" !" if _worse(decision) else "")
        return _gain_cell(decision, f"{move}<br>{_gain(decision).rstrip('!')}")

    rows = [
        [grid_cell("", span=2), grid_cell("Value of Player's third card", "", "th", span=10)],
        [grid_cell(each, "", "th") for each in ["Banker", *map(_third, THIRD_CARDS)]],
        *(
            [grid_cell(str(total), "", "th"), *(cell(decisions[total, n]) for n in THIRD_CARDS)]
            for total in TOTALS
        ),
    ]
    return block(
        "<div><b>What Banker gains by drawing</b>, as wins minus losses.</div>",
        grid(rows, [100 / 12] * 12, "font-size:12px;border-collapse:separate;border-spacing:2px"),
        f"<div>{_KEY} The rule draws on D and stands on a dot. In a dashed frame, the two moves "
        f"differ by less than {CLOSE:.2f}. {text(_exceptions(decisions.values()))}</div>",
        style="max-width:780px",
    )


@as_html.register(GainLine)
def line_html(shown: GainLine) -> str:
    def row(decision: Decision) -> list[str]:
        shares = {each.total: each.share for each in window(decision)} if decision.reached else {}
        places = places_to_add_up(list(shares.values()), _places(decision)) if shares else 0
        return [
            grid_cell(_third(decision.player_third), "", "th"),
            *(
                grid_cell(
                    signed(shares[held], places), f"background-color:{shade(shares[held] * 2)}"
                )
                if held in shares
                else grid_cell("")
                for held in range(10)
            ),
            _gain_cell(decision, _gain(decision)),
            grid_cell("draw" if decision.draws else "stand"),
        ]

    decisions = shown._decisions()
    spans = {"win": shown.total, "tie": 1, "loss": 9 - shown.total}
    results = (grid_cell(each, f"border:{LINE}", span=n) for each, n in spans.items() if n)
    headings = ["Third card", *map(str, range(10)), "Sum", "Rule"]
    rows = [
        [grid_cell(""), grid_cell("Player's total", "", "th", span=10), grid_cell("", span=2)],
        [grid_cell("Standing", "", "th"), *results, grid_cell("", span=2)],
        [grid_cell(each, "", "th") for each in headings],
        *map(row, decisions),
    ]
    exceptions = text(_exceptions(decisions)) if any(map(_worse, decisions)) else ""
    return block(
        f"<div><b>{text(shown._title())}</b></div>",
        grid(rows, [11, *[7] * 10, 11, 8], "font-size:11px;line-height:1"),
        '<div style="font-size:12px">Each row is a window, and each figure is chance × (draw − '
        f"stand). Orange (+): a card helps. Purple (−): it hurts. {exceptions}</div>",
        style="max-width:780px",
    )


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


def _exceptions(decisions: Iterable[Decision]) -> str:
    worse = sum(map(_worse, decisions))
    if not worse:
        return "No table cell has the worse move."
    return f"The rule is not the better move in {counted(worse, 'table cell')}, marked “!”."


def _third(third: int | None) -> str:
    return "Stood" if third is None else str(third)
