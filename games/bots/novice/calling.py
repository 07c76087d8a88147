"""Call the first copies of the top cards of which the hand holds fewest."""

from games.rules.calls import Calls, call_for, side_cards
from games.rules.views import SeatView


def choose_calls(view: SeatView) -> Calls:
    seen = view.hand + view.kitty
    cards = sorted(
        side_cards(view.order), key=lambda card: (-view.order.step[card], seen.count(card))
    )
    return tuple(call_for(card, 1) for card in cards[: view.variant.call_count])
