"""Reasons to prefer one declaration or burial to another."""

from collections.abc import Iterator

from games.bots.reasons.claims import Claim, Why
from games.bots.reasons.keeping import reasons_to_keep
from games.bots.reasons.position import Position
from games.rules.cards import SUITS, Cards, Suit, points_in, printed_suit
from games.rules.order import TRUMPS, order_for


def reasons_to_bury(at: Position, good: Cards, bad: Cards) -> Iterator[Why]:
    # Points in the kitty mean the opposite to an attacker who has exchanged.
    if at.is_ours(at.view.known_banker) and (more := points_in(good) - points_in(bad)):
        is_strong = 2 * at.left_in(TRUMPS, good) >= len(at.view.hand) - len(good)
        if is_strong == (more > 0):
            yield Why(Claim.HIDES_POINTS if is_strong else Claim.RISKS_LESS, count=abs(more))
    yield from reasons_to_keep(at, good, bad)


def reasons_to_declare(at: Position, good: Cards, bad: Cards) -> Iterator[Why]:
    """No cards means waiting or passing, which leaves the trump as it stands."""
    view = at.view
    hand, plain = view.hand, order_for(view.level, None, view.house)

    def length(suit: Suit | None) -> int:
        return len(plain.in_suit(hand, suit)) if suit else 0

    suit, other = (printed_suit(each[0]) if each else view.trump for each in (good, bad))
    share = len(hand) / len(SUITS)
    if suit and length(suit) > max(share, length(other)):
        yield Why(Claim.LONG_SUIT, suit, count=length(suit), total=len(hand))
    if other and other != suit and length(other) <= share:
        yield Why(Claim.SHORT_SUIT, other, count=length(other), total=len(hand))
    if good and not bad and view.banker is None:
        yield Why(Claim.WINS_BANK)
