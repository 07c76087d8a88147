"""What can happen at a table, besides the round's own events.

These are stored: add fields with defaults, and rename none. People appear only by id.
"""

from typing import TypeAlias

from msgspec import Struct

from games.bots.levels import BotLevel
from games.rules.cards import Rank
from games.rules.events import RoundEvent, Scored, Shuffled, StoredEvent
from games.rules.results.scoring import Outcome
from games.rules.results.series import Progress
from games.rules.seats import Seat, Side
from games.series.payoff import Ending, Payoff
from games.series.terms import Terms


class SheetRow(Struct, frozen=True):
    number: int
    level: Rank
    banker: Seat
    captured: int
    outcome: Outcome
    worth: Payoff = Payoff()
    """What each winner gained."""
    held_back: int = 0
    """The levels won that a house rule kept the winners from going up."""
    hooked: bool = False
    winners: tuple[Seat, ...] = ()
    rises: tuple[int, ...] = ()
    """By team. These two are given only at more than four seats."""


class Hosting(Struct, frozen=True, omit_defaults=True):
    """What a private table remembers of its company, from round to round."""

    barred: dict[int, int] = {}
    """Until when each user whom the host has removed is kept out."""
    spectators: tuple[int, ...] = ()
    """Those who have given their names."""
    shown: dict[int, int] = {}
    """By spectator, the player who lets them see a hand."""
    terms_changes: int = 0


class Board(Struct, frozen=True):
    """A round that every table of a duplicate tournament is dealt alike."""

    number: int
    seed: str
    level: Rank
    banker: Seat


class Orders(Struct, frozen=True):
    """What a tournament asks of a match's table. None of it touches a round under way."""

    is_paused: bool = False
    arrival_ms: int = 0
    """How long the pairs have to come and be ready."""
    ends_at_ms: int | None = None
    board: Board | None = None
    """The latest that may be dealt."""
    lineup: tuple[int | None, ...] = ()
    """The user who should be in each seat, or None for a bot. No round begins with anyone else."""


class Opened(StoredEvent, frozen=True, tag="opened"):
    terms: Terms


class Directed(StoredEvent, frozen=True, tag="directed"):
    orders: Orders


class Sat(StoredEvent, frozen=True, tag="sat"):
    """A person takes a seat, giving up any other that they held at this table."""

    seat: Seat
    user_id: int


class BotSat(StoredEvent, frozen=True, tag="bot_sat"):
    seat: Seat


class BotLeft(StoredEvent, frozen=True, tag="bot_left"):
    seat: Seat


class Left(StoredEvent, frozen=True, tag="left"):
    seat: Seat
    user_id: int


class Readied(StoredEvent, frozen=True, tag="readied"):
    seat: Seat


class SteppedAway(StoredEvent, frozen=True, tag="stepped_away"):
    seat: Seat


class Joined(StoredEvent, frozen=True, tag="joined"):
    """A person begins to wait for a bot's seat. The next `RoundBegan` says which they get."""

    user_id: int


class PlaceKept(StoredEvent, frozen=True, tag="place_kept"):
    """A person counts among the table's four without a seat at it."""

    user_id: int
    is_arrival: bool = False
    """They come from another table, and not from a seat at this one."""


class Paired(StoredEvent, frozen=True, tag="paired"):
    """Two people have come as partners. That holds until either leaves."""

    user_ids: tuple[int, int]


class Withdrew(StoredEvent, frozen=True, tag="withdrew"):
    """A person stops waiting for a bot's seat, or loses the place that was kept for them."""

    user_id: int


class RoundBegan(StoredEvent, frozen=True, tag="round_began"):
    """A round begins. It holds all that carries over, so that loading a table can start here."""

    series_id: int
    round_id: int
    terms: Terms
    host: int | None
    user_ids: tuple[int | None, ...]
    progress: Progress
    sheet: tuple[SheetRow, ...]
    deal: Shuffled
    deal_from_ms: int
    deal_until_ms: int
    reserve_ms: int
    k: int = 1
    net: Payoff = Payoff()
    """What each seat of side 0 has gained in the series so far."""
    orders: Orders = Orders()
    nets_before: tuple[Payoff, ...] = ()
    """By seat, what `net` was when its player joined the series. Empty if all began it."""
    hosting: Hosting = Hosting()
    pairs: tuple[tuple[int, int], ...] = ()


class Clocked(StoredEvent, frozen=True, tag="clocked"):
    """A seat's reserve or its count of timeouts in a row has changed."""

    seat: Seat
    reserve_ms: int
    timeouts: int


class AutoSet(StoredEvent, frozen=True, tag="auto_set"):
    seat: Seat
    on: bool


class Resumed(StoredEvent, frozen=True, tag="resumed"):
    """An outage has ended, and the wait that it interrupted starts afresh."""

    up_since_ms: int


class StoodStill(StoredEvent, frozen=True, tag="stood_still"):
    """So much of the present wait does not count."""

    ms: int


class Halted(StoredEvent, frozen=True, tag="halted"):
    """Maintenance keeps the next round from beginning, or is over."""

    on: bool


class Settled(StoredEvent, frozen=True, tag="settled"):
    progress: Progress
    row: SheetRow


class Ended(StoredEvent, frozen=True, tag="ended"):
    """The series stops short of its plan, and so does any round under way."""

    cause: Ending
    seat: Seat | None = None
    user_id: int | None = None
    """Who left, or could not cover the freeze."""
    cost: Payoff = Payoff()
    forfeits: tuple[Side, ...] = ()
    """Of a tournament's match."""
    absent: tuple[Seat, ...] = ()
    """The seats whose leaving or lateness caused those."""


class RoundVoided(StoredEvent, frozen=True, tag="round_voided"):
    """Staff have voided a round of a match. The pairs gather again, and play it anew."""


class Closed(StoredEvent, frozen=True, tag="closed"):
    pass


class Regathered(StoredEvent, frozen=True, tag="regathered"):
    """After a series, the table is as it was before its first. The people keep their seats."""


class TermsChanged(StoredEvent, frozen=True, tag="terms_changed"):
    terms: Terms


class SeatsArranged(StoredEvent, frozen=True, tag="seats_arranged"):
    former: tuple[Seat, ...]
    """For each seat, where its occupant sat before."""


class BotLevelSet(StoredEvent, frozen=True, tag="bot_level_set"):
    seat: Seat
    level: BotLevel


class HostChanged(StoredEvent, frozen=True, tag="host_changed"):
    user_id: int


class Barred(StoredEvent, frozen=True, tag="barred"):
    user_id: int
    until_ms: int


class SpectatorNamed(StoredEvent, frozen=True, tag="spectator_named"):
    user_id: int


class HandShown(StoredEvent, frozen=True, tag="hand_shown"):
    spectator_id: int
    player_id: int | None
    """None ends it."""


class Held(StoredEvent, frozen=True, tag="held"):
    """Play and its clocks stop: for a pause, or while a take-back is asked for."""

    user_id: int
    is_take_back: bool = False


class Agreed(StoredEvent, frozen=True, tag="agreed"):
    user_id: int


class Released(StoredEvent, frozen=True, tag="released"):
    """Play goes on from where it was held. A take-back that was asked for is refused."""

    is_overruled: bool = False
    """Someone ended another person's pause."""


class TakenBack(StoredEvent, frozen=True, tag="taken_back"):
    seat: Seat
    plays_kept: int


HostEvent: TypeAlias = Regathered | TermsChanged | SeatsArranged | BotLevelSet | HostChanged
CompanyEvent: TypeAlias = Barred | SpectatorNamed | HandShown
HoldEvent: TypeAlias = Held | Agreed | Released | TakenBack
PrivateEvent: TypeAlias = HostEvent | CompanyEvent | HoldEvent
SeatEvent: TypeAlias = Sat | BotSat | BotLeft | Left | Readied | SteppedAway | Clocked | AutoSet
WaitingEvent: TypeAlias = Joined | PlaceKept | Paired | Withdrew
ClockEvent: TypeAlias = Resumed | StoodStill | Halted
TableEvent: TypeAlias = Opened | Directed | RoundBegan | Settled | RoundVoided | Ended | Closed
Event: TypeAlias = TableEvent | ClockEvent | SeatEvent | WaitingEvent | PrivateEvent | RoundEvent


class BeginRound(Struct, frozen=True):
    """Asks the store to create the round and freeze its stakes, which may fail. Not logged."""

    deal: Shuffled
    user_ids: tuple[int | None, ...]


class SettleRound(Struct, frozen=True):
    """Asks the store to pay the round, and to say who can afford no other. Not logged."""

    score: Scored
    settled: Settled
    leaver: Seat | None = None
    """Someone who left during the last trick, and goes once the round is settled."""


Decision: TypeAlias = list[Event | BeginRound | SettleRound]
