"""Telling whether two names could be taken for one another, by Unicode's confusables (UTS #39)."""

import re
import unicodedata
from functools import cache
from typing import Final

from confusable_homoglyphs.confusables import confusables_data

from accounts.names.spelling import plain_name

_LABELS: Final = (
    "bot", "boteast", "botsouth", "botwest", "botnorth", "deletedplayer",
    "dumplingbot", "peanutbot", "mochibot", "sesamebot",
    "lycheebot", "tofubot", "walnutbot", "tarobot",
    "汤圆电脑", "花生电脑", "年糕电脑", "芝麻电脑", "荔枝电脑", "豆腐电脑", "核桃电脑", "芋头电脑",
    "电脑", "电脑东", "电脑南", "电脑西", "电脑北", "已注销玩家",
)  # fmt: skip
_GUEST_LABELS: Final = ("guest", "游客")
_OFFICES: Final = (
    "admin", "administrator", "customerservice", "gm", "moderator", "official", "operator",
    "root", "shengji", "shengjiteam", "staff", "superuser", "support", "system", "treasurer",
    "系统", "运营",
)  # fmt: skip
"""Reserved alone, together, or with a number. They may be part of an innocent name."""
_RANKS: Final = ("admin", "administrator", "moderator", "official", "staff")
"""Reserved as a word of any name."""
_WORD: Final = re.compile(r"[^\W_\u2e80-\uffff]+")
"""Ends where Chinese characters begin."""
_TITLES: Final = (
    "客服", "官方", "管理员", "管理員", "管理人员", "工作人员", "版主", "站长", "站長",
    "系统消息", "系统通知", "系统公告",
)  # fmt: skip
"""Reserved wherever they stand."""


def look_key(text: str) -> str:
    """Return a key that is equal for names that look alike, in either case."""
    return _skeleton(_skeleton(_skeleton(plain_name(text)).upper()).casefold()).replace(" ", "")


def is_label(name: str, for_guest: bool = False) -> bool:
    """Whether the site itself calls someone so."""
    is_guest_label = not for_guest and _stem(name) in map(look_key, _GUEST_LABELS)
    return is_guest_label or look_key(_without_marks(name)) in map(look_key, _LABELS)


def sounds_official(name: str) -> bool:
    stem, words = _stem(name), {_stem(word) for word in _WORD.findall(plain_name(name))}
    offices = "|".join(map(look_key, _OFFICES))
    return (
        re.fullmatch(f"(?:{offices}){{1,3}}", stem) is not None
        or any(look_key(rank) in words for rank in _RANKS)
        or any(look_key(title) in stem for title in _TITLES)
    )


def _stem(name: str) -> str:
    """How a name looks without its punctuation and any number at its end."""
    return look_key(_without_marks(name).rstrip("0123456789"))


def _without_marks(name: str) -> str:
    return "".join(filter(str.isalnum, plain_name(name)))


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
