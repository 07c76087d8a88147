"""Why a move is refused. The codes are public; their wording belongs to the edge."""

from enum import StrEnum


class Reason(StrEnum):
    WRONG_PHASE = "wrong_phase"
    NOT_YOUR_TURN = "not_your_turn"
    NO_CARDS = "no_cards"
    NOT_HELD = "not_held"
    NOT_DECLARABLE = "not_declarable"
    DECLARATION_LOCKED = "declaration_locked"
    DECLARATION_TOO_WEAK = "declaration_too_weak"
    OWN_DECLARATION = "own_declaration"
    BURY_COUNT = "bury_count"
    BURIES_SHOWN = "buries_shown"
    NOT_CALLABLE = "not_callable"
    CALL_COUNT = "call_count"
    MIXED_LEAD = "mixed_lead"
    FOLLOW_COUNT = "follow_count"
    SUIT_OWED = "suit_owed"
    SETS_OWED = "sets_owed"
    RUN_OWED = "run_owed"


class Refused(Exception):
    """A command was refused, and nothing has changed. It carries a code and never a card."""

    def __init__(self, reason: StrEnum) -> None:
        super().__init__(reason)
        self.reason = reason
