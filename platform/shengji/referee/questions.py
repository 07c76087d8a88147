"""The referee's nine questions. Each checks that it makes sense and answers itself."""

from collections import Counter
from typing import Annotated, Any, TypeAlias

from msgspec import Meta, Struct

from economy import stakes
from games.rules import escapes, scoring
from games.rules.cards import Cards, Decks, Rank, Suit, format_cards, parse_cards, points_in
from games.rules.declaring import Declaration, declarable_cards, declare, exchange
from games.rules.house import SWITCH_NAMES, HouseRules, house_of
from games.rules.order import Order, order_for
from games.rules.refusals import Refused
from games.rules.series import Open, Plan, PlannedRounds, Progress, TargetLevel, level_of
from games.rules.tricks.following import check_follow
from games.rules.tricks.leading import standing_part
from games.rules.tricks.units import shape_of
from games.rules.tricks.winning import winning_play

MAX_CARDS = 60
"""The most that a seat ever holds: the banker's hand and kitty with four decks."""

Answer: TypeAlias = dict[str, Any]
Count: TypeAlias = Annotated[int, Meta(ge=0, le=2**63 - 1)]
Positive: TypeAlias = Annotated[int, Meta(ge=1, le=2**63 - 1)]
SeatNumber: TypeAlias = Annotated[int, Meta(ge=0, le=3)]
Ratings: TypeAlias = tuple[int, int, int, int]


class BadQuestion(ValueError):
    pass


class _Question(Struct, tag_field="op"):
    pass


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
    others: tuple[str, str, str]

    def answer(self) -> Answer:
        lead = self.read_lead("lead", self.lead)
        others = [self.read("others", hand) for hand in self.others]
        return {"played": format_cards(sorted(standing_part(self.order, lead, others)))}


class Winner(_TrickQuestion, tag="winner"):
    plays: tuple[str, str, str, str]

    def answer(self) -> Answer:
        lead = self.read_lead("plays", self.plays[0])
        follows = [self.read("plays", play) for play in self.plays[1:]]
        if any(len(play) != len(lead) for play in follows):
            raise BadQuestion("plays: each play has as many cards as the lead")
        return {"winner": winning_play(self.order, [lead, *follows])}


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
        if self.standing is None:
            return None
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


class Settle(_Question, tag="settle"):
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


class Escape(_Question, tag="escape"):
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


Question: TypeAlias = Shape | Follow | Throw | Winner | Kitty | Declare | Exchange | Settle | Escape
