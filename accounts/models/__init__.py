from accounts.models.club import Club
from accounts.models.discipline import MAX_REASON_LENGTH, InboxMessage, Sanction, SpentToken
from accounts.models.friends import Block, Friendship, LastSeen
from accounts.models.marks import MARK_MEMORY, Mark, name_digests
from accounts.models.ratings import Named, Rating, RatingChange, Title
from accounts.models.signing_in import ApiToken, MailFailure, SignInLink
from accounts.models.users import (
    GUEST_MEMORY,
    MAX_NOTE_LENGTH,
    NAME_RESERVED,
    NAME_TAKEN,
    User,
    is_name_taken,
    validate_name,
)

__all__ = [
    "GUEST_MEMORY",
    "MARK_MEMORY",
    "MAX_NOTE_LENGTH",
    "MAX_REASON_LENGTH",
    "NAME_RESERVED",
    "NAME_TAKEN",
    "ApiToken",
    "Block",
    "Club",
    "Friendship",
    "InboxMessage",
    "LastSeen",
    "MailFailure",
    "Mark",
    "Named",
    "Rating",
    "RatingChange",
    "Sanction",
    "SignInLink",
    "SpentToken",
    "Title",
    "User",
    "is_name_taken",
    "name_digests",
    "validate_name",
]
