"""Settings that follow the account from device to device."""

from typing import Annotated, Any, Final, Literal, TypeAlias

import msgspec
from django.db import transaction
from msgspec import Meta, Struct

from accounts.models import User

MAX_MUTED: Final = 500
MAX_PREFERENCES_BYTES: Final = 16_000

UserId: TypeAlias = Annotated[int, Meta(ge=1, le=2**53)]


class Preferences(Struct, forbid_unknown_fields=True):
    language: Literal["", "en", "zh-hans"] = ""
    sound: bool = True
    four_colours: bool = False
    play_forced: bool = False
    muted: Annotated[list[UserId], Meta(max_length=MAX_MUTED)] = []
    """The ids of players whose words are hidden."""


def preferences_of(user: User | None) -> Preferences:
    return msgspec.convert(user.preferences if user else {}, Preferences)


@transaction.atomic
def change_preferences(user_id: int, changes: dict[str, Any]) -> None:
    """Store the changes, or raise `msgspec.ValidationError`, which names the bad field."""
    user = User.objects.select_for_update(no_key=True).get(pk=user_id)
    user.preferences |= changes
    preferences_of(user)
    user.save(update_fields=["preferences"])
