"""What a client may send on a table's socket, and its limits. See `docs/protocol.md`."""

from typing import Annotated, Final, TypeAlias

import msgspec
from msgspec import Meta, Struct

from games.bots.levels import BotLevel
from games.rules.calls import parse_calls
from games.rules.cards import parse_cards
from games.rules.refusals import Refused
from games.rules.seats import MOST_SEATS
from games.series.payoff import Payoff
from games.tables.engine import commands
from games.tables.engine.commands import PersonCommand
from games.tables.models.chat import MAX_LINE_LENGTH
from games.tables.store.chat import EmoteName, Phrase
from games.tables.wire.messages import Refusal, SocketReason

MAX_MESSAGE_BYTES: Final = 4096
MAX_FRAME_BYTES: Final = 65_536
"""Past this, a message is not even read."""
MAX_WAITING_MESSAGES: Final = 200
MAX_SPECTATORS: Final = 100
"""At one table, in one process."""

CommandId: TypeAlias = Annotated[str, Meta(pattern=r"\A[!-~]{1,64}\Z")]
SeatNumber: TypeAlias = Annotated[int, Meta(ge=0, lt=MOST_SEATS)]


class _Identified(Struct):
    id: CommandId


class Ping(_Identified, tag="ping"):
    pass


class Hint(_Identified, tag="hint"):
    turn: int


class Say(_Identified, tag="say"):
    phrase: Phrase | None = None
    text: Annotated[str, Meta(max_length=MAX_LINE_LENGTH)] = ""


class SendEmote(_Identified, tag="emote"):
    emote: EmoteName
    to: SeatNumber


class _Sit(_Identified, tag="sit"):
    seat: SeatNumber

    def command(self) -> PersonCommand:
        return commands.Sit(self.seat)


class _StepAway(_Identified, tag="step_away"):
    def command(self) -> PersonCommand:
        return commands.StepAway()


class _Start(_Identified, tag="start"):
    def command(self) -> PersonCommand:
        return commands.Start()


class _Ready(_Identified, tag="ready"):
    def command(self) -> PersonCommand:
        return commands.Ready()


class _Leave(_Identified, tag="leave"):
    rating: int = 0
    coins: int = 0

    def command(self) -> PersonCommand:
        return commands.Leave(Payoff(self.rating, self.coins))


class _StopWaitingFor(_Identified, tag="stand_in"):
    seat: SeatNumber

    def command(self) -> PersonCommand:
        return commands.StopWaitingFor(self.seat)


class _Auto(_Identified, tag="auto"):
    on: bool

    def command(self) -> PersonCommand:
        return commands.SetAuto(self.on)


class _WithCards(_Identified):
    cards: str

    def __post_init__(self) -> None:
        parse_cards(self.cards)


class _Declare(_WithCards, tag="declare"):
    def command(self) -> PersonCommand:
        return commands.Declare(parse_cards(self.cards))


class _Bury(_WithCards, tag="bury"):
    turn: int

    def command(self) -> PersonCommand:
        return commands.Bury(self.turn, parse_cards(self.cards))


class _Play(_WithCards, tag="play"):
    turn: int

    def command(self) -> PersonCommand:
        return commands.Play(self.turn, parse_cards(self.cards))


class _Exchange(_WithCards, tag="exchange"):
    turn: int

    def command(self) -> PersonCommand:
        return commands.Exchange(self.turn, parse_cards(self.cards))


class _Call(_Identified, tag="call"):
    turn: int
    calls: str

    def __post_init__(self) -> None:
        parse_calls(self.calls)

    def command(self) -> PersonCommand:
        return commands.MakeCalls(self.turn, parse_calls(self.calls))


class _Pause(_Identified, tag="pause"):
    on: bool

    def command(self) -> PersonCommand:
        return commands.Pause(self.on)


class _TakeBack(_Identified, tag="take_back"):
    turn: int

    def command(self) -> PersonCommand:
        return commands.AskToTakeBack(self.turn)


class _Answer(_Identified, tag="answer"):
    seq: int
    agrees: bool

    def command(self) -> PersonCommand:
        return commands.AnswerTakeBack(self.seq, self.agrees)


class _ShowHand(_Identified, tag="show_hand"):
    player: int
    on: bool

    def command(self) -> PersonCommand:
        return commands.ShowHand(self.player, self.on)


class _Swap(_Identified, tag="swap"):
    seat: SeatNumber
    other: SeatNumber

    def command(self) -> PersonCommand:
        return commands.SwapSeats(self.seat, self.other)


class _StopSeries(_Identified, tag="stop_series"):
    def command(self) -> PersonCommand:
        return commands.StopSeries()


class _DrawSeats(_Identified, tag="draw_seats"):
    def command(self) -> PersonCommand:
        return commands.DrawSeats()


class _SetBot(_Identified, tag="set_bot"):
    seat: SeatNumber
    level: BotLevel

    def command(self) -> PersonCommand:
        return commands.SetBotLevel(self.seat, self.level)


class _Remove(_Identified, tag="remove"):
    player: int

    def command(self) -> PersonCommand:
        return commands.Remove(self.player)


class _RemoveSeat(_Identified, tag="remove_seat"):
    seat: SeatNumber

    def command(self) -> PersonCommand:
        return commands.RemoveSeat(self.seat)


class _HandOver(_Identified, tag="hand_over"):
    player: int

    def command(self) -> PersonCommand:
        return commands.HandOver(self.player)


Request: TypeAlias = (
    Ping
    | Hint
    | Say
    | SendEmote
    | _Sit
    | _StepAway
    | _Start
    | _Ready
    | _Leave
    | _StopWaitingFor
    | _Auto
    | _Declare
    | _Bury
    | _Play
    | _Exchange
    | _Call
    | _Pause
    | _TakeBack
    | _Answer
    | _ShowHand
    | _Swap
    | _DrawSeats
    | _StopSeries
    | _SetBot
    | _Remove
    | _RemoveSeat
    | _HandOver
)


class BadRequest(Refused):
    def __init__(self, reason: SocketReason, request_id: str | None, detail: str) -> None:
        super().__init__(reason)
        self.refusal = Refusal(request_id, reason, detail)


_requests: Final[msgspec.json.Decoder[Request]] = msgspec.json.Decoder(Request)
_ids: Final = msgspec.json.Decoder(_Identified)


def parse_request(frame: str | bytes) -> Request:
    data = frame.encode(errors="replace") if isinstance(frame, str) else frame
    if len(data) > MAX_MESSAGE_BYTES:
        raise BadRequest(SocketReason.TOO_LARGE, None, f"the limit is {MAX_MESSAGE_BYTES} bytes")
    if isinstance(frame, bytes):
        raise BadRequest(SocketReason.MALFORMED, None, "send JSON in a text frame")
    try:
        return _requests.decode(data)
    except (msgspec.DecodeError, RecursionError) as error:
        raise BadRequest(SocketReason.MALFORMED, _id_in(data), str(error)) from None


def _id_in(data: bytes) -> str | None:
    try:
        return _ids.decode(data).id
    except (msgspec.DecodeError, RecursionError):
        return None
