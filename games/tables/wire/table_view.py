"""The `view` message: all that one seat may know of its table, listed field by field."""

from collections.abc import Sequence

from msgspec.structs import replace

from games.bots.levels import BotLevel
from games.rules.cards import Decks, Rank
from games.rules.results.series import Plan, lap_of, rank_of, series_winners
from games.rules.seats import Seat, Side
from games.rules.shuffle import seed_hash
from games.rules.state import Phase
from games.rules.variants import STANDARD_GAME, Variant
from games.rules.views import spectators_view, view_of
from games.series.terms import Terms
from games.tables.engine import reseating
from games.tables.engine.decisions.holds import may_pause, may_take_back
from games.tables.engine.decisions.leaving import (
    bots_take_over,
    is_replaced,
    may_stop_waiting_for,
    would_be_played_out,
)
from games.tables.engine.events import Event, SheetRow
from games.tables.engine.forecast import next_deal_in_ms
from games.tables.engine.schedule import TimedAction, allowance_ms, call_ends_ms, next_due
from games.tables.engine.state import Hold, Occupant, Stage, TableState
from games.tables.store.roster import Roster
from games.tables.wire.private_view import (
    HoldView,
    SpectatorView,
    hold_view,
    seat_shown_to,
    spectator_views,
)
from games.tables.wire.round_view import RoundView, RoundViews, WireStruct
from games.tables.wire.stakes_view import (
    EndingView,
    StakesView,
    ending_view,
    stakes_before_deal,
    stakes_view,
)


class OccupantView(WireStruct):
    name: str = ""
    player: int | None = None
    bot: bool = False
    ready: bool = False
    auto: bool = False
    away: bool = False
    stand_in: bool = False
    newcomer: bool = False
    host: bool = False
    rating: int | None = None
    avatar: str = ""
    title: dict[str, str] = {}
    level: BotLevel | None = None
    face: int | None = None
    """Which bot it is, if not its seat's usual one."""


class SeriesView(WireStruct):
    plan: Plan
    number: int
    levels: list[Rank]
    laps: tuple[int, ...] = (0, 0)
    next_banker: Seat | None = None
    winner: Side | None = None
    winners: list[Seat] = []
    """In Finding Friends, in place of `winner`."""
    sheet: tuple[SheetRow, ...] = ()
    ending: EndingView | None = None
    rematch: bool = False


class ClockView(WireStruct):
    ms: int
    """Until time is up, the reserve included."""
    reserve_ms: int = 0


class MatchView(WireStruct):
    tournament: int
    duplicate: bool = False
    paused: bool = False
    held: bool = False
    ms: int | None = None
    """Until the time limit."""
    replaying: bool = False


class WaitView(WireStruct):
    ms: int
    """About how long until the next deal."""
    table: "TableView"
    """As a spectator sees it."""


class TableView(WireStruct, tag="view"):
    seq: int
    dealt: int
    stage: Stage
    seat: Seat
    seats: list[OccupantView | None]
    decks: Decks
    series: SeriesView
    watching: bool = False
    spectators: int = 0
    news: list[str] = []
    host: Seat | None = None
    turn: int = 0
    clock: ClockView | None = None
    round: RoundView | None = None
    seed_hash: str = ""
    seed: str = ""
    round_id: int | None = None
    stakes: StakesView | None = None
    match: MatchView | None = None
    joining: int = 0
    """How many wait for a bot's seat."""
    wait: WaitView | None = None
    """Only for one of those."""
    seats_drawn: bool = False
    """The deal will draw the seats, and `seats` only counts who is here."""
    paired: bool = False
    """The viewer came with a partner."""
    halted: bool = False
    leaving_ends: bool = False
    """The series would end, and no bot take over."""
    leaving_settles: bool = False
    """The last trick has been led, so the round would be played out first."""
    pause: HoldView | None = None
    take_back: HoldView | None = None
    """One that is being asked for."""
    may_pause: bool = False
    may_take_back: bool = False
    named_spectators: list[SpectatorView] = []
    spectator: int | None = None
    """The viewer's id, if they are one of those."""
    bot_levels: tuple[BotLevel | None, ...] = ()
    terms_changes: int = 0
    variant: Variant = STANDARD_GAME
    new_seat: Seat | None = None
    """The seat that a newcomer could add now."""
    spare_seats: int = 0
    next_decks: Decks | None = None
    """If the added seats need more."""


class TableViews:
    """Every viewer's view of one moment. What they share is worked out once."""

    def __init__(
        self, state: TableState, roster: Roster, events: Sequence[Event], now_ms: int
    ) -> None:
        dealt, round_ = state.dealt_by(now_ms), state.round
        if round_ and round_.phase is not Phase.DEALING:
            dealt = round_.deal_size
        self._state, self._roster, self._now_ms = state, roster, now_ms
        self._rounds: RoundViews | None = None
        self.public = view = TableView(
            seq=state.seq,
            dealt=dealt,
            stage=state.stage,
            seat=0,
            watching=True,
            spectators=roster.spectators,
            seats=_occupants(state, roster),
            decks=state.terms.decks,
            series=_series(state),
            news=[str(event.__struct_config__.tag) for event in events],
            turn=state.turn,
            clock=_clock(state, dealt, now_ms),
            round_id=state.round_id,
            match=_match(state, now_ms),
            joining=len(state.joiners),
            seats_drawn=state.draws_seats,
            halted=state.is_halted,
            leaving_ends=not bots_take_over(state),
            leaving_settles=would_be_played_out(state),
            named_spectators=spectator_views(state, roster),
            terms_changes=state.hosting.terms_changes,
            variant=state.terms.variant,
            new_seat=reseating.new_seat(state),
            spare_seats=reseating.spare_seats(state),
        )
        if round_ is None:
            view.host = None if state.is_in_room else state.seat_of(state.host or 0)
        elif round_.score or not state.ended:
            self._rounds = RoundViews(spectators_view(round_))
            view.round = self._rounds.public
            if round_.phase in (Phase.DEALING, Phase.FINISHED):
                view.seed_hash = seed_hash(round_.deal.seed)
            if round_.phase is Phase.FINISHED and not state.terms.is_duplicate:
                view.seed = round_.deal.seed
        if reseating.is_reseated(state):
            decks = reseating.terms_to_go_on(state).decks
            view.next_decks = None if decks == view.decks else decks
        if hold := state.hold:
            self._show_hold(hold)

    def _show_hold(self, hold: Hold) -> None:
        """Nobody is to move, so that a program which knows no pause simply waits."""
        view, held = self.public, hold_view(self._state, hold, self._now_ms)
        view.take_back, view.pause = (held, None) if hold.is_take_back else (None, held)
        view.turn = 0
        if view.round:
            view.round.to_move = None

    def of(self, seat: Seat) -> TableView:
        state = self._state
        stakes = stakes_view(state, self._roster, seat)
        view = replace(self.public, seat=seat, watching=False, stakes=stakes)
        view.paired = state.partner_of(state.people[seat]) is not None
        if state.draws_seats:
            me = _occupant(state, self._roster, seat)
            view.seat, view.seats = 0, [me, *view.seats[1:]]
        if is_replaced(state, seat):
            view.leaving_ends = False
        if state.terms.is_private and state.host == state.people[seat]:
            view.bot_levels = tuple(map(state.terms.bot_at, state.every_seat))
        view.may_pause, view.may_take_back = may_pause(state, seat), may_take_back(state, seat)
        view.round = self._round_of(seat)
        return view

    def of_spectator(self, user_id: int) -> TableView:
        """A named spectator sits behind any player who shows them a hand."""
        view = replace(self.public, spectator=user_id)
        if (seat := seat_shown_to(self._state, user_id)) is not None:
            view.seat, view.round = seat, self._round_of(seat)
        return view

    def _round_of(self, seat: Seat) -> RoundView | None:
        state = self._state
        if not (self._rounds and state.round):
            return None
        if seat >= state.round.variant.seats:
            return self._rounds.public
        seen = view_of(state.round, seat, self.public.dealt)
        return self._rounds.of(
            replace(seen, turn=None) if state.hold else seen, state.terms.counter
        )

    def of_joiner(self, user_id: int) -> TableView:
        """To a joiner the table is still gathering, so that no program takes a turn for its own."""
        state, public = self._state, self.public
        me = _person(state, self._roster, Occupant(user_id, ready=True))
        return TableView(
            seq=public.seq,
            dealt=public.dealt,
            stage=Stage.GATHERING,
            seat=0,
            seats=[me, *[None] * (len(state.seats) - 1)],
            decks=public.decks,
            series=SeriesView(state.terms.plan, state.progress.rounds_played, public.series.levels),
            stakes=stakes_before_deal(state, self._roster, user_id),
            wait=WaitView(next_deal_in_ms(state, self._now_ms), public),
            seats_drawn=True,
            paired=state.partner_of(user_id) is not None,
            halted=public.halted,
        )


def _occupants(state: TableState, roster: Roster) -> list[OccupantView | None]:
    if state.draws_seats:
        people = [OccupantView(ready=True) for _ in state.everyone]
        bots = [
            _occupant(state, roster, each) for each in state.every_seat if each not in state.people
        ]
        return [*people, *bots][: len(state.seats)]
    kept = (OccupantView(away=True) for _ in state.kept_for)
    return [_occupant(state, roster, seat) or next(kept, None) for seat in state.every_seat]


def _occupant(state: TableState, roster: Roster, seat: Seat) -> OccupantView | None:
    occupant = state.seats[seat]
    if occupant is None:
        return None
    if occupant.user_id is None:
        return bot_view(state.terms, seat)
    view = _person(state, roster, occupant)
    view.stand_in = view.away and may_stop_waiting_for(state, seat)
    return view


def bot_view(terms: Terms, seat: Seat) -> OccupantView:
    face = terms.face_at(seat) if terms.bot_faces else None
    return OccupantView(bot=True, level=terms.bot_at(seat) or "club", face=face)


def _person(state: TableState, roster: Roster, occupant: Occupant) -> OccupantView:
    person = roster.people.get(occupant.user_id or 0)
    return OccupantView(
        name=person.name if person else "",
        player=occupant.user_id,
        ready=occupant.ready,
        auto=occupant.auto and state.stage is Stage.ROUND,
        away=person is None or person.is_away,
        newcomer=occupant.is_newcomer,
        host=state.terms.is_private and occupant.user_id == state.host,
        rating=person.rating if person and state.terms.rated else None,
        avatar=person.avatar if person else "",
        title=person.title if person else {},
    )


def _match(state: TableState, now_ms: int) -> MatchView | None:
    match, orders = state.terms.match, state.orders
    if match is None:
        return None
    left_ms = None if orders.ends_at_ms is None else max(0, orders.ends_at_ms - now_ms)
    return MatchView(
        match.tournament_id,
        match.is_duplicate,
        orders.is_paused,
        state.is_waiting_for_tournament,
        left_ms,
        state.is_replaying,
    )


def _series(state: TableState) -> SeriesView:
    stage, progress = state.stage, reseating.progress_shown(state)
    view = SeriesView(
        plan=state.terms.plan,
        number=progress.rounds_played + (stage is Stage.ROUND),
        levels=[rank_of(level) for level in progress.levels],
    )
    if any(laps := tuple(lap_of(level) for level in progress.levels)):
        view.laps = laps
    if stage is Stage.BETWEEN_ROUNDS:
        view.next_banker, view.sheet = progress.banker, state.sheet
    elif stage is Stage.SERIES_OVER:
        view.sheet = state.sheet
        if state.terms.is_finding_friends:
            view.winners = series_winners(state.terms.plan, progress, state.terms.house)
        else:
            view.winner = progress.leader
        view.ending, view.rematch = ending_view(state), state.allows_rematch
    return view


def _clock(state: TableState, dealt: int, now_ms: int) -> ClockView | None:
    """The wait for bots, a call or readiness, the declaring window, or a person's turn."""
    if (due := next_due(state)) is None:
        return None
    if ends_ms := call_ends_ms(state):
        return ClockView(max(0, ends_ms - now_ms))
    left_ms = max(0, due.at_ms - now_ms)
    if due.action is TimedAction.TIME_OUT:
        return ClockView(left_ms, due.at_ms - state.since_ms - (allowance_ms(state) or 0))
    is_dealt = state.round is not None and dealt == state.round.deal_size
    is_window = due.action is TimedAction.CLOSE_DEAL and is_dealt and left_ms > 0
    is_wait = due.action in (TimedAction.FILL_SEATS, TimedAction.DROP_UNREADY, TimedAction.NO_SHOW)
    return ClockView(left_ms) if is_window or is_wait else None
