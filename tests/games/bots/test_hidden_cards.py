"""No bot's move changes when the cards that it cannot see are swapped."""

from functools import partial
from random import Random

import numpy as np
import pytest

from games.bots import club, novice
from games.bots.kernel import board as b
from games.bots.kernel.loading import board_of
from games.bots.kernel.playouts import lay_out
from games.bots.kernel.weights import weights_for
from games.bots.master import search
from games.bots.master.learned import networks
from games.bots.master.learned import scratch as at
from games.bots.master.learned.policy import weigh_options
from games.rules.state import Phase
from games.rules.views import view_of
from tests.games.bots.test_master import in_play, layout_of
from tests.games.rules.test_whole_rounds import FOUR_SEATS, MORE_SEATS, reshuffle_unseen, states


@pytest.mark.slow
@pytest.mark.parametrize("case", FOUR_SEATS[::2] + MORE_SEATS, ids=str)
def test_in_any_phase(case):
    random, all_states = Random(case[1]), states(*case)[:-1]
    bots = [novice.choose, club.choose]
    if all_states[0].variant.seats == 4:
        bots.append(partial(search.choose, seed=7, budget=500))
    firsts = {state.phase: state for state in reversed(all_states)}
    for state in [*firsts.values(), *random.sample(all_states, 4)]:
        seat = random.randrange(4) if state.turn is None else state.turn
        other = reshuffle_unseen(state, seat, state.deal_size, random)
        for bot in bots:
            one, another = (bot(view_of(each, seat, state.deal_size)) for each in (state, other))
            assert one == another


@pytest.mark.parametrize("decks", [2, 3, 4])
def test_nor_in_a_playout_where_every_hand_is_on_the_board(decks):
    def logits(state):
        s = board_of(view_of(state, state.turn)) + [0] * (at.BOARD_SIZE - b.BOARD_SIZE)
        lay_out(s, layout_of(state))
        x = np.zeros(at.SIZE, np.float32)
        weigh_options(s, weights_for(decks), networks.trained(), x)
        return s[at.OPTION_COUNT :], x[at.LOGITS :].tolist()

    for state in [each for each in in_play(decks, 0) if each.phase is Phase.PLAYING][::3]:
        assert logits(state) == logits(reshuffle_unseen(state, state.turn, 0, Random(1)))
