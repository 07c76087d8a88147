from collections.abc import Callable, Sequence

from msgspec import Struct

from games.rules.seats import Seat
from games.tables.engine.delays import GRACE
from games.tables.engine.standstill import Span
from games.tables.engine.state import TableState


class Context(Struct, frozen=True):
    """What a decision may know of the world outside the table.

    Most of it is given as functions, because it costs a query and few commands need it.
    """

    now_ms: int
    up_since_ms: int
    """When the platform's last outage ended."""
    lags: Sequence[Span]
    """When the platform has lately been slow to answer players."""
    away_ms: Callable[[int], int | None]
    """How long a seated user has been disconnected, less any lag, or None if they are connected."""
    is_maintenance: Callable[[], bool]
    not_admitted_among: Callable[[TableState, list[int]], list[int]]
    """Those of these users whom the table's room would not admit now."""
    new_seed: Callable[[], str]
    shuffled: Callable[[list[Seat]], list[Seat]]
    """These seats in a secret random order."""

    def is_gone(self, state: TableState, user_id: int) -> bool:
        """Whether the user has been away for longer than a reload or a restart would explain."""
        return (self.away_ms(user_id) or 0) >= state.paced_ms(GRACE)
