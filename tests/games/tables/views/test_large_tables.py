"""Five to eight seats in the forms, and in every page and route that follows a round."""

import pytest
from django.test import Client

from games.history.statistics import statistics_of
from games.rules.record import read_record
from games.rules.results.series import Progress
from games.rules.state import Phase
from games.rules.variants import STANDARD_GAME, variant_of
from games.series.models import Series
from games.tables import services
from games.tables.engine.commands import Leave
from games.tables.models import Table
from tests.cast import new_player
from tests.games.history.views.test_pages import as_seen_by, text_of
from tests.games.history.views.test_replays import script_of
from tests.games.tables.engine.test_large_tables import FIVE, SIX, after_a_round
from tests.games.tables.views.test_joining import FORM, only_state
from tests.games.tournaments.views.test_pages import FORM as TOURNAMENT

FOUR_ONLY = "Rating, coins and tournaments are only for tables of four seats."


@pytest.mark.parametrize(
    ("form", "variant", "decks"),
    [
        ({"seats": 4, "sides": "finding_friends"}, STANDARD_GAME, 2),
        ({"seats": 5, "sides": "fixed_sides"}, FIVE, 3),
        ({"seats": 6, "decks": 2}, SIX, 2),
        ({"seats": 8, "sides": "fixed_sides", "bots": "master"}, variant_of(8), 4),
    ],
)
def test_a_game_against_bots_has_the_seats_asked_for(db, client, form, variant, decks):
    client.post("/play/", form)
    state = only_state()
    assert (state.round.variant, state.terms.decks) == (variant, decks)
    assert (state.terms.bots == "master") == (variant == STANDARD_GAME)


@pytest.mark.parametrize(
    ("path", "changes", "cause"),
    [
        ("/play/", {"seats": 7, "decks": 2}, "“Seats” conflicts with “Decks”"),
        ("/play/", {"seats": 5, "rated": "on"}, FOUR_ONLY),
        ("/play/", {"seats": 9}, "9 is not one of the available choices"),
        ("/tables/new/", {"seats": 8, "decks": 2}, "“Seats” conflicts with “Decks”"),
        ("/tables/new/", {"seats": 5, "banker_seat": 5}, "“Seats” conflicts with “First banker”"),
        ("/tables/new/", {"seats": 5, "level_3": 4}, "conflicts with “First banker”"),
        ("/tables/new/", {"seats": 6, "stake": 100}, FOUR_ONLY),
        ("/tournaments/new/", TOURNAMENT | {"seats": 6}, FOUR_ONLY),
    ],
)
def test_what_cannot_be_played_is_refused_by_name(db, path, changes, cause):
    assert cause in text_of(as_seen_by(new_player()).post(path, FORM | changes))
    assert not Table.objects.exists()


def test_a_host_gives_each_seat_a_level_and_the_form_shows_them_again(db, client):
    form = FORM | {"seats": 5, "starting_level": 1, "level_2": 6, "level_7": 9, "banker_seat": 4}
    table = client.post("/tables/new/", form).url
    assert only_state().terms.beginning == Progress((1, 1, 6, 1, 1), 4)
    shown = client.get(f"{table}terms/").context["form"].initial
    assert [shown[name] for name in ("seats", "level_1", "level_2", "banker_seat")] == [
        5,
        None,
        6,
        4,
    ]


def test_a_host_cannot_leave_someone_without_a_seat(sit):
    table = sit(5, 3, variant=FIVE)
    page = as_seen_by(table.users[0]).post(f"{table.table.get_absolute_url()}terms/", FORM)
    assert "5 people are seated" in text_of(page)


@pytest.mark.slow
def test_the_invitation_offers_a_new_seat_between_rounds(sit):
    table, guest = after_a_round(sit, 5), Client()
    path = table.table.get_absolute_url()
    assert "Add a seat" in text_of(guest.get(path))
    for each in (guest, guest, Client(), Client()):
        each.post(path, {"seat": "new"})
    assert len(table.state.people) == 8
    assert "That seat cannot be taken now" in text_of(Client().post(path, {"seat": "new"}))


@pytest.mark.slow
@pytest.mark.parametrize("variant", [variant_of(7, friends=True), variant_of(8)], ids=str)
def test_a_round_is_in_history_the_replay_the_record_and_the_api(sit, variant):
    table = sit(3, 3, variant=variant)
    state = table.play_round()
    round_, user, seats = state.round, table.users[0], variant.seats
    client, page = as_seen_by(user), f"/rounds/{state.round_id}/"

    assert len(client.get(page).context["seats"]) == seats
    assert text_of(client.get(page)).count("Called: copy") == variant.call_count
    assert read_record(client.get(f"{page}record.txt").content) == round_
    assert len(script_of(client.get(f"{page}replay/"))["frames"][-1]["hands"]) == seats
    assert "only rounds of four" in client.post(f"{page}review/0/").json()["error"]
    assert len(client.get(f"/series/{state.series_id}/").context["chart"].lines) == variant.teams
    history = f"{user.get_absolute_url()}rounds/"
    assert f"{seats} seats" in client.get(history, {"room": "large"}).context["rows"][0].room
    assert not client.get(history, {"partner": "Mochi"}).context["rows"]
    with_second = client.get(history, {"partner": "Player 2"}).context["rows"]
    assert len(with_second) == (round_.score.is_defender(0) == round_.score.is_defender(2))

    told = client.get(f"/api/v1{page}").json()
    assert (told["seats"], told["variant"]) == (seats, variant.kind)
    assert told["result"]["winners"] == list(round_.score.winners)
    calls = told["moves"]["calls"]
    assert tuple(f"{each['card']}/{each['copy']}" for each in calls) == round_.calls
    assert {each["seat"] for each in calls if not each["lost"]} <= set(round_.side)
    series = client.get(f"/api/v1/series/{state.series_id}/").json()
    assert (series["terms"]["seats"], series["levels"]) == (seats, list(state.progress.levels))

    profile, winners = statistics_of(user, user), round_.score.winners
    assert [line.rounds for line in profile.groups[-1]] == [1]
    assert {line.user for line in profile.partners} - {None} == {
        table.users[seat] for seat in (1, 2) if (seat in winners) == (0 in winners)
    }


@pytest.mark.slow
def test_a_position_with_calls_can_be_tried_again(sit):
    table = sit(1, 3, variant=FIVE)
    state = table.play_round()
    client = as_seen_by(table.users[0])
    frames = script_of(client.get(f"/rounds/{state.round_id}/replay/"))["frames"]
    step = next(at for at, each in enumerate(frames) if len(each["round"].get("side", ())) > 1)
    path = f"/rounds/{state.round_id}/try/"
    assert client.post(path, {"step": step, "seat": 5}).status_code == 400
    services.submit(state, table.users[0].pk, Leave())
    client.post(path, {"step": step, "seat": 4})
    table.table = Table.objects.latest("pk")
    assert table.state.round.side == state.round.side
    assert table.play_until(Phase.FINISHED).seat_of(table.users[0].pk) == 4


@pytest.mark.slow
def test_a_series_that_went_on_with_other_seats_links_to_the_next(sit):
    table = after_a_round(sit, 6)
    table.ask(5, Leave())
    table.play_round()
    old, new = Series.objects.order_by("pk")
    page = text_of(as_seen_by(table.users[0]).get(f"/series/{old.pk}/"))
    assert "It went on with other seats" in page
    assert f"series #{new.pk}" in page
    assert "Resume this series" not in text_of(as_seen_by(table.users[5]).get(f"/series/{old.pk}/"))
