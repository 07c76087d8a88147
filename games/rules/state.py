"""The whole truth of a round, and how each event changes it. Seats get only `views`."""

from collections.abc import Iterable
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from games.rules.calls import Calls, reached
from games.rules.cards import Card, Cards, Suit, without
from games.rules.declaring import Declaration
from games.rules.events import (
    Buried,
    CallAnswered,
    Called,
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
from games.rules.seats import Seat
from games.rules.variants import Variant

Value = TypeVar("Value")


class Phase(StrEnum):
    DEALING = "dealing"
    BURYING = "burying"
    EXCHANGING = "exchanging"
    CALLING = "calling"
    PLAYING = "playing"
    FINISHED = "finished"


class Trick(Struct, frozen=True, gc=False):
    plays: tuple[Played, ...]
    winner: Seat
    points: int


class Tally(NamedTuple):
    side: tuple[Seat, ...]
    """The seats known to be on the banker's side."""
    trick_points: int
    """Of all who are not."""
    penalties: int
    """What failed throws add to those points, as the sides stand."""


@lru_cache(maxsize=4096)
def _tally(
    variant: Variant,
    banker: Seat | None,
    answers: tuple[CallAnswered, ...],
    points: tuple[int, ...],
    costs: tuple[int, ...],
) -> Tally:
    """Every view needs it, and it changes about once a trick."""
    side = () if banker is None else variant.bankers_side(banker, [each.seat for each in answers])
    return Tally(
        side,
        sum(each for seat, each in enumerate(points) if seat not in side),
        sum(cost if seat in side else -cost for seat, cost in enumerate(costs)),
    )


class Round(Struct, frozen=True):
    deal: Shuffled
    phase: Phase
    hands: tuple[Cards, ...]
    """Whole from the start, and in dealing order until the kitty is taken."""
    kitty: Cards
    banker: Seat | None
    points: tuple[int, ...]
    """By seat, from the tricks that it has won."""
    costs: tuple[int, ...]
    """By seat, what its failed throws have cost."""
    given_up: tuple[Cards, ...]
    """By seat, what it last buried, if another has taken those cards since."""
    turn: Seat | None = None
    trump: Suit | None = None
    declarations: tuple[Declaration, ...] = ()
    tricks: tuple[Trick, ...] = ()
    plays: tuple[Played, ...] = ()
    """The trick under way."""
    score: Scored | None = None
    turned: Card | None = None
    exchanges: tuple[Declaration, ...] = ()
    calls: Calls = ()
    answers: tuple[CallAnswered, ...] = ()

    @property
    def variant(self) -> Variant:
        return self.deal.variant

    @property
    def tally(self) -> Tally:
        return _tally(self.deal.variant, self.banker, self.answers, self.points, self.costs)

    @property
    def side(self) -> tuple[Seat, ...]:
        return self.tally.side

    @property
    def trick_points(self) -> int:
        return self.tally.trick_points

    @property
    def penalties(self) -> int:
        return self.tally.penalties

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
        seats = len(self.hands)
        return self.hands[seat][: len(range((seat - self.deal.first) % seats, dealt, seats))]


def begin(deal: Shuffled) -> Round:
    variant, seats = deal.variant, deal.variant.seats
    dealt = deal.pack[: -variant.kitty_size(deal.decks)]
    hands = tuple(dealt[variant.seat_after(seat, -deal.first) :: seats] for seat in range(seats))
    kitty, zeros = deal.pack[len(dealt) :], (0,) * seats
    return Round(deal, Phase.DEALING, hands, kitty, deal.banker, zeros, zeros, ((),) * seats)


def apply(state: Round, event: RoundEvent) -> Round:
    match event:
        case Played(seat, cards, penalty=penalty):
            return replace(
                state,
                hands=_with(state.hands, seat, without(state.hands[seat], cards)),
                plays=(*state.plays, event),
                turn=state.variant.seat_after(seat),
                costs=_with(state.costs, seat, state.costs[seat] + abs(penalty))
                if penalty
                else state.costs,
            )
        case TrickWon(seat, points):
            return replace(
                state,
                tricks=(*state.tricks, Trick(state.plays, seat, points)),
                plays=(),
                turn=seat,
                points=_with(state.points, seat, state.points[seat] + points),
            )
        case CallAnswered():
            return replace(state, answers=(*state.answers, event))
        case Scored():
            return replace(state, phase=Phase.FINISHED, turn=None, score=event)
    return _apply_before_play(state, event)


def _apply_before_play(
    state: Round, event: Declared | KittyTaken | Buried | Passed | Exchanged | Called
) -> Round:
    match event:
        case Declared(declaration, takes_bank):
            return replace(
                state,
                declarations=(*state.declarations, declaration),
                trump=declaration.trump,
                banker=declaration.seat if state.banker is None or takes_bank else state.banker,
            )
        case Called(calls):
            return replace(state, phase=Phase.PLAYING, calls=calls)
    return _apply_to_kitty(state, event)


def _apply_to_kitty(state: Round, event: KittyTaken | Buried | Passed | Exchanged) -> Round:
    match event:
        case KittyTaken(banker, trump, turned):
            return _taking_kitty(replace(state, banker=banker, trump=trump, turned=turned))
        case Exchanged(declaration):
            given_up = _with(state.given_up, state.burier, state.kitty)
            state = replace(
                state,
                exchanges=(*state.exchanges, declaration),
                trump=declaration.trump,
                given_up=_with(given_up, declaration.seat, ()),
            )
            return _taking_kitty(state)
        case Buried(cards):
            hands = _with(state.hands, state.burier, without(state.hands[state.burier], cards))
            state = replace(state, hands=hands, kitty=cards)
    if event.asks is None:
        phase = Phase.CALLING if state.variant.call_count else Phase.PLAYING
        return replace(state, phase=phase, turn=state.banker)
    return replace(state, phase=Phase.EXCHANGING, turn=event.asks)


def _taking_kitty(state: Round) -> Round:
    hands = _with(state.hands, state.burier, state.hands[state.burier] + state.kitty)
    return replace(
        state, phase=Phase.BURYING, hands=tuple(map(state.order.sorted, hands)), turn=state.burier
    )


def cards_in(plays: Iterable[Played]) -> Cards:
    return tuple(card for play in plays for card in play.cards)


def plays_in(state: Round) -> list[Played]:
    return [*(play for trick in state.tricks for play in trick.plays), *state.plays]


def rewind(state: Round, kept: int) -> Round:
    """Return the round as it was after so many plays. It must not have been scored."""
    plays, seats = plays_in(state), state.variant.every_seat
    whole, part = divmod(kept, len(seats))
    tricks, stood, undone = state.tricks[:whole], plays[:kept], plays[kept:]
    answered = reached(state.calls, cards_in(stood))
    returned = (
        [card for play in undone if play.seat == seat for card in play.cards] for seat in seats
    )
    return replace(
        state,
        hands=tuple(
            state.order.sorted([*hand, *cards])
            for hand, cards in zip(state.hands, returned, strict=True)
        ),
        tricks=tricks,
        plays=tuple(stood[kept - part :]),
        turn=undone[0].seat,
        answers=tuple(each for each in state.answers if each.call in answered),
        points=tuple(sum(each.points for each in tricks if each.winner == seat) for seat in seats),
        costs=tuple(
            sum(abs(each.penalty) for each in stood if each.seat == seat) for seat in seats
        ),
    )


def _with(by_seat: tuple[Value, ...], seat: Seat, value: Value) -> tuple[Value, ...]:
    return (*by_seat[:seat], value, *by_seat[seat + 1 :])
