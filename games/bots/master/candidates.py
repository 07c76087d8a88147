"""The moves that the search compares. The heuristic's own comes first, unless it is a groan."""

from collections.abc import Iterator
from itertools import chain, combinations, islice, product
from typing import Final

from games.bots import club
from games.bots.counting import CardCount
from games.bots.groans import Onlooker
from games.bots.kernel import board as b
from games.bots.kernel import weights as k
from games.bots.kernel.burying import choose_burial
from games.bots.kernel.loading import board_of, chosen_cards
from games.bots.kernel.playouts import choose_play
from games.rules.cards import POINTS, Cards, points_in
from games.rules.order import TRUMPS
from games.rules.seats import side_of
from games.rules.state import Phase
from games.rules.tricks.legal_plays import follow_with, legal_plays
from games.rules.tricks.units import Unit, read_units
from games.rules.tricks.winning import winning_play
from games.rules.views import SeatView

MOST_CANDIDATES: Final = 28


def candidates_for(view: SeatView) -> list[Cards]:
    others = _burials if view.phase is Phase.BURYING else _follows if view.lead else _leads
    distinct = dict.fromkeys(map(view.order.sorted, chain([club.choose(view)], others(view))))
    onlooker = Onlooker(view)
    decent = (move for move in distinct if not onlooker.groan_at(move))
    return list(islice(decent, MOST_CANDIDATES)) or list(distinct)[:1]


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


def _leads(view: SeatView) -> Iterator[Cards]:
    order, count = view.order, CardCount(view)
    suits = [
        read_units(order, order.in_suit(view.hand, suit))
        for suit in dict.fromkeys(order.suit[card] for card in view.hand)
    ]
    for units in suits:
        yield from (unit.cards for unit in units if unit.width > 1)
        yield from _throws(view, count, units)
    for units in suits:
        singles = [unit.cards for unit in units if unit.width == 1]
        plain = [cards for cards in singles if not POINTS[cards[0]]]
        yield from (*singles[:1], *plain[-1:])
    for units in suits:
        yield from (unit.cards for unit in units if unit.width == 1 and POINTS[unit.cards[0]])
        yield order.sorted(card for unit in units for card in unit.faces)[:1]
    yield from ((card,) for card in view.hand)


def _throws(view: SeatView, count: CardCount, units: tuple[Unit, ...]) -> Iterator[Cards]:
    """Yield the throw that is sure to stand, and then riskier ones for the playouts to price."""
    sure = tuple(card for unit in units if count.is_top(unit) for card in unit.cards)
    if sure:
        yield sure
    # Playouts know nothing of a fine.
    if view.house.failed_throw_costs:
        return
    unsure = [unit for unit in units if not count.is_top(unit)]
    sets = [unit.cards for unit in unsure if unit.width > 1]
    if sure and unsure:
        yield sure + unsure[0].cards
    if len(sets) > 1:
        yield sure + sets[0] + sets[1]
    if len(view.hand) == sum(len(unit.cards) for unit in units):
        yield view.hand


def _follows(view: SeatView) -> Iterator[Cards]:
    order, lead = view.order, view.plays[0].cards
    if len(lead) == 1:
        yield from (
            (card,) for card in order.in_suit(view.hand, order.suit[lead[0]]) or view.hand[::-1]
        )
        return
    s = board_of(view)
    for name, change in (
        (k.OUR_LEAD, 200),
        (k.OUR_LEAD, -200),
        (k.SIDE_POINT, 3),
        (k.SIDE_POINT, -3),
    ):
        w = k.weights_for(view.decks)
        w[name] += change
        choose_play(s, w)
        yield club.made_legal(view, chosen_cards(order, s))
    rising = view.hand[::-1]
    cheapest = sorted(rising, key=lambda card: (POINTS[card], view.hand.count(card)))
    for suit in dict.fromkeys(order.suit[card] for card in cheapest):
        preferred = sorted(cheapest, key=lambda card: order.suit[card] != suit)
        yield follow_with(order, lead, tuple(preferred), view.house)
    yield from islice(legal_plays(order, view.hand, lead, view.house), MOST_CANDIDATES // 2)
