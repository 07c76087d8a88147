"""Reading a club's roster, as it comes from a spreadsheet, a document or a chat group."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator
from typing import Final, NamedTuple

from accounts.names.spelling import name_key, plain_name, tidy_name

_NAME_HEADINGS: Final = {
    *("name", "names", "fullname", "member", "members", "membername", "player", "playername"),
    *("姓名", "名字", "名称", "会员", "会员姓名", "成员", "玩家", "选手", "昵称"),
}
_NUMBER_HEADINGS: Final = {"no", "no.", "#", "序号"}
_HEADING_WITHIN: Final = 4
"""A sheet may have a title above its headings."""
_HAN: Final = "[\u3400-\u9fff\U00020000-\U0003134f]"
_NUMBERING: Final = re.compile(
    rf"(?:[①-⓿❶-➓]|[-*•·]\s|[(（]?\d{{1,3}}(?:[.、)）:：．]|\s|(?={_HAN}{{2}})|$))\s*"
)
_NOTE_BEGINS: Final = re.compile(
    r"[,，;；:：|(（\[【]|\s[-–—]+\s|\s{2,}(?=\S{2})"
    # A phone number or an email address must never become part of a public name.
    r"|\+?\d[\d -]{5,}\d|(?<![\w.+-])[a-zA-Z0-9._+-]+@"
    rf"|(?<={_HAN}{{2}})\s"
)
_PADDED: Final = re.compile(rf"^({_HAN})\s+({_HAN})(?!{_HAN})")
"""Lists space a name of two characters out, to line it up with those of three."""


class Entry(NamedTuple):
    line: int
    name: str
    note: str


def read_roster(text: str) -> list[Entry]:
    """Return one entry for each line that names someone. Whatever follows the name is the note."""
    try:
        rows = list(_rows(text, has_quoting=True))
    except csv.Error:
        # A stray quotation mark would swallow the lines after it.
        rows = list(_rows(text, has_quoting=False))
    name_column, numbers_column = None, None
    for place, (_line, cells) in enumerate(rows[:_HEADING_WITHIN]):
        keys = [name_key(each) for each in _split_heading(cells)]
        if heading := next((each for each in keys if each in _NAME_HEADINGS), None):
            if len(cells) > 1:
                name_column = keys.index(heading)
                numbers_column = 0 if keys[0] in _NUMBER_HEADINGS else None
            rows = rows[place + 1 :]
            break
    entries = (_entry(line, cells, name_column, numbers_column) for line, cells in rows)
    return [each for each in entries if each.name or each.note]


def _rows(text: str, has_quoting: bool) -> Iterator[tuple[int, list[str]]]:
    """Yield each line's number and cells. A spreadsheet quotes a cell that has several lines."""
    text = text.lstrip("\ufeff").replace("\0", "")
    delimiter = "\t" if "\t" in text else max(",;", key=text.count)
    lines, line = io.StringIO(text, newline=None), 1
    reader = csv.reader(
        lines, delimiter=delimiter, quotechar='"' if has_quoting else None, strict=True
    )
    for row in reader:
        cells = [each.strip() for each in row]
        if any(cells) and not re.match("#[^ ]|sep=$", cells[0]):
            yield line, cells
        line = reader.line_num + 1


def _split_heading(cells: list[str]) -> list[str]:
    return cells if len(cells) > 1 else re.split(r"[\s，；]+", _PADDED.sub(r"\1\2", cells[0]))


def _entry(
    line: int, cells: list[str], name_column: int | None, numbers_column: int | None
) -> Entry:
    if name_column is None:
        if numbering := _NUMBERING.match(cells[0]):
            cells = [cells[0][numbering.end() :], *cells[1:]]
        name_column = next((n for n, each in enumerate(cells) if _has_letters(each)), 0)
    cell = _PADDED.sub(r"\1\2", cells[name_column] if name_column < len(cells) else "")
    cut = found.start() if (found := _NOTE_BEGINS.search(cell)) else len(cell)
    others = [each for n, each in enumerate(cells) if n not in (name_column, numbers_column)]
    remark = re.sub(
        r"^[\s,，;；:：|–—-]+|^[(（\[【]([^)）\]】]*)[)）\]】]$", r"\1", cell[cut:].strip()
    )
    note = " · ".join(filter(None, map(tidy_name, [remark, *others])))
    return Entry(line, plain_name(cell[:cut].rstrip(" -")), note)


def _has_letters(text: str) -> bool:
    return any(unicodedata.category(each).startswith("L") for each in text)
