"""How many sit at the table, and how they form sides."""

from typing import Final, TypeAlias

from games.rules.variants.fixed_sides import FixedSides

Variant: TypeAlias = FixedSides

STANDARD_GAME: Final[Variant] = FixedSides(4)
