"""What can be asked of a table. A person asks through a socket or a page; the platform ticks."""

from collections.abc import Mapping
from typing import TypeAlias

from msgspec import Struct

from games.bots.levels import BotLevel
from games.rules.calls import Calls
from games.rules.cards import Cards
from games.rules.events import RoundEvent, Shuffled
from games.rules.seats import Seat, Side
from games.series.payoff import Payoff
from games.series.terms import Terms
from games.tables.engine.events import Orders


class Sit(Struct, frozen=True):
    seat: Seat


class Join(Struct, frozen=True):
    """Wait at a room's table that has begun, for a bot's seat at its next deal."""


class KeepPlace(Struct, frozen=True):
    """Be one of the four that a table waits for, without sitting at it until they are called."""


class EnterAsPair(Struct, frozen=True):
    """Take one side of a room's table with a partner, now or at its next deal."""

    partner_id: int


class StepAway(Struct, frozen=True):
    """Stop being ready at a table that waits for four people, so as to be asked before the deal."""


class Start(Struct, frozen=True):
    """Begin the first series, with bots in the empty seats."""


class Ready(Struct, frozen=True):
    pass


class Leave(Struct, frozen=True):
    agreed: Payoff = Payoff()
    """The most that the leaver has agreed to pay."""


class LeaveForCompany(Struct, frozen=True):
    """Leave bots between rounds, at no cost. Only for someone who moves to a table with people."""


class StopWaitingFor(Struct, frozen=True):
    """Stop waiting for someone who is away, where no clock would."""

    seat: Seat


class SetAuto(Struct, frozen=True):
    on: bool


class Declare(Struct, frozen=True):
    cards: Cards


class Bury(Struct, frozen=True):
    turn: int
    cards: Cards


class Play(Struct, frozen=True):
    turn: int
    cards: Cards


class Exchange(Struct, frozen=True):
    turn: int
    cards: Cards
    """With no cards, the seat passes."""


class MakeCalls(Struct, frozen=True):
    turn: int
    cards: Calls


class Pause(Struct, frozen=True):
    on: bool


class AskToTakeBack(Struct, frozen=True):
    turn: int


class AnswerTakeBack(Struct, frozen=True):
    seq: int
    agrees: bool


class ShowHand(Struct, frozen=True):
    spectator_id: int
    on: bool


class GiveName(Struct, frozen=True):
    """Become a spectator whom the players know by name."""


class ChangeTerms(Struct, frozen=True):
    terms: Terms


class SwapSeats(Struct, frozen=True):
    seat: Seat
    other: Seat


class StopSeries(Struct, frozen=True):
    pass


class DrawSeats(Struct, frozen=True):
    pass


class SetBotLevel(Struct, frozen=True):
    seat: Seat
    level: BotLevel


class Remove(Struct, frozen=True):
    user_id: int


class RemoveSeat(Struct, frozen=True):
    """Take a bot's seat away, between two rounds of Finding Friends."""

    seat: Seat


class HandOver(Struct, frozen=True):
    user_id: int


class Tick(Struct, frozen=True):
    """Do what is due, unless the table has moved on from this seq."""

    seq: int
    choices: Mapping[Seat, Cards] = {}
    """What the bot chose for each seat that it was asked about."""
    hurry: bool = False
    """Cut short the pause before an automatic move: nobody sees it, or they want it shorter."""
    seed: str | None = None
    """For the next round, in place of a fresh secret one."""


class DeclareForBots(Struct, frozen=True):
    """Declare for the first automatic seat whose choice is still legal."""

    choices: Mapping[Seat, Cards]


class FreeAbsentSeats(Struct, frozen=True):
    """Free the seats of those who have gone from a room's table before its first deal."""


class SetUp(Struct, frozen=True):
    """Begin a set deal's round, with these moves made already and bots in the empty seats."""

    deal: Shuffled
    events: tuple[RoundEvent, ...]


class SetOrders(Struct, frozen=True):
    """Give a match's table its tournament's orders."""

    orders: Orders


class SeatPlayer(Struct, frozen=True):
    """Seat a player for a match, in place of anyone who sits there. None empties the seat."""

    seat: Seat
    user_id: int | None


class CallOff(Struct, frozen=True):
    """End the series where it stands, at no cost: void, unless a side forfeits."""

    forfeits: tuple[Side, ...] = ()


class Void(Struct, frozen=True):
    """Void this round, unless it has just ended. A match goes on, and any other series ends."""

    round_id: int


class Close(Struct, frozen=True):
    """Void any series, and send everyone away."""


class Expel(Struct, frozen=True):
    """Unseat someone who may no longer play. It costs nobody rating or coins."""

    user_id: int


class SetMaintenance(Struct, frozen=True):
    """Tell a waiting table that maintenance has begun, or is over."""

    on: bool


Move: TypeAlias = Bury | Exchange | MakeCalls | Play
HoldCommand: TypeAlias = Pause | AskToTakeBack | AnswerTakeBack
HostCommand: TypeAlias = (
    ChangeTerms | SwapSeats | DrawSeats | SetBotLevel | Remove | RemoveSeat | HandOver | StopSeries
)
SeatCommand: TypeAlias = StepAway | Start | Ready | Leave | StopWaitingFor | SetAuto | ShowHand
PersonCommand: TypeAlias = Sit | GiveName | SeatCommand | Declare | Move | HoldCommand | HostCommand
LobbyCommand: TypeAlias = Join | EnterAsPair | KeepPlace | LeaveForCompany
"""A person's commands that no socket may send."""
PlatformCommand: TypeAlias = (
    SetUp | SetOrders | SeatPlayer | CallOff | Void | Close | Expel | SetMaintenance
)
Command: TypeAlias = (
    PersonCommand | LobbyCommand | PlatformCommand | Tick | DeclareForBots | FreeAbsentSeats
)
