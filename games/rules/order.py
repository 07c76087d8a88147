"""Which suit each card belongs to in a round, and its step there."""

from collections.abc import Iterable
from functools import cache
from typing import Final, Literal, TypeAlias

from games.rules.cards import BIG_JOKER, DECK, LITTLE_JOKER, RANKS, SUITS, Card, Cards, Rank, Suit
from games.rules.house import STANDARD, HouseRules

PlayingSuit: TypeAlias = Suit | Literal["T"]
"""A side suit, or the trumps, which count as one suit."""

TRUMPS: Final = "T"
PLAIN_STEPS: Final = len(RANKS) - 1
"""One more than an ace's step, or at level A a king's, whatever ranks have been taken out."""


class Order:
    """The order of cards for one level and trump. Get it from `order_for`."""

    def __init__(self, always_trumps: tuple[Rank, ...], trump: Suit | None) -> None:
        """The ranks that are trumps in every suit go from the lowest, and the level is last."""
        self.level = always_trumps[-1]
        self.trump = trump
        self.suit: dict[Card, PlayingSuit] = {}
        self.step: dict[Card, int] = {}
        plain = [rank for rank in RANKS if rank not in always_trumps]
        for suit in SUITS:
            for step, rank in enumerate(plain, PLAIN_STEPS - len(plain)):
                self._place(suit + rank, TRUMPS if suit == trump else suit, step)
        step = PLAIN_STEPS if trump else PLAIN_STEPS + 1
        for rank in always_trumps:
            for suit in SUITS:
                self._place(suit + rank, TRUMPS, step + (suit == trump))
            step += 2 if trump else 1
        self._place(LITTLE_JOKER, TRUMPS, step)
        self._place(BIG_JOKER, TRUMPS, step + 1)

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


_order = cache(Order)


def order_for(level: Rank, trump: Suit | None, house: HouseRules = STANDARD) -> Order:
    return _order(("2", level) if house.twos_are_trumps and level != "2" else (level,), trump)
