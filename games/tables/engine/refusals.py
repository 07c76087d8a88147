from enum import StrEnum


class TableReason(StrEnum):
    """Refusals that come from the table and not from the rules. The codes are public."""

    REPEATED = "repeated"
    STALE_TURN = "stale_turn"
    NOT_SEATED = "not_seated"
    NOT_HOST = "not_host"
    NOT_NOW = "not_now"
    SEAT_TAKEN = "seat_taken"
    TOO_FEW_SEATS = "too_few_seats"
    SEATED_ELSEWHERE = "seated_elsewhere"
    PLAYER_PRESENT = "player_present"
    COST_CHANGED = "cost_changed"
    NO_FREE_CHAT = "no_free_chat"
    NO_HELP = "no_help"
    PAUSED = "paused"
    NO_TAKE_BACK = "no_take_back"
    REMOVED = "removed"
    MUTED = "muted"
    SUSPENDED = "suspended"
    NOBODY_THERE = "nobody_there"
    NOT_TO_PARTNER = "not_to_partner"
    TOO_CHATTY = "too_chatty"
    TABLE_CLOSED = "table_closed"
