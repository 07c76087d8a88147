"""Which suit each card belongs to in a round, and its step there."""

from collections.abc import Iterable
from functools import cache
from typing import Final, Literal, TypeAlias

from games.rules.cards import BIG_JOKER, DECK, LITTLE_JOKER, RANKS, SUITS, Card, Cards, Rank, Suit

PlayingSuit: TypeAlias = Suit | Literal["T"]
"""A side suit, or the trumps, which count as one suit."""

TRUMPS: Final = "T"
PLAIN_STEPS: Final = len(RANKS) - 1


class Order:
    """The order of cards for one level and trump. Get it from `order_for`."""

    def __init__(self, level: Rank, trump: Suit | None) -> None:
        self.level = level
        self.trump = trump
        self.suit: dict[Card, PlayingSuit] = {}
        self.step: dict[Card, int] = {}
        for suit in SUITS:
            for step, rank in enumerate(rank for rank in RANKS if rank != level):
                self._place(suit + rank, TRUMPS if suit == trump else suit, step)
            self._place(suit + level, TRUMPS, PLAIN_STEPS + (trump in (suit, None)))
        self._place(LITTLE_JOKER, TRUMPS, PLAIN_STEPS + 2)
        self._place(BIG_JOKER, TRUMPS, PLAIN_STEPS + 3)

        suits = (TRUMPS, *SUITS)
        ranked = sorted(DECK, key=lambda card: (suits.index(self.suit[card]), -self.step[card]))
        self._position = {card: position for position, card in enumerate(ranked)}

    def _place(self, card: Card, suit: PlayingSuit, step: int) -> None:
        self.suit[card] = suit
        self.step[card] = step

    def sorted(self, cards: Iterable[Card]) -> Cards:
        """Sort trumps first, and each suit from the top. Cards on one step go by S, H, C, D."""
        return tuple(sorted(cards, key=self._position.__getitem__))

    def in_suit(self, cards: Iterable[Card], suit: PlayingSuit) -> Cards:
        suit_of = self.suit
        return tuple([card for card in cards if suit_of[card] == suit])

    def sole_suit(self, cards: Cards) -> PlayingSuit | None:
        """The suit that all the cards share, if there is one."""
        suits = set(map(self.suit.__getitem__, cards))
        return suits.pop() if len(suits) == 1 else None


@cache
def order_for(level: Rank, trump: Suit | None) -> Order:
    return Order(level, trump)
