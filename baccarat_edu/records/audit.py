"""Checking recorded rounds against the rules."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any, ClassVar

import pandas as pd

from ..game.rules import Rules
from .account import findings
from .faults import Fault, faults
from .sources import Sources, options_of, records

_FAULTS = {"file": "str", "line": "int64", "round": "int64", "problem": "str"}


class Audit(pd.DataFrame):
    """A DataFrame of faults that shows each in full, under an account of what was read.

    Attributes:
        passed_over: The `file`, `line`, `what` and `why` of each row, column and tab not read.
    """

    _metadata: ClassVar = ["passed_over", "_findings"]

    def _shown(self) -> Any:
        if list(self.columns) != list(_FAULTS):
            return pd.DataFrame(self)
        return replace(self._findings, faults=list(map(Fault._make, self.to_numpy())))

    def __repr__(self) -> str:
        return repr(self._shown())

    def _repr_html_(self) -> Any:
        return self._shown()._repr_html_()


def audit(
    *sources: Sources,
    rules: Rules | None = None,
    codes: Mapping[Any, str] | None = None,
    columns: Mapping[Any, str | None] | None = None,
    sheet: str | Iterable[str] | None = None,
    encoding: str | None = None,
) -> Audit:
    r"""Check recorded rounds against the rules, and say what became of every row.

    It returns a DataFrame with a row for each broken rule, wrong winner and unreadable round: its
    `file`, `line`, `round` and `problem`. Its attribute `passed_over` lists what was not read.
    The arguments are those of `read_history`, except `skip_unreadable`.

    >>> audit("Player,Banker,Winner\nK 4,9 Q,B\n3 3 2,5 2,P")
    text: 2 rows: 2 rounds. Cards checked in 2.
    text, line 3: Player drew on 6. Player draws on 0–5 and stands on 6 or 7.
    """
    options = options_of(rules, codes, columns, sheet, encoding)
    found = records(sources, options, go_on=True)
    result = Audit(pd.DataFrame(faults(found), columns=list(_FAULTS)).astype(_FAULTS))
    result.passed_over = pd.DataFrame(
        [(one.name, each.line, each.what, each.why) for one in found for each in one.passed_over],
        columns=["file", "line", "what", "why"],
    )
    result._findings = findings(found)
    return result
