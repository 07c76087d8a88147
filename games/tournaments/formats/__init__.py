"""The formats of a tournament. They are pure: no Django, no clock and no random state."""

from typing import Final

from games.tournaments.formats.base import Format
from games.tournaments.formats.duplicate import Duplicate
from games.tournaments.formats.knockout import Knockout
from games.tournaments.formats.rotation import Rotation
from games.tournaments.formats.swiss import Swiss

FORMATS: Final[dict[str, Format]] = {
    "swiss": Swiss(),
    "knockout": Knockout(),
    "duplicate": Duplicate(),
    "rotation": Rotation(),
}
"""By the name that a tournament stores."""
