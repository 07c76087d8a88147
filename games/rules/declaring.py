"""Declaring (亮主), overturning (反主), self-protection (自保) and exchanging (炒地皮)."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Final, Literal

from msgspec import Struct

from games.rules.cards import (
    BIG_JOKER,
    JOKERS,
    SUITS,
    Card,
    Cards,
    Decks,
    Rank,
    Suit,
    printed_suit,
)
from games.rules.house import STANDARD, HouseRules
from games.rules.refusals import Reason, Refused
from games.rules.seats import Seat

KINDS_RISING: Final = ("D", "C", "H", "S", *JOKERS)


class Declaration(Struct, frozen=True, omit_defaults=True):
    seat: Seat
    cards: Cards
    locked: bool
    protected: bool = False
    """Where suits rank and jokers beat protection: it is not locked, but no suit can beat it."""

    @property
    def trump(self) -> Suit | None:
        return printed_suit(self.cards[0])


class Offer(Struct, frozen=True):
    """A declaration that a seat may make now."""

    cards: Cards
    kind: Literal["declare", "overturn", "add", "protect", "exchange"]


def declare(
    decks: Decks,
    level: Rank,
    standing: Declaration | None,
    seat: Seat,
    cards: Cards,
    house: HouseRules = STANDARD,
) -> Declaration:
    """Return the declaration that stands once the seat shows these cards, or raise `Refused`.

    The cards include any that the seat showed before.
    """
    _check_declarable(decks, level, cards)
    is_joker = cards[0] in JOKERS
    if house.jokers_need_pair and is_joker and len(cards) < 2:
        raise Refused(Reason.NOT_DECLARABLE)
    # Every copy of a level card can be bettered only by jokers, so leaving it open is enough.
    protects = len(cards) == decks and (is_joker or not house.jokers_beat_protection)
    own = Declaration(
        seat, cards, protects, house.suits_rank and len(cards) == decks and not protects
    )
    if standing is None:
        return own
    if standing.locked:
        raise Refused(Reason.DECLARATION_LOCKED)
    if seat == standing.seat:
        if cards[0] != standing.cards[0] or len(cards) <= len(standing.cards):
            raise Refused(Reason.OWN_DECLARATION)
        return own
    by_suit = house.suits_rank and not standing.protected
    if len(cards) < 2 or _strength(cards, by_suit) <= _strength(standing.cards, by_suit):
        raise Refused(Reason.DECLARATION_TOO_WEAK)
    return Declaration(seat, cards, locked=protects and cards[0] == BIG_JOKER)


def offers(
    decks: Decks,
    level: Rank,
    standing: Declaration | None,
    seat: Seat,
    hand: Cards,
    house: HouseRules = STANDARD,
) -> Iterator[Offer]:
    """Every legal declaration from this hand: by card, and for each card the fewest first."""
    for card in declarable_cards(level):
        for copies in range(1, hand.count(card) + 1):
            with suppress(Refused):
                declaration = declare(decks, level, standing, seat, (card,) * copies, house)
                if standing and standing.seat != seat:
                    yield Offer(declaration.cards, "overturn")
                elif copies == decks:
                    yield Offer(declaration.cards, "protect")
                else:
                    yield Offer(declaration.cards, "add" if standing else "declare")


def exchange(
    decks: Decks, level: Rank, standing: Declaration | None, seat: Seat, cards: Cards
) -> Declaration:
    """Return the declaration by which the seat takes the kitty (炒地皮), or raise `Refused`."""
    _check_declarable(decks, level, cards)
    if standing and standing.seat == seat:
        raise Refused(Reason.OWN_DECLARATION)
    if len(cards) < 2 or (standing and _strength(cards) <= _strength(standing.cards)):
        raise Refused(Reason.DECLARATION_TOO_WEAK)
    return Declaration(seat, cards, locked=False)


def offers_to_exchange(
    decks: Decks, level: Rank, standing: Declaration | None, seat: Seat, hand: Cards
) -> Iterator[Offer]:
    for card in declarable_cards(level):
        for copies in range(2, hand.count(card) + 1):
            with suppress(Refused):
                yield Offer(
                    exchange(decks, level, standing, seat, (card,) * copies).cards, "exchange"
                )


def declarable_cards(level: Rank) -> tuple[Card, ...]:
    return (*(suit + level for suit in SUITS), *JOKERS)


def _check_declarable(decks: Decks, level: Rank, cards: Cards) -> None:
    if len(set(cards)) != 1 or len(cards) > decks or cards[0] not in declarable_cards(level):
        raise Refused(Reason.NOT_DECLARABLE)


def _strength(cards: Cards, by_suit: bool = True) -> tuple[int, int]:
    suit = printed_suit(cards[0])
    return len(cards), 0 if suit and not by_suit else KINDS_RISING.index(suit or cards[0])
