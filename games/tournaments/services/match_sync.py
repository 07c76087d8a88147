"""Bringing a match's table into line with its tournament, and reading the result from it."""

from contextlib import suppress
from typing import Final

import msgspec
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.rules.refusals import Refused
from games.rules.seats import SEATS, Side
from games.series.payoff import Ending
from games.tables import seating, services
from games.tables.clock import paced_ms
from games.tables.engine import events
from games.tables.engine.commands import CallOff, SeatPlayer, SetOrders
from games.tables.engine.events import Orders
from games.tables.engine.state import Stage, TableState
from games.tables.models import Place, Seat, Table
from games.tables.store.notices import is_maintenance
from games.tournaments.models import Competitor, Match, Status, Tournament
from games.tournaments.services.notifications import entrant_ids, tell_of

ARRIVAL_MINUTES: Final = 5


def sync_match(tournament: Tournament, match: Match) -> None:
    """Open the match's table, give it its orders and players, and read any result.

    Call it under the tournament's lock. Doing it again changes nothing.
    """
    before = _shown(match)
    if match.stopped_at is None:
        _sync_table(tournament, match)
    if match.stopped_at:
        _decide_if_moot(tournament, match)
    if match.stopped_at and _shown(match) != before:
        told = entrant_ids(tournament, *match.pair_ids) | {tournament.organiser_id}
        tell_of(tournament, told, _("A match's table was closed. It waits for a ruling."))
    match.save()
    if _shown(match) != before:
        tournament.save_revised()


def _sync_table(tournament: Tournament, match: Match) -> None:
    lineup = _lineup(match)
    orders = _orders(tournament, lineup)
    if match.table is None:
        match.table = seating.open_match_table(tournament.terms, orders)
    held = Seat.objects.filter(user__in=lineup).values_list("table", flat=True)
    kept = Place.objects.filter(user__in=lineup).values_list("table", flat=True)
    involved = Table.objects.filter(pk__in=[match.table.pk, *held, *kept])
    list(involved.select_for_update().order_by("pk"))
    try:
        match.seen_seq = match.table.base_seq
        state = services.load(match.table.pk)
        with suppress(Refused):
            _instruct(tournament, match, state, orders)
        state = services.load(match.table.pk)
        unready = state.unready if state.stage is Stage.GATHERING else []
        match.awaited = [lineup[seat] for seat in unready]
        _read(tournament, match, state)
    except Refused:
        # The table has been set aside.
        match.stopped_at, match.awaited = timezone.now(), []


def _decide_if_moot(tournament: Tournament, match: Match) -> None:
    """Decide a stopped match without a ruling, once a pair is withdrawn or all is cancelled."""
    forfeits = _withdrawn_sides(tournament, match)
    if forfeits or tournament.status == Status.CANCELLED:
        decide(tournament, match, forfeits, bank=0)


def decide(tournament: Tournament, match: Match, forfeits: tuple[Side, ...], bank: Side) -> None:
    """Mark the match decided, by its forfeits or else by its levels. The caller saves it."""
    match.is_decided, match.forfeits, match.stopped_at = True, list(forfeits), None
    if match.is_by_seat:
        match.absent = _to_blame(tournament, match)
    if forfeits:
        match.winner = 1 - forfeits[0] if len(forfeits) == 1 else None
    elif tournament.status == Status.CANCELLED:
        match.winner = None
    else:
        match.winner = tournament.format_rules.winner(match.result.levels, bank)


def _to_blame(tournament: Tournament, match: Match) -> list[int]:
    """Of each side that forfeits: whoever was absent or withdrawn, or else both players."""
    known = {*match.absent, *_withdrawn(tournament)}
    sides = ([each for each in match.pair_ids[side::2] if each] for side in match.forfeits)
    return [each for both in sides for each in sorted(known.intersection(both)) or both]


def _note_absent(tournament: Tournament, match: Match, pair_ids: list[int | None]) -> None:
    """Leave them out of the draw until they are back, or they would spoil another table."""
    match.absent = pair_ids
    absent = tournament.competitors.filter(pair__in=pair_ids)
    absent.update(is_checked_in=False)
    if tournament.takes_latecomers:
        news = _("You forfeited your match. Check in again to play the next stage.")
        tell_of(tournament, absent.values_list("user", flat=True), news)


def _orders(tournament: Tournament, lineup: list[int | None]) -> Orders:
    ends_at = None if is_maintenance() else tournament.stage_ends_at
    board = tournament.boards.filter(stage=tournament.stage, is_open=False).first()
    return Orders(
        tournament.paused_at is not None,
        paced_ms(60 * (ARRIVAL_MINUTES + tournament.added_minutes)),
        round(ends_at.timestamp() * 1000) if ends_at else None,
        msgspec.convert(board, events.Board | None, from_attributes=True),
        tuple(lineup),
    )


def _instruct(tournament: Tournament, match: Match, state: TableState, orders: Orders) -> None:
    if not state.is_in_match:
        return
    forfeits = _withdrawn_sides(tournament, match)
    if forfeits or tournament.status == Status.CANCELLED:
        services.submit(state, None, CallOff(forfeits))
        return
    if state.orders != orders:
        state = services.submit(state, None, SetOrders(orders))
    if state.stage is not Stage.ROUND:
        _seat_pairs(state)


def _withdrawn(tournament: Tournament) -> set[int]:
    return set(tournament.pairs.filter(is_withdrawn=True).values_list("pk", flat=True))


def _withdrawn_sides(tournament: Tournament, match: Match) -> tuple[Side, ...]:
    return tuple(sorted(set(map(match.side_of, _withdrawn(tournament) & set(match.pair_ids)))))


def _lineup(match: Match) -> list[int | None]:
    """Return the user for each seat, with None for a bot."""
    users = Competitor.objects.values_list("user", flat=True)
    members: list[list[int | None]] = [
        [*users.filter(pair=pair)] if pair else [None] for pair in match.pair_ids
    ]
    return [members[seat % len(members)][seat // len(members)] for seat in SEATS]


def _seat_pairs(state: TableState) -> None:
    """Seat the four players.

    Whoever is busy at another table is tried again until the wait is over.
    """
    for seat, user_id in enumerate(state.orders.lineup):
        if user_id and state.awaits_player(seat):
            try:
                seating.seat_player(state.id, user_id, seat)
            except Refused:
                if seat in state.people:
                    services.submit(services.load(state.id), None, SeatPlayer(seat, None))


def _read(tournament: Tournament, match: Match, state: TableState) -> None:
    progress = state.progress
    match.series_id, match.rounds_played = state.series_id, progress.rounds_played
    if state.series_id:
        start = state.terms.house.starting_level
        match.first_levels, match.second_levels = (level - start for level in progress.levels)
    if state.ended and state.ended.cause is Ending.VOID:
        match.stopped_at = timezone.now()
    elif not state.is_in_match:
        forfeits = state.ended.forfeits if state.ended else ()
        absent = state.ended.absent if state.ended else ()
        if match.is_by_seat:
            _note_absent(tournament, match, [match.pair_ids[seat] for seat in absent])
        decide(tournament, match, forfeits, progress.bank_team)


def _shown(match: Match) -> tuple[object, ...]:
    progress = match.rounds_played, match.is_decided, match.stopped_at, match.awaited
    return match.table_id, match.series_id, *progress
