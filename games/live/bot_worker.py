"""What runs in a bot's process. It imports no Django, and numba only for a search."""

import logging
import threading
import time
from typing import Final, NamedTuple

from games.bots import master
from games.bots.hints import hints_for, reason_for_hint
from games.bots.levels import BotLevel, heuristic_at
from games.bots.reasons import Why
from games.rules.cards import Cards
from games.rules.state import Phase
from games.rules.views import SeatView

SEARCH_SECONDS: Final = 0.6
"""From when the bot is asked. It ends inside the pause before a bot's play."""
LEAST_SECONDS: Final = 0.15

logger = logging.getLogger(__name__)

_is_compiled = threading.Event()
_is_broken = threading.Event()
_compiling = threading.Lock()


class BotRequest(NamedTuple):
    view: SeatView
    level: BotLevel
    seed: int
    asked_at: float
    """By `time.monotonic`, which a machine's processes share."""
    wants_hints: bool = False


class BotAnswer(NamedTuple):
    moves: tuple[Cards, ...]
    """The best first."""
    fallback: str = ""
    """Why a search gave way to the heuristic, or was cut short."""
    why: Why | None = None
    """Of the first hint."""

    @property
    def is_stand_in(self) -> bool:
        """A search that was cut short is still the search's own answer."""
        return self.fallback not in ("", "deadline")


def answer_request(request: BotRequest) -> BotAnswer:
    best, fallback = _search(request) if request.level == "master" else (None, "")
    if best is None:
        best = heuristic_at(request.level)(request.view)
    if not request.wants_hints:
        return BotAnswer((best,), fallback)
    hints = hints_for(request.view, best)
    return BotAnswer(hints, fallback, reason_for_hint(request.view, hints))


def _search(request: BotRequest) -> tuple[Cards | None, str]:
    if not master.IS_AVAILABLE:
        return None, "off"
    if not _is_compiled.is_set():
        if _compiling.acquire(blocking=False):
            threading.Thread(target=_compile, daemon=True).start()
        return None, "broken" if _is_broken.is_set() else "compiling"
    deadline = request.asked_at + SEARCH_SECONDS
    if time.monotonic() > deadline - LEAST_SECONDS:
        return None, "busy"
    from games.bots.master import search

    # A bot is asked to declare again and again, and must not be declared on a lucky sample.
    seed = 0 if request.view.phase is Phase.DEALING else request.seed
    best = search.choose(request.view, seed, is_late=lambda: time.monotonic() > deadline)
    return best, "deadline" if time.monotonic() > deadline else ""


def _compile() -> None:
    try:
        from games.bots.master import search

        search.warm_up()
    except Exception:
        logger.exception("The search did not compile, so `club` will play for `master`")
        _is_broken.set()
    else:
        _is_compiled.set()
