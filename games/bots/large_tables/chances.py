"""The chances that a seat which is still to play can beat some cards."""

from collections import Counter
from functools import lru_cache
from math import comb, prod
from typing import Final, NamedTuple

from games.bots.counting import CardCount
from games.rules.cards import Cards
from games.rules.order import TRUMPS, PlayingSuit
from games.rules.seats import Seat
from games.rules.tricks.units import Unit, read_units
from games.rules.views import SeatView

BURIER_IS_VOID: Final = 0.2
"""In a side suit, since burying empties suits."""


class Threat(NamedTuple):
    seat: Seat
    tops: float
    """The chance that it can beat the cards in their own suit, by following or by over-ruffing."""
    ruffs: float
    """The chance that it can ruff the lead."""


class Chances:
    def __init__(self, view: SeatView, count: CardCount) -> None:
        self._view, self._order = view, view.order
        self._unseen: dict[PlayingSuit, Counter[str]] = {}
        self._shares: dict[PlayingSuit, dict[Seat, float]] = {}
        others = view.variant.seats_after(view.seat)
        hidden_kitty = 0 if view.kitty else view.variant.kitty_size(view.decks)
        for suit in set(self._order.suit.values()):
            self._unseen[suit] = Counter(self._order.in_suit(count.unseen, suit))
            holders = [seat for seat in others if not count.has_shown_out(seat, suit)]
            room = len(holders) * len(view.hand) + (0 if suit == TRUMPS else hidden_kitty)
            share = len(view.hand) / room if holders else 0
            self._shares[suit] = {seat: share * (seat in holders) for seat in others}

    def threats(self, lead: Cards, best: Cards) -> list[Threat]:
        """List what each later seat could do against the cards that are winning."""
        led, suit = self._order.suit[lead[0]], self._order.suit[best[0]]
        units = read_units(self._order, lead)
        main = read_units(self._order, best)[0]
        threats = []
        for seat in self._view.still_to_play:
            void = 0 if led == TRUMPS else self._void(seat, led)
            ruffs = void and void * prod(self._holds(seat, TRUMPS, unit, -1) for unit in units)
            # A throw that stands cannot be beaten in its own suit.
            is_open = len(units) == 1 or suit != led
            tops = is_open and self._holds(seat, suit, main, self._order.step[main.faces[0]])
            threats.append(Threat(seat, tops if suit == led else tops * ruffs, ruffs))
        return threats

    def _void(self, seat: Seat, suit: PlayingSuit) -> float:
        chance = (1 - self._shares[suit][seat]) ** self._unseen[suit].total()
        return max(chance, BURIER_IS_VOID * (seat == self._view.burier))

    def _holds(self, seat: Seat, suit: PlayingSuit, like: Unit, above: int) -> float:
        """Return the chance that the seat holds a unit of this size whose top is above a step."""
        share, step = self._shares[suit][seat], self._order.step
        sets = {
            card: _at_least(like.width, copies, share)
            for card, copies in self._unseen[suit].items()
        }
        by_step = {step[card]: chance for card, chance in sets.items()}
        below = range(1, len(like.faces))
        return 1 - prod(
            1 - chance * prod(by_step.get(step[card] - down, 0) for down in below)
            for card, chance in sets.items()
            if step[card] > above
        )


@lru_cache(maxsize=4096)
def _at_least(wanted: int, copies: int, share: float) -> float:
    return sum(
        comb(copies, held) * share**held * (1 - share) ** (copies - held)
        for held in range(wanted, copies + 1)
    )
