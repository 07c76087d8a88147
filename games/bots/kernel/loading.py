"""From a seat's view to a board, and from faces back to cards."""

from collections import Counter
from collections.abc import Iterable
from functools import cache
from itertools import accumulate

from games.bots.kernel import board as b
from games.bots.kernel.board import Board
from games.bots.kernel.moves import show
from games.rules.cards import DECK, POINTS, SUITS, Card, Cards, Decks, points_in
from games.rules.house import HouseRules
from games.rules.order import TRUMPS, Order
from games.rules.results.scoring import band_points
from games.rules.seats import SEATS, Seat
from games.rules.state import Phase
from games.rules.variants import STANDARD_GAME
from games.rules.views import SeatView

_SUITS = (*SUITS, TRUMPS)


@cache
def faces_of(order: Order) -> dict[Card, int]:
    backwards = order.sorted(DECK)[::-1]
    rising = sorted(backwards, key=lambda card: _SUITS.index(order.suit[card]))
    return {card: face for face, card in enumerate(rising)}


def counts_of(order: Order, cards: Iterable[Card]) -> list[int]:
    copies = Counter(cards)
    return [copies[card] for card in faces_of(order)]


def chosen_cards(order: Order, s: Board) -> Cards:
    cards = list(faces_of(order))
    return order.sorted(cards[face] for face in s[b.CHOICE : b.CHOICE + s[b.CHOICE_COUNT]])


def choose_cards(order: Order, s: Board, cards: Cards) -> None:
    s[b.CHOICE_COUNT] = len(cards)
    s[b.CHOICE : b.CHOICE + len(cards)] = sorted(map(faces_of(order).__getitem__, cards))


def board_to_bury(
    order: Order, decks: Decks, house: HouseRules, banker: Seat, burier: Seat
) -> Board:
    """Make the board of a round in which a seat is about to bury. It has no cards yet."""
    s, cards = [0] * b.BOARD_SIZE, faces_of(order)
    suits = [_SUITS.index(order.suit[card]) for card in cards]
    s[b.STEP : b.STEP + b.FACES] = [order.step[card] for card in cards]
    s[b.POINTS : b.POINTS + b.FACES] = [POINTS[card] for card in cards]
    s[b.SUIT : b.SUIT + b.FACES] = suits
    s[b.START + 1 : b.START + 1 + b.SUITS] = accumulate(map(suits.count, range(b.SUITS)))
    s[b.BANKER], s[b.BURIER], s[b.TURN] = banker, burier, burier
    s[b.COUNTS_CARDS] = int(house.kitty_counts_cards)
    s[b.BAND], s[b.KITTY_SIZE] = band_points(decks), STANDARD_GAME.kitty_size(decks)
    s[b.SIZE : b.SIZE + 4] = [
        STANDARD_GAME.hand_size(decks) + STANDARD_GAME.kitty_size(decks) * (each == burier)
        for each in SEATS
    ]
    return s


def board_of(view: SeatView) -> Board:
    """Make a board of what the seat knows. The other hands are empty until a layout fills them."""
    order, seat = view.order, view.seat
    s = board_to_bury(order, view.decks, view.house, view.known_banker, view.burier)
    unseen = Counter(DECK * view.decks)
    unseen.subtract(view.hand)
    if view.phase is not Phase.BURYING:
        unseen.subtract(view.kitty)
        s[b.SIZE + s[b.BURIER]] -= s[b.KITTY_SIZE]
        s[b.KITTY_POINTS] = points_in(view.kitty)
    for plays in (*(trick.plays for trick in view.tricks), view.plays):
        s[b.PLAYED] = 0
        for play in plays:
            s[b.TURN] = play.seat
            choose_cards(order, s, play.cards)
            show(s)
            unseen.subtract(play.cards)
            s[b.SIZE + play.seat] -= len(play.cards)
    s[b.TURN] = s[b.BANKER] if view.phase is Phase.EXCHANGING else seat
    s[b.CAPTURED] = view.captured
    for face, card in enumerate(faces_of(order)):
        held, suit = view.hand.count(card), s[b.SUIT + face]
        s[b.HAND + seat * b.FACES + face], s[b.UNSEEN + seat * b.FACES + face] = held, unseen[card]
        s[b.LENGTH + seat * b.SUITS + suit] += held
        s[b.UNSEEN_LENGTH + seat * b.SUITS + suit] += unseen[card]
    return s
