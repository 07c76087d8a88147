"""Who is likely to end on whose side, from the calls and the seat's own cards alone."""

from math import prod
from typing import Final

from games.bots.large_tables.weights import Weights
from games.rules.calls import Call, card_of, copy_of, reached
from games.rules.cards import Cards
from games.rules.results.possible_scores import POINTS_PER_DECK
from games.rules.results.scoring import BANDS_TO_WIN, band_points
from games.rules.seats import Seat
from games.rules.views import SeatView

IN_REACH: Final = 0.75
"""The chance of playing a called copy, for a seat that holds all the copies up to it."""
LOST_CALL: Final = 150
"""In points: more than a trick is ever worth, so that a call is lost only when it must be."""


class Sides:
    def __init__(self, view: SeatView, weights: Weights) -> None:
        self._view, self._weights, self._played = view, weights, view.played
        self._open = [call for call in view.open_calls if self._can_come(call)]
        mine = [self._chance_of_playing(call) for call in self._open]
        outside = [seat for seat in view.variant.seats_after(view.seat) if seat not in view.side]
        theirs = 1 - prod(1 - (1 - chance) / len(outside) for chance in mine)
        self.defends = [1.0 if seat in view.side else theirs for seat in view.variant.every_seat]
        """By seat, the chance that it ends on the banker's side."""
        if view.seat not in view.side:
            self.defends[view.seat] = 1 - prod(1 - chance for chance in mine)

    def together(self, one: Seat, other: Seat) -> float:
        """Return the chance that two seats end on the same side."""
        if one == other:
            return 1
        first, second = self.defends[one], self.defends[other]
        return first * second + (1 - first) * (1 - second)

    def worth_of_answering(self, play: Cards) -> float:
        """Return what the play gains by making the seat a friend, or loses by wasting a call."""
        weights = self._weights
        answered = len(reached(self._open, self._played + play)) if self._open else 0
        if not answered or self._view.seat in self._view.side:
            return -LOST_CALL * answered
        joining = weights.joining + weights.joining_winners * self._attackers_behind()
        return joining - LOST_CALL * (answered - 1)

    def draws_out_a_friend(self, lead: Cards) -> bool:
        """Whether the banker's side leads a called card's suit."""
        view = self._view
        suits = {view.order.suit[card_of(call)] for call in self._open}
        return view.seat in view.side and view.order.suit[lead[0]] in suits

    def _attackers_behind(self) -> float:
        """Return how many bands the attackers, without this seat, are behind a winning pace."""
        view = self._view
        due = BANDS_TO_WIN * sum(view.points) / (POINTS_PER_DECK * view.decks)
        return due - (view.captured - view.points[view.seat]) / band_points(view.decks)

    def _can_come(self, call: Call) -> bool:
        return copy_of(call) <= self._view.decks - self._view.kitty.count(card_of(call))

    def _chance_of_playing(self, call: Call) -> float:
        view, card = self._view, card_of(call)
        held, gone = view.hand.count(card), self._played.count(card)
        share = held / (view.decks - gone - view.kitty.count(card))
        if view.seat in view.side:
            return float(share == 1)
        return max(share, IN_REACH) if held >= copy_of(call) - gone else share
