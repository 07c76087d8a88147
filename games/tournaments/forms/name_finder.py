"""Finding the players' names in a line, as it comes from a spreadsheet or a chat group.

A line is cut into cells at any character that no name can hold, and a cell into words. A name is a
run of words in one cell that spells a player's name. The names that cover most of the line are its
reading, and whatever else it holds is left over.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence, Set
from itertools import combinations
from typing import Final, NamedTuple

from accounts.names.spelling import name_key, plain_name

MOST_CANDIDATES: Final = 12
"""A line in which more names than this could be read is not searched further."""

_CHINESE_FILLERS: Final = {
    *("和", "与", "跟", "及", "同", "搭", "配", "搭档", "队长", "单人", "报名", "接龙"),
    *("已", "已付", "未付", "已交", "已缴", "已付款", "已交费", "已缴费"),
    *("序号", "编号", "姓名", "名字", "选手", "队员", "电话", "手机", "俱乐部", "单位", "备注"),
}
_FILLERS: Final = _CHINESE_FILLERS | {
    *("and", "with", "partner", "captain", "paid", "unpaid", "single", "solo", "alone", "group"),
    *("no", "number", "name", "names", "player", "pair", "team", "phone", "club", "note", "notes"),
}
"""Words that join names, remark on them or head a column."""
_NAME_HEADINGS: Final = {"姓名", "名字", "选手", "队员", "搭档", "name", "player", "partner"}
_NUMBER: Final = re.compile(r"第?(?:\d+|[一二三四五六七八九十]{1,3})[组对队号桌]?")
_NUMBER_SIGNS: Final = re.compile(r"[0-9]\ufe0f?\u20e3|[①-⓿❶-➓㉑-㉟㊱-㊿]")
"""Normalising would turn these into plain digits, with which a name may begin."""
_LEADING_NUMBER: Final = re.compile(r"[1-9]\d{0,2}(?!\d)")
_REMARK: Final = re.compile(r"(?<=.)[已未].*|(?<=\D)\d{1,6}元?$")
"""On payment, and stuck to the end of a name."""
_WORD: Final = re.compile(r"[.-]|\d{7,}|(?:(?!\d{7})[^ .-])+")


class Reading(NamedTuple):
    keys: Sequence[str] = ()
    """The `name_key` of each name found, in order."""
    left_over: Sequence[str] = ()
    """The other words, apart from numbers and those that any list has."""
    is_ambiguous: bool = False
    has_numbers: bool = False
    is_heading_of_one: bool = False
    """It heads the columns of a sheet, of which only one is for names."""
    doubtful_number: str = ""
    """It begins the line, and is a player's name too."""


class _Span(NamedTuple):
    """A name, and the places of its words in the line."""

    key: str
    places: range


class NameFinder:
    def __init__(self, keys: Set[str]) -> None:
        self._keys = keys
        self._longest = max(map(len, {*keys, *_CHINESE_FILLERS}))

    def read(self, line: str) -> Reading:
        words: list[str] = []
        spans: list[_Span] = []
        cells = _cells(line)
        for cell in cells:
            cell_words = self._words(cell, is_first=not words)
            if cell_words is None:
                return Reading(is_ambiguous=True)
            spans += self._spans(cell_words, len(words), is_set_apart=len(cells) > 1)
            words += cell_words
        if len(unlike_fillers := [span for span in spans if span.key not in _FILLERS]) > 1:
            spans = unlike_fillers
        if len(spans) > MOST_CANDIDATES:
            return Reading(is_ambiguous=True)
        is_numbered = bool(spans) and _is_numbering(spans[0])
        if is_numbered and len(spans) == 2:
            return Reading(doubtful_number=spans[0].key)
        readings = _best_readings(spans[1:] if is_numbered and len(spans) > 2 else spans)
        if len(readings) > 1:
            return Reading(is_ambiguous=True)
        used = {place for span in readings[0] for place in span.places}
        rest = [word for place, word in enumerate(words) if place not in used]
        return Reading(
            [span.key for span in readings[0]],
            [word for word in rest if not _is_filler(word)],
            is_heading_of_one=not used and sum(map(_heads_names, rest)) == 1,
            has_numbers=any(word.isdecimal() and len(word) > 2 for word in rest),
        )

    def _words(self, cell: str, is_first: bool) -> list[str] | None:
        """Split a cell into words.

        Return None if a word can be cut into names in more than one way.
        """
        number = _LEADING_NUMBER.match(cell) if is_first else None
        words = [number[0]] if number else []
        for word in _WORD.findall(cell, number.end() if number else 0):
            is_whole = word.isascii() or name_key(word) in self._keys
            cuts = [] if is_whole else self._cuts(word) or self._cuts(_REMARK.sub("", word))
            if len(cuts) > 1:
                return None
            words += cuts[0] if cuts else [word]
        return words

    def _cuts(self, word: str) -> list[list[str]]:
        """Return up to two ways to cut the whole word into names and fillers, as Chinese has no
        spaces.
        """
        folded = name_key(word)
        ways: dict[int, list[list[str]]] = {0: [[]]}
        for start in range(len(folded)):
            if start not in ways:
                continue
            for end in range(start + 1, min(len(folded), start + self._longest) + 1):
                piece = folded[start:end]
                if piece in self._keys or piece in _CHINESE_FILLERS:
                    found = ways.setdefault(end, [])
                    found += [[*way, piece] for way in ways[start]][: 2 - len(found)]
        whole = ways.get(len(folded), [])
        names = {tuple(piece for piece in way if piece in self._keys) for way in whole}
        return whole[: len(names)]

    def _spans(self, words: list[str], first_place: int, is_set_apart: bool) -> Iterator[_Span]:
        """Yield every run of words that spells a name.

        A cell that is set apart, and is a name as a whole, is that name and no other.
        """
        keys = [name_key(word) for word in words]
        if is_set_apart and (whole := "".join(keys)) in self._keys:
            yield _Span(whole, range(first_place, first_place + len(words)))
            return
        for start in range(len(keys)):
            key = ""
            for end in range(start, len(keys)):
                key += keys[end]
                if len(key) > self._longest:
                    break
                if key in self._keys:
                    yield _Span(key, range(first_place + start, first_place + end + 1))


def _cells(line: str) -> list[str]:
    text = _NUMBER_SIGNS.sub(" ", line).replace("\ufeff", "")
    marked = "".join(
        each if unicodedata.category(each)[0] in "LMN" or each in " _-.·" else "\t"
        for each in plain_name(text.replace("\t", "|"))
    )
    return marked.split("\t")


def _best_readings(spans: Sequence[_Span]) -> list[list[_Span]]:
    """The one or two names that cover most. A third name beside them is kept, to be refused."""
    pairs = [[one, other] for one, other in combinations(spans, 2) if _are_apart(one, other)]
    choices = [[], *([span] for span in spans), *pairs]
    most = max(map(_coverage, choices))
    best = [choice for choice in choices if _coverage(choice) == most]
    names = list(best[0])
    for span in spans:
        if all(_are_apart(span, each) for each in names):
            names.append(span)
    return [sorted(names, key=lambda span: span.places.start)] if len(names) > 2 else best


def _coverage(spans: Sequence[_Span]) -> int:
    return sum(len(span.key) for span in spans)


def _are_apart(one: _Span, other: _Span) -> bool:
    return one.places.stop <= other.places.start or other.places.stop <= one.places.start


def _is_numbering(span: _Span) -> bool:
    """Whether the line begins with a small number that happens to be a player's name."""
    return span.places == range(1) and _LEADING_NUMBER.fullmatch(span.key) is not None


def _heads_names(word: str) -> bool:
    return name_key(word).rstrip("0123456789") in _NAME_HEADINGS


def _is_filler(word: str) -> bool:
    key = name_key(word)
    return (
        not any(map(str.isalpha, key))
        or key.rstrip("0123456789") in _FILLERS
        or bool(_NUMBER.fullmatch(key))
    )
