"""A table's short code, made to be read aloud and typed on a phone."""

import re
import secrets
import unicodedata
from typing import Final

ALPHABET: Final = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
"""Without 0, 1, I, L and O, which are taken for one another."""
LENGTH: Final = 6
MAX_TEXT_LENGTH: Final = 500
MAX_CANDIDATES: Final = 8
"""So that one request cannot try hundreds of codes."""

_SIGN: Final = f"[{ALPHABET}]"
_LINKED: Final = re.compile(rf"(?:/T/|CODE=)({_SIGN}{{{LENGTH}}})(?![0-9A-Z])")
_SPACED: Final = r"[-\s.·_,]{0,3}".join([_SIGN] * LENGTH)
# In a lookahead, so that one match does not use up the start of the next.
_ALONE: Final = re.compile(rf"(?<![0-9A-Z])(?=({_SPACED})(?![0-9A-Z]))")


def new_code() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(LENGTH))


def codes_in(text: str) -> list[str]:
    """Find whatever could be a code in a message: in any case or width, spaced out, or among words.

    The code in a link, if there is one, is the only answer. Those without spaces come first.
    """
    text = unicodedata.normalize("NFKC", text[:MAX_TEXT_LENGTH]).upper()
    text = "".join(each for each in text if unicodedata.category(each) != "Cf")
    found = _LINKED.findall(text) or sorted(_ALONE.findall(text), key=len)
    return list(dict.fromkeys(re.sub("[^0-9A-Z]", "", each) for each in found))[:MAX_CANDIDATES]
