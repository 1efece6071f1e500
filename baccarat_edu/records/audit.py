"""Checking recorded rounds against the rules."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from ..game.rules import Rules, rules_or_standard
from .faults import faults
from .sources import Sources, records

if TYPE_CHECKING:
    import pandas as pd


def audit(
    *sources: Sources, rules: Rules | None = None, codes: Mapping[Any, str] | None = None
) -> "pd.DataFrame":
    """A row for each broken rule, wrong winner and unreadable round: its `line` and `problem`.

    It reads whatever `read_history` reads.

    >>> audit("Player,Banker,Winner\\nK 4,9 Q,B\\n3 3 2,5 2,P")
    text, line 3: Player drew on 6. Player draws on 0–5 and stands on 6 or 7.
    """
    from ..views.faults import Faults

    found = faults(records(sources, rules_or_standard(rules), codes, go_on=True))
    return Faults.of(found)
