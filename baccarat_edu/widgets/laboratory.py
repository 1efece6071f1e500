"""The rules laboratory: change a rule, and see the exact consequence."""

from collections.abc import Callable

import ipywidgets

from ..game.errors import BaccaratError, quoted
from ..game.rules import NAMED, Rules, rules_or_standard, typed_decks
from ..table.table import Table
from . import grid, laboratory_state
from .base import Described, State, View, source
from .table import TableView


class Workbench(View):
    """The grid, the settings and the odds. `open_table` is called to play by the rules."""

    _esm = source("base.js", "grid.js", "laboratory.js")
    _css = source("base.css", "laboratory.css")

    def __init__(self, rules: Rules, open_table: Callable[[Rules], None]) -> None:
        super().__init__()
        self._versions = [rules]
        self._open_table = open_table
        self._playing: Rules | None = None
        self._selected = grid.key((3, 8))
        self._shading = "move"
        self._refresh()

    @property
    def rules(self) -> Rules:
        return self._versions[-1]

    def _snapshot(self) -> State:
        shadings = laboratory_state.SHADINGS
        return laboratory_state.consequences(self.rules) | {
            "grid": grid.LAYOUT,
            "names": list(NAMED),
            "shadings": [[name, title] for name, (title, _) in shadings.items()],
            "shading": self._shading,
            "legend": shadings[self._shading][1],
            "settings": laboratory_state.settings(self.rules),
            "cells": laboratory_state.cells(self.rules, self._shading),
            "selection": laboratory_state.selection(self.rules, self._selected),
            "can_undo": len(self._versions) > 1,
            "can_reset": self.rules != self._versions[0],
            "table_is_behind": self._playing not in (None, self.rules),
        }

    def _change(self, rules: Rules) -> None:
        if rules != self.rules:
            self._versions.append(rules)

    def _on_select(self, key: str) -> None:
        self._selected = grid.key(grid.ENTRIES[key])

    def _on_flip(self, key: str | None = None) -> None:
        self._on_select(key or self._selected)
        entry = grid.ENTRIES[self._selected]
        draws = not grid.draws(self.rules, entry)
        if isinstance(entry, int):
            self._change(self.rules.with_player(entry, draws=draws))
        else:
            self._change(self.rules.with_banker(*entry, draws=draws))

    def _on_set(self, name: str, text: str) -> None:
        text = text.strip()
        if name == "named":
            self._change(Rules.named(text))
        elif name == "decks":
            self._change(self.rules.replace(decks=typed_decks(text)))
        else:
            is_rate = name != "tie_pays"
            try:
                self._change(self.rules.replace(**{name: text.rstrip("%") + "%" * is_rate}))
            except BaccaratError:  # whose advice is for Python, where 0.05 is 5%
                rule = (
                    "A commission is a percentage from 0 to under 100, such as 2.5"
                    if is_rate
                    else "A tie pays from 0 to 1,000,000 to 1, such as 9"
                )
                raise BaccaratError(f"{rule}, not {quoted(text)}.") from None

    def _on_shade(self, name: str) -> None:
        if name in laboratory_state.SHADINGS:
            self._shading = name

    def _on_undo(self) -> None:
        if len(self._versions) > 1:
            self._versions.pop()

    def _on_reset(self) -> None:
        self._change(self._versions[0])

    def _on_play(self) -> None:
        if self._playing != self.rules:  # a second click must not clear a game in progress
            self._open_table(self.rules)
            self._playing = self.rules


class Laboratory(Described, ipywidgets.VBox):
    """The workbench, and under it the table that it last opened."""

    def __init__(self, rules: Rules) -> None:
        self._workbench = Workbench(rules, self._open_table)
        super().__init__([self._workbench])

    @property
    def rules(self) -> Rules:
        """The rules as they now stand in the laboratory."""
        return self._workbench.rules

    def _open_table(self, rules: Rules) -> None:
        self.children = (self._workbench, TableView(Table(rules=rules)))

    def __repr__(self) -> str:
        edges = ", ".join(f"{row[0]} {row[1]}" for row in self._workbench.state["edges"][1:])
        return f"Rules laboratory: {self.rules!r}\nHouse edges: {edges}"


def laboratory(rules: Rules | None = None) -> Laboratory:
    """Change any rule and see the exact odds follow. Its `rules` are those on the screen."""
    return Laboratory(rules_or_standard(rules))
