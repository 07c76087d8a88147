"""Declare a suit that is long in the hand."""

from typing import Final

from games.rules.cards import Cards, Suit, printed_suit
from games.rules.declaring import Offer
from games.rules.order import TRUMPS, order_for
from games.rules.views import SeatView

SHARE_OF_CONSTANT_TRUMPS_FOR_NO_TRUMP: Final = 0.2


def choose_declaration(view: SeatView) -> Cards:
    wanted = [offer for offer in view.offers if _is_wanted(view, offer)]
    if not wanted:
        return ()
    return max(wanted, key=lambda offer: (_length(view, offer.cards), len(offer.cards))).cards


def _is_wanted(view: SeatView, offer: Offer) -> bool:
    standing = view.standing
    if standing and standing.seat == view.seat:
        return True
    is_dealt = len(view.hand) == view.variant.hand_size(view.decks)
    if printed_suit(offer.cards[0]) is None:
        return is_dealt and _wants_no_trump(view)
    surplus = _length(view, offer.cards) - len(view.hand) / 4
    if standing:
        margin = 3 if standing.seat in view.allies else 1
        return surplus > 0 and _length(view, offer.cards) >= _length(view, standing.cards) + margin
    # In a first round, declaring also wins the bank, so an average suit will do.
    return len(view.hand) > 3 and surplus >= (0 if is_dealt or view.banker is None else 1.5)


def _wants_no_trump(view: SeatView) -> bool:
    """Whether the hand has many jokers and level cards, and few of the opponent's suit."""
    standing = view.standing
    if standing is None or standing.trump is None or standing.seat in view.allies:
        return False
    is_short = _length(view, standing.cards) < len(view.hand) / 5
    constant = len(order_for(view.level, None, view.house).in_suit(view.hand, TRUMPS))
    return is_short and constant >= len(view.hand) * SHARE_OF_CONSTANT_TRUMPS_FOR_NO_TRUMP


def _length(view: SeatView, shown: Cards) -> int:
    """How many plain cards the hand has in the suit that these cards name."""
    suit: Suit | None = printed_suit(shown[0])
    return len(order_for(view.level, None, view.house).in_suit(view.hand, suit)) if suit else 0
