"""Playing on from a position of a replay."""

import pytest

from games.bots import club
from games.history import reviews
from games.history.rounds.round_history import RoundHistory
from games.rules.record import read_record
from games.rules.state import Phase
from games.series.models import Results, Round, Tally
from tests.cast import new_player
from tests.games.daily.sitting import DailySitting
from tests.shengji.console.staff import client_of, new_staff


@pytest.fixture
def first(sit):
    table = sit(people=1)
    return table.users[0], RoundHistory(Round.objects.get(pk=table.play_round().round_id))


def try_from(time, user, history, step, seat=0, query=""):
    return DailySitting(time, user, f"/rounds/{history.round.pk}/try/{query}", step=step, seat=seat)


@pytest.mark.slow
def test_every_position_can_be_taken_up_and_declaring_stays_as_it_was(first, frozen_time):
    user, history = first
    burying = next(each for each in history.steps if each.phase is Phase.BURYING)
    for step in (0, 3, 4, 5, 6, 7, 8, 30, len(history.steps) - 2):
        wanted = history.steps[step]
        state = try_from(frozen_time, user, history, step, seat=step % 4).state
        assert state.round == (burying if wanted.phase is Phase.DEALING else wanted)
        assert state.people == {step % 4: user.pk}


@pytest.mark.slow
def test_it_is_compared_with_the_first_and_counts_in_no_statistic(first, frozen_time):
    user, history = first
    again = try_from(frozen_time, user, history, 10, seat=1)
    assert (
        again.enter(f"/rounds/{history.round.pk}/try/", step=10, seat=1).url == again.response.url
    )
    state = again.finish(club.choose)
    more = state.round.score.captured - history.last.score.captured
    for end in ("", "afterword/"):
        page = again.client.get(f"/rounds/{state.round_id}/{end}")
        assert page.context["gain"] == (-more if history.last.banker % 2 else more) != 0
    assert (Tally.objects.get().played, Results.objects.get().rounds) == (1, 1)
    second = RoundHistory(Round.objects.get(pk=state.round_id))
    assert read_record(second.record().encode())
    assert min(each.step for each in reviews._decisions(second, 1)) > 10
    assert (
        again.client.get(f"/api/v1/rounds/{state.round_id}/").json()["tries_again"]
        == history.round.pk
    )


@pytest.mark.slow
def test_it_needs_a_round_that_is_open_and_a_move_to_make(first, frozen_time):
    user, history = first
    for step, seat in ((len(history.steps) - 1, 0), (10**30, 0), (-1, 0), (5, 4), ("x", 0)):
        assert try_from(frozen_time, user, history, step, seat).response.status_code == 400
    stranger, path = new_player(), f"/rounds/{history.round.pk}/try/"
    assert try_from(frozen_time, stranger, history, 5).response.status_code == 404
    assert client_of(new_staff()).post(path, {"step": 5, "seat": 0}).status_code == 404
    assert try_from(
        frozen_time, stranger, history, 5, query=f"?key={history.round.share_key}"
    ).table
