"""The bots that a table can seat, by level."""

from collections.abc import Callable, Mapping
from typing import Final, Literal, TypeAlias

from games.bots import novice
from games.rules.cards import Cards
from games.rules.views import SeatView

BotLevel: TypeAlias = Literal["novice"]
Bot: TypeAlias = Callable[[SeatView], Cards]

BOTS: Final[Mapping[BotLevel, Bot]] = {"novice": novice.choose}


def bot_at(level: BotLevel | None) -> Bot:
    """Where no bot may sit, one still makes auto-play's moves."""
    return BOTS[level or "novice"]
