"""What a series is played under. It keeps its own copy, which nothing later changes."""

from msgspec import Struct

from games.rules.cards import Decks
from games.rules.series import Plan


class Clocks(Struct, frozen=True):
    turn_seconds: int = 20
    reserve_seconds: int = 60
    """Drawn on once a turn's time is up, and refilled each round."""
    bury_seconds: int = 60


class Terms(Struct, frozen=True):
    decks: Decks
    plan: Plan
    clocks: Clocks | None
