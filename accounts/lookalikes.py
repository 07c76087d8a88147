"""Telling whether two names could be taken for one another, by Unicode's confusables (UTS #39)."""

import re
import unicodedata
from functools import cache
from typing import Final

from confusable_homoglyphs.confusables import confusables_data

from accounts.names import name_key, plain_name

_LABELS: Final = re.compile(
    "bot(east|south|west|north)?|电脑·?[东南西北]?|deletedplayer|已注销玩家"
)
_GUEST_LABELS: Final = re.compile(r"(guest|游客)\d*")
_OFFICES: Final = (
    "admin", "administrator", "customerservice", "gm", "moderator", "official", "operator",
    "root", "shengji", "staff", "superuser", "support", "system", "treasurer", "系统", "运营",
)  # fmt: skip
"""Reserved alone, together, or with a number. They may be part of an innocent name."""
_TITLES: Final = ("客服", "官方", "管理员", "管理員", "版主", "站长", "站長")
"""Reserved wherever they stand."""


def look_key(text: str) -> str:
    """Equal for names that look alike, in either case."""
    return _skeleton(_skeleton(_skeleton(plain_name(text)).upper()).casefold()).replace(" ", "")


def is_label(name: str, for_guest: bool = False) -> bool:
    """Whether the site itself calls someone so."""
    key = name_key(name)
    return bool(_LABELS.fullmatch(key) or (not for_guest and _GUEST_LABELS.fullmatch(key)))


def sounds_official(name: str) -> bool:
    words = look_key(re.sub(r"[-_.·\s]", "", name).rstrip("0123456789"))
    offices = "|".join(look_key(each) for each in _OFFICES)
    is_office = re.fullmatch(f"(?:{offices}){{1,3}}", words)
    return bool(is_office) or any(look_key(title) in words for title in _TITLES)


def _skeleton(text: str) -> str:
    return unicodedata.normalize("NFD", unicodedata.normalize("NFD", text).translate(_prototypes()))


@cache
def _prototypes() -> dict[int, str]:
    """What each character is taken for. The library lists each pair both ways round.

    A prototype lists all that look like it, and each of those lists only the prototype.
    """
    alike = {
        text.strip("\u200e"): [each["c"].strip("\u200e") for each in others]
        for text, others in confusables_data.items()
    }
    return {
        ord(text): min(text, others[0], key=lambda each: (-len(alike[each]), -len(each), each))
        for text, others in alike.items()
        if len(text) == 1
    }
