"""What a seat can tell of a move that it might make."""

from games.bots.counting import CardCount
from games.rules.cards import Card, Cards, without
from games.rules.order import TRUMPS, PlayingSuit
from games.rules.seats import Seat
from games.rules.tricks.legal_plays import ruff_with
from games.rules.tricks.units import Unit, read_units
from games.rules.tricks.winning import winning_play
from games.rules.views import SeatView


class Position:
    def __init__(self, view: SeatView) -> None:
        self.view, self.order, self.count = view, view.order, CardCount(view)
        self.me, self.partners, self.later = view.seat, view.allies, view.still_to_play
        self.later_opponents = [seat for seat in self.later if not self.is_ours(seat)]

    def is_ours(self, seat: Seat) -> bool:
        return seat == self.me or seat in self.partners

    def suit_of(self, cards: Cards) -> PlayingSuit:
        return self.order.suit[cards[0]]

    def trumps_in(self, cards: Cards) -> int:
        return len(self.order.in_suit(cards, TRUMPS))

    def left_in(self, suit: PlayingSuit, move: Cards) -> int:
        return len(self.order.in_suit(without(self.view.hand, move), suit))

    def winner(self, move: Cards) -> Seat:
        """Return who is winning the trick once this is played."""
        return self._winning(move)[0]

    def winning_cards(self, move: Cards) -> Cards:
        return self._winning(move)[1]

    def winning_suit(self, move: Cards) -> PlayingSuit:
        return self.suit_of(self.winning_cards(move))

    @property
    def is_throw_led(self) -> bool:
        return len(read_units(self.order, self.view.plays[0].cards)) > 1

    def is_top(self, cards: Cards) -> bool:
        """Whether nobody else can beat any part of these cards in their own suit."""
        return all(map(self.count.is_top, read_units(self.order, cards)))

    def is_winner_top(self, move: Cards) -> bool:
        """Whether nobody can beat what is winning after this move in its own suit.

        It is never said of a follow to a throw, which may be read in more ways than one.
        """
        return not self.is_throw_led and self.is_top(self.winning_cards(move))

    def is_sure(self, move: Cards) -> bool:
        """Whether no opponent can beat what is winning after this move, however the cards lie."""
        suit, is_void = self.winning_suit(move), self.count.is_void
        return all(
            (self.is_winner_top(move) or is_void(seat, suit))
            and (suit == TRUMPS or is_void(seat, TRUMPS))
            for seat in self.later_opponents
        )

    def may_ruff(self, seat: Seat, lead: Cards) -> bool:
        """Whether the seat is still to play and out of the suit, and unseen trumps fit the lead."""
        suit = self.suit_of(lead)
        is_out = suit != TRUMPS and self.count.has_shown_out(seat, suit)
        if not (seat in self.later and is_out) or self.count.is_void(seat, TRUMPS):
            return False
        ruff = ruff_with(self.order, lead, self.order.in_suit(self.count.unseen, TRUMPS))
        return ruff is not None and winning_play(self.order, [lead, ruff]) == 1

    def partner_may_ruff(self, lead: Cards) -> bool:
        return any(self.may_ruff(seat, lead) for seat in self.partners)

    def ruffer(self, lead: Cards) -> Seat | None:
        return next((seat for seat in self.later_opponents if self.may_ruff(seat, lead)), None)

    def may_be_topped(self, cards: Cards) -> bool:
        """Whether an opponent still to play may hold higher cards of this suit."""
        suit = self.suit_of(cards)
        may_follow = any(not self.count.is_void(seat, suit) for seat in self.later_opponents)
        return may_follow and not self.is_top(cards)

    def is_top_card(self, card: Card) -> bool:
        """Whether it is the highest of a suit that others may still follow."""
        is_out = self.order.in_suit(self.count.unseen, self.order.suit[card])
        return bool(is_out) and self.count.is_top(Unit(1, (card,)))

    def _winning(self, move: Cards) -> tuple[Seat, Cards]:
        plays = [*((play.seat, play.cards) for play in self.view.plays), (self.me, move)]
        return plays[winning_play(self.order, [cards for _seat, cards in plays])]
