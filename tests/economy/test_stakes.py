from hypothesis import given, settings
from hypothesis import strategies as st

from economy.stakes import escape_coins, freeze_coins, payout_coins


def test_a_sixteen_fold_kitty_is_paid_as_five():
    assert payout_coins(100, k=1, bonus=16) == freeze_coins(100) == 500


@settings(derandomize=True, database=None)
@given(stake=st.integers(0, 10**9), k=st.integers(1, 5), bonus=st.integers(1, 8**13))
def test_the_freeze_covers_any_loss(stake, k, bonus):
    assert stake <= escape_coins(stake, k) <= payout_coins(stake, k, bonus) <= freeze_coins(stake)
