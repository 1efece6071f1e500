"""Probability through baccarat. Only the names in `__all__` are public.

>>> import baccarat_edu as bac
>>> bac.exact_odds().banker
45.8653% (139963802512/305162919061)
"""

from importlib import import_module as _import_module
from typing import Any as _Any

# Each name is imported when first used, so that importing the package is instant.
_HOMES = {
    "BaccaratError": "game.errors",
    "cards": "game.cards",
    "total": "game.cards",
    "Rules": "game.rules",
    "deal": "game.shoe",
    "exact_odds": "odds.exact",
    "banker_decision": "odds.decisions",
    "player_decision": "odds.decisions",
    "compare": "odds.comparison",
    "formula": "odds.formula",
    "chemin_de_fer": "odds.chemin_de_fer",
    "simulate": "odds.simulation",
    "odds_of_shoes": "odds.many_shoes",
    "effects_of_removal": "odds.counting",
    "edges_through_shoes": "odds.counting",
    "flat_bets": "odds.flat_bets",
    "roads": "records.roads",
    "read_history": "records.history",
    "audit": "records.audit",
    "goodness_of_fit": "records.fit",
    "Table": "table.table",
    "compare_systems": "table.evenings",
    "picture": "views.picture",
    "play": "widgets.table",
    "laboratory": "widgets.laboratory",
    "drill": "widgets.drill",
    "check": "course.check",
}
__all__ = sorted(_HOMES)


def __getattr__(name: str) -> _Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    globals()[name] = getattr(_import_module(f".{_HOMES[name]}", __name__), name)
    return globals()[name]


def __dir__() -> list[str]:
    return __all__
