"""Reading a list of pairs as it comes from a spreadsheet or a chat group."""

import re
import unicodedata
from collections.abc import Container, Iterator
from typing import Final

from accounts.names import name_key, tidy_name

_NUMBERING: Final = re.compile(
    r"""\s*(?:
        [①-⒛㉑-㉟㊱-㊿❶-➓]\s*[.,、:]?
      | (?:第|No\.?|Pair|Team|[#(\[])?\s*(?:\d{1,3}|[一二三四五六七八九十]{1,3})
        (?:\s*[组对队号桌)\]]\s*[.,、:]?|\s*[.,、:;]|\s)
      | [-*•·]
    )""",
    re.VERBOSE | re.IGNORECASE,
)
_SEPARATOR: Final = re.compile(r"[\t,、;:/|&+@]")
_WEAK_SEPARATOR: Final = re.compile(r" and | ?[和与跟—–-]+ ?")
"""These, and spaces, may also be part of a name."""
_ASIDES: Final = re.compile(
    r"\(.*?\)|\[.*?\]|【.*?】|\b\d{7,}\b|[\u2600-\u27bf\ufe0f\U0001f300-\U0001faff]"
)
"""Remarks in brackets, telephone numbers and emoji."""
_CHAIN_HEADING: Final = re.compile(r"\s*#(?:接龙|Group Note)\s*", re.IGNORECASE)
"""WeChat puts it above a list that people have added themselves to."""
_PADDING: Final = " \"'“”‘’。!"


def readings_of(line: str) -> list[list[str]]:
    """The lists of names that a line could mean, likeliest first; none if it is blank."""
    # Circled numbers would become plain digits, which a name may begin with.
    text = "".join(
        each if unicodedata.category(each) == "No" else unicodedata.normalize("NFKC", each)
        for each in line
        if unicodedata.category(each) != "Cf"
    )
    if _CHAIN_HEADING.fullmatch(text):
        return []
    numbering = _NUMBERING.match(text + " ")
    texts = [text[numbering.end() :], text] if numbering else [text]
    plain = [_ASIDES.sub(" ", each) for each in texts]
    texts += [*plain, re.sub(r"^\s*\d{1,3}-?", "", plain[-1])]
    return [names for each in texts for names in _splits(each)] if _cells(texts[0]) else []


def best_reading(readings: list[list[str]], known: Container[str]) -> list[str]:
    """The one that comes nearest to two names with `known` keys."""

    def nearness(names: list[str]) -> tuple[bool, int]:
        found = sum(name_key(name) in known for name in names)
        return found == len(names) == 2, found

    return max(readings, key=nearness)


def _splits(text: str) -> Iterator[list[str]]:
    cells = _cells(text)
    if len(cells) == 1:
        (cell,) = cells
        gaps = [*_WEAK_SEPARATOR.finditer(cell), *re.finditer(" ", cell)]
        halves = [[cell[: gap.start()], cell[gap.end() :]] for gap in gaps]
        yield cells if len(halves) != 1 or not all(halves[0]) else halves[0]
        yield from filter(all, halves)
    if cells:
        yield cells


def _cells(text: str) -> list[str]:
    cells = (tidy_name(cell).strip(_PADDING) for cell in _SEPARATOR.split(text))
    return [cell for cell in cells if cell]
