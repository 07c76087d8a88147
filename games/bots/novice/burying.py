"""Bury low singles from short side suits, keeping trumps, aces, sets and points."""

from games.rules.cards import POINTS, Card, Cards, without
from games.rules.order import PLAIN_STEPS, TRUMPS, Order
from games.rules.views import SeatView


def choose_burial(view: SeatView) -> Cards:
    order, hand = view.order, view.hand
    for _ in view.kitty:
        _, cheapest = min((_worth(order, hand, card), card) for card in set(hand))
        hand = without(hand, [cheapest])
    return without(view.hand, hand)


def _worth(order: Order, hand: Cards, card: Card) -> float:
    suit, step = order.suit[card], order.step[card]
    if suit == TRUMPS:
        return 100 + step + POINTS[card]
    is_top = step == PLAIN_STEPS - 1
    length = len(order.in_suit(hand, suit))
    return length + step / 4 + POINTS[card] * 0.8 + 30 * is_top + 8 * (hand.count(card) - 1)
