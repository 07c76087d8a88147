"""What can happen in a round.

These are stored. Each one states its consequences (a lock, a forced unit, a trick's winner), so
that an old round replays the same under any later rules. Add fields with defaults; rename none.
"""

from typing import TypeAlias

from msgspec import Struct

from games.rules.calls import Call, Calls
from games.rules.cards import Card, Cards, Decks, Rank, Suit
from games.rules.declaring import Declaration
from games.rules.house import STANDARD, HouseRules
from games.rules.results.scoring import Outcome
from games.rules.seats import SEATS, Seat, side_of
from games.rules.variants import STANDARD_GAME, Variant


class StoredEvent(Struct, frozen=True, omit_defaults=True, gc=False):
    pass


class Shuffled(StoredEvent, frozen=True, tag="shuffled"):
    decks: Decks
    level: Rank
    banker: Seat | None
    first: Seat
    """The seat that is dealt to first."""
    seed: str
    pack: Cards
    house: HouseRules = STANDARD
    variant: Variant = STANDARD_GAME


class Declared(StoredEvent, frozen=True, tag="declared"):
    declaration: Declaration
    takes_bank: bool = False
    """From a seat that declared earlier."""


class KittyTaken(StoredEvent, frozen=True, tag="kitty_taken"):
    banker: Seat
    trump: Suit | None
    turned: Card | None = None
    """The kitty's first card, where it is shown to name the trump."""


class Buried(StoredEvent, frozen=True, tag="buried"):
    cards: Cards
    asks: Seat | None = None
    """Who is now asked to exchange. With nobody, calling or play begins."""


class Passed(StoredEvent, frozen=True, tag="passed"):
    seat: Seat
    asks: Seat | None = None


class Exchanged(StoredEvent, frozen=True, tag="exchanged"):
    """A seat names a new trump, and takes the buried cards."""

    declaration: Declaration


class Called(StoredEvent, frozen=True, tag="called"):
    calls: Calls


class CallAnswered(StoredEvent, frozen=True, tag="call_answered"):
    """A called copy has just been played."""

    call: Call
    seat: Seat
    is_lost: bool = False
    """The seat was on the banker's side already. Otherwise it joins."""


class Played(StoredEvent, frozen=True, tag="played"):
    seat: Seat
    cards: Cards
    attempt: Cards = ()
    """The whole of a throw that failed."""
    penalty: int = 0
    """What that adds to the attackers' points; negative if it was off the banker's side."""


class TrickWon(StoredEvent, frozen=True, tag="trick_won"):
    seat: Seat
    points: int


class Scored(StoredEvent, frozen=True, tag="scored"):
    banker: Seat
    trick_points: int
    kitty_points: int
    kitty_multiplier: int | None
    """None if the banker's side kept the kitty."""
    outcome: Outcome
    penalties: int = 0
    is_hooked: bool = False
    """J 钩到底: the banker's side goes back to 2."""
    named_winners: tuple[Seat, ...] = ()
    """Left out at four seats, where they follow from the banker."""

    @property
    def captured(self) -> int:
        taken = self.kitty_points * (self.kitty_multiplier or 0)
        return max(0, self.trick_points + taken + self.penalties)

    @property
    def winners(self) -> tuple[Seat, ...]:
        side = side_of(self.banker + (self.outcome.winner == "attackers"))
        return self.named_winners or SEATS[side::2]

    @property
    def next_banker(self) -> Seat:
        """The first winner after the banker in playing order."""
        return min(self.winners, key=lambda seat: (seat <= self.banker, seat))

    def is_defender(self, seat: Seat) -> bool:
        """Whether the seat ended on the banker's side."""
        return (seat in self.winners) == (self.outcome.winner == "banker")


Consequence: TypeAlias = CallAnswered | TrickWon | Scored
"""What follows from a play, and is no move of its own."""
RoundEvent: TypeAlias = (
    Declared | KittyTaken | Buried | Passed | Exchanged | Called | Played | Consequence
)
