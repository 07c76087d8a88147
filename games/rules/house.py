"""House rules: where a table departs from the standard game. Each is off by default."""

from collections.abc import Iterable
from typing import Annotated, Final

import msgspec
from msgspec import Meta, Struct

from games.rules.cards import RANKS

FAILED_THROW_POINTS: Final = 10


class HouseRules(Struct, frozen=True, omit_defaults=True):
    """The house rules in force. They are stored, so add fields with defaults and rename none."""

    jokers_need_pair: bool = False
    jokers_beat_protection: bool = False
    overturn_takes_bank: bool = False
    wide_sets_stay_whole: bool = False
    failed_throw_costs: bool = False
    point_levels_are_played: bool = False
    """必打: a side leaves 5, 10 and K only by holding the bank there."""
    target_is_held: bool = False
    """打过."""
    twos_are_trumps: bool = False
    suits_rank: bool = False
    """Among declarations of as many cards."""
    kitty_counts_cards: bool = False
    trump_from_kitty: bool = False
    jack_hooks: bool = False
    kitty_exchange: bool = False
    """炒地皮."""
    starting_level: Annotated[int, Meta(ge=0, lt=len(RANKS))] = 0

    @property
    def switches(self) -> list[str]:
        """The names of the rules that are on."""
        return [name for name in SWITCH_NAMES if getattr(self, name)]


STANDARD: Final = HouseRules()
SWITCH_NAMES: Final = tuple(
    name for name in HouseRules.__struct_fields__ if name != "starting_level"
)


def house_of(switches: Iterable[str], starting_level: int = 0) -> HouseRules:
    chosen = dict.fromkeys(switches, True) | {"starting_level": starting_level}
    return msgspec.convert(chosen, HouseRules)
