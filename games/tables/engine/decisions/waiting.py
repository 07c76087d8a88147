"""Waiting for a room's deal: for a bot's seat, or for four people. It never costs anything."""

from collections.abc import Collection, Iterable

from games.rules.refusals import Refused
from games.rules.seats import SEATS, Seat, partner_of
from games.series.payoff import Ending
from games.tables.engine.commands import EnterAsPair, Join, KeepPlace, LeaveForCompany, LobbyCommand
from games.tables.engine.context import Context
from games.tables.engine.decisions.leaving import send_away
from games.tables.engine.delays import ARRIVAL_MS, PLACE_KEPT_MS
from games.tables.engine.events import (
    Decision,
    Ended,
    Joined,
    Left,
    Paired,
    PlaceKept,
    Readied,
    Sat,
    SteppedAway,
)
from games.tables.engine.refusals import TableReason
from games.tables.engine.reseating import staying
from games.tables.engine.schedule import call_ends_ms
from games.tables.engine.state import Stage, TableState


def decide(state: TableState, user_id: int, command: LobbyCommand) -> Decision:
    seat = state.seat_of(user_id)
    may_enter = not (state.is_full or state.is_for_pairs or user_id in state.everyone)
    match command:
        case Join() if may_enter and state.takes_joiners and _has_deal_to_wait_for(state):
            return [Joined(user_id)]
        case EnterAsPair(partner_id) if not {user_id, partner_id} & set(state.everyone):
            return _enter_as_pair(state, (user_id, partner_id))
        case KeepPlace() if state.partner_of(user_id):
            return send_away(state, [user_id])
        case KeepPlace() if state.waits_for_four and seat is not None:
            return [Left(seat, user_id), PlaceKept(user_id)]
        case KeepPlace() if state.waits_for_four and may_enter:
            return [PlaceKept(user_id, is_arrival=True)]
        case LeaveForCompany() if seat is not None and may_leave_for_company(state):
            return send_away(state, [user_id])
    raise Refused(TableReason.NOT_NOW)


def has_room_for_pair(state: TableState) -> bool:
    """A pair needs a whole side. With stakes, anyone else who is here must be a pair too."""
    is_fair = not state.terms.has_stakes or all(map(state.partner_of, state.everyone))
    is_open = state.stage is Stage.GATHERING or (
        state.takes_joiners and _has_deal_to_wait_for(state)
    )
    has_side = len(state.everyone) <= len(SEATS) - 2 and bool(_free_sides(state.people, SEATS))
    return state.is_in_room and is_open and is_fair and has_side


def _enter_as_pair(state: TableState, user_ids: tuple[int, int]) -> Decision:
    if not has_room_for_pair(state):
        raise Refused(TableReason.NOT_NOW)
    if state.stage is not Stage.GATHERING:
        return [*map(Joined, user_ids), Paired(user_ids)]
    seats = _free_sides(state.people, SEATS)[0]
    return [*map(Sat, seats, user_ids), *map(Readied, seats), Paired(user_ids)]


def _free_sides(placed: Collection[Seat], seats: Iterable[Seat]) -> list[tuple[Seat, Seat]]:
    """Return each of these seats with its partner's, where both are free."""
    sides = ((seat, partner_of(seat)) for seat in seats)
    return [both for both in sides if not set(both) & set(placed)]


def _has_deal_to_wait_for(state: TableState) -> bool:
    """A deal that is due takes nobody more, or newcomers who never came could hold it for ever."""
    return state.stage is Stage.ROUND or (
        state.stage is not Stage.GATHERING and bool(state.unready)
    )


def step_away(state: TableState, seat: Seat) -> Decision:
    if not (state.waits_for_four and state.occupant(seat).ready):
        raise Refused(TableReason.NOT_NOW)
    return [SteppedAway(seat)]


def may_leave_for_company(state: TableState) -> bool:
    is_after_round = state.stage in (Stage.BETWEEN_ROUNDS, Stage.SERIES_OVER)
    return is_after_round and state.takes_joiners and not state.has_company


def free_absent_seats(state: TableState, context: Context) -> Decision:
    patience_ms = PLACE_KEPT_MS if state.waits_for_four else ARRIVAL_MS
    gone = [each for each in state.people.values() if (context.away_ms(each) or 0) >= patience_ms]
    if not gone or state.is_in_series or not state.is_in_room:
        raise Refused(TableReason.NOT_NOW)
    return send_away(state, gone)


def end_call(state: TableState, context: Context) -> Decision:
    """Drop those who have not answered the call. The others go on waiting."""
    absent = [
        user_id
        for seat, user_id in state.people.items()
        if not state.occupant(seat).ready or context.away_ms(user_id) is not None
    ]
    return send_away(state, [*absent, *state.kept_for])


def make_way_for_joiners(state: TableState, context: Context) -> Decision:
    """Say what follows when time to get ready is up, if it was cut short for joiners' sake.

    Nobody is timed out for a joiner who has gone. Someone who was alone, and would have had far
    longer, loses the seat and pays nothing.
    """
    if gone := [each for each in state.joiners if context.away_ms(each) is not None]:
        return send_away(state, gone)
    was_alone = bool(state.joiners) and len(state.people) == 1
    if not (was_alone and state.is_in_series and state.terms.has_stakes):
        return []
    return [Ended(Ending.ABSENT), *send_away(state, list(state.people.values()))]


def drop_before_deal(state: TableState, context: Context) -> Decision:
    """Drop anyone who would enter a room's series now, and is absent or no longer admitted.

    It refuses while someone who is absent may still come.
    """
    entering = list(state.joiners) if state.is_in_series else state.everyone
    if not (state.is_in_room and entering):
        return []
    alone = [each for each in entering if state.is_for_pairs and not state.partner_of(each)]
    if barred := alone or context.not_admitted_among(state, entering):
        return send_away(state, barred)
    away_ms = {each: ms for each in entering if (ms := context.away_ms(each)) is not None}
    late = [each for each, ms in away_ms.items() if _is_late(state, ms, context.now_ms)]
    if away_ms and not late:
        raise Refused(TableReason.NOT_NOW)
    return send_away(state, late) if late else []


def _is_late(state: TableState, away_ms: int, now_ms: int) -> bool:
    ends_ms = call_ends_ms(state)
    return now_ms >= ends_ms if ends_ms else away_ms >= ARRIVAL_MS


def seating_for_deal(state: TableState, context: Context) -> tuple[int | None, ...]:
    """Return the user for each seat, with None for a bot, once any seats have been drawn."""
    if state.seats_may_change:
        return tuple(state.user_ids[seat] for seat in staying(state))
    placed = {} if state.draws_seats else state.people
    drawn = state.everyone if state.draws_seats else state.joiners
    free = context.shuffled([seat for seat in state.every_seat if seat not in placed])
    for both in state.pairs:
        if both[0] in drawn:
            placed |= dict(zip(_free_sides(placed, free)[0], both, strict=True))
    alone = (each for each in drawn if not state.partner_of(each))
    placed |= dict(zip([seat for seat in free if seat not in placed], alone, strict=False))
    return tuple(placed.get(seat) for seat in state.every_seat)
