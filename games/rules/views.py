"""What one seat may know of a round. Browsers, bots, hints and auto-play get nothing else."""

from typing import NamedTuple

from msgspec import Struct

from games.rules.calls import Call, Calls, card_of, copy_of
from games.rules.cards import Card, Cards, Decks, Rank, Suit
from games.rules.declaring import Declaration, Offer, offers, offers_to_exchange
from games.rules.events import CallAnswered, Played, Scored
from games.rules.house import STANDARD, HouseRules
from games.rules.order import Order, order_for
from games.rules.seats import Seat
from games.rules.state import Phase, Round, Trick, cards_in
from games.rules.variants import STANDARD_GAME, Variant


class CallFate(NamedTuple):
    card: Card
    copy: int
    played: int
    """How many copies of the card have been."""
    seat: Seat | None
    """Who played the called one."""
    lost: bool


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
    """Empty unless the seat is burying or buried last, or the round is over."""
    declarations: tuple[Declaration, ...]
    tricks: tuple[Trick, ...]
    plays: tuple[Played, ...]
    captured: int
    score: Scored | None
    house: HouseRules = STANDARD
    turned: Card | None = None
    exchanges: tuple[Declaration, ...] = ()
    given_up: Cards = ()
    """What the seat last buried, if another has taken those cards since."""
    variant: Variant = STANDARD_GAME
    side: tuple[Seat, ...] = ()
    """The seats known to be on the banker's side."""
    points: tuple[int, ...] = ()
    """By seat, from tricks."""
    costs: tuple[int, ...] = ()
    """By seat, of failed throws."""
    calls: Calls = ()
    answers: tuple[CallAnswered, ...] = ()

    @property
    def open_calls(self) -> list[Call]:
        answered = {each.call for each in self.answers}
        return [call for call in self.calls if call not in answered]

    @property
    def call_fates(self) -> list[CallFate]:
        """A call whose copy was never played is lost only at the end, as far as anyone is told."""
        answers, fates = {each.call: each for each in self.answers}, []
        for call in self.calls:
            answer, card = answers.get(call), card_of(call)
            seat, lost = (answer.seat, answer.is_lost) if answer else (None, self.score is not None)
            fates.append(CallFate(card, copy_of(call), self.played.count(card), seat, lost))
        return fates

    @property
    def are_sides_known(self) -> bool:
        """Whether nobody else can join the banker, as far as the whole table knows."""
        return len(self.answers) == self.variant.call_count or self.score is not None

    @property
    def played(self) -> Cards:
        tricks = (*(trick.plays for trick in self.tricks), self.plays)
        return cards_in(play for plays in tricks for play in plays)

    @property
    def allies(self) -> list[Seat]:
        """The other seats that are known to be on this one's side."""
        # Before anyone is banker, a seat goes by the side that it would have as banker.
        side = self.side or self.variant.bankers_side(self.seat, ())
        if self.seat not in side and not self.are_sides_known:
            return []
        others = self.variant.seats_after(self.seat)
        return [seat for seat in others if (seat in side) == (self.seat in side)]

    @property
    def still_to_play(self) -> list[Seat]:
        """The seats that play to this trick after this one."""
        return self.variant.seats_after(self.seat)[: self.variant.seats - 1 - len(self.plays)]

    @property
    def order(self) -> Order:
        return order_for(self.level, self.trump, self.house)

    @property
    def known_banker(self) -> Seat:
        if self.banker is None:
            raise LookupError("nobody is banker yet")
        return self.banker

    @property
    def lead(self) -> Cards | None:
        return self.plays[0].cards if self.plays else None

    @property
    def standing(self) -> Declaration | None:
        return next(reversed(self.exchanges or self.declarations), None)

    @property
    def burier(self) -> Seat:
        return self.exchanges[-1].seat if self.exchanges else self.known_banker

    @property
    def offers(self) -> tuple[Offer, ...]:
        if self.phase is Phase.EXCHANGING and self.turn == self.seat:
            return tuple(
                offers_to_exchange(self.decks, self.level, self.standing, self.seat, self.hand)
            )
        if self.phase is not Phase.DEALING:
            return ()
        return tuple(
            offers(self.decks, self.level, self.standing, self.seat, self.hand, self.house)
        )


def view_of(state: Round, seat: Seat, dealt: int = 0) -> SeatView:
    """Return what the seat may know.

    `dealt` counts the cards dealt so far to all seats, and matters only during the deal.
    """
    has_kitty = state.phase is not Phase.DEALING and seat == state.burier
    return _view(state, seat, state.hand_after(seat, dealt), has_kitty, state.given_up[seat])


def spectators_view(state: Round) -> SeatView:
    """Return the view of someone who stands behind seat 0, and sees no hand."""
    return _view(state, 0, (), has_kitty=False, given_up=())


def _view(state: Round, seat: Seat, hand: Cards, has_kitty: bool, given_up: Cards) -> SeatView:
    order, deal = state.order, state.deal
    side, trick_points, penalties = state.tally
    return SeatView(
        seat=seat,
        decks=deal.decks,
        level=deal.level,
        phase=state.phase,
        trump=state.trump,
        banker=state.banker,
        turn=state.turn,
        hand=order.sorted(hand),
        kitty=order.sorted(state.kitty) if has_kitty or state.phase is Phase.FINISHED else (),
        declarations=state.declarations,
        tricks=state.tricks,
        plays=state.plays,
        captured=max(0, trick_points + penalties),
        score=state.score,
        house=deal.house,
        turned=state.turned,
        exchanges=state.exchanges,
        given_up=given_up,
        variant=deal.variant,
        side=side,
        points=state.points,
        costs=state.costs,
        calls=state.calls,
        answers=state.answers,
    )
