"""What a seat can work out from the cards that it has seen."""

from collections import Counter

from games.rules.cards import DECK, Cards
from games.rules.order import TRUMPS, PlayingSuit
from games.rules.seats import Seat
from games.rules.tricks.leading import is_beaten
from games.rules.tricks.units import Unit
from games.rules.views import SeatView


class CardCount:
    def __init__(self, view: SeatView) -> None:
        self._order = view.order
        self._voids: set[tuple[Seat, PlayingSuit]] = set()
        unseen = Counter(DECK * view.decks)
        unseen.subtract(view.hand + view.kitty)
        for plays in (*(trick.plays for trick in view.tricks), view.plays):
            for play in plays:
                unseen.subtract(play.cards)
                led = self._order.suit[plays[0].cards[0]]
                if self._order.sole_suit(play.cards) != led:
                    self._voids.add((play.seat, led))
        self.unseen: Cards = tuple(unseen.elements())

    def has_shown_out(self, seat: Seat, suit: PlayingSuit) -> bool:
        return (seat, suit) in self._voids

    def is_void(self, seat: Seat, suit: PlayingSuit) -> bool:
        """Whether the seat has shown out of the suit, or none of it is left to hold."""
        return self.has_shown_out(seat, suit) or not self._order.in_suit(self.unseen, suit)

    def may_ruff(self, seat: Seat, suit: PlayingSuit) -> bool:
        return self.is_void(seat, suit) and not self.is_void(seat, TRUMPS)

    def is_top(self, unit: Unit) -> bool:
        """Whether nothing in its suit can beat the unit, however the unseen cards lie."""
        return not is_beaten(self._order, unit, self.unseen)
