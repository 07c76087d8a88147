"""How odd the dealings of two accounts are. It only orders the console's list.

Results are weighed in bits: a run that honest play gives once in 2 ** n tries weighs n. What is
known of the accounts themselves is given weights on the same scale, by judgement.
"""

from math import comb, log2
from typing import Final

from msgspec import Struct

SHARING: Final = {"": 0, "address": 1, "browser": 3}
SIGNED_UP_TOGETHER: Final = 1
FOLLOWS_A_BARRED_ACCOUNT: Final = 10
STRONG_PLAYERS_WINS: Final = 0.6
STRONG_PLAYERS_BIG_WINS: Final = 0.25
CARELESS_PLAYERS_ESCAPES: Final = 0.05
"""These three are shares of rounds, set high so that skill and a bad line do not look odd."""
FEWEST_ROUNDS: Final = 3
ODD_BITS: Final = 7
"""Among many players, lesser runs happen all the time."""
ODD_BITS_IF_LINKED: Final = 2.5
LINKED_FACTOR: Final = 1.5
CLEARLY_HEAVIER: Final = 5


class Evidence(Struct, frozen=True):
    """What lies between a player and one other account, over the player's latest staked rounds."""

    shares: str = ""
    """A kind of mark, or nothing."""
    signed_up_together: bool = False
    follows_barred: bool = False
    """The player signed up while the other could not play."""
    round_ids: tuple[int, ...] = ()
    """The rounds that both were dealt into."""
    opposed: int = 0
    wins: int = 0
    big_wins: int = 0
    """By two levels or more, as when the losers throw the round."""
    coins: int = 0
    rating: int = 0
    """These two are the player's net gain from the rounds as opponents."""
    escapes: int = 0
    """The other's, each of which made the round a draw for the player."""
    escape_rate_elsewhere: float = 0

    @property
    def flow_bits(self) -> float:
        if self.wins < FEWEST_ROUNDS or max(self.coins, self.rating) <= 0:
            return 0
        by_wins = _surprise(self.wins, self.opposed, STRONG_PLAYERS_WINS)
        by_margins = _surprise(self.big_wins, self.opposed, STRONG_PLAYERS_BIG_WINS)
        return self._if_odd(max(by_wins, by_margins))

    @property
    def sparing_bits(self) -> float:
        if self.escapes < FEWEST_ROUNDS:
            return 0
        usual = max(CARELESS_PLAYERS_ESCAPES, self.escape_rate_elsewhere)
        return self._if_odd(_surprise(self.escapes, len(self.round_ids), usual))

    def _if_odd(self, bits: float) -> float:
        if self.shares:
            return bits * LINKED_FACTOR if bits >= ODD_BITS_IF_LINKED else 0
        return bits if bits >= ODD_BITS else 0

    @property
    def weight(self) -> int:
        accounts = SHARING[self.shares]
        if self.shares and self.signed_up_together:
            accounts += SIGNED_UP_TOGETHER
        if self.shares and self.follows_barred:
            accounts += FOLLOWS_A_BARRED_ACCOUNT
        return round(accounts + self.flow_bits + self.sparing_bits)


def _surprise(hits: int, tries: int, chance: float) -> float:
    """Return, in bits, how unlikely it is to have at least this many hits."""
    return -log2(
        sum(
            comb(tries, n) * chance**n * (1 - chance) ** (tries - n) for n in range(hits, tries + 1)
        )
    )
