"""Short ways to write cards and positions. Unless a test says so, spades are trump at level 2."""

from contextlib import contextmanager

import pytest
from msgspec.structs import replace

from games.rules.cards import parse_cards as cards
from games.rules.events import Scored, Shuffled
from games.rules.order import order_for
from games.rules.refusals import Refused
from games.rules.results.scoring import Outcome
from games.rules.seats import SEATS
from games.rules.state import Phase, begin

ORDER = order_for("2", "S")


def hearts(ranks):
    return tuple("H" + rank for rank in ranks)


def trumps(ranks):
    return tuple("S" + rank for rank in ranks)


def seed(number):
    return f"{number:064x}"


def position(*hands, kitty="C3 C4", banker=0, turn=0, captured=0, decks=2):
    """A round in play, cut down to the cards that matter."""
    deal = Shuffled(decks, "2", banker, banker, seed(0), ())
    held = tuple(ORDER.sorted(cards(hand)) for hand in hands)
    points = tuple(captured * (seat == (banker + 1) % 4) for seat in SEATS)
    return replace(
        begin(deal),
        phase=Phase.PLAYING,
        hands=held,
        kitty=cards(kitty),
        turn=turn,
        trump="S",
        points=points,
    )


def result(banker, winner, levels, winners=()):
    return Scored(banker, 0, 0, None, Outcome(winner, levels), named_winners=winners)


@contextmanager
def refused(reason):
    with pytest.raises(Refused) as caught:
        yield
    assert caught.value.reason == reason
