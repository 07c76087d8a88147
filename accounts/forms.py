import unicodedata
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.models import MAX_NICKNAME_LENGTH

_JOINER = "\u200d"


class NicknameField(forms.CharField):
    """A name without the control and direction characters that could disguise it."""

    def __init__(self) -> None:
        super().__init__(label=_("Your name"), max_length=MAX_NICKNAME_LENGTH, required=False)

    def to_python(self, value: Any) -> str:
        words = unicodedata.normalize("NFC", super().to_python(value) or "").split()
        kept = (
            character
            for character in " ".join(words)
            if unicodedata.category(character) not in ("Cc", "Cf", "Cs") or character == _JOINER
        )
        return "".join(kept).strip(" " + _JOINER)
