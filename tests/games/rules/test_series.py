import pytest

from games.rules.results.escapes import penalty_between_rounds
from games.rules.results.series import (
    Open,
    PlannedRounds,
    Progress,
    TargetLevel,
    is_complete,
    lap_of,
    level_of,
)
from tests.games.rules.notation import result


def test_a_winning_banker_hands_the_bank_to_the_partner():
    assert Progress().after(result(1, "banker", 2)) == Progress((0, 2), 3, 1)


def test_winning_attackers_take_the_bank_at_the_next_seat_and_play_their_own_level():
    progress = Progress((1, 5), 3, 4).after(result(3, "attackers", 1))
    assert (progress, progress.level) == (Progress((2, 5), 0, 5), "4")


def test_levels_go_on_past_the_ace_counting_laps():
    progress = Progress((level_of("K"), 11), 0, 9).after(result(0, "banker", 3))
    assert (progress.level, lap_of(progress.levels[0]), progress.leader) == ("3", 1, 0)


def test_level_sides_draw():
    assert Progress((4, 4), 0, 8).leader is None


@pytest.mark.parametrize(
    ("plan", "progress", "complete"),
    [
        (PlannedRounds(4), Progress((9, 0), 0, 3), False),
        (PlannedRounds(4), Progress((0, 0), 0, 4), True),
        (TargetLevel(level_of("5")), Progress((2, 2), 0, 9), False),
        (TargetLevel(level_of("5")), Progress((0, 3), 1, 1), True),
        (TargetLevel(level_of("A")), Progress((14, 3), 0, 9), True),
        (Open(), Progress((99, 0), 0, 99), False),
    ],
)
def test_when_a_series_is_complete(plan, progress, complete):
    assert is_complete(plan, progress) is complete


@pytest.mark.parametrize(
    ("plan", "progress"),
    [
        (PlannedRounds(8), Progress()),
        (TargetLevel(12), Progress()),
        (Open(), Progress((3, 0), 0, 2)),
    ],
)
def test_leaving_before_the_first_deal_or_an_open_series_is_free(plan, progress):
    assert penalty_between_rounds(plan, progress) == 0
