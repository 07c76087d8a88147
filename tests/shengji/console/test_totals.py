"""The dashboard's sums are the same whenever they were stored."""

from datetime import timedelta

import pytest

from shengji.console.totals import current_totals, days_shown, store_totals
from tests.games.series.results import play_to


@pytest.mark.slow
def test_each_row_counts_once_and_on_its_own_day(sit_in_room, frozen_time):
    for _ in range(2):
        table = sit_in_room()
        play_to(table, 80)
        store_totals()
        table.deal()
        table.escape(0)
        frozen_time.shift(timedelta(days=1))
    unstored = current_totals()
    for _ in range(2):
        store_totals()
        assert (current_totals().ever, current_totals().by_day) == (unstored.ever, unstored.by_day)
    assert unstored.ever == {"rounds": 4, "escapes": 2, "minted": 40_000, "taken": 200}
    assert unstored.by_day["rounds"] == dict.fromkeys(days_shown()[-3:-1], 2)
