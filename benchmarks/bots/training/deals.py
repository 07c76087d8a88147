"""Deals for self-play, made far faster than the engine could, with the banker about to bury."""

from functools import cache
from typing import Final

import numpy as np

from games.bots.kernel import board as b
from games.bots.kernel.loading import board_to_bury, faces_of
from games.bots.master.native import Array
from games.rules.cards import DECK, RANKS, SUITS, Decks, Suit
from games.rules.house import HouseRules
from games.rules.order import order_for
from games.rules.variants import STANDARD_GAME

TRUMPS: Final[tuple[Suit | None, ...]] = (*SUITS, None)
NO_TRUMP_SHARE: Final = 0.06
BANKER_DECLARES: Final = 0.4
HOUSE_RULE_SHARE: Final = 0.08
IN_SUIT: Final = np.array([[card[0] == suit for suit in SUITS] for card in DECK], np.int64)


def deals(decks: Decks, count: int, random: np.random.Generator) -> tuple[Array, Array]:
    """Return boards and their layouts. Seat 0 is banker, and some seat has named a long suit."""
    size = STANDARD_GAME.hand_size(decks)
    holders = np.minimum(np.arange(b.FACES * decks) // size, 4)
    dealt = random.permuted(np.tile(holders, (count, 1)), axis=1).reshape(count, 1, decks, -1)
    piles = (dealt == np.arange(5).reshape(5, 1, 1)).sum(axis=2)
    declarers = random.choice(4, count, p=[BANKER_DECLARES, *[(1 - BANKER_DECLARES) / 3] * 3])
    lengths = piles[np.arange(count), declarers] @ IN_SUIT
    trumps = (lengths + random.normal(0, 2, lengths.shape)).argmax(axis=1)
    trumps[random.random(count) < NO_TRUMP_SHARE] = len(SUITS)
    piles[:, 0] += piles[:, 4]
    piles[:, 4] = 0
    levels = random.integers(len(RANKS), size=count)
    are_house = random.random(count) < HOUSE_RULE_SHARE
    tables = [_table(decks, *each) for each in zip(levels, trumps, are_house, strict=True)]
    boards, places = map(np.array, zip(*tables, strict=True))
    return boards, np.take_along_axis(piles, places[:, None], axis=2).reshape(count, -1)


@cache
def _table(decks: Decks, level: int, trump: int, twos_are_trumps: bool) -> tuple[Array, Array]:
    """Return the board, and each face's place in the deck."""
    house = HouseRules(twos_are_trumps=bool(twos_are_trumps))
    order = order_for(RANKS[level], TRUMPS[trump], house)
    board = board_to_bury(order, decks, house, 0, 0)
    return np.array(board[: b.KEPT]), np.array([DECK.index(card) for card in faces_of(order)])
