"""Declaring (亮主), overturning (反主) and self-protection (自保)."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Literal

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


class Declaration(Struct, frozen=True):
    seat: Seat
    cards: Cards
    locked: bool

    @property
    def trump(self) -> Suit | None:
        return printed_suit(self.cards[0])


class Offer(Struct, frozen=True):
    """A declaration that a seat may make now."""

    cards: Cards
    kind: Literal["declare", "overturn", "add", "protect"]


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
    if len(set(cards)) != 1 or len(cards) > decks or cards[0] not in declarable_cards(level):
        raise Refused(Reason.NOT_DECLARABLE)
    is_joker = cards[0] in JOKERS
    if house.jokers_need_pair and is_joker and len(cards) < 2:
        raise Refused(Reason.NOT_DECLARABLE)
    # Every copy of a level card can be bettered only by jokers, so leaving it open is enough.
    protects = len(cards) == decks and (is_joker or not house.jokers_beat_protection)
    if standing is None:
        return Declaration(seat, cards, locked=protects)
    if standing.locked:
        raise Refused(Reason.DECLARATION_LOCKED)
    if seat == standing.seat:
        if cards[0] != standing.cards[0] or len(cards) <= len(standing.cards):
            raise Refused(Reason.OWN_DECLARATION)
        return Declaration(seat, cards, locked=protects)
    if len(cards) < 2 or _strength(cards) <= _strength(standing.cards):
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


def declarable_cards(level: Rank) -> tuple[Card, ...]:
    return (*(suit + level for suit in SUITS), *JOKERS)


def _strength(cards: Cards) -> tuple[int, int]:
    return len(cards), JOKERS.index(cards[0]) if cards[0] in JOKERS else -1
