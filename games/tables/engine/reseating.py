"""Seats that come and go between two rounds of Finding Friends.

Until the next deal a leaver's seat is only empty and a newcomer's is one past the last, so the
result stays on view and a leaver can still come back. The deal then begins a new series.
"""

from typing import Final

from msgspec.structs import replace

from games.rules.results.series import Level, Progress
from games.rules.seats import MOST_SEATS, Seat
from games.rules.variants import OFFERED, variant_of
from games.series.terms import Start, Terms
from games.tables.engine.state import TableState

FEWEST_SEATS: Final = min(each.seats for each in OFFERED if each.call_count)


def staying(state: TableState) -> list[Seat]:
    return [seat for seat in state.every_seat if state.seats[seat]]


def is_reseated(state: TableState) -> bool:
    return state.seats_may_change and staying(state) != list(state.terms.variant.every_seat)


def new_seat(state: TableState) -> Seat | None:
    """Return the seat that a newcomer could add."""
    added = range(state.terms.variant.seats, MOST_SEATS) if state.seats_may_change else ()
    return next((seat for seat in added if seat not in staying(state)), None)


def spare_seats(state: TableState) -> int:
    """Return how many more seats the table could do without."""
    return len(staying(state)) - FEWEST_SEATS if state.seats_may_change else 0


def levels_by_seat(state: TableState) -> tuple[Level, ...]:
    """Return the series' levels, and for each added seat the lowest of those who stay."""
    levels = state.progress.levels
    lowest = min(
        (levels[seat] for seat in staying(state) if seat < len(levels)), default=min(levels)
    )
    return (*levels, *[lowest] * (len(state.seats) - len(levels)))


def next_banker(state: TableState) -> Seat:
    """If the seat that won the bank has gone, the next winner has it, or else the next seat."""
    banker, score = state.progress.banker, state.round.score if state.round else None
    if banker is None or score is None:
        raise LookupError("no round has been played")
    return min(staying(state), key=lambda seat: (seat not in score.winners, seat < banker, seat))


def terms_to_go_on(state: TableState) -> Terms:
    """Return the terms of the new series, with the seats closed up."""
    terms, seats, levels = state.terms, staying(state), levels_by_seat(state)
    first_levels = (*terms.first_levels, *levels[terms.variant.seats :])
    progress = Progress(
        tuple(levels[seat] for seat in seats),
        seats.index(next_banker(state)),
        state.progress.rounds_played,
    )
    return replace(
        with_seats(terms, len(seats)),
        start=Start(progress, tuple(first_levels[seat] for seat in seats), state.series_id),
        bot_levels=tuple(map(terms.bot_at, seats)) if terms.bot_levels else (),
        bot_faces=tuple(map(terms.face_at, seats)),
    )


def with_seats(terms: Terms, count: int) -> Terms:
    """Return the terms for so many seats of Finding Friends, less all that goes by seat."""
    variant = variant_of(count, friends=True)
    decks = variant.decks_near(terms.decks)
    return replace(terms, variant=variant, decks=decks, start=None, bot_levels=(), bot_faces=())


def progress_shown(state: TableState) -> Progress:
    """Return where the series stands, as it would go on with those who are seated now."""
    progress = state.progress if state.series_id else state.terms.beginning
    if state.seats_may_change:
        return Progress(levels_by_seat(state), next_banker(state), progress.rounds_played)
    return progress
