"""An audit's DataFrame, which shows each problem in full where pandas would cut it short."""

from collections.abc import Iterable
from typing import Any

import pandas as pd

from ..records.faults import Fault
from .html import block, table, text

_TYPES = {"file": "str", "line": "int64", "round": "int64", "problem": "str"}
_MOST_SHOWN = 60
_NONE = "No faults found."


class Faults(pd.DataFrame):
    """A DataFrame in all but its looks. Whatever is made from it is a plain one."""

    @classmethod
    def of(cls, faults: Iterable[Fault]) -> "Faults":
        return cls(pd.DataFrame(faults, columns=list(_TYPES)).astype(_TYPES))

    def _shown(self) -> tuple[list[Fault], str]:
        rows = self.head(_MOST_SHOWN).itertuples(index=False)
        more = len(self) - _MOST_SHOWN
        return [Fault(*row) for row in rows], f"... and {more:,} more." if more > 0 else ""

    def __repr__(self) -> str:
        if list(self.columns) != list(_TYPES):
            return str(super().__repr__())
        shown, more = self._shown()
        return "\n".join([*map(str, shown), more]).strip() or _NONE

    def _repr_html_(self) -> Any:
        if list(self.columns) != list(_TYPES):
            return super()._repr_html_()
        shown, more = self._shown()
        if not shown:
            return block(_NONE)
        rows = [[text(cell) for cell in fault] for fault in shown]
        return block(table(list(_TYPES), rows, align="lrrl"), more)
