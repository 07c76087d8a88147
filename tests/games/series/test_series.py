import pytest

from games.rules.results.series import PlannedRounds, TargetLevel
from games.rules.shuffle import shuffle
from games.series.models import Series
from games.tables.engine.commands import Start, Tick
from games.tables.engine.state import Stage
from games.tables.services import submit


@pytest.mark.slow
def test_rounds_follow_one_another_in_a_stored_series(sit):
    table = sit(people=2, plan=PlannedRounds(2))
    first, second = table.play_round(), table.play_round()
    assert (first.stage, second.stage) == (Stage.BETWEEN_ROUNDS, Stage.SERIES_OVER)
    assert second.round.deal.banker == second.round.deal.first == first.progress.banker
    assert second.round.deal.level == first.progress.level

    series = Series.objects.get()
    assert (series.status, series.progress, series.terms) == (
        "complete",
        second.progress,
        second.terms,
    )
    for stored, played in zip(
        series.rounds.order_by("number"), (first.round, second.round), strict=True
    ):
        assert shuffle(stored.seed, 2)[0] == played.deal.pack
        assert (stored.banker, stored.trick_points, stored.winner, stored.levels_gained) == (
            played.banker, played.trick_points,
            played.score.outcome.winner, played.score.outcome.levels,
        )  # fmt: skip
        assert [each.user for each in stored.players.order_by("seat")] == table.users


@pytest.mark.slow
def test_a_series_ends_at_its_target_and_the_next_starts_from_two(sit):
    table = sit(people=1, plan=TargetLevel(2))
    while (state := table.play_round()).stage is Stage.BETWEEN_ROUNDS:
        assert max(state.progress.levels) < 2
    assert max(state.progress.levels) >= 2
    state = table.deal()
    assert (state.round.deal.level, state.round.banker, state.sheet) == ("2", None, ())
    assert list(Series.objects.order_by("pk").values_list("status", flat=True)) == [
        "complete",
        "live",
    ]


def test_each_round_has_a_fresh_256_bit_seed(sit):
    seeds = set()
    for _ in range(5):
        table = sit()
        started = table.ask(0, Start())
        seeds.add(submit(started, None, Tick(started.seq)).round.deal.seed)
    assert [len(bytes.fromhex(seed)) for seed in seeds] == [32] * 5
