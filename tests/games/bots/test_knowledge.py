from collections import Counter

import pytest

from games.bots.master.knowledge import Knowledge
from games.rules.seats import SEATS
from games.rules.views import view_of
from tests.games.rules.test_whole_rounds import FOUR_SEATS, states


@pytest.mark.slow
@pytest.mark.parametrize("case", FOUR_SEATS, ids=str)
def test_what_the_search_deduces_is_true(case):
    for state in states(*case):
        if state.turn is not None:
            known = Knowledge(view_of(state, state.turn))
            assert known.deal_the_rest()
            for seat in set(SEATS) - {state.banker}:
                assert known.certain[seat] <= Counter(state.hands[seat])
