"""The banker's calls (叫朋友) in Finding Friends."""

from collections.abc import Iterable
from typing import Final, TypeAlias

from games.rules.cards import DECK, Card, Cards, Decks
from games.rules.order import TRUMPS, Order
from games.rules.refusals import Reason, Refused

Call: TypeAlias = str
"""A card and which copy of it to be played: `SA/2` is the second ace of spades."""
Calls: TypeAlias = tuple[Call, ...]
"""They are words, as cards are, so that a bot or a hint gives them as it gives any move."""


def call_for(card: Card, copy: int) -> Call:
    return f"{card}/{copy}"


def card_of(call: Call) -> Card:
    return call[:2]


def copy_of(call: Call) -> int:
    return int(call[3:])


_EVERY_CALL: Final = frozenset(call_for(card, copy) for card in DECK for copy in (1, 2, 3, 4))


def parse_calls(text: str) -> Calls:
    calls = tuple(text.split())
    for call in calls:
        if call not in _EVERY_CALL:
            raise ValueError(f"{call[:12]!r} is not a call, such as SA/1 or HK/2")
    return calls


def side_cards(order: Order) -> Cards:
    """Return the cards that may be called, each suit from the top."""
    return order.sorted(card for card in DECK if order.suit[card] != TRUMPS)


def check_calls(order: Order, decks: Decks, count: int, calls: Calls) -> None:
    legal = {call_for(card, copy) for card in side_cards(order) for copy in range(1, decks + 1)}
    if not legal.issuperset(calls):
        raise Refused(Reason.NOT_CALLABLE)
    if not len(calls) == len(set(calls)) == count:
        raise Refused(Reason.CALL_COUNT)


def reached(calls: Iterable[Call], played: Cards) -> list[Call]:
    """Return the calls whose copies are among the cards played, the earliest copies first."""
    return sorted(
        (each for each in calls if played.count(card_of(each)) >= copy_of(each)), key=copy_of
    )
