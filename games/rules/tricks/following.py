"""What a seat owes to a lead, and whether a play pays it."""

from collections import Counter
from itertools import combinations, product
from typing import Final

from msgspec import Struct

from games.rules.cards import Card, Cards, holds
from games.rules.house import STANDARD, HouseRules
from games.rules.order import Order, PlayingSuit
from games.rules.refusals import Reason, Refused
from games.rules.tricks.answers import Answers
from games.rules.tricks.columns import Runs
from games.rules.tricks.units import Shape, shape_of

MAX_GUIDED_COLUMNS: Final = 5
"""Finding the forced and usable cards takes a search for each. Against tractors longer than this
in all, that could stall a server, so none is called forced for its set or unusable in the suit."""


class Owed(Struct, frozen=True):
    """What a follower must play, in a form that a table can put into words."""

    total: int
    suit: PlayingSuit
    in_suit: int
    widths: tuple[int, ...]
    """The width of each set that is owed, widest first."""
    runs: Runs
    forced: Cards
    """The cards that every legal play contains."""
    usable: Cards
    """One copy of each card that some legal play contains."""


def check_follow(
    order: Order, lead: Cards, hand: Cards, play: Cards, house: HouseRules = STANDARD
) -> None:
    if not holds(hand, play):
        raise Refused(Reason.NOT_HELD)
    if len(play) != len(lead):
        raise Refused(Reason.FOLLOW_COUNT)
    suit = order.suit[lead[0]]
    held, played = order.in_suit(hand, suit), order.in_suit(play, suit)
    if len(played) < min(len(held), len(lead)):
        raise Refused(Reason.SUIT_OWED)
    shape = shape_of(order, lead)
    if len(held) <= len(lead) or shape[0].width == 1:
        return
    owed = Answers(order, shape, claimable_cards(order, shape, order.sorted(held), house)).best()
    paid = Answers(order, shape, order.sorted(played)).best()
    if paid.widths < owed.widths:
        raise Refused(Reason.SETS_OWED)
    if paid < owed:
        raise Refused(Reason.RUN_OWED)


def claimable_cards(order: Order, shape: Shape, held: Cards, house: HouseRules) -> Cards:
    """The cards of the led suit on which a lead has a claim.

    That is all of them, unless triples and quads stay whole. Then it leaves out those for which
    no column is wide enough, keeping the ones that answer best.
    """
    if not house.wide_sets_stay_whole:
        return held
    copies = Counter(held)
    quads, triples = ([card for card in copies if copies[card] == width] for width in (4, 3))
    columns = Counter(size.width for size in shape for _ in range(size.length))
    quads_laid = min(len(quads), columns[4])
    triples_laid = min(len(triples), columns[4] - quads_laid + columns[3])
    choices = (
        tuple(card for card in held if copies[card] < 3 or card in some or card in others)
        for some, others in product(
            combinations(quads, quads_laid), combinations(triples, triples_laid)
        )
    )
    return max(choices, key=lambda cards: Answers(order, shape, cards).best())


def owed_to(order: Order, lead: Cards, hand: Cards, house: HouseRules = STANDARD) -> Owed:
    total, suit = len(lead), order.suit[lead[0]]
    hand = order.sorted(hand)
    held = order.in_suit(hand, suit)
    if len(held) <= total:
        usable = held if len(held) == total else hand
        forced = order.sorted((Counter(held) | _needed_for_count(usable, total)).elements())
        return Owed(total, suit, len(held), (), (), forced, tuple(dict.fromkeys(usable)))

    shape = shape_of(order, lead)
    claimed = claimable_cards(order, shape, held, house)
    answers = Answers(order, shape, claimed)
    (quads, triples, pairs), runs = answers.best()
    widths = (4,) * quads + (3,) * triples + (2,) * pairs
    faces, needed = set(held), _needed_for_count(held, total)
    columns = sum(size.length for size in shape if size.length > 1)
    # A set that may stay whole may also stand in for any other, so then no set is forced.
    if columns <= MAX_GUIDED_COLUMNS and claimed == held:
        faces = answers.best_faces() if sum(widths) == total else faces
        needed |= _needed_for_sets(answers)
    elif sum(widths) == total:
        faces = {card for card in faces if held.count(card) > 1}
    return Owed(
        total, suit, total, widths, runs, order.sorted(needed.elements()), order.sorted(faces)
    )


def _needed_for_count(cards: Cards, total: int) -> Counter[Card]:
    """The copies without which too few cards would be left to make up the number."""
    spare = len(cards) - total
    return +Counter({card: copies - spare for card, copies in Counter(cards).items()})


def _needed_for_sets(answers: Answers) -> Counter[Card]:
    """The copies without which the hand's best answer would be worse."""
    needed: Counter[Card] = Counter()
    for card, copies in Counter(answers.best_sets()).items():
        fewer = (kept for kept in range(copies) if kept != 1)
        needed[card] = next((kept for kept in fewer if answers.is_as_good_with(card, kept)), copies)
    return needed
