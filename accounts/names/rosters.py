"""Reading a club's roster, as it comes from a spreadsheet, a document or a chat group."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator
from itertools import pairwise
from typing import Final, NamedTuple

from accounts.names.spelling import name_key, plain_name, tidy_name

_NAME_HEADING: Final = re.compile(
    r"(.{0,2}姓名|名字|名称|会员|成员|玩家|选手|昵称|(full|first|member|player)?names?|members?|players?)"
    r"(\(.*\))?\*?"
)
_SURNAME_HEADING: Final = re.compile("(last|family|sur)name")
_NUMBER_HEADINGS: Final = {"no", "no.", "#", "序号"}
_TOTALS: Final = {"total", "合计", "总计"}
_HEADING_WITHIN: Final = 4
"""A sheet may have a title above its headings."""
_MOST_COLUMNS: Final = 24
_LONGEST_CELL: Final = 400
"""A longer one is too long for a name and a note in any case."""
_HAN: Final = "[\u3400-\u9fff\U00020000-\U0003134f]"
_NUMBERING: Final = re.compile(
    rf"(?:[①-⓿❶-➓]|[-*•·]\s|[(（#]?\d{{1,3}}(?:[.、，)）:：．]|\s|(?={_HAN}{{2}})|$))\s*"
)
_NOTE_BEGINS: Final = re.compile(
    r"[,，;；:：|(（\[【]|\s[-–—]+\s|\s{2,}(?=\S{2})"
    # A phone number or an address must never become part of a public name.
    r"|\+?\d[\d .-]{5,}\d|(?<![\w.+-])[a-zA-Z0-9._+-]+@"
    rf"|(?<={_HAN}{{2}})(?:\s|电话|手机|微信|-?\d+{_HAN})"
)
_PADDED: Final = re.compile(rf"^{_HAN}(?:\s+{_HAN}(?!{_HAN}))+")
"""Lists space a short name out, to line it up with longer ones."""
_OFFICE_FIRST: Final = re.compile(rf"^({_HAN}{{1,3}}[长事务])[:：]\s*({_HAN}{{2,4}})")
_MORE_NAMES: Final = re.compile(rf"{_HAN}{{2,3}}(?:(?: · |[,、]\s*){_HAN}{{2,3}})+")


class Entry(NamedTuple):
    line: int
    name: str
    note: str

    @property
    def may_hold_more_names(self) -> bool:
        return bool(_MORE_NAMES.fullmatch(unicodedata.normalize("NFKC", self.note)))


class Roster(NamedTuple):
    entries: list[Entry]
    skipped: list[str]
    """The lines that were taken for titles, headings or totals."""


class _Row(NamedTuple):
    line: int
    cells: list[str]


def read_roster(text: str) -> Roster:
    """Read one entry for each person. Whatever follows a name is its note."""
    try:
        rows = list(_rows(text, has_quoting=True))
    except csv.Error:
        # A stray quotation mark would swallow the lines after it.
        rows = list(_rows(text, has_quoting=False))
    headings, body = _split_off_heading(rows)
    found = (entry for row in body for entry in _entries(row, headings))
    entries = [each for each in found if (each.name or each.note) and not _is_label(each.name)]
    used = {each.line for each in entries}
    return Roster(entries, [tidy_name(" ".join(cells)) for line, cells in rows if line not in used])


def _rows(text: str, has_quoting: bool) -> Iterator[_Row]:
    """A spreadsheet quotes a cell that has several lines."""
    text = text.lstrip("\ufeff").replace("\0", "")
    delimiter = max("\t,;", key=lambda mark: sum(mark in each for each in text.splitlines()))
    lines, line = io.StringIO(text, newline=None), 1
    quote = '"' if has_quoting else None
    reader = csv.reader(lines, delimiter=delimiter, quotechar=quote, strict=True)
    for row in reader:
        cells = [each.strip()[:_LONGEST_CELL] for each in row[:_MOST_COLUMNS]]
        if any(cells) and cells[0] != "sep=":
            yield _Row(line, cells)
        line = reader.line_num + 1


def _split_off_heading(rows: list[_Row]) -> tuple[list[str], list[_Row]]:
    """Return the columns' headings, if there are several, and the rows that may name people."""
    for place, (_line, cells) in enumerate(rows[:_HEADING_WITHIN]):
        words = cells if len(cells) > 1 else re.split(r"[\s，；]+", _unpadded(cells[0]))
        keys = [name_key(each) for each in words]
        if any(map(_NAME_HEADING.fullmatch, keys)):
            return keys if len(cells) > 1 else [], rows[place + 1 :]
    # A sign-up chain in a chat group has a title and an example before its first number.
    numbered = [n for n, row in enumerate(rows) if _NUMBERING.match(row.cells[0])]
    start = numbered[0] if len(numbered) > 1 else 0
    return [], [row for row in rows[start:] if not re.fullmatch(r"#\D+", " ".join(row.cells))]


def _entries(row: _Row, headings: list[str]) -> Iterator[Entry]:
    """A sheet may have its columns twice, side by side."""
    line, cells = row
    if not headings:
        if numbering := _NUMBERING.match(cells[0]):
            cells = [cells[0][numbering.end() :], *cells[1:]]
        first = next((n for n, each in enumerate(cells) if _could_be_name(each)), 0)
        yield _entry(line, cells[first], cells[:first] + cells[first + 1 :])
        return
    cells = cells + [""] * (len(headings) - len(cells))
    named = [n for n, key in enumerate(headings) if _NAME_HEADING.fullmatch(key)]
    repeats = [n for n in named if headings[n] == headings[named[0]]]
    for start, end in pairwise([*(n - named[0] for n in repeats), len(cells)]):
        name, others = [cells[start + named[0]]], []
        for column in range(start, end):
            heading = headings[column] if column < len(headings) else ""
            if _SURNAME_HEADING.fullmatch(heading):
                name.append(cells[column])
            elif column not in repeats and heading not in _NUMBER_HEADINGS:
                others.append(cells[column])
        yield _entry(line, " ".join(name), others)


def _entry(line: int, cell: str, others: list[str]) -> Entry:
    cell = _OFFICE_FIRST.sub(r"\2 \1", _unpadded(cell))
    cut = found.start() if (found := _NOTE_BEGINS.search(cell)) else len(cell)
    remark = re.sub(
        r"^[\s,，;；:：|–—-]+|^[(（\[【]([^)）\]】]*)[)）\]】]$", r"\1", cell[cut:].strip()
    )
    note = " · ".join(filter(None, map(tidy_name, [remark, *others])))
    # Chat names come with emoji, which a player's name cannot have.
    plain = "".join(each for each in cell[:cut] if unicodedata.category(each) not in ("So", "Sk"))
    return Entry(line, plain_name(plain).strip(" -。!"), note)


def _unpadded(cell: str) -> str:
    return _PADDED.sub(lambda found: "".join(found[0].split()), cell)


def _is_label(name: str) -> bool:
    return name_key(name) in _TOTALS or bool(_NAME_HEADING.fullmatch(name_key(name)))


def _could_be_name(cell: str) -> bool:
    """A spreadsheet's errors, such as #REF!, have letters too."""
    return not cell.startswith("#") and any(each.isalpha() for each in cell)
