"""Weigh each play by who is likely to win the trick, whose side they are on, and what it spends."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Final

from games.bots.counting import CardCount
from games.bots.large_tables.chances import Chances
from games.bots.large_tables.sides import Sides
from games.bots.large_tables.weights import Weights
from games.rules.cards import POINTS, Card, Cards, points_in
from games.rules.order import PLAIN_STEPS, TRUMPS
from games.rules.seats import Seat
from games.rules.tricks.legal_plays import follow_with, legal_plays
from games.rules.tricks.units import Unit, read_units
from games.rules.tricks.winning import winning_play
from games.rules.views import SeatView

SURELY: Final = 0.8
"""The chance of being on one side from which a seat is given points."""
TOPS_AGAIN: Final = 0.45
"""The share of the seats that could beat a play which can also beat whoever does so first."""


def choose_play(view: SeatView, weights: Weights) -> Cards:
    weigher = _Weigher(view, weights)
    return max(dict.fromkeys(weigher.candidates()), key=weigher.gain)


class _Weigher:
    def __init__(self, view: SeatView, weights: Weights) -> None:
        self._weights = weights
        self._view, self._order, self._count = view, view.order, CardCount(view)
        self._sides, self._chances = Sides(view, weights), Chances(view, self._count)
        self._worth = {card: self._worth_of_keeping(card) for card in view.hand}
        self._table = [play.cards for play in view.plays]
        self._endings: dict[tuple[Seat, Cards], dict[Seat, float]] = {}

    def candidates(self) -> Iterator[Cards]:
        view, order = self._view, self._order
        yield from legal_plays(order, view.hand, view.lead, view.house)
        if view.lead is None:
            yield from self._sure_throws()
            return
        for sign in (1, -1):
            preferred = sorted(
                view.hand,
                key=lambda card: (
                    self._worth[card]
                    + sign * POINTS[card]
                    - self._sides.worth_of_answering((card,))
                ),
            )
            yield follow_with(order, view.lead, tuple(preferred), view.house)

    def gain(self, play: Cards) -> float:
        view, sides, weights = self._view, self._sides, self._weights
        on_table, given = sum(map(points_in, self._table)), points_in(play)
        to_come = weights.card_to_come * len(play) * len(view.still_to_play)
        gain = sides.worth_of_answering(play) - self._spent(play)
        if view.lead is None:
            gain += self._promise_as_lead(play)
        for winner, chance in self._winners(play).items():
            ours = sides.together(view.seat, winner)
            lead = weights.own_lead if winner == view.seat else weights.friends_lead
            gift = given if ours >= SURELY else -given * (1 - ours)
            gain += chance * ((2 * ours - 1) * (on_table + to_come + lead) + gift)
        return gain

    def _promise_as_lead(self, lead: Cards) -> float:
        weights, is_trumps = self._weights, self._order.suit[lead[0]] == TRUMPS
        is_top = not is_trumps and self._count.is_top(read_units(self._order, lead)[0])
        return (
            (weights.leading_trump * is_trumps + weights.leading_top * is_top) * len(lead)
            + weights.leading_set * (len(lead) - len(set(lead)))
            + weights.leading_called_suit * self._sides.draws_out_a_friend(lead)
        )

    def _winners(self, play: Cards) -> dict[Seat, float]:
        """Return each seat's chance of taking the trick after this play."""
        plays = [*self._table, play]
        best = winning_play(self._order, plays)
        seat = self._view.plays[best].seat if best < len(self._table) else self._view.seat
        if (seat, plays[best]) not in self._endings:
            self._endings[seat, plays[best]] = self._play_out(seat, plays[0], plays[best])
        return self._endings[seat, plays[best]]

    def _play_out(self, first: Seat, lead: Cards, best: Cards) -> dict[Seat, float]:
        """Each later seat beats the trick's winner if it can, unless that is a friend."""
        is_ruffed = self._order.suit[best[0]] != self._order.suit[lead[0]]
        ahead = {(first, is_ruffed): 1.0}
        for threat in self._chances.threats(lead, best):
            after: dict[tuple[Seat, bool], float] = defaultdict(float)
            for (winner, has_ruffed), chance in ahead.items():
                tops = threat.tops * (1 if winner == first else TOPS_AGAIN)
                if has_ruffed:
                    tops, ruffs = 0, tops if is_ruffed else threat.ruffs * TOPS_AGAIN
                else:
                    tops, ruffs = tops * (1 - threat.ruffs), threat.ruffs
                willing = chance * (1 - self._sides.together(threat.seat, winner) ** 2)
                after[threat.seat, False] += willing * tops
                after[threat.seat, True] += willing * ruffs
                after[winner, has_ruffed] += chance - willing * (tops + ruffs)
            ahead = after
        winners: dict[Seat, float] = defaultdict(float)
        for (winner, _has_ruffed), chance in ahead.items():
            winners[winner] += chance
        return winners

    def _sure_throws(self) -> Iterator[Cards]:
        order, hand = self._order, self._view.hand
        for suit in dict.fromkeys(order.suit[card] for card in hand):
            units = read_units(order, order.in_suit(hand, suit))
            cards = order.sorted(
                card for unit in units if self._count.is_top(unit) for card in unit.cards
            )
            if cards and all(map(self._count.is_top, read_units(order, cards))):
                yield cards

    def _spent(self, play: Cards) -> float:
        broken = sum(play.count(card) < self._view.hand.count(card) for card in set(play))
        return sum(self._worth[card] for card in play) + self._weights.whole_set * broken

    def _worth_of_keeping(self, card: Card) -> float:
        order, hand, weights = self._order, self._view.hand, self._weights
        suit, step, tens = order.suit[card], order.step[card], POINTS[card] / 10
        in_set = weights.in_set * (hand.count(card) > 1)
        if suit == TRUMPS:
            rank = weights.trump_rank * step / PLAIN_STEPS
            rank += weights.high_trump * max(0, step - PLAIN_STEPS + 1)
            return weights.trump + rank + in_set + weights.trump_ten * tens
        rank = weights.side_rank * step / PLAIN_STEPS
        rank += weights.top_card * self._count.is_top(Unit(1, (card,)))
        shortness = weights.short_suit / len(order.in_suit(hand, suit))
        return rank + in_set + shortness + weights.side_ten * tens
