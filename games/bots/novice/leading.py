"""Lead winners first, then strong sets, then to the partner's ruff, then something cheap."""

from games.bots.counting import CardCount
from games.rules.cards import Cards, points_in
from games.rules.order import PLAIN_STEPS, TRUMPS, PlayingSuit
from games.rules.tricks.units import Unit, read_units
from games.rules.views import SeatView


def choose_lead(view: SeatView) -> Cards:
    order, count = view.order, CardCount(view)
    leads: list[tuple[float, Cards]] = []
    for suit in dict.fromkeys(order.suit[card] for card in view.hand):
        units = read_units(order, order.in_suit(view.hand, suit))
        leads += [(_promise(view, count, unit), unit.cards) for unit in units]
        winners = order.sorted(card for unit in units if count.is_top(unit) for card in unit.cards)
        if winners and _is_safe_throw(view, count, suit, winners):
            leads.append((100 + len(winners), winners))
    return max(leads, key=lambda lead: lead[0])[1]


def _is_safe_throw(view: SeatView, count: CardCount, suit: PlayingSuit, cards: Cards) -> bool:
    """Whether the throw can be neither beaten nor ruffed.

    Top trumps are kept for taking tricks, unless they are all that is left.
    """
    if not all(count.is_top(unit) for unit in read_units(view.order, cards)):
        return False
    return len(cards) == len(view.hand) or (
        suit != TRUMPS and not _may_be_ruffed(view, count, suit)
    )


def _promise(view: SeatView, count: CardCount, unit: Unit) -> float:
    suit, step = view.order.suit[unit.faces[0]], view.order.step[unit.faces[0]]
    cheapness = -step - 2 * points_in(unit.cards)
    if suit != TRUMPS and _may_be_ruffed(view, count, suit):
        return cheapness - 30 + 10 * len(unit.cards)
    if len(unit.cards) > 2 or (unit.width == 2 and (step >= PLAIN_STEPS - 5 or count.is_top(unit))):
        return 50 + 5 * len(unit.cards) - 25 * (suit == TRUMPS)
    if suit != TRUMPS and any(count.may_ruff(seat, suit) for seat in view.allies):
        return 30 + points_in(unit.cards) - step / 4
    return cheapness + 4 * (suit == TRUMPS) + 3 * (unit.width - 1)


def _may_be_ruffed(view: SeatView, count: CardCount, suit: PlayingSuit) -> bool:
    opponents = set(view.still_to_play).difference(view.allies)
    return any(count.may_ruff(seat, suit) for seat in opponents)
