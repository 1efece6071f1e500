"""The rules laboratory: change a rule, and see the exact consequence."""

from collections.abc import Callable, Iterable

import ipywidgets

from ..analysis.decisions import changed_choices, flipped
from ..analysis.search import MAX_CHANGES_FOR_FAIR, search_rules
from ..game.bets import MAIN_BETS, Bet
from ..game.errors import BaccaratError, quoted
from ..game.rules import NAMED, STANDARD, Rules, rules_or_standard
from ..table.boxes import as_list, boxes_for
from ..table.table import Table, state_of
from ..views.html import minus
from . import grid, laboratory_state
from .base import State, View, WithTextFallback, source
from .table import TableView


class Workbench(View):
    """The grid, the settings and the odds. `show_table` puts a table's widget underneath."""

    _esm = source("base.js", "grid.js", "settings.js", "laboratory.js")
    _css = source("base.css", "laboratory.css")

    def __init__(
        self, rules: Rules, side_bets: list[Bet], show_table: Callable[[TableView], None]
    ) -> None:
        self._side_bets = side_bets
        usual = boxes_for(STANDARD, side_bets)
        self._titles = [[name, bet.title] for name, bet in usual.items()]
        self._standard = {name: laboratory_state.standard_edge(bet) for name, bet in usual.items()}
        self._go_to([rules])
        super().__init__()
        self._show_table = show_table
        self._felt: TableView | None = None
        self._selected = grid.key((3, 8))
        self._shading = "move"
        self._refresh()

    @property
    def rules(self) -> Rules:
        return self._history[-1]

    def _snapshot(self) -> State:
        rules, shadings = self.rules, laboratory_state.SHADINGS
        return self._consequences | {
            "grid": grid.LAYOUT,
            "names": list(NAMED),
            "bets": self._titles,
            "shadings": [[name, title] for name, (title, _) in shadings.items()],
            "shading": self._shading,
            "legend": shadings[self._shading][1],
            "settings": laboratory_state.settings(rules),
            "cells": laboratory_state.cells(rules, self._shading),
            "found": self._found,
            "selection": laboratory_state.selection(rules, self._selected),
            "can_undo": len(self._history) > 1,
            "can_reset": rules != self._history[0],
            "table_is_behind": self._felt is not None and self._felt.table.rules != rules,
        }

    def _go_to(self, history: list[Rules]) -> None:
        """The last rules are priced before they are kept: a user's bet may fail under them."""
        bets = boxes_for(history[-1], self._side_bets)
        self._consequences = laboratory_state.consequences(history[-1], bets, self._standard)
        self._history = history
        self._found: list[str] = []  # the moves that a search has just changed

    def _change(self, rules: Rules) -> None:
        if rules != self.rules:
            self._go_to([*self._history, rules])

    def _on_select(self, key: str) -> None:
        self._selected = key

    def _on_flip(self, key: str | None = None) -> None:
        self._on_select(key or self._selected)
        self._change(flipped(self.rules, [grid.ENTRIES[self._selected]]))

    def _on_set(self, name: str, text: str) -> None:
        text = text.strip()
        if name == "named":
            self._change(Rules.named(text))
        else:
            self._change(_with_setting(self.rules, name, text))

    def _on_search(self, bet: str, goal: str, limit: int | None) -> str:
        if goal == "fair" and (limit is None or limit > MAX_CHANGES_FOR_FAIR):
            raise BaccaratError(
                f"The fairest table is found by trying every set of changes, so choose "
                f"{MAX_CHANGES_FOR_FAIR} changes or fewer."
            )
        chosen = boxes_for(self.rules, self._side_bets)[bet]
        new = search_rules(chosen, self.rules, goal=goal, most_changes=limit)
        found = [grid.key(each) for each in changed_choices(self.rules, new)]
        if not found:
            within = "" if limit is None else " within that many changes"
            return f"No table{within} is nearer the goal, so nothing was changed."
        self._change(new)
        self._found, self._selected = found, found[0]
        edges = minus(new._search_summary)
        return f"{edges} The table marks what changed. Undo goes back."

    def _on_shade(self, name: str) -> None:
        self._shading = name

    def _on_undo(self) -> None:
        if len(self._history) > 1:
            self._go_to(self._history[:-1])

    def _on_reset(self) -> None:
        self._change(self._history[0])

    def _on_play(self) -> str:
        table = Table(rules=self.rules, side_bets=self._side_bets)
        if self._felt is None:
            self._felt = TableView(table)
            # The table's own Load table and Undo change its rules.
            self._felt.observe(lambda _change: self._refresh(), "rounds")
            self._show_table(self._felt)
            return ""
        if self._felt.table.rules == self.rules:
            return "The table below already plays by these rules."
        self._felt.replace_game(state_of(table))
        return "The table has a new game. Its Undo goes back, until a deal or a change in a cell."


def _with_setting(rules: Rules, name: str, text: str) -> Rules:
    """The rules with one setting as it was typed or chosen."""
    match name:
        case "naturals":
            return rules.replace(naturals=[int(total) for total in text.split()])
        case "decks" | "ranks":
            return rules.replace(**{name: text})
        case "tie_returns_stake":
            return rules.replace(tie_returns_stake=text == "yes")
    is_rate = name != "tie_pays"
    try:
        return rules.replace(**{name: text.rstrip("%") + "%" if is_rate else text})
    except BaccaratError:  # whose advice is for Python, where 0.05 is 5%
        rule = (
            "A commission is a percentage from 0 to under 100, such as 2.5"
            if is_rate
            else "A tie pays from 0 to 1,000,000 to 1, such as 9"
        )
        raise BaccaratError(f"{rule}, not {quoted(text)}.") from None


class Laboratory(WithTextFallback, ipywidgets.VBox):
    """The workbench, and under it the table that plays by its rules."""

    def __init__(self, rules: Rules, side_bets: list[Bet]) -> None:
        self._workbench = Workbench(rules, side_bets, self._show_table)
        super().__init__([self._workbench])

    @property
    def rules(self) -> Rules:
        """The rules as they now stand in the laboratory."""
        return self._workbench.rules

    def _show_table(self, felt: TableView) -> None:
        self.children = (self._workbench, felt)

    def __repr__(self) -> str:
        edges = ", ".join(f"{row[0]} {row[1]}" for row in self._workbench.state["edges"][1:])
        return f"Rules laboratory: {self.rules!r}\nHouse edges: {edges}"


def laboratory(rules: Rules | None = None, bets: Iterable[str | Bet] = ()) -> Laboratory:
    """Change the rules, or search for the best table, and see the exact odds follow.

    `bets` are side bets to price as well. The widget's `.rules` are those on the screen.

    >>> laboratory(bets=["dragon-7"])
    Rules laboratory: Rules()
    House edges: Player 1.2374%, Banker 1.0558%, Tie 14.4382%, Dragon 7 7.6062%
    """
    rules = rules_or_standard(rules)
    boxes = boxes_for(rules, [bet for bet in as_list(bets) if bet not in MAIN_BETS])
    return Laboratory(rules, [bet for name, bet in boxes.items() if name not in MAIN_BETS])
