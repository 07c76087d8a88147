"""Follow with the play that stands to gain most points for the least strength spent."""

from typing import Final

from games.bots.counting import CardCount
from games.rules.cards import POINTS, Card, Cards, points_in
from games.rules.order import PLAIN_STEPS, TRUMPS
from games.rules.seats import Seat
from games.rules.tricks.legal_plays import follow_with, legal_plays
from games.rules.tricks.units import read_units
from games.rules.tricks.winning import winning_play
from games.rules.views import SeatView

WORTH_OF_THE_LEAD: Final = 5.0
"""In points, like every worth here."""
POINTS_TO_COME: Final = 3.0
"""What each card still to be played is expected to add."""


def choose_follow(view: SeatView) -> Cards:
    order, lead, count = view.order, view.plays[0].cards, CardCount(view)
    worth = {card: _worth(view, card) for card in view.hand}
    saving = sorted(view.hand, key=lambda card: worth[card] + POINTS[card])
    feeding = sorted(view.hand, key=lambda card: worth[card] - POINTS[card])
    candidates = [
        follow_with(order, lead, tuple(saving), view.house),
        follow_with(order, lead, tuple(feeding), view.house),
        *legal_plays(order, view.hand, lead, view.house),
    ]
    on_table = sum(points_in(play.cards) for play in view.plays)
    on_table += round(POINTS_TO_COME * len(lead) * len(view.still_to_play))

    def gain(play: Cards) -> float:
        chance = _chance_of_our_trick(view, count, play)
        points = (2 * chance - 1) * (on_table + points_in(play))
        return points + chance * WORTH_OF_THE_LEAD - sum(worth[card] for card in play)

    return max(candidates, key=gain)


def _worth(view: SeatView, card: Card) -> float:
    """What keeping a card is worth."""
    step = view.order.step[card]
    in_a_set = 1.5 * (view.hand.count(card) > 1)
    if view.order.suit[card] == TRUMPS:
        return 3 + step * 0.3 + max(0, step - PLAIN_STEPS + 1) + in_a_set
    return step * 0.15 + 2 * (step == PLAIN_STEPS - 1) + in_a_set


def _chance_of_our_trick(view: SeatView, count: CardCount, play: Cards) -> float:
    plays = [*(each.cards for each in view.plays), play]
    best = winning_play(view.order, plays)
    allies = view.allies
    is_ours = best == len(view.plays) or view.plays[best].seat in allies
    rival = next((seat for seat in view.still_to_play if (seat in allies) != is_ours), None)
    if rival is None:
        return float(is_ours)
    upset = _chance_of_beating(view, count, rival, plays[best])
    # A partner's upset counts for less, as an opponent plays in between.
    return 1 - upset if is_ours else upset * 0.5


def _chance_of_beating(view: SeatView, count: CardCount, seat: Seat, best: Cards) -> float:
    led, suit = view.order.suit[view.plays[0].cards[0]], view.order.suit[best[0]]
    main = read_units(view.order, best)[0]
    fits = 1 / len(main.cards)
    if count.is_void(seat, led):
        if count.is_void(seat, TRUMPS) or (suit == TRUMPS and count.is_top(main)):
            return 0
        return fits * (0.5 if suit == TRUMPS else 0.9)
    if suit != led or count.is_top(main):
        return 0 if led == TRUMPS else 0.1 * fits
    step = view.order.step[main.faces[0]]
    higher = sum(view.order.step[card] > step for card in view.order.in_suit(count.unseen, led))
    return fits * (1 - (2 / 3) ** higher)
