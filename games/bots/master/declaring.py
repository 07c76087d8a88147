"""Declaring and exchanging by search.

It searches when the heuristic would declare, and whenever it has its whole hand.
"""

from collections.abc import Sequence
from typing import Final

import numpy as np

from games.bots import club
from games.bots.groans import Onlooker
from games.bots.kernel import board as b
from games.bots.kernel.loading import board_of, board_to_bury, faces_of
from games.bots.master.native import Array
from games.bots.master.playouts import NO_CHOICE, play_outs
from games.bots.master.sampling import Sampler
from games.rules.cards import RANKS, SUITS, Cards, Suit, printed_suit
from games.rules.order import order_for
from games.rules.seats import SEATS, Seat, side_of
from games.rules.state import Phase
from games.rules.views import SeatView

OVERRIDE_AT: Final = 1.0
LAYOUTS: Final = 400
"""At most. The critic scores each before any play, for about the time of one trick."""
_TRUMPS: Final[tuple[Suit | None, ...]] = (*SUITS, None)


def choose_declaration(view: SeatView, seed: int, budget: int) -> Cards:
    usual, standing = club.choose(view), view.standing
    is_dealt = len(view.hand) == view.variant.hand_size(view.decks)
    if not view.offers or not (usual or is_dealt) or (standing and standing.seat == view.seat):
        return usual
    # The last offer for each trump shows the most cards.
    offers = {printed_suit(offer.cards[0]): offer.cards for offer in view.offers}
    options = list(dict.fromkeys([usual, (), *offers.values()]))
    if view.banker is None and (usual or Onlooker(view).groan_at(())):
        # The bank is worth more than a better trump later.
        options.remove(())
    count = max(16, min(LAYOUTS, budget // len(options)))
    scores = scores_of(view, options, seed, count)
    gains = scores - scores[0]
    sure_gains = gains.mean(axis=1) - OVERRIDE_AT * gains.std(axis=1) / np.sqrt(count - 1)
    return options[int(np.argmax(sure_gains))]


def scores_of(view: SeatView, options: Sequence[Cards], seed: int, count: int) -> Array:
    """Score each declaration on the same layouts."""
    layouts = Sampler(view, seed).draw(count).reshape(count, -1, b.FACES)
    scores = _scores_of_exchange if view.phase is Phase.EXCHANGING else _scores
    return np.array([scores(view, layouts, cards) for cards in options])


def _scores_of_exchange(view: SeatView, layouts: Array, cards: Cards) -> Array:
    """Score the seat's side on each layout, if nobody exchanges after this."""
    if cards:
        return _play_out(view, layouts, printed_suit(cards[0]), view.known_banker, view.seat)
    return _scores_on(view, board_of(view), layouts, view.known_banker)


def _scores(view: SeatView, layouts: Array, cards: Cards) -> Array:
    """Score the seat's side on each layout, if it shows these cards and nobody overturns."""
    shown, banker = cards or (view.standing and view.standing.cards), view.banker
    if shown:
        trumps = np.full(len(layouts), _TRUMPS.index(printed_suit(shown[0])))
        declarers = np.full(len(layouts), view.seat)
    else:
        trumps, declarers = _others_declarations(view, layouts)
    bankers = declarers if banker is None else np.full(len(layouts), banker)
    scores = np.empty(len(layouts))
    for trump, seat in set(zip(trumps.tolist(), bankers.tolist(), strict=True)):
        chosen = (trumps == trump) & (bankers == seat)
        scores[chosen] = _play_out(view, layouts[chosen], _TRUMPS[trump], seat, seat)
    return scores


def _others_declarations(view: SeatView, layouts: Array) -> tuple[Array, Array]:
    """Guess each layout's trump and declarer if this seat keeps quiet.

    It is the longest suit that another seat can declare.
    """
    faces = faces_of(view.order)
    lengths = np.zeros((len(layouts), len(_TRUMPS), len(SEATS)))
    lengths[:, -1, (view.seat + 1) % len(SEATS)] = 0.5
    for index, suit in enumerate(SUITS):
        cards = layouts[:, : len(SEATS), [faces[suit + rank] for rank in RANKS]]
        lengths[:, index] = cards.sum(axis=2) * (cards[:, :, RANKS.index(view.level)] > 0)
    lengths[:, :, view.seat] = 0
    trumps, seats = np.divmod(lengths.reshape(len(layouts), -1).argmax(axis=1), len(SEATS))
    return trumps, seats


def _play_out(
    view: SeatView, layouts: Array, trump: Suit | None, banker: Seat, burier: Seat
) -> Array:
    order, old_faces = order_for(view.level, trump, view.house), faces_of(view.order)
    layouts = layouts[:, :, [old_faces[card] for card in faces_of(order)]]
    layouts[:, burier] += layouts[:, -1]
    layouts[:, -1] = 0
    board = board_to_bury(order, view.decks, view.house, banker, burier)
    return _scores_on(view, board, layouts, banker)


def _scores_on(view: SeatView, board: b.Board, layouts: Array, banker: Seat) -> Array:
    flat = np.ascontiguousarray(layouts.reshape(len(layouts), -1))
    scores = play_outs(board, view.decks, flat, NO_CHOICE, tricks=0)[0]
    return scores if side_of(banker) == side_of(view.seat) else -scores
