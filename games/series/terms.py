"""What a series is played under. It keeps its own copy, which nothing later changes."""

from msgspec import Struct

from games.bots.levels import BotLevel
from games.rules.cards import Decks
from games.rules.house import STANDARD, HouseRules
from games.rules.series import Plan


class Clocks(Struct, frozen=True):
    turn_seconds: int = 20
    reserve_seconds: int = 60
    """Drawn on once a turn's time is up, and refilled each round."""
    bury_seconds: int = 60


class MatchTerms(Struct, frozen=True):
    """What sets a tournament's match apart from other series."""

    tournament_id: int
    is_public: bool = True
    allows_company: bool = False
    is_duplicate: bool = False
    title: str = ""


class Terms(Struct, frozen=True):
    decks: Decks
    plan: Plan
    clocks: Clocks | None
    room_id: int | None = None
    """None at a private table, and in a tournament."""
    bots: BotLevel | None = "club"
    """None where no bot may sit."""
    rated: bool = False
    stake: int = 0
    kitty_bonus: bool = True
    """Whether a taken kitty multiplies the coins, or K alone does."""
    house: HouseRules = STANDARD
    counter: bool = True
    """Whether players may use the card counter (记牌器)."""
    guided: bool = False
    """A first round for a learner, whom the bots leave to declare."""
    match: MatchTerms | None = None

    @property
    def has_stakes(self) -> bool:
        return self.rated or self.stake > 0

    @property
    def allows_company(self) -> bool:
        """Free chat and spectators."""
        return self.match.allows_company if self.match else not (self.has_stakes or self.guided)

    @property
    def allows_emotes_to_partner(self) -> bool:
        """Not where something is at stake, since an emote could be a signal."""
        return not self.has_stakes and self.match is None

    @property
    def is_public(self) -> bool:
        """Whether anyone may see its finished rounds."""
        return self.match.is_public if self.match else self.room_id is not None

    @property
    def is_duplicate(self) -> bool:
        return self.match is not None and self.match.is_duplicate
