"""What a series is played under. It keeps its own copy, which nothing later changes."""

from msgspec import Struct
from msgspec.structs import replace

from games.bots.levels import BotLevel
from games.rules.cards import RANKS, Decks
from games.rules.house import STANDARD, HouseRules
from games.rules.results.series import Level, Plan, Progress, beginning
from games.rules.seats import MOST_SEATS, Seat
from games.rules.variants import STANDARD_GAME, Variant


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


class Start(Struct, frozen=True):
    """Where a series begins, if the sides are not level or the banker is given."""

    progress: Progress
    first_levels: tuple[Level, ...]
    """Where the sides were before any round, in a series that this one resumes too."""
    resumed_id: int | None = None


class SetDeal(Struct, frozen=True):
    """One round for one person and three bots, from a given position. No statistic counts it."""

    day: str = ""
    """The date of the daily deal whose cards these are, if they are one's."""
    is_ranked: bool = False
    original_id: int | None = None
    """The round that is being tried again."""
    given_steps: int = 0
    """How many moves at the start were not the player's to choose."""
    given_plays: int = 0
    """How many of those were plays to a trick."""
    seat: Seat = 0


class Terms(Struct, frozen=True, omit_defaults=True):
    """These are stored without their defaults, so change none of those."""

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
    bot_rating: int = 0
    """What a bot counts as when K is set."""
    set_deal: SetDeal | None = None
    # The rest are for private tables.
    variant: Variant = STANDARD_GAME
    start: Start | None = None
    bot_levels: tuple[BotLevel | None, ...] = ()
    """By seat, where the host has chosen another level than `bots`."""
    bot_faces: tuple[int, ...] = ()
    """By seat, which name and face a bot has there, once seats have been closed up."""
    take_backs: bool = False
    hands_may_be_shown: bool = False
    spectators_speak: bool = False

    def __post_init__(self) -> None:
        if not self.is_standard and (self.has_stakes or self.match or self.room_id):
            raise ValueError("rating, coins, rooms and tournaments are only for four seats")

    @property
    def is_standard(self) -> bool:
        """Whether four play, which the search and so the coach need too."""
        return self.variant == STANDARD_GAME

    @property
    def is_finding_friends(self) -> bool:
        return self.variant.call_count > 0

    @property
    def is_private(self) -> bool:
        """Whether the table has a host."""
        return self.room_id is None and self.match is None and not self.is_solo

    @property
    def beginning(self) -> Progress:
        return self.start.progress if self.start else beginning(self.house, self.variant)

    @property
    def first_levels(self) -> tuple[Level, ...]:
        return self.start.first_levels if self.start else self.beginning.levels

    @property
    def resumed_id(self) -> int | None:
        return self.start.resumed_id if self.start else None

    @property
    def for_rematch(self) -> "Terms":
        """After a series that went on from another, all start on the lowest that any began on."""
        if not self.resumed_id:
            return self
        house = replace(self.house, starting_level=min(self.first_levels) % len(RANKS))
        return replace(self, start=None, house=house)

    @property
    def names_spectators(self) -> bool:
        return self.hands_may_be_shown or self.spectators_speak

    def bot_at(self, seat: Seat) -> BotLevel | None:
        return (self.bot_levels[seat] if seat < len(self.bot_levels) else None) or self.bots

    def face_at(self, seat: Seat) -> int:
        unused = (face for face in range(MOST_SEATS) if face not in self.bot_faces)
        return (*self.bot_faces, *unused)[seat]

    @property
    def has_stakes(self) -> bool:
        return self.rated or self.stake > 0

    @property
    def allows_company(self) -> bool:
        """Free chat and spectators."""
        return self.match.allows_company if self.match else not (self.has_stakes or self.is_solo)

    @property
    def is_solo(self) -> bool:
        """Whether it is a single round, at which nobody else may sit."""
        return self.guided or self.set_deal is not None

    @property
    def has_levels(self) -> bool:
        """Whether the winners of a round go up."""
        return not (self.is_duplicate or self.set_deal)

    @property
    def allows_help(self) -> bool:
        """Hints and auto-play."""
        return not (self.set_deal and self.set_deal.is_ranked)

    @property
    def promises_master(self) -> bool:
        return self.has_stakes and self.bots == "master"

    @property
    def day(self) -> str:
        return self.set_deal.day if self.set_deal else ""

    @property
    def original_id(self) -> int | None:
        return self.set_deal.original_id if self.set_deal else None

    @property
    def shares_its_cards(self) -> bool:
        """Whether others may yet be dealt these cards, so that not even staff may watch."""
        return self.is_duplicate or bool(self.day)

    @property
    def allows_emotes_to_partner(self) -> bool:
        """Not where something is at stake, since an emote could be a signal."""
        return not self.has_stakes and self.match is None

    @property
    def is_public(self) -> bool:
        """Whether anyone may see its finished rounds."""
        if self.set_deal:
            return self.set_deal.is_ranked
        return self.match.is_public if self.match else self.room_id is not None

    @property
    def is_duplicate(self) -> bool:
        return self.match is not None and self.match.is_duplicate
