import pytest

from shengji.operations.audit import audit
from tests.simulation.evening import Evening
from tests.simulation.world import chance

GETTING_READY_MS = 65_000


@pytest.mark.parametrize(
    "seed",
    [
        pytest.param(1, marks=pytest.mark.slow),
        *(pytest.param(seed, marks=pytest.mark.full) for seed in range(2, 7)),
    ],
)
def test_people_who_come_and_go_play_together(db, frozen_time, seed):
    evening = Evening(seed, frozen_time)
    with chance(evening.random):
        evening.run()
    in_company = [people > 1 for people, in_room in evening.rounds if in_room > 1]
    longest_ms = max(ms for ms, _deals in evening.waits)
    print(
        f"{sum(in_company)} of {len(in_company)} rounds had two or more people; the longest wait "
        f"was {longest_ms // 1000} s, and the longest round {max(evening.round_ms) // 1000} s"
    )
    assert len(in_company) > 20
    assert sum(in_company) >= 0.8 * len(in_company)
    assert not any(deals for _ms, deals in evening.waits)
    assert longest_ms <= max(evening.round_ms) + GETTING_READY_MS
    assert (evening.waiting, evening.leaves_at, audit()) == ({}, {}, [])
