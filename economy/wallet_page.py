"""The statement as the wallet shows it: one entry for a round, and a total for each day."""

from collections.abc import Iterable
from datetime import date
from itertools import groupby
from typing import NamedTuple

from django.utils import timezone

from accounts.causes import round_cause, round_of
from common.paging import Page
from economy.models import Transfer
from economy.statement import Line, Statement


class Entry(NamedTuple):
    lines: list[Line]
    """Newest first: a round's transfers from its settlement back to its freeze, or one other."""

    @property
    def main(self) -> Line:
        """The line that says what happened: a win, a loss or an escape if there was one."""
        return next((line for line in self.lines if line.change.total), self.lines[0])

    @property
    def change(self) -> int:
        return sum(line.change.total for line in self.lines)

    @property
    def balance(self) -> int:
        return self.lines[0].after.total


class Day(NamedTuple):
    date: date
    total: int
    """For the whole day, though some of it may be on another page."""
    entries: list[Entry]


def without_split_round(page: Page) -> Page:
    """Leave a round whose freeze is on the next page wholly to that page."""
    causes = [transfer.batch.key for transfer in page.rows]
    for at, transfer in enumerate(page.rows):
        freeze = _freeze_of(transfer.batch.key)
        if at and page.next_before and freeze and freeze not in causes:
            return Page(page.rows[:at], page.is_first, page.rows[at - 1].pk)
    return page


def days_of(statement: Statement, transfers: Iterable[Transfer]) -> list[Day]:
    entries: dict[str, Entry] = {}
    for at, line in enumerate(statement.lines(transfers)):
        entries.setdefault(_freeze_of(line.cause) or str(at), Entry([])).lines.append(line)
    by_day = groupby(entries.values(), lambda entry: timezone.localdate(entry.lines[0].at))
    days = [(day, list(of_day)) for day, of_day in by_day]
    totals = statement.daily_totals([day for day, _entries in days])
    return [Day(day, totals.get(day, 0), of_day) for day, of_day in days]


def _freeze_of(cause: str) -> str | None:
    """Return the cause of the freeze that this one makes or resolves. A reversal has none."""
    if (round_id := round_of(cause)) is None:
        return None
    freeze = round_cause(round_id, "freeze")
    return freeze if cause in (freeze, round_cause(round_id, "settle")) else None
