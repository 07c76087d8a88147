"""What one follow proves about the rest of the follower's hand."""

from collections import Counter
from functools import lru_cache
from itertools import permutations
from typing import NamedTuple

from games.rules.cards import DECK, Card, Cards, Decks
from games.rules.house import HouseRules
from games.rules.order import Order
from games.rules.refusals import Refused
from games.rules.tricks.columns import Layout, Strip, Widths, strips_of
from games.rules.tricks.following import check_follow
from games.rules.tricks.units import shape_of


class Proof(NamedTuple):
    limits: tuple[tuple[Card, int], ...] = ()
    """The most copies of each card that the follower can have left."""
    tractors: tuple[tuple[Card, Card], ...] = ()
    """Neighbouring cards of which the follower did not hold two pairs, before this play."""


@lru_cache(maxsize=4096)
def proof_of(order: Order, decks: Decks, house: HouseRules, lead: Cards, play: Cards) -> Proof:
    """It is cached because every later move of the round asks again."""
    suit, played = order.in_suit(DECK, order.suit[lead[0]]), Counter(play)
    if not played.keys() <= set(suit):
        return Proof(tuple((card, 0) for card in suit))
    strips = strips_of(shape_of(order, lead))
    if not strips or house.wide_sets_stay_whole:
        return Proof()
    paid, limits = _widest(strips, played), {}
    for card in suit:
        if played[card] not in limits:
            more = range(1, decks + 1 - played[card])
            owing = (n for n in more if _widest(strips, played + Counter({card: n})) > paid)
            limits[played[card]] = next(owing, decks + 1) - 1
    may_lack_a_run = max(map(len, strips)) > 1 and sum(paid) > 1
    tractors = (
        (low, high)
        for low, high in permutations(suit if may_lack_a_run else (), 2)
        if order.step[low] + 1 == order.step[high]
        and not _is_legal(order, lead, played | Counter({low: 2, high: 2}), play)
    )
    return Proof(tuple((card, limits[played[card]]) for card in suit), tuple(tractors))


def _widest(strips: tuple[Strip, ...], copies: Counter[Card]) -> Widths:
    return Layout(strips, tuple(each for each in copies.values() if each > 1)).widest


def _is_legal(order: Order, lead: Cards, hand: Counter[Card], play: Cards) -> bool:
    try:
        check_follow(order, lead, tuple(hand.elements()), play)
    except Refused:
        return False
    return True
