"""The rules engine. Pure: no Django, no clock and no random state.

The names exported here are public, as `docs/stability.md` describes. The modules are internal.
"""

from games.rules.cards import format_cards, parse_cards
from games.rules.house import HouseRules
from games.rules.moves import (
    decide_bury,
    decide_call,
    decide_close_deal,
    decide_declare,
    decide_exchange,
    decide_play,
    decide_shuffle,
)
from games.rules.record import BadRecord, read_record, write_record
from games.rules.refusals import Reason, Refused
from games.rules.state import Phase, Round, apply, begin
from games.rules.tricks.legal_plays import legal_plays
from games.rules.variants import variant_of
from games.rules.views import SeatView, view_of

__all__ = [
    "BadRecord",
    "HouseRules",
    "Phase",
    "Reason",
    "Refused",
    "Round",
    "SeatView",
    "apply",
    "begin",
    "decide_bury",
    "decide_call",
    "decide_close_deal",
    "decide_declare",
    "decide_exchange",
    "decide_play",
    "decide_shuffle",
    "format_cards",
    "legal_plays",
    "parse_cards",
    "read_record",
    "variant_of",
    "view_of",
    "write_record",
]
