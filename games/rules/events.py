"""What can happen in a round.

These are stored. Each one states its consequences (a lock, a forced unit, a trick's winner), so
that an old round replays the same under any later rules. Add fields with defaults; rename none.
"""

from typing import TypeAlias

from msgspec import Struct

from games.rules.cards import Cards, Decks, Rank, Suit
from games.rules.declaring import Declaration
from games.rules.scoring import Outcome
from games.rules.seats import Seat, Side, side_of


class Fact(Struct, frozen=True, omit_defaults=True):
    pass


class Shuffled(Fact, frozen=True, tag="shuffled"):
    decks: Decks
    level: Rank
    banker: Seat | None
    first: Seat
    """The seat that is dealt to first."""
    seed: str
    pack: Cards


class Declared(Fact, frozen=True, tag="declared"):
    declaration: Declaration


class KittyTaken(Fact, frozen=True, tag="kitty_taken"):
    banker: Seat
    trump: Suit | None


class Buried(Fact, frozen=True, tag="buried"):
    cards: Cards


class Played(Fact, frozen=True, tag="played"):
    seat: Seat
    cards: Cards
    attempt: Cards = ()
    """The whole of a throw that failed."""


class TrickWon(Fact, frozen=True, tag="trick_won"):
    seat: Seat
    points: int


class Scored(Fact, frozen=True, tag="scored"):
    banker: Seat
    trick_points: int
    kitty_points: int
    kitty_multiplier: int | None
    """None if the banker's side kept the kitty."""
    outcome: Outcome

    @property
    def captured(self) -> int:
        return self.trick_points + self.kitty_points * (self.kitty_multiplier or 0)

    @property
    def winners(self) -> Side:
        return side_of(self.banker + (self.outcome.winner == "attackers"))


RoundEvent: TypeAlias = Declared | KittyTaken | Buried | Played | TrickWon | Scored
