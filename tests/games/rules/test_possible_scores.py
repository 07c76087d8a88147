import pytest

from games.rules.house import STANDARD
from games.rules.results.possible_scores import could_be_captured


@pytest.mark.parametrize("points", [0, 5, 200, 205, 280])
def test_a_score_that_tricks_and_the_kitty_can_make_is_possible(points):
    assert could_be_captured(2, STANDARD, points)


@pytest.mark.parametrize("points", [-5, 3, 201, 999_995, 2**53 // 5 * 5])
def test_any_other_is_not(points):
    assert not could_be_captured(2, STANDARD, points)
