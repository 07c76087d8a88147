"""How many sit at the table, and how they form sides."""

from typing import Final, TypeAlias

from games.rules.variants.finding_friends import FindingFriends
from games.rules.variants.fixed_sides import FixedSides

Variant: TypeAlias = FixedSides | FindingFriends

STANDARD_GAME: Final[Variant] = FixedSides(4)
OFFERED: Final[tuple[Variant, ...]] = (
    STANDARD_GAME,
    FixedSides(6),
    FixedSides(8),
    *map(FindingFriends, (5, 6, 7, 8)),
)


def variant_of(seats: int, friends: bool = False) -> Variant:
    """Return an offered variant, or raise `ValueError` with the cause."""
    wanted = FindingFriends(seats) if friends else FixedSides(seats)
    if wanted not in OFFERED:
        raise ValueError(
            "Finding Friends is for 5 to 8 seats" if friends else "fixed sides have 4, 6 or 8 seats"
        )
    # Stored data leaves out the standard game only if it is that very object.
    return OFFERED[OFFERED.index(wanted)]
