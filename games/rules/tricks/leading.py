"""Leading, and what is left of a throw (甩牌) that fails."""

from collections import Counter
from collections.abc import Iterable

from games.rules.cards import DECK, Cards, holds
from games.rules.order import Order
from games.rules.refusals import Reason, Refused
from games.rules.tricks.units import Unit, read_units


def check_lead(order: Order, hand: Cards, lead: Cards) -> None:
    if not lead:
        raise Refused(Reason.NO_CARDS)
    if not holds(hand, lead):
        raise Refused(Reason.NOT_HELD)
    if order.sole_suit(lead) is None:
        raise Refused(Reason.MIXED_LEAD)


def standing_part(order: Order, lead: Cards, others: Iterable[Cards]) -> Cards:
    """The cards that are played: the whole lead, or the lowest beaten unit of a throw."""
    units = read_units(order, lead)
    hands = tuple(others) if len(units) > 1 else ()
    beaten = [unit for unit in units if any(is_beaten(order, unit, hand) for hand in hands)]
    if not beaten:
        return order.sorted(lead)
    return min(
        beaten,
        key=lambda unit: (order.step[unit.faces[-1]], len(unit.cards), DECK.index(unit.faces[-1])),
    ).cards


def is_beaten(order: Order, unit: Unit, hand: Cards) -> bool:
    """Whether the hand has a higher unit of this size and suit, even inside a bigger one."""
    held = Counter(order.in_suit(hand, order.suit[unit.faces[0]]))
    steps = {order.step[card] for card, copies in held.items() if copies >= unit.width}
    return any(
        steps.issuperset(range(top - len(unit.faces) + 1, top))
        for top in steps
        if top > order.step[unit.faces[0]]
    )
