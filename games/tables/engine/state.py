"""A table as its log leaves it."""

from enum import StrEnum
from math import ceil

from msgspec import Struct

from games.bots.levels import BotLevel
from games.rules.results.series import Progress, is_complete
from games.rules.seats import MOST_SEATS, Seat, side_of
from games.rules.state import Round
from games.series.payoff import Payoff
from games.series.terms import Clocks, Terms
from games.tables.engine.delays import scaled_ms
from games.tables.engine.events import Ended, Hosting, Orders, SheetRow


class Stage(StrEnum):
    GATHERING = "gathering"
    ROUND = "round"
    BETWEEN_ROUNDS = "between_rounds"
    SERIES_OVER = "series_over"
    CLOSED = "closed"


class Occupant(Struct, frozen=True):
    user_id: int | None
    """None for a bot."""
    ready: bool = False
    auto: bool = False
    auto_since_ms: int = 0
    timeouts: int = 0
    reserve_ms: int = 0
    is_newcomer: bool = False
    """Has sat down since the last deal."""

    @property
    def is_automatic(self) -> bool:
        return self.auto or self.user_id is None


class Hold(Struct, frozen=True):
    """A pause, or the wait for answers to a take-back."""

    seq: int
    """An answer names it, so that one meant for an earlier request is refused."""
    user_id: int
    since_ms: int
    is_take_back: bool
    agreed: frozenset[int] = frozenset()


class TableState(Struct, frozen=True):
    id: int
    terms: Terms
    pace: float
    """The site's multiplier for every delay. It is given on loading, and is not in the log."""
    seq: int = 0
    host: int | None = None
    seats: tuple[Occupant | None, ...] = ()
    joiners: tuple[int, ...] = ()
    """The users who wait for a bot's seat at the next deal."""
    kept_for: tuple[int, ...] = ()
    """The users who count among a waiting table's four while they practise elsewhere."""
    pairs: tuple[tuple[int, int], ...] = ()
    """The users who came to a room's table as partners."""
    series_id: int | None = None
    progress: Progress = Progress()
    sheet: tuple[SheetRow, ...] = ()
    net: Payoff = Payoff()
    """What each seat of side 0 has gained in the series."""
    nets_before: tuple[Payoff, ...] = ()
    ended: Ended | None = None
    round_id: int | None = None
    round: Round | None = None
    k: int = 1
    deal_from_ms: int = 0
    deal_until_ms: int = 0
    since_ms: int = 0
    """When the present wait began."""
    turn: int = 0
    """The seq at which the present turn began. A play names it, so a late one is refused."""
    resumed_for_ms: int = 0
    stood_until_ms: int = 0
    """Up to when the clock's standstills have been taken out of the wait."""
    orders: Orders = Orders()
    is_halted: bool = False
    may_leave_free: bool = False
    """Maintenance has come between the last round and the next, so leaving is free."""
    has_sat: frozenset[int] = frozenset()
    """Everyone who has held a seat since the last deal."""
    is_closed: bool = False
    hosting: Hosting = Hosting()
    hold: Hold | None = None
    played_at: tuple[int, ...] = (0,) * MOST_SEATS
    """The seq at which each seat's last play was made, or came to be its last by a take-back."""
    refused_take_back: frozenset[int] = frozenset()
    """The users who may not ask again until they have played."""
    refused_pause: frozenset[int] = frozenset()
    """Likewise, those whose pause another person ended."""

    @property
    def stage(self) -> Stage:
        if self.is_closed:
            return Stage.CLOSED
        if self.ended:
            return Stage.SERIES_OVER
        if self.round is None:
            return Stage.GATHERING
        if self.round.score is None:
            return Stage.ROUND
        is_over = is_complete(self.terms.plan, self.progress, self.terms.house)
        return Stage.SERIES_OVER if is_over else Stage.BETWEEN_ROUNDS

    @property
    def people(self) -> dict[Seat, int]:
        """The user in each seat that a person holds."""
        return {
            seat: occupant.user_id
            for seat, occupant in enumerate(self.seats)
            if occupant and occupant.user_id is not None
        }

    @property
    def every_seat(self) -> range:
        return range(len(self.seats))

    @property
    def user_ids(self) -> tuple[int | None, ...]:
        """The user in each seat, with None for a bot's seat or an empty one."""
        return tuple(occupant.user_id if occupant else None for occupant in self.seats)

    @property
    def unseated(self) -> list[int]:
        """The users who belong to the table and have no seat at it yet."""
        return [*self.joiners, *self.kept_for]

    @property
    def everyone(self) -> list[int]:
        return [*self.people.values(), *self.unseated]

    @property
    def is_full(self) -> bool:
        return len(self.everyone) == len(self.seats)

    @property
    def unready(self) -> list[Seat]:
        """The seats that a round waits for. They include empty ones that must be filled."""
        is_refilled = self.takes_joiners and self.stage is Stage.SERIES_OVER
        is_spare = is_refilled or self.seats_may_change
        return [
            seat
            for seat, each in enumerate(self.seats)
            if not ((each.ready or each.user_id is None) if each else is_spare)
            or self.awaits_player(seat)
        ]

    @property
    def is_anyone_waiting(self) -> bool:
        """Whether a joiner, or someone who is ready, waits for the next deal."""
        return bool(self.joiners) or any(each and each.ready for each in self.seats)

    @property
    def has_company(self) -> bool:
        """Whether any person waits on another: at this table or, in a tournament, at the rest."""
        return len(self.people) + len(self.joiners) > 1 or self.terms.match is not None

    def net_of(self, seat: Seat) -> Payoff:
        """Return what the seat's player has gained in the series since they joined it."""
        net = self.net - self.nets_before[seat] if self.nets_before else self.net
        return net if side_of(seat) == 0 else -net

    def awaits_player(self, seat: Seat) -> bool:
        """Whether the tournament has given this seat to someone who is not yet in it."""
        return bool(self.orders.lineup) and self.people.get(seat) != self.orders.lineup[seat]

    @property
    def clocks(self) -> Clocks | None:
        """The clocks in force. Bots wait for a lone person, unless something is at stake."""
        return self.terms.clocks if self.has_company or self.terms.has_stakes else None

    @property
    def known_series_id(self) -> int:
        if self.series_id is None:
            raise LookupError("no series has begun")
        return self.series_id

    @property
    def known_round_id(self) -> int:
        if self.round_id is None:
            raise LookupError("no round has begun")
        return self.round_id

    @property
    def is_in_room(self) -> bool:
        return self.terms.room_id is not None

    @property
    def takes_joiners(self) -> bool:
        """Whether newcomers take the bots' seats, and bots those that people have left."""
        return self.is_in_room and self.terms.bots is not None

    @property
    def seats_may_change(self) -> bool:
        """Whether seats may be added, or left empty to be taken away at the next deal."""
        return self.terms.is_finding_friends and self.stage is Stage.BETWEEN_ROUNDS

    @property
    def waits_for_four(self) -> bool:
        """Whether it is gathering in a room without bots."""
        return self.stage is Stage.GATHERING and self.is_in_room and self.terms.bots is None

    @property
    def draws_seats(self) -> bool:
        """Whether the coming deal draws every seat, and until then nobody is told who is here."""
        return self.stage is Stage.GATHERING and self.is_in_room and self.terms.has_stakes

    @property
    def is_in_series(self) -> bool:
        return self.stage in (Stage.ROUND, Stage.BETWEEN_ROUNDS)

    @property
    def is_in_match(self) -> bool:
        """Whether a tournament's match is under way, which it is from the moment that its table
        opens.
        """
        return self.terms.match is not None and self.stage not in (Stage.SERIES_OVER, Stage.CLOSED)

    @property
    def is_replaying(self) -> bool:
        """Whether the pairs are gathering again, to play a round that staff voided."""
        return self.stage is Stage.GATHERING and self.series_id is not None

    @property
    def is_waiting_for_tournament(self) -> bool:
        """Whether the tournament keeps the next round from beginning. No seat is timed then."""
        board = self.orders.board
        has_board = board is not None and board.number > self.progress.rounds_played
        is_due = not self.orders.is_paused and (has_board or not self.terms.is_duplicate)
        return self.is_in_match and self.stage is not Stage.ROUND and not is_due

    @property
    def needs_explicit_leave(self) -> bool:
        """Whether a player can go only by pressing Leave here.

        Taking a seat elsewhere walks out only on bots, and only with nothing at stake.
        """
        has_others = len(self.people) > 1 or self.terms.has_stakes
        return self.is_in_match or (self.is_in_series and has_others)

    @property
    def allows_rematch(self) -> bool:
        is_intact = self.ended is None and (all(self.seats) or self.seats_may_change)
        return self.takes_joiners or (is_intact and not (self.terms.is_solo or self.terms.match))

    def paced_ms(self, seconds: float) -> int:
        return scaled_ms(seconds, self.pace)

    @property
    def clock_began_ms(self) -> int:
        """When the present wait's clock began to run. The declaring window follows the deal."""
        is_dealing = self.stage is Stage.ROUND and self.round and self.round.turn is None
        return max(self.since_ms, self.deal_until_ms) if is_dealing else self.since_ms

    def is_interrupted(self, up_since_ms: int) -> bool:
        """Whether the present wait began before an outage ended, and has yet to start afresh.

        Each outage counts once, or a clock that was set back would make this true for ever.
        """
        return self.since_ms < up_since_ms and up_since_ms != self.resumed_for_ms

    @property
    def hint_level(self) -> BotLevel:
        """The level of the bot that gives hints.

        The search gives hints only where it plays and nothing is at stake.
        """
        is_practice = self.terms.bots == "master" and not self.terms.has_stakes
        return "master" if is_practice else "club"

    def level_at(self, seat: Seat) -> BotLevel:
        """Return who moves for an automatic seat: the table's level for a bot, and `club` for a
        person.
        """
        return (self.occupant(seat).user_id is None and self.terms.bot_at(seat)) or "club"

    def awaits_first_deal(self, user_id: int) -> bool:
        return self.stage is Stage.GATHERING or user_id in self.joiners

    def partner_of(self, user_id: int) -> int | None:
        """Return whom the user came with."""
        return next(
            (each for both in self.pairs if user_id in both for each in both if each != user_id),
            None,
        )

    @property
    def is_for_pairs(self) -> bool:
        """Whether nobody may come alone, since a pair would have the advantage of them."""
        return bool(self.pairs) and self.terms.has_stakes

    def is_barred(self, user_id: int, now_ms: int) -> bool:
        return self.hosting.barred.get(user_id, 0) > now_ms

    def seat_of(self, user_id: int) -> Seat | None:
        return next((seat for seat, user in self.people.items() if user == user_id), None)

    def occupant(self, seat: Seat) -> Occupant:
        if (occupant := self.seats[seat]) is None:
            raise LookupError(f"seat {seat} is empty")
        return occupant

    def dealt_by(self, at_ms: int) -> int:
        """How many cards have been dealt by then. The deal is a function of time, not of writes."""
        if self.round is None:
            return 0
        elapsed, duration = at_ms - self.deal_from_ms, self.deal_until_ms - self.deal_from_ms
        return max(0, min(self.round.deal_size, self.round.deal_size * elapsed // duration))

    def dealt_at_ms(self, count: int) -> int:
        """The first moment by which so many cards have been dealt."""
        size = self.round.deal_size if self.round else 1
        return self.deal_from_ms + ceil((self.deal_until_ms - self.deal_from_ms) * count / size)
