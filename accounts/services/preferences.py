"""Settings that follow the account from device to device."""

from typing import Annotated, Any, Final, Literal, TypeAlias

import msgspec
from django.db import transaction
from msgspec import Meta, Struct

from accounts.avatars import AVATARS
from accounts.models import User
from accounts.signals import table_preferences_changed

MAX_MUTED: Final = 500
MAX_PREFERENCES_BYTES: Final = 16_000

UserId: TypeAlias = Annotated[int, Meta(ge=1, le=2**53)]
Speed: TypeAlias = Literal["slow", "normal", "fast"]


class Preferences(Struct, forbid_unknown_fields=True):
    language: Literal["", "en", "zh-hans"] = ""
    avatar: str = ""
    sound: bool = True
    """The switch for all sounds. Each kind also has its own."""
    sound_cards: bool = True
    sound_turn: bool = True
    sound_moments: bool = True
    sound_chat: bool = True
    voice: bool = True
    four_colours: bool = False
    large_type: bool = False
    tiles: bool = False
    """On a phone, identical cards share a tile."""
    hand_order: Literal["falling", "rising", "mirrored"] = "falling"
    bot_speed: Speed = "normal"
    animation_speed: Speed = "normal"
    play_forced: bool = False
    appear_offline: bool = False
    muted: Annotated[list[UserId], Meta(max_length=MAX_MUTED)] = []
    """The ids of players whose words are hidden."""

    def __post_init__(self) -> None:
        if self.avatar and self.avatar not in AVATARS:
            raise ValueError(f"`avatar` must be one of {', '.join(AVATARS)}")


def preferences_of(user: User | None) -> Preferences:
    return msgspec.convert(user.preferences if user else {}, Preferences)


@transaction.atomic
def change_preferences(user_id: int, changes: dict[str, Any]) -> None:
    """Store the changes, or raise `msgspec.ValidationError`, which names the bad field."""
    user = User.objects.select_for_update(no_key=True).get(pk=user_id)
    user.preferences |= changes
    preferences_of(user)
    user.save(update_fields=["preferences"])
    if changes.keys() & {"avatar", "bot_speed"}:
        transaction.on_commit(lambda: table_preferences_changed.send(User, user_id=user_id))
