"""Names as they are shown, and as they are compared."""

import re
import unicodedata
from typing import Final

MAX_NAME_LENGTH: Final = 20
MAX_TIDIED_LENGTH: Final = 500
"""Past the limit of every field. Normalising a long run of accents takes quadratic time."""

_JOINER: Final = "\u200d"
_BLANKS: Final = re.compile("[\u034f\u115f\u1160\u17b4\u17b5\u2065\u2800\u3164\uffa0\ufff0-\ufff8]")
"""Characters that draw nothing, though Unicode files them as neither controls nor formats."""
_SELECTORS: Final = re.compile("[\u200d\u180b-\u180f\ufe00-\ufe0f\U000e0000-\U000e0fff]")
"""They only choose how a neighbour is drawn."""
_DOTS: Final = str.maketrans(dict.fromkeys("•‧∙⋅・⸱", "·"))
"""Keyboards give any of these for the dot between the parts of a name."""


def tidy_name(text: str) -> str:
    """Remove the control, direction and blank characters that could disguise a name."""
    kept = "".join(
        character
        for character in _BLANKS.sub("", " ".join(text.split()))
        if unicodedata.category(character) not in ("Cc", "Cf", "Cs") or character == _JOINER
    )
    return unicodedata.normalize(
        "NFC", " ".join(kept.split()).strip(" " + _JOINER)[:MAX_TIDIED_LENGTH]
    )


def plain_name(text: str) -> str:
    """Return a name as an account stores it: in one width, and with nothing invisible."""
    narrow = unicodedata.normalize("NFKC", _SELECTORS.sub("", tidy_name(text)))
    return tidy_name(narrow.translate(_DOTS))


def name_key(text: str) -> str:
    """Return a key that ignores a name's case, width, spaces and invisible characters."""
    return unicodedata.normalize("NFKC", plain_name(text).casefold()).replace(" ", "")


def is_spelled_plainly(name: str) -> bool:
    """Whether the name has only letters and digits of any script, with a few marks between them."""
    return name[:1].isalnum() and all(
        unicodedata.category(character)[0] in "LMN" or character in " _-.·" for character in name
    )
