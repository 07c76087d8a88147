"""The whole truth of a round, and how each event changes it. Seats get only `views`."""

from enum import StrEnum
from typing import Final

from msgspec import Struct
from msgspec.structs import replace

from games.rules.cards import DECK, Cards, Decks, Suit, without
from games.rules.declaring import Declaration
from games.rules.events import (
    Buried,
    Declared,
    KittyTaken,
    Played,
    RoundEvent,
    Scored,
    Shuffled,
    TrickWon,
)
from games.rules.order import Order, order_for
from games.rules.seats import SEATS, Seat, seat_after, side_of

KITTY_SIZE: Final[dict[Decks, int]] = {2: 8, 3: 6, 4: 8}


def hand_size(decks: Decks) -> int:
    return (len(DECK) * decks - KITTY_SIZE[decks]) // len(SEATS)


class Phase(StrEnum):
    DEALING = "dealing"
    BURYING = "burying"
    PLAYING = "playing"
    FINISHED = "finished"


class Trick(Struct, frozen=True, gc=False):
    plays: tuple[Played, ...]
    winner: Seat
    points: int


class Round(Struct, frozen=True):
    deal: Shuffled
    phase: Phase
    hands: tuple[Cards, ...]
    """Whole from the start, and in dealing order until the kitty is taken."""
    kitty: Cards
    banker: Seat | None
    turn: Seat | None = None
    trump: Suit | None = None
    declarations: tuple[Declaration, ...] = ()
    tricks: tuple[Trick, ...] = ()
    plays: tuple[Played, ...] = ()
    """The trick under way."""
    captured: int = 0
    """The attackers' points from tricks."""
    score: Scored | None = None
    penalties: int = 0

    @property
    def order(self) -> Order:
        return order_for(self.deal.level, self.trump)

    @property
    def standing(self) -> Declaration | None:
        return self.declarations[-1] if self.declarations else None

    @property
    def known_banker(self) -> Seat:
        if self.banker is None:
            raise LookupError("nobody is banker yet")
        return self.banker

    @property
    def is_last_trick_led(self) -> bool:
        """Whether the last trick has been led, after which nobody has a choice."""
        return bool(self.plays) and not self.hands[self.plays[0].seat]

    @property
    def mover(self) -> Seat:
        if self.turn is None:
            raise LookupError("nobody is to move")
        return self.turn

    @property
    def deal_size(self) -> int:
        return len(self.deal.pack) - len(self.kitty)

    def hand_after(self, seat: Seat, dealt: int) -> Cards:
        """What the seat holds once so many cards have been dealt in all."""
        if self.phase is not Phase.DEALING:
            return self.hands[seat]
        offset = seat_after(seat, -self.deal.first)
        return self.hands[seat][: len(range(offset, dealt, len(SEATS)))]


def begin(deal: Shuffled) -> Round:
    dealt = deal.pack[: -KITTY_SIZE[deal.decks]]
    hands = tuple(dealt[seat_after(seat, -deal.first) :: len(SEATS)] for seat in SEATS)
    return Round(deal, Phase.DEALING, hands, deal.pack[len(dealt) :], deal.banker)


def apply(state: Round, event: RoundEvent) -> Round:
    match event:
        case Played(seat, cards):
            hands = _with_hand(state.hands, seat, without(state.hands[seat], cards))
            return replace(
                state,
                hands=hands,
                plays=(*state.plays, event),
                turn=seat_after(seat),
                penalties=state.penalties + event.penalty,
            )
        case TrickWon(seat, points):
            is_attacker = side_of(seat) != side_of(state.known_banker)
            return replace(
                state,
                tricks=(*state.tricks, Trick(state.plays, seat, points)),
                plays=(),
                turn=seat,
                captured=state.captured + points if is_attacker else state.captured,
            )
        case Declared(declaration, takes_bank):
            return replace(
                state,
                declarations=(*state.declarations, declaration),
                trump=declaration.trump,
                banker=declaration.seat if state.banker is None or takes_bank else state.banker,
            )
        case KittyTaken(banker, trump):
            hands = _with_hand(state.hands, banker, state.hands[banker] + state.kitty)
            sorted_hands = tuple(map(order_for(state.deal.level, trump).sorted, hands))
            return replace(
                state,
                phase=Phase.BURYING,
                hands=sorted_hands,
                banker=banker,
                turn=banker,
                trump=trump,
            )
        case Buried(cards):
            banker = state.known_banker
            hands = _with_hand(state.hands, banker, without(state.hands[banker], cards))
            return replace(state, phase=Phase.PLAYING, hands=hands, kitty=cards)
        case Scored():
            return replace(state, phase=Phase.FINISHED, turn=None, score=event)


def _with_hand(hands: tuple[Cards, ...], seat: Seat, hand: Cards) -> tuple[Cards, ...]:
    return (*hands[:seat], hand, *hands[seat + 1 :])
