"""How the events of a private table change it: the host's, the spectators', and holds on play."""

from msgspec.structs import replace

from games.rules.seats import Seat
from games.rules.state import rewind
from games.tables.engine.events import (
    Agreed,
    Barred,
    BotLevelSet,
    CompanyEvent,
    HandShown,
    Held,
    HoldEvent,
    HostChanged,
    HostEvent,
    PrivateEvent,
    Regathered,
    Released,
    SeatsArranged,
    SpectatorNamed,
    TakenBack,
    TermsChanged,
)
from games.tables.engine.reseating import with_seats
from games.tables.engine.state import Hold, Occupant, TableState


def apply_private(state: TableState, event: PrivateEvent, at_ms: int) -> TableState:
    if isinstance(event, HoldEvent):
        return _apply_to_hold(state, event, at_ms)
    if isinstance(event, CompanyEvent):
        return _apply_to_company(state, event, at_ms)
    return _apply_for_host(state, event, at_ms)


def after_a_play(state: TableState, seat: Seat) -> TableState:
    """The seat has a new last play, which its player may ask to take back."""
    played_at = (*state.played_at[:seat], state.seq, *state.played_at[seat + 1 :])
    player = [state.occupant(seat).user_id]
    return replace(
        state,
        played_at=played_at,
        refused_take_back=state.refused_take_back.difference(player),
        refused_pause=state.refused_pause.difference(player),
    )


def without_spectator_ties(state: TableState, user_id: int) -> TableState:
    """Forget that the user watched, or showed a hand."""
    hosting = state.hosting
    if not hosting.spectators:
        return state
    spectators = tuple(each for each in hosting.spectators if each != user_id)
    shown = {to: by for to, by in hosting.shown.items() if user_id not in (to, by)}
    return replace(state, hosting=replace(hosting, spectators=spectators, shown=shown))


def _apply_for_host(state: TableState, event: HostEvent, at_ms: int) -> TableState:
    terms, hosting = state.terms, state.hosting
    match event:
        case Regathered():
            if len(state.people) > terms.variant.seats:
                terms = with_seats(terms, len(state.people))
                hosting = replace(hosting, terms_changes=hosting.terms_changes + 1)
            return TableState(
                state.id,
                terms.for_rematch,
                state.pace,
                state.seq,
                host=state.host,
                seats=_people_alone(state, terms.variant.seats),
                since_ms=at_ms,
                is_halted=state.is_halted,
                hosting=hosting,
            )
        case TermsChanged(terms):
            shown = hosting.shown if terms.hands_may_be_shown else {}
            hosting = replace(hosting, shown=shown, terms_changes=hosting.terms_changes + 1)
            seats = _people_alone(state, terms.variant.seats)
            return replace(state, terms=terms, hosting=hosting, seats=seats)
        case SeatsArranged(former):
            levels = tuple(map(terms.bot_at, former)) if terms.bot_levels else ()
            seats = tuple(_people_alone(state, len(former))[each] for each in former)
            return replace(state, terms=replace(terms, bot_levels=levels), seats=seats)
        case BotLevelSet(seat, level):
            levels = tuple(
                level if each == seat else terms.bot_at(each) for each in state.every_seat
            )
            return replace(state, terms=replace(terms, bot_levels=levels))
        case HostChanged(user_id):
            return replace(state, host=user_id)


def _people_alone(state: TableState, count: int) -> tuple[Occupant | None, ...]:
    """Return so many seats with the people in them, not ready, and no bots.

    Anyone whose seat is past the last takes the first that is free.
    """
    moved = (user_id for seat, user_id in state.people.items() if seat >= count)
    user_ids = (state.people.get(seat) or next(moved, None) for seat in range(count))
    return tuple(None if each is None else Occupant(each) for each in user_ids)


def _apply_to_company(state: TableState, event: CompanyEvent, at_ms: int) -> TableState:
    hosting = state.hosting
    match event:
        case Barred(user_id, until_ms):
            state = without_spectator_ties(state, user_id)
            still = {each: until for each, until in hosting.barred.items() if until > at_ms}
            hosting = replace(state.hosting, barred=still | {user_id: until_ms})
        case SpectatorNamed(user_id):
            hosting = replace(hosting, spectators=(*hosting.spectators, user_id))
        case HandShown(spectator_id, player_id):
            shown = {to: by for to, by in hosting.shown.items() if to != spectator_id}
            hosting = replace(
                hosting, shown=shown | {spectator_id: player_id} if player_id else shown
            )
    return replace(state, hosting=hosting)


def _apply_to_hold(state: TableState, event: HoldEvent, at_ms: int) -> TableState:
    """Play always goes on with a new turn, since a client may have had a move refused meanwhile."""
    hold = state.hold
    if isinstance(event, Held):
        return replace(state, hold=Hold(state.seq, event.user_id, at_ms, event.is_take_back))
    if isinstance(event, TakenBack) and state.round:
        round_ = rewind(state.round, event.plays_kept)
        played_at = (state.seq,) * len(state.seats)
        return replace(
            state, round=round_, hold=None, since_ms=at_ms, turn=state.seq, played_at=played_at
        )
    if hold is None:
        raise LookupError("nothing is held")
    if isinstance(event, Agreed):
        return replace(state, hold=replace(hold, agreed=hold.agreed | {event.user_id}))
    refused = {hold.user_id} if hold.is_take_back else set()
    overruled = {hold.user_id} if isinstance(event, Released) and event.is_overruled else set()
    return replace(
        state,
        hold=None,
        since_ms=state.since_ms + at_ms - max(hold.since_ms, state.since_ms),
        stood_until_ms=at_ms,
        turn=state.seq,
        refused_take_back=state.refused_take_back | refused,
        refused_pause=state.refused_pause | overruled,
    )
