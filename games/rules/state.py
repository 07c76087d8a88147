"""The whole truth of a round, and how each event changes it. Seats get only `views`."""

from enum import StrEnum
from itertools import compress
from typing import Final

from msgspec import Struct
from msgspec.structs import replace

from games.rules.cards import DECK, Card, Cards, Decks, Suit, without
from games.rules.declaring import Declaration
from games.rules.events import (
    Buried,
    Declared,
    Exchanged,
    KittyTaken,
    Passed,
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
    EXCHANGING = "exchanging"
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
    turned: Card | None = None
    exchanges: tuple[Declaration, ...] = ()
    given_up: tuple[Cards, ...] = ((), (), (), ())
    """By seat, what it last buried, if another has taken those cards since."""

    @property
    def order(self) -> Order:
        return order_for(self.deal.level, self.trump, self.deal.house)

    @property
    def standing(self) -> Declaration | None:
        return next(reversed(self.exchanges or self.declarations), None)

    @property
    def burier(self) -> Seat:
        """The seat that is burying, or whose cards the kitty is."""
        return self.exchanges[-1].seat if self.exchanges else self.known_banker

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
        case Scored():
            return replace(state, phase=Phase.FINISHED, turn=None, score=event)
    return _apply_to_kitty(state, event)


def _apply_to_kitty(state: Round, event: KittyTaken | Buried | Passed | Exchanged) -> Round:
    match event:
        case KittyTaken(banker, trump, turned):
            return _taking_kitty(replace(state, banker=banker, trump=trump, turned=turned))
        case Exchanged(declaration):
            given_up = _with_hand(state.given_up, state.burier, state.kitty)
            state = replace(
                state,
                exchanges=(*state.exchanges, declaration),
                trump=declaration.trump,
                given_up=_with_hand(given_up, declaration.seat, ()),
            )
            return _taking_kitty(state)
        case Buried(cards):
            hands = _with_hand(state.hands, state.burier, without(state.hands[state.burier], cards))
            state = replace(state, hands=hands, kitty=cards)
    if event.asks is None:
        return replace(state, phase=Phase.PLAYING, turn=state.banker)
    return replace(state, phase=Phase.EXCHANGING, turn=event.asks)


def _taking_kitty(state: Round) -> Round:
    hands = _with_hand(state.hands, state.burier, state.hands[state.burier] + state.kitty)
    return replace(
        state, phase=Phase.BURYING, hands=tuple(map(state.order.sorted, hands)), turn=state.burier
    )


def plays_in(state: Round) -> list[Played]:
    return [*(play for trick in state.tricks for play in trick.plays), *state.plays]


def rewind(state: Round, kept: int) -> Round:
    """Return the round as it was after so many plays. It must not have been scored."""
    plays, (whole, part) = plays_in(state), divmod(kept, len(SEATS))
    tricks, undone = state.tricks[:whole], plays[kept:]
    returned = (
        [card for play in undone if play.seat == seat for card in play.cards] for seat in SEATS
    )
    is_attackers = (side_of(trick.winner) != side_of(state.known_banker) for trick in tricks)
    return replace(
        state,
        hands=tuple(
            state.order.sorted([*hand, *cards])
            for hand, cards in zip(state.hands, returned, strict=True)
        ),
        tricks=tricks,
        plays=tuple(plays[kept - part : kept]),
        turn=undone[0].seat,
        captured=sum(trick.points for trick in compress(tricks, is_attackers)),
        penalties=sum(play.penalty for play in plays[:kept]),
    )


def _with_hand(hands: tuple[Cards, ...], seat: Seat, hand: Cards) -> tuple[Cards, ...]:
    return (*hands[:seat], hand, *hands[seat + 1 :])
