"""A table's short code, made to be read aloud and typed on a phone."""

import re
import secrets
import unicodedata
from typing import Final

ALPHABET: Final = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
"""Without 0, 1, I, L and O, which are taken for one another."""
LENGTH: Final = 6
MAX_TEXT_LENGTH: Final = 300


def new_code() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(LENGTH))


def parse_code(text: str) -> str | None:
    """The code as people pass it on: in any case or width, spaced out, or inside its link."""
    text = unicodedata.normalize("NFKC", text[:MAX_TEXT_LENGTH]).upper()
    if link := re.search(rf"/T/([{ALPHABET}]{{{LENGTH}}})\b", text):
        return link[1]
    code = "".join(character for character in text if character.isalnum())
    return code if re.fullmatch(f"[{ALPHABET}]{{{LENGTH}}}", code) else None
