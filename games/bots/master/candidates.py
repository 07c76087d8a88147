"""The moves that the search compares, the likeliest first. Groans are left out."""

from collections.abc import Iterator
from itertools import chain, combinations, islice, product
from typing import Final

import numpy as np

from games.bots import club
from games.bots.counting import CardCount
from games.bots.groans import Onlooker
from games.bots.kernel import board as b
from games.bots.kernel import weights as k
from games.bots.kernel.burying import choose_burial
from games.bots.kernel.loading import board_of, chosen_cards, faces_of
from games.bots.master.learned import networks
from games.bots.master.learned import scratch as at
from games.bots.master.learned.policy import weigh_options
from games.bots.master.native import Array
from games.rules.cards import Cards, points_in
from games.rules.order import TRUMPS
from games.rules.seats import side_of
from games.rules.state import Phase
from games.rules.tricks.legal_plays import legal_plays
from games.rules.tricks.units import read_units
from games.rules.tricks.winning import winning_play
from games.rules.views import SeatView

MOST_BURIALS: Final = 28
MOST_PLAYS: Final = 10


def candidates_for(view: SeatView) -> dict[Cards, float]:
    """Return each move with its logit, counted from the first's."""
    if view.phase is Phase.BURYING:
        burials = dict.fromkeys(chain([club.choose(view)], _burials(view)))
        return dict.fromkeys(islice(burials, MOST_BURIALS), 0.0)
    plays, onlooker = plays_by_policy(view, networks.trained()), Onlooker(view)

    def is_decent(play: Cards) -> bool:
        return not (onlooker.groan_at(play) or _risks_a_fine(view, play))

    if kept := list(islice(filter(is_decent, plays), MOST_PLAYS)):
        return {play: plays[play] - plays[kept[0]] for play in kept}
    others = islice(legal_plays(view.order, view.hand, view.lead, view.house), MOST_PLAYS)
    return dict.fromkeys(list(filter(is_decent, others)) or list(plays)[:1], 0.0)


def plays_by_policy(view: SeatView, n: Array) -> dict[Cards, float]:
    """Return the policy's options, made legal, with their logits and the highest first."""
    s, x = board_of(view) + [0] * (at.BOARD_SIZE - b.BOARD_SIZE), np.zeros(at.SIZE, np.float32)
    weigh_options(s, k.weights_for(view.decks), n, x)
    cards, logits = list(faces_of(view.order)), x[at.LOGITS :][: s[at.OPTION_COUNT]]
    plays: dict[Cards, float] = {}
    for option in np.argsort(-logits, kind="stable"):
        count, *faces = s[at.OPTIONS + option * at.OPTION_SIZE :][: at.OPTION_SIZE]
        play = club.made_legal(view, tuple(cards[face] for face in faces[:count]))
        plays.setdefault(view.order.sorted(play), float(logits[option]))
    return plays


def _risks_a_fine(view: SeatView, play: Cards) -> bool:
    """Playouts know nothing of the fine for a failed throw."""
    if view.plays or not view.house.failed_throw_costs:
        return False
    units = read_units(view.order, play)
    return len(units) > 1 and not all(map(CardCount(view).is_top, units))


def would_startle(view: SeatView, play: Cards, usual: Cards) -> bool:
    """Whether it gives the other side more points, or spends more trumps on a partner's trick."""
    if not view.plays:
        return False
    order, before = view.order, [each.cards for each in view.plays]
    if (len(before) - winning_play(order, [*before, play])) % 2:
        return points_in(play) > points_in(usual)
    is_partners = len(before) - winning_play(order, before) == 2
    return is_partners and len(order.in_suit(play, TRUMPS)) > len(order.in_suit(usual, TRUMPS))


def _burials(view: SeatView) -> Iterator[Cards]:
    """Yield the heuristic's burials as it is made keener on emptying suits, or on points."""
    s = board_of(view)
    suits = [suit for suit in range(b.TRUMP) if s[b.LENGTH + view.seat * b.SUITS + suit]]
    keen = [
        ((), 0),
        *product(combinations(suits, 1), (8, 40)),
        *product(combinations(suits, 2), [14]),
    ]
    # An attacker who has exchanged wins buried points back, multiplied, with the last trick.
    per_points = (0, 3, -1) if side_of(view.seat) == side_of(view.known_banker) else (0, 3, -4)
    for (favoured, keenness), per_point in product(keen, per_points):
        w = k.weights_for(view.decks)
        w[k.BURY_POINT] += per_point
        s[b.SUIT_BIAS : b.SUIT_BIAS + b.TRUMP] = [
            -keenness * (suit in favoured) for suit in range(b.TRUMP)
        ]
        choose_burial(s, w)
        yield chosen_cards(view.order, s)
