"""What a socket is sent besides views, and the codes that close it. See `docs/protocol.md`."""

from enum import IntEnum, StrEnum

import msgspec
from msgspec import Struct

from games.bots.reasons import Why


class SocketReason(StrEnum):
    MALFORMED = "malformed"
    TOO_LARGE = "too_large"
    TOO_FAST = "too_fast"
    UNAVAILABLE = "unavailable"
    SIGNED_OUT = "signed_out"


class CloseCode(IntEnum):
    SIGNED_OUT = 4401
    NOT_SEATED = 4403
    REPLACED = 4409
    TABLE_CLOSED = 4410
    TOO_MANY = 4429
    TRY_AGAIN = 4503


class Done(Struct, tag="done"):
    id: str


class Hints(Struct, tag="hints", omit_defaults=True):
    id: str
    plays: list[str]
    why: Why | None = None
    """Of the first."""


class ChatLine(Struct, omit_defaults=True):
    id: int
    player: int
    name: str
    phrase: str = ""
    text: str = ""


class Chat(Struct, tag="chat"):
    lines: list[ChatLine]
    is_earlier: bool
    """Said before this socket connected."""


class Emote(Struct, tag="emote"):
    player: int
    emote: str
    to: int
    """A seat."""


class Notices(Struct, tag="notices"):
    announcements: list[dict[str, str]] = []
    """Each by language."""
    maintenance: bool = False


class Refusal(Struct, tag="refused", omit_defaults=True):
    id: str | None
    code: str
    detail: str = ""
    """For a programmer, in English."""


def encode(message: Struct) -> str:
    return msgspec.json.encode(message).decode()
