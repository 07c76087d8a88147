import pytest

from games.history import reviews
from games.history.models import Review
from games.history.tasks import do_reviews
from tests.cast import new_player
from tests.games.history.views.test_pages import as_seen_by
from tests.games.history.views.test_replays import script_of


@pytest.mark.slow
def test_a_review_is_done_once_and_its_steps_are_the_seats_moves(sit, settings, monkeypatch):
    settings.REDIS_URL = "as in a worker"
    monkeypatch.setattr("games.bots.coach.LEAST_LEVELS", 0)
    monkeypatch.setattr("games.bots.coach.SURE_AT", 0)
    table = sit(people=1)
    round_id, client = table.play_round().round_id, as_seen_by(table.users[0])
    path = f"/rounds/{round_id}/review/0/"
    assert client.post(path).json() == {"remarks": None}
    for _ in range(2):
        do_reviews.apply().get()
    remarks = client.post(path).json()["remarks"]
    assert (sum("tempting" not in each for each in remarks), Review.objects.get().attempts) == (
        3,
        1,
    )
    frames = script_of(client.get(f"/rounds/{round_id}/replay/"))["frames"]
    for remark in (
        each for each in remarks if frames[each["step"] - 1]["round"].get("to_move") == 0
    ):
        before, after = (
            " ".join(frames[remark["step"] + n]["hands"][0].values()).split() for n in (-1, 0)
        )
        assert sorted(before) == sorted(after + remark["made"])


@pytest.mark.slow
def test_a_review_needs_a_finished_open_round_and_is_limited(sit, monkeypatch):
    monkeypatch.setattr(reviews, "REVIEWS_AN_HOUR", 2)
    table = sit(people=1)
    finished, live = table.play_round().round_id, table.deal().round_id
    player = as_seen_by(table.users[0])
    assert player.post(f"/rounds/{live}/review/0/").status_code == 404
    assert as_seen_by(new_player()).post(f"/rounds/{finished}/review/0/").status_code == 404
    statuses = []
    for seat in (0, 1, 2, 0, 4):
        statuses.append(player.post(f"/rounds/{finished}/review/{seat}/").status_code)
        Review.objects.update(remarks=[])
    assert statuses == [200, 200, 429, 200, 404]


@pytest.mark.slow
def test_each_person_has_one_place_in_the_queue_at_a_time(sit, monkeypatch):
    monkeypatch.setattr(reviews, "run_job", lambda job, decisions: [])
    table = sit(people=2)
    round_id = table.play_round().round_id
    eager, patient = map(as_seen_by, table.users)

    def ask(client, *seats):
        return [client.post(f"/rounds/{round_id}/review/{n}/").json()["remarks"] for n in seats]

    assert ask(eager, 0, 2, 3) + ask(patient, 1) == [None] * 4
    reviews.do_next_review()
    assert ask(eager, 0, 2) == [[], None]
    reviews.do_next_review()
    assert ask(patient, 1) == [[]]
    reviews.do_next_review()
    assert ask(eager, 2) == [[]]


def test_one_that_keeps_failing_is_given_up(sit, monkeypatch):
    monkeypatch.setattr(reviews, "run_job", lambda job, decisions: 1 / 0)
    table = sit(people=1)
    path, client = f"/rounds/{table.play_round().round_id}/review/0/", as_seen_by(table.users[0])
    client.post(path)
    for _ in range(3):
        with pytest.raises(ZeroDivisionError):
            reviews.do_next_review()
    reviews.do_next_review()
    assert "could not review" in client.post(path).json()["error"]
