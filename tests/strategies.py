"""Random rules and shoes for property tests."""

from hypothesis import strategies as st

import baccarat_edu as bac
from baccarat_edu.game.rules import CELLS, STANDARD

edited_rules = st.builds(
    lambda totals, cells: bac.Rules(
        player_draws_on=STANDARD.player_draws_on ^ totals,
        banker_draws_on=STANDARD.banker_draws_on ^ cells,
    ),
    st.frozensets(st.integers(0, 7)),
    st.frozensets(st.sampled_from(CELLS), max_size=40),
)
shoes = st.lists(st.integers(0, 40), min_size=10, max_size=10).filter(lambda shoe: sum(shoe) >= 6)
six_ranks = st.lists(st.sampled_from("A23456789TJQK"), min_size=6, max_size=6)
