"""Exchange the kitty (炒地皮) unless the new trump would be clearly worse for the side."""

from typing import Final

from games.rules.cards import DECK, Cards, Suit, printed_suit
from games.rules.order import TRUMPS, order_for
from games.rules.views import SeatView

KITTY_IS_WORTH: Final = 2
"""In trumps, to a side that has not buried."""
TO_OVERRULE_PARTNER: Final = 3


def choose_exchange(view: SeatView) -> Cards:
    """Return the fewest cards that name the best trump, or none to pass."""

    def surplus(trump: Suit | None) -> float:
        """Return the trumps that the hand would have beyond its share."""
        held = order_for(view.level, trump, view.house).in_suit(view.hand, TRUMPS)
        plain = len(order_for(view.level, None, view.house).in_suit(DECK, "S")) if trump else 0
        return len(held) - plain * len(view.hand) / len(DECK)

    best = max(view.offers, key=lambda each: surplus(printed_suit(each.cards[0])), default=None)
    if best is None:
        return ()
    is_partners = view.burier in view.allies or (
        view.standing and view.standing.seat in view.allies
    )
    gain = surplus(printed_suit(best.cards[0])) - surplus(view.trump)
    return best.cards if gain >= (TO_OVERRULE_PARTNER if is_partners else -KITTY_IS_WORTH) else ()
