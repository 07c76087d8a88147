"""The referee's questions. Each checks that it makes sense and answers itself."""

from collections import Counter
from collections.abc import Sized
from typing import Annotated, Any, TypeAlias

from msgspec import Meta, Struct

from economy import stakes
from games.rules.calls import call_for
from games.rules.cards import Cards, Decks, Rank, Suit, format_cards, parse_cards, points_in
from games.rules.declaring import Declaration, declarable_cards, declare, exchange
from games.rules.events import Shuffled
from games.rules.house import SWITCH_NAMES, HouseRules, house_of
from games.rules.order import Order, order_for
from games.rules.refusals import Refused
from games.rules.results import escapes, scoring
from games.rules.results.series import Open, Plan, PlannedRounds, Progress, TargetLevel, level_of
from games.rules.seats import MOST_SEATS, SEATS
from games.rules.tricks.following import check_follow
from games.rules.tricks.leading import standing_part
from games.rules.tricks.units import shape_of
from games.rules.tricks.winning import winning_play
from games.rules.variants import Variant, variant_of
from shengji.referee.rounds import play_out

MAX_CARDS = 60
"""The most that a seat ever holds: the banker's hand and kitty with four decks."""

Answer: TypeAlias = dict[str, Any]
Count: TypeAlias = Annotated[int, Meta(ge=0, le=2**63 - 1)]
Positive: TypeAlias = Annotated[int, Meta(ge=1, le=2**63 - 1)]
SeatNumber: TypeAlias = Annotated[int, Meta(ge=0, lt=MOST_SEATS)]
SeatCount: TypeAlias = Annotated[int, Meta(ge=len(SEATS), le=MOST_SEATS)]
Ratings: TypeAlias = tuple[int, int, int, int]


class BadQuestion(ValueError):
    pass


class _Question(Struct, tag_field="op", kw_only=True):
    seats: SeatCount = len(SEATS)

    def check_seat(self, field: str, seat: int) -> None:
        if seat >= self.seats:
            raise BadQuestion(f"{field}: a seat is from 0 to {self.seats - 1}")

    def check_count(self, field: str, given: Sized, wanted: int) -> None:
        if len(given) != wanted:
            raise BadQuestion(f"{field}: {self.seats} seats need {wanted}, not {len(given)}")


class _StakesQuestion(_Question):
    def __post_init__(self) -> None:
        if self.seats != len(SEATS):
            raise BadQuestion("seats: rating and coins are only for four seats")


class Deal(_Question, tag="deal"):
    decks: Decks

    def answer(self) -> Answer:
        variant = variant_of(self.seats, friends=self.seats > len(SEATS))
        _check_decks(variant, self.decks)
        return {"hand": variant.hand_size(self.decks), "kitty": variant.kitty_size(self.decks)}


def _check_decks(variant: Variant, decks: Decks) -> None:
    try:
        variant.check_decks(decks)
    except ValueError as error:
        raise BadQuestion(f"decks: {error}") from None


class _CardQuestion(_Question, kw_only=True):
    decks: Decks
    level: Rank
    house: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        for name in self.house:
            if name not in SWITCH_NAMES:
                raise BadQuestion(f"house: {name[:40]!r} is no house rule")

    @property
    def rules(self) -> HouseRules:
        return house_of(self.house)

    def read_attempt(self, field: str, text: str) -> Cards:
        """Read cards that a seat tries to play or show.

        Too many of them is illegal, and not an error.
        """
        try:
            return parse_cards(text)
        except ValueError as error:
            raise BadQuestion(f"{field}: {error}") from None

    def read(self, field: str, text: str) -> Cards:
        cards = self.read_attempt(field, text)
        for card, copies in Counter(cards).most_common(1):
            if copies > self.decks:
                raise BadQuestion(f"{field}: {copies} copies of {card} with {self.decks} decks")
        if len(cards) > MAX_CARDS:
            raise BadQuestion(f"{field}: more than {MAX_CARDS} cards")
        return cards


class _TrickQuestion(_CardQuestion):
    trump: Suit | None

    @property
    def order(self) -> Order:
        return order_for(self.level, self.trump, self.rules)

    def read_lead(self, field: str, text: str) -> Cards:
        lead = self.read(field, text)
        if self.order.sole_suit(lead) is None:
            raise BadQuestion(f"{field}: a lead is one or more cards of one suit")
        return lead

    def read_trick(self, field: str, plays: tuple[str, ...]) -> list[Cards]:
        self.check_count(field, plays, self.seats)
        lead = self.read_lead(field, plays[0])
        follows = [self.read(field, play) for play in plays[1:]]
        if any(len(play) != len(lead) for play in follows):
            raise BadQuestion(f"{field}: each play has as many cards as the lead")
        return [lead, *follows]


class Shape(_TrickQuestion, tag="shape"):
    lead: str

    def answer(self) -> Answer:
        shape = shape_of(self.order, self.read_lead("lead", self.lead))
        return {"units": [[size.width, size.length] for size in shape]}


class Follow(_TrickQuestion, tag="follow"):
    lead: str
    hand: str
    play: str

    def answer(self) -> Answer:
        lead = self.read_lead("lead", self.lead)
        hand, play = self.read("hand", self.hand), self.read_attempt("play", self.play)
        try:
            check_follow(self.order, lead, hand, play, self.rules)
        except Refused:
            return {"legal": False}
        return {"legal": True}


class Throw(_TrickQuestion, tag="throw"):
    lead: str
    others: tuple[str, ...]

    def answer(self) -> Answer:
        self.check_count("others", self.others, self.seats - 1)
        lead = self.read_lead("lead", self.lead)
        others = [self.read("others", hand) for hand in self.others]
        return {"played": format_cards(sorted(standing_part(self.order, lead, others)))}


class Winner(_TrickQuestion, tag="winner"):
    plays: tuple[str, ...]

    def answer(self) -> Answer:
        return {"winner": winning_play(self.order, self.read_trick("plays", self.plays))}


class NamedCall(Struct):
    card: str
    copy: Positive


class Friends(_TrickQuestion, tag="friends"):
    banker: SeatNumber
    calls: tuple[NamedCall, ...]
    tricks: Annotated[tuple[tuple[str, ...], ...], Meta(min_length=1, max_length=MAX_CARDS)]
    kitty: str

    def answer(self) -> Answer:
        try:
            variant = variant_of(self.seats, friends=True)
        except ValueError as error:
            raise BadQuestion(f"seats: {error}") from None
        _check_decks(variant, self.decks)
        self.check_seat("banker", self.banker)
        deal = Shuffled(
            self.decks, self.level, self.banker, self.banker, "", (), self.rules, variant
        )
        tricks = [self.read_trick("tricks", trick) for trick in self.tricks]
        calls = tuple(call_for(each.card, each.copy) for each in self.calls)
        try:
            side, score = play_out(deal, self.trump, self.read("kitty", self.kitty), calls, tricks)
        except Refused:
            raise BadQuestion(
                f"calls: {self.seats} seats need {variant.call_count}, all different, each a side "
                f"suit's card and a copy up to {self.decks}"
            ) from None
        return {
            "side": list(side),
            "captured": score.captured,
            "winner": score.outcome.winner,
            "levels": score.outcome.levels,
            "next_banker": score.next_banker,
        }


class Kitty(_TrickQuestion, tag="kitty"):
    lead: str
    kitty: str

    def answer(self) -> Answer:
        multiplier = scoring.kitty_multiplier(
            self.order, self.read_lead("lead", self.lead), self.rules
        )
        points = points_in(self.read("kitty", self.kitty))
        return {"multiplier": multiplier, "points": points * multiplier}


class Standing(Struct):
    seat: SeatNumber
    cards: str
    locked: bool
    protected: bool = False


class _Showing(_CardQuestion):
    standing: Standing | None
    seat: SeatNumber
    cards: str

    def read_standing(self) -> Declaration | None:
        self.check_seat("seat", self.seat)
        if self.standing is None:
            return None
        self.check_seat("standing", self.standing.seat)
        cards = self.read("standing", self.standing.cards)
        if len(set(cards)) != 1 or cards[0] not in declarable_cards(self.level):
            raise BadQuestion("standing: a declaration is identical level cards or jokers")
        return Declaration(self.standing.seat, cards, self.standing.locked, self.standing.protected)


class Declare(_Showing, tag="declare"):
    def answer(self) -> Answer:
        standing, cards = self.read_standing(), self.read_attempt("cards", self.cards)
        try:
            made = declare(self.decks, self.level, standing, self.seat, cards, self.rules)
        except Refused:
            return {"legal": False}
        answer = {"legal": True, "locked": made.locked}
        return answer | {"protected": True} if made.protected else answer


class Exchange(_Showing, tag="exchange"):
    def answer(self) -> Answer:
        standing, cards = self.read_standing(), self.read_attempt("cards", self.cards)
        try:
            exchange(self.decks, self.level, standing, self.seat, cards)
        except Refused:
            return {"legal": False}
        return {"legal": True}


class Settle(_StakesQuestion, tag="settle"):
    decks: Decks
    captured: Count
    kitty_multiplier: Positive | None
    ratings: Ratings
    stake: Count

    def answer(self) -> Answer:
        outcome = scoring.outcome_of(self.decks, self.captured)
        k = scoring.k_factor(self.ratings)
        return {
            "winner": outcome.winner,
            "levels": outcome.levels,
            "rating": outcome.rating(k),
            "coins": stakes.payout_coins(self.stake, k, outcome.bonus(self.kitty_multiplier)),
        }


class Escape(_StakesQuestion, tag="escape"):
    during_round: bool
    ratings: Ratings
    stake: Count
    planned_rounds: Positive | None = None
    played_rounds: Count | None = None
    target: Rank | None = None
    levels: tuple[Rank, Rank] | None = None

    def answer(self) -> Answer:
        plan, progress = self._read_series()
        if not self.during_round:
            return {"rating": escapes.penalty_between_rounds(plan, progress), "coins": 0}
        k = scoring.k_factor(self.ratings)
        return {
            "rating": escapes.penalty_during_round(k),
            "coins": stakes.escape_coins(self.stake, k),
        }

    def _read_series(self) -> tuple[Plan, Progress]:
        if (self.target is None) != (self.levels is None):
            raise BadQuestion("target and levels go together")
        if self.planned_rounds is not None:
            if self.target is not None:
                raise BadQuestion("a series has planned_rounds or a target, not both")
            if self.played_rounds is None:
                raise BadQuestion("planned_rounds needs played_rounds")
            return PlannedRounds(self.planned_rounds), Progress(rounds_played=self.played_rounds)
        if self.target is None or self.levels is None:
            return Open(), Progress()
        # Levels alone cannot tell that no round was played: a bank changes hands at 2 and 2.
        played = 1 if self.played_rounds is None else self.played_rounds
        levels = (level_of(self.levels[0]), level_of(self.levels[1]))
        return TargetLevel(level_of(self.target)), Progress(levels, rounds_played=played)


Question: TypeAlias = (
    Deal | Declare | Exchange | Shape | Follow | Throw | Winner | Kitty | Friends | Settle | Escape
)
