"""A seat's view of the round, worked out far enough that the browser needs no rules.

It is built from the `SeatView` alone, so it cannot hold a card that the seat may not see.
"""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property, lru_cache
from itertools import groupby
from typing import Final, Literal, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from games.bots.large_tables.opening import choose_calls
from games.rules.calls import side_cards
from games.rules.cards import (
    DECK,
    JOKERS,
    POINTS,
    Card,
    Cards,
    Rank,
    Suit,
    format_cards,
    points_in,
    printed_suit,
)
from games.rules.events import Played
from games.rules.order import TRUMPS, Order, PlayingSuit, order_for
from games.rules.results.scoring import BANDS_TO_WIN, band_points, next_band
from games.rules.seats import Seat
from games.rules.state import Phase
from games.rules.tricks.following import owed_to
from games.rules.tricks.units import shape_of
from games.rules.tricks.winning import winning_play
from games.rules.variants import STANDARD_GAME
from games.rules.views import SeatView

Flourish: TypeAlias = Literal["tractor", "throw", "ruff", "over_ruff"]

_PLACES: Final = {card: place for place, card in enumerate(DECK)}


class WireStruct(Struct, omit_defaults=True, gc=False):
    """A part of a message. A field is left out when it has its default."""


class OfferView(WireStruct):
    cards: str
    kind: str


class DeclarationView(WireStruct):
    seat: Seat
    cards: str
    locked: bool = False
    overturned: Seat | None = None


class PlayView(WireStruct):
    seat: Seat
    cards: str
    attempt: str = ""
    flourish: Flourish | None = None
    penalty: int = 0


class TrickView(WireStruct):
    plays: list[PlayView]
    winner: Seat
    width: int
    """Of the lead's main unit."""
    points: int = 0
    is_trumps: bool = False
    """Whether trumps were led."""


class OwedView(WireStruct):
    total: int
    suit: PlayingSuit
    in_suit: int
    usable: str
    forced: str = ""
    widths: tuple[int, ...] = ()
    runs: tuple[int, ...] = ()


class ResultView(WireStruct):
    trick_points: int
    kitty_points: int
    kitty_multiplier: int | None
    captured: int
    winner: str
    levels: int
    penalties: int = 0
    hooked: bool = False
    winners: tuple[Seat, ...] = ()


class CallView(WireStruct):
    card: Card
    copy: int
    played: int
    seat: Seat | None = None
    lost: bool = False


class CallingView(WireStruct):
    cards: str
    """Those that may be called."""
    suggested: str


class RoundView(WireStruct):
    phase: Phase
    level: Rank
    trump: Suit | None
    banker: Seat | None
    hand: dict[PlayingSuit, str]
    captured: int
    next_band: int
    to_win: int
    to_move: Seat | None = None
    in_tractors: str = ""
    kitty: str = ""
    given_up: str = ""
    turned: str = ""
    exchanges: int = 0
    declaration: DeclarationView | None = None
    offers: list[OfferView] = []
    suit_lengths: dict[str, int] = {}
    trick: TrickView | None = None
    last_trick: TrickView | None = None
    owed: OwedView | None = None
    result: ResultView | None = None
    point_cards: str = ""
    unseen: str = ""
    """The card counter: a digit for each card of a deck, in the order of `DECK`."""
    # The rest are for more than four seats.
    hand_size: int = 0
    side: tuple[Seat, ...] = ()
    points: tuple[int, ...] = ()
    costs: tuple[int, ...] = ()
    calls: list[CallView] = []
    calling: CallingView | None = None


class RoundViews:
    """Builds each seat's view of a round.

    What everyone sees is worked out once, from a spectator's view.
    """

    def __init__(self, view: SeatView) -> None:
        order, last = view.order, view.tricks[-1] if view.tricks else None
        captured = view.score.captured if view.score else view.captured
        self._view = view
        self.public = RoundView(
            phase=view.phase,
            level=view.level,
            trump=view.trump,
            banker=view.banker,
            hand={},
            captured=captured,
            next_band=next_band(view.decks, captured),
            to_win=BANDS_TO_WIN * band_points(view.decks),
            to_move=view.turn,
            kitty=format_cards(view.kitty) if view.phase is Phase.FINISHED else "",
            turned=view.turned or "",
            exchanges=len(view.exchanges),
            declaration=_declaration(view),
            trick=_trick(order, view.plays) if view.plays else None,
            last_trick=_trick(order, last.plays, last.winner) if last else None,
            result=_result(view),
            point_cards=format_cards(_captured_cards(view)),
        )
        if view.variant != STANDARD_GAME:
            self.public.hand_size = view.variant.hand_size(view.decks)
            self.public.side, self.public.points = view.side, view.points
            self.public.costs = view.costs if any(view.costs) else ()
            self.public.calls = [CallView(*fate) for fate in view.call_fates]

    def of(self, view: SeatView, has_counter: bool = False) -> RoundView:
        """Add a seat's own cards and choices.

        The view must be of the same moment as the spectator's.
        """
        order, is_counting = view.order, has_counter and view.phase is Phase.PLAYING
        return replace(
            self.public,
            hand=by_suit(order, view.hand),
            in_tractors=format_cards(_in_tractors(order, view.hand)),
            kitty=format_cards(view.kitty),
            given_up=format_cards(view.given_up),
            offers=[OfferView(format_cards(offer.cards), offer.kind) for offer in view.offers],
            suit_lengths=_suit_lengths(view),
            owed=_owed(view),
            calling=_calling(view),
            unseen=_less(self._unplayed, view.hand + view.kitty).decode() if is_counting else "",
        )

    @cached_property
    def _unplayed(self) -> bytearray:
        return _less(bytearray(b"%d" % self._view.decks * len(DECK)), self._view.played)


def by_suit(order: Order, hand: Cards) -> dict[PlayingSuit, str]:
    """Group a sorted hand by suit."""
    return {suit: format_cards(cards) for suit, cards in groupby(hand, order.suit.__getitem__)}


def _captured_cards(view: SeatView) -> list[Card]:
    won = (trick for trick in view.tricks if trick.winner not in view.side)
    return [card for trick in won for play in trick.plays for card in play.cards if POINTS[card]]


def _less(digits: bytearray, cards: Iterable[Card]) -> bytearray:
    digits = digits.copy()
    for card in cards:
        digits[_PLACES[card]] -= 1
    return digits


def _in_tractors(order: Order, hand: Cards) -> Cards:
    """One copy of each set that has another on a neighbouring step."""
    sets = [card for card, copies in Counter(hand).items() if copies > 1]
    places = {(order.suit[card], order.step[card]) for card in sets}
    return tuple(
        card
        for card in sets
        if any((order.suit[card], order.step[card] + way) in places for way in (-1, 1))
    )


def _declaration(view: SeatView) -> DeclarationView | None:
    if (standing := view.standing) is None:
        return None
    others = (
        each.seat
        for each in reversed(view.declarations + view.exchanges)
        if each.seat != standing.seat
    )
    cards = format_cards(standing.cards)
    return DeclarationView(standing.seat, cards, standing.locked, next(others, None))


def _suit_lengths(view: SeatView) -> dict[str, int]:
    """While declaring: the plain cards of each suit, and the copies of each joker."""
    if view.phase is not Phase.DEALING:
        return {}
    suit_of = order_for(view.level, None, view.house).suit
    plain = (card for card in view.hand if card in JOKERS or suit_of[card] != TRUMPS)
    return dict(Counter(printed_suit(card) or card for card in plain))


@lru_cache(maxsize=4096)
def _trick(order: Order, plays: tuple[Played, ...], winner: Seat | None = None) -> TrickView:
    cards = [play.cards for play in plays]
    return TrickView(
        plays=[
            PlayView(
                play.seat,
                format_cards(play.cards),
                format_cards(play.attempt),
                _flourish(order, cards[: index + 1]),
                play.penalty,
            )
            for index, play in enumerate(plays)
        ],
        winner=plays[winning_play(order, cards)].seat if winner is None else winner,
        width=shape_of(order, cards[0])[0].width,
        points=sum(map(points_in, cards)),
        is_trumps=order.suit[cards[0][0]] == TRUMPS,
    )


def _flourish(order: Order, plays: list[Cards]) -> Flourish | None:
    """What is notable about the last of these plays."""
    lead, *follows = plays
    if not follows:
        shape = shape_of(order, lead)
        return "tractor" if shape[0].length > 1 else "throw" if len(shape) > 1 else None
    is_ruff = order.suit[lead[0]] != TRUMPS and order.sole_suit(follows[-1]) == TRUMPS
    if not is_ruff or winning_play(order, plays) != len(follows):
        return None
    was_winning = plays[winning_play(order, plays[:-1])]
    return "over_ruff" if order.suit[was_winning[0]] == TRUMPS else "ruff"


def _owed(view: SeatView) -> OwedView | None:
    if view.lead is None or view.turn != view.seat or not view.hand:
        return None
    owed = owed_to(view.order, view.lead, view.hand, view.house)
    usable, forced = format_cards(owed.usable), format_cards(owed.forced)
    return OwedView(owed.total, owed.suit, owed.in_suit, usable, forced, owed.widths, owed.runs)


def _calling(view: SeatView) -> CallingView | None:
    if view.phase is not Phase.CALLING or view.turn != view.seat:
        return None
    return CallingView(format_cards(side_cards(view.order)), " ".join(choose_calls(view)))


def _result(view: SeatView) -> ResultView | None:
    if (score := view.score) is None:
        return None
    return ResultView(
        score.trick_points,
        score.kitty_points,
        score.kitty_multiplier,
        score.captured,
        score.outcome.winner,
        score.outcome.levels,
        score.penalties,
        score.is_hooked,
        score.named_winners,
    )
