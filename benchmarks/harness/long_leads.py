"""Four-deck positions that are hard to judge: long tractors and throws of 20 to 30 trumps."""

from collections import Counter
from collections.abc import Iterator
from random import Random

from games.rules.cards import DECK, Cards, parse_cards
from games.rules.order import TRUMPS, order_for

ORDER = order_for("2", "S")
FACES = ORDER.in_suit(DECK, TRUMPS)
LADDER = parse_cards("S3 S4 S5 S6 S7 S8 S9 ST SJ SQ SK SA H2 S2 LJ BJ")
HAND_SIZE = 52

# The slowest that a hill-climbing search over leads and hands has found.
HARDEST = [
    (
        "S5 S5 S7 S7 S7 S7 S8 S8 S8 S8 S9 ST ST SJ SJ SQ SQ SQ SQ SK SK SK SK SA SA LJ LJ BJ BJ",
        "S3 S3 S4 S4 S5 S5 S6 S6 S9 S9 ST ST SJ SJ SA SA H2 H2 C2 C2 S2 S2 LJ LJ BJ BJ D2 D2 D2 D2",
    ),
    (
        "S2 S2 S2 S2 S4 S4 S5 S5 S6 S6 S9 S9 SK SK SA SA H2 H2 H2 H2 C2 C2 D2 D2 LJ LJ BJ BJ",
        "S3 S3 S3 S3 S4 S4 S5 S5 S6 S6 S7 S7 S7 S7 S8 S8 S8 S8 S9 S9 ST ST ST ST SJ SJ SJ SJ "
        "SQ SQ SQ SQ SK SK SA SA C2 C2 D2 D2 LJ LJ BJ BJ",
    ),
    (
        "S3 S3 S5 S5 S6 S6 S9 S9 ST ST SJ SQ SQ SK SK SA SA SA H2 H2 C2 C2 C2 D2 D2 LJ LJ BJ BJ",
        "S2 S2 S2 S2 S3 S3 S4 S4 S4 S4 S5 S5 S6 S6 S7 S7 S8 S8 S8 S8 S9 S9 ST ST SJ SJ SJ SQ SQ "
        "SK SK SA H2 H2 D2 D2 LJ LJ BJ BJ",
    ),
]


def positions(throws: int, random: Random) -> Iterator[tuple[Cards, Cards]]:
    """A lead, and a follower's hand made of most of the trumps that the lead leaves."""
    for lead, hand in HARDEST:
        yield parse_cards(lead), parse_cards(hand)
    for lead_cards in (*_tractors(), *(_throw(random) for _ in range(throws))):
        left = list((Counter(FACES * 4) - Counter(lead_cards)).elements())
        most = min(len(left), HAND_SIZE)
        yield (
            lead_cards,
            tuple(random.sample(left, random.randint(max(len(lead_cards), most - 8), most))),
        )


def _tractors() -> Iterator[Cards]:
    for width in (2, 3, 4):
        for length in range(4, 32 // width + 1):
            yield LADDER[:length] * width
            yield LADDER[-length:] * width


def _throw(random: Random) -> Cards:
    while True:
        lead = tuple(face for face in FACES for _ in range(random.choice((0, 0, 1, 2, 2, 2, 3, 4))))
        if 20 <= len(lead) <= 30:
            return lead
