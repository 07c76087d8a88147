"""What one account may ask of this process. It is counted in memory, so no move waits for it."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic
from typing import Final

from django.conf import settings

WINDOW_SECONDS: Final = 5
SOCKETS_AN_ACCOUNT: Final = 8
SOCKETS_AN_ADDRESS: Final = 200
"""For spectators, who need no account. A whole club may share an address."""


class RateLimit:
    """Counts requests in a fixed window.

    All share one window, so nothing is kept of those who have left.
    """

    def __init__(self, most: int) -> None:
        self._most = most
        self._hits: Counter[int | str] = Counter()
        self._since = 0.0

    def allows(self, who: int | str) -> bool:
        if (now := monotonic()) - self._since > WINDOW_SECONDS:
            self._hits, self._since = Counter(), now
        self._hits[who] += 1
        return self._hits[who] * min(1, settings.PACE) <= self._most


REQUESTS: Final = RateLimit(100)
HINTS: Final = RateLimit(15)
FLOOD: Final = RateLimit(500)
ACCOUNT_ARRIVALS: Final = RateLimit(20)
ADDRESS_ARRIVALS: Final = RateLimit(SOCKETS_AN_ADDRESS)

_open: Final[Counter[int | str]] = Counter()


@contextmanager
def counted_socket(who: int | str) -> Iterator[bool]:
    """Count a socket against a user's id or an address, and yield whether it is allowed."""
    is_account = isinstance(who, int)
    _open[who] += 1
    try:
        has_room = _open[who] <= (SOCKETS_AN_ACCOUNT if is_account else SOCKETS_AN_ADDRESS)
        yield has_room and (ACCOUNT_ARRIVALS if is_account else ADDRESS_ARRIVALS).allows(who)
    finally:
        _open[who] -= 1
        if not _open[who]:
            del _open[who]
