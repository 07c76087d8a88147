"""The bots that a table can seat, by level."""

from collections.abc import Callable
from typing import Literal, TypeAlias

from games.bots import club, novice
from games.rules.cards import Cards
from games.rules.views import SeatView

BotLevel: TypeAlias = Literal["novice", "club", "master"]
Bot: TypeAlias = Callable[[SeatView], Cards]


def heuristic_at(level: BotLevel | None) -> Bot:
    """Return the bot that plays at this level where no search can run."""
    return novice.choose if level == "novice" else club.choose
