"""Reasons that lie in what a play or a burial leaves in the hand."""

from collections import Counter
from collections.abc import Iterator
from typing import Final

from games.bots.reasons.claims import Claim, Why
from games.bots.reasons.position import Position
from games.rules.cards import SUITS, Cards
from games.rules.order import TRUMPS

SHORT: Final = 3


def reasons_to_keep(at: Position, good: Cards, bad: Cards) -> Iterator[Why]:
    hand = at.view.hand
    for card in dict.fromkeys(bad):
        if bad.count(card) < hand.count(card) and card not in good:
            yield Why(Claim.KEEPS_SET, card=card)
        if bad.count(card) > good.count(card) and at.is_top_card(card):
            yield Why(Claim.KEEPS_TOP, at.order.suit[card], card=card)
    if at.trumps_in(good) < at.trumps_in(bad):
        yield Why(Claim.KEEPS_TRUMPS)
    if at.left_in(TRUMPS, good):
        yield from _shortening(at, good, bad)


def _shortening(at: Position, good: Cards, bad: Cards) -> Iterator[Why]:
    """A suit is worth shortening only while others hold it, and so may lead it."""
    for suit in SUITS:
        left, is_out = at.left_in(suit, good), at.order.in_suit(at.count.unseen, suit)
        if is_out and left < at.left_in(suit, bad) and left <= SHORT:
            yield (
                Why(Claim.SHORTENS_SUIT, suit, count=left)
                if left
                else Why(Claim.EMPTIES_SUIT, suit)
            )


def is_lower(at: Position, good: Cards, bad: Cards) -> bool:
    """Whether, card for card, the moves differ only in that the first is lower."""
    ours, theirs = (
        at.order.sorted((Counter(one) - Counter(other)).elements())
        for one, other in ((good, bad), (bad, good))
    )
    suit, step = at.order.suit, at.order.step
    return len(ours) == len(theirs) > 0 and all(
        suit[one] == suit[other] and step[one] < step[other]
        for one, other in zip(ours, theirs, strict=True)
    )
