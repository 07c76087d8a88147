"""Cards, in the one notation that the engine, the log, the socket and the tests share."""

from collections.abc import Iterable
from typing import Final, Literal, TypeAlias

Card: TypeAlias = str
"""Suit then rank (`ST`, `H5`), or a joker (`LJ`, `BJ`)."""
Cards: TypeAlias = tuple[Card, ...]
Rank: TypeAlias = Literal["2", "3", "4", "5", "6", "7", "8", "9", "T", "J", "Q", "K", "A"]
Suit: TypeAlias = Literal["S", "H", "C", "D"]
Decks: TypeAlias = Literal[2, 3, 4]

RANKS: Final[tuple[Rank, ...]] = ("2", "3", "4", "5", "6", "7", "8", "9", "T", "J", "Q", "K", "A")
SUITS: Final[tuple[Suit, ...]] = ("S", "H", "C", "D")
LITTLE_JOKER: Final = "LJ"
BIG_JOKER: Final = "BJ"
JOKERS: Final = (LITTLE_JOKER, BIG_JOKER)
DECK: Final[Cards] = (*(suit + rank for suit in SUITS for rank in RANKS), *JOKERS)

POINTS: Final = {card: {"5": 5, "T": 10, "K": 10}.get(card[1], 0) for card in DECK}


def parse_cards(text: str) -> Cards:
    cards = tuple(text.split())
    for card in cards:
        if card not in POINTS:
            raise ValueError(f"{card[:12]!r} is not a card, such as S2, HT or BJ")
    return cards


def format_cards(cards: Iterable[Card]) -> str:
    return " ".join(cards)


def rank_label(rank: str) -> str:
    """Return the rank as a card prints it: `10` for `T`."""
    return rank.replace("T", "10")


def printed_suit(card: Card) -> Suit | None:
    return next((suit for suit in SUITS if suit == card[0]), None)


def points_in(cards: Iterable[Card]) -> int:
    return sum(map(POINTS.__getitem__, cards))


def holds(hand: Cards, cards: Cards) -> bool:
    return all(hand.count(card) >= cards.count(card) for card in set(cards))


def without(hand: Cards, cards: Iterable[Card]) -> Cards:
    """The hand less one copy for each of the cards, in the order that it had."""
    rest = list(hand)
    for card in cards:
        rest.remove(card)
    return tuple(rest)
