"""What one seat may know of a round. Browsers, bots, hints and auto-play get nothing else."""

from msgspec import Struct

from games.rules.cards import Cards, Decks, Rank, Suit
from games.rules.declaring import Declaration, Offer, offers
from games.rules.events import Played, Scored
from games.rules.order import Order, order_for
from games.rules.seats import Seat
from games.rules.state import Phase, Round, Trick


class SeatView(Struct, frozen=True):
    seat: Seat
    decks: Decks
    level: Rank
    phase: Phase
    trump: Suit | None
    banker: Seat | None
    turn: Seat | None
    hand: Cards
    kitty: Cards
    """Empty unless the seat is the banker and has taken it, or the round is over."""
    declarations: tuple[Declaration, ...]
    tricks: tuple[Trick, ...]
    plays: tuple[Played, ...]
    captured: int
    score: Scored | None

    @property
    def order(self) -> Order:
        return order_for(self.level, self.trump)

    @property
    def lead(self) -> Cards | None:
        return self.plays[0].cards if self.plays else None

    @property
    def standing(self) -> Declaration | None:
        return self.declarations[-1] if self.declarations else None

    @property
    def offers(self) -> tuple[Offer, ...]:
        if self.phase is not Phase.DEALING:
            return ()
        return tuple(offers(self.decks, self.level, self.standing, self.seat, self.hand))


def view_of(state: Round, seat: Seat, dealt: int = 0) -> SeatView:
    """`dealt` counts the cards dealt so far to all seats, and matters only during the deal."""
    order = state.order
    has_kitty = seat == state.banker and state.phase is not Phase.DEALING
    return SeatView(
        seat=seat,
        decks=state.deal.decks,
        level=state.deal.level,
        phase=state.phase,
        trump=state.trump,
        banker=state.banker,
        turn=state.turn,
        hand=order.sorted(state.hand_after(seat, dealt)),
        kitty=order.sorted(state.kitty) if has_kitty or state.phase is Phase.FINISHED else (),
        declarations=state.declarations,
        tricks=state.tricks,
        plays=state.plays,
        captured=state.captured,
        score=state.score,
    )
