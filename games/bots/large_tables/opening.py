"""Burying and calling, so that the banker can ruff early and can lead to a friend."""

from games.bots.large_tables.weights import Weights
from games.rules.calls import Call, Calls, call_for, side_cards
from games.rules.cards import POINTS, Card, Cards, without
from games.rules.order import PLAIN_STEPS, TRUMPS
from games.rules.views import SeatView


def choose_burial(view: SeatView, weights: Weights) -> Cards:
    """Empty short suits, but keep a card with which to lead to a friend."""
    hand, shown = view.hand, view.exchanges[-1].cards if view.exchanges else ()
    for _ in view.kitty:
        worths = ((_worth(view, weights, hand, card), card) for card in set(without(hand, shown)))
        hand = without(hand, [min(worths)[1]])
    return without(view.hand, hand)


def _worth(view: SeatView, weights: Weights, hand: Cards, card: Card) -> float:
    order = view.order
    suit, step = order.suit[card], order.step[card]
    if suit == TRUMPS:
        return 100 + step + POINTS[card]
    if step == PLAIN_STEPS - 1:
        return 50
    length = len(order.in_suit(hand, suit))
    is_guarded = 2 * len(order.in_suit(hand, TRUMPS)) >= view.variant.hand_size(view.decks)
    will_call = view.variant.call_count > 0 and view.seat == view.banker
    return (
        length
        + weights.buried_rank * step / PLAIN_STEPS
        + (weights.guarded_ten if is_guarded else weights.buried_ten) * POINTS[card] / 10
        + weights.buried_set * (hand.count(card) - 1)
        + weights.way_to_friend * (will_call and length == 1)
    )


def choose_calls(view: SeatView) -> Calls:
    """Call high cards that others must hold, each the first copy after the banker's own."""
    ranked: list[tuple[float, Call]] = []
    for card in side_cards(view.order):
        held = view.hand.count(card)
        last = view.decks - view.kitty.count(card)
        can_lead_to = any(
            each != card for each in view.order.in_suit(view.hand, view.order.suit[card])
        )
        promise = 3 * view.order.step[card] + 2 * can_lead_to - held
        ranked += [
            (promise - 4 * (copy - held - 1), call_for(card, copy))
            for copy in range(held + 1, last + 1)
        ]
    return tuple(call for _promise, call in sorted(ranked, reverse=True)[: view.variant.call_count])
