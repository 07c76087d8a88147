"""Legal plays to offer: the raw material of hints and of bots."""

from collections.abc import Iterator

from games.rules.cards import POINTS, Cards, without
from games.rules.house import STANDARD, HouseRules
from games.rules.order import TRUMPS, Order
from games.rules.tricks.answers import Answers
from games.rules.tricks.following import claimable_cards
from games.rules.tricks.units import read_units, shape_of


def legal_plays(
    order: Order, hand: Cards, lead: Cards | None, house: HouseRules = STANDARD
) -> Iterator[Cards]:
    """A varied choice of distinct legal plays, never empty and never every one.

    A lead offered here is one unit, since nothing may tell whether a throw would stand.
    """
    seen = set()
    for play in _leads(order, hand) if lead is None else _follows(order, hand, lead, house):
        if play not in seen:
            seen.add(play)
            yield play


def follow_with(order: Order, lead: Cards, preferred: Cards, house: HouseRules = STANDARD) -> Cards:
    """A legal follow from a whole hand, leaning to the cards that come first in it."""
    suit = order.suit[lead[0]]
    held = order.in_suit(preferred, suit)
    if len(held) <= len(lead):
        return order.sorted(held + without(preferred, held)[: len(lead) - len(held)])
    shape = shape_of(order, lead)
    claimed = claimable_cards(order, shape, held, house) if shape[0].width > 1 else ()
    sets = Answers(order, shape, claimed).best_sets() if claimed else ()
    return order.sorted(sets + without(held, sets)[: len(lead) - len(sets)])


def ruff_with(order: Order, lead: Cards, preferred: Cards) -> Cards | None:
    """The trumps that come nearest to the lead's shape, if the hand may ruff at all."""
    trumps = order.in_suit(preferred, TRUMPS)
    if order.in_suit(preferred, order.suit[lead[0]]) or len(trumps) < len(lead):
        return None
    sets = Answers(order, shape_of(order, lead), trumps).best_sets()
    return order.sorted(sets + without(trumps, sets)[: len(lead) - len(sets)])


def _leads(order: Order, hand: Cards) -> Iterator[Cards]:
    hand = order.sorted(hand)
    for suit in dict.fromkeys(order.suit[card] for card in reversed(hand)):
        yield from (unit.cards for unit in read_units(order, order.in_suit(hand, suit)))
    yield from ((card,) for card in hand)


def _follows(order: Order, hand: Cards, lead: Cards, house: HouseRules) -> Iterator[Cards]:
    """Yield follows from the cheapest cards up, and then with points or strength first."""
    falling = order.sorted(hand)
    rising = falling[::-1]
    cheapest = tuple(sorted(rising, key=POINTS.__getitem__))
    for face in dict.fromkeys(cheapest):
        preferred = tuple(sorted(cheapest, key=face.__ne__))
        yield follow_with(order, lead, preferred, house)
        if ruff := ruff_with(order, lead, preferred):
            yield ruff
    yield follow_with(order, lead, cheapest[::-1], house)
    yield follow_with(order, lead, falling, house)
