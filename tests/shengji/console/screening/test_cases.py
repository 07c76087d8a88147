"""The page of players worth a look, and what staff do there."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import InboxMessage, Sanction
from benchmarks.harness.honest_club import HonestClub
from games.series.models import Round
from shengji.console.models import Case
from shengji.console.screening.cases import screen
from shengji.console.screening.weighing import Evidence
from tests.games.tables.lobby.visiting import Caller
from tests.shengji.console.screening.rigging import rigged_case, screen_all, thrown_series
from tests.shengji.console.staff import client_of, confirmed, do, new_staff

LIST = "/admin/console/case/"


@pytest.fixture
def rigged(sit_in_room, frozen_time):
    return rigged_case(frozen_time)


def listed(staff=None):
    page = client_of(staff or new_staff()).get(LIST)
    return {each.player for each in page.context["cl"].result_list}


def seen_in(case):
    return client_of(new_staff()).get(f"{LIST}{case.pk}/dismiss/").context["form"].initial["seen"]


@pytest.mark.slow
def test_a_case_gives_its_reason_and_its_rounds_and_punishes_nobody(rigged):
    table, case = rigged
    assert listed() == set(table.users[::2])
    page = client_of(new_staff("moderator")).get(f"{LIST}{case.pk}/").text
    assert (
        f"Won 4 of 4 rounds against {table.users[1].username}, 4 of them by two levels "
        f"or more, for +400 coins and +16 rating." in page
    )
    assert all(f"/admin/series/round/{each.pk}/" in page for each in Round.objects.all())
    assert (Sanction.objects.count(), InboxMessage.objects.count()) == (0, 0)
    assert table.wallets == [(5400, 0), (4600, 0)] * 2


@pytest.mark.slow
def test_only_the_rounds_that_are_ticked_are_reversed(rigged):
    table, case = rigged
    first, second, *_rest = Round.objects.order_by("pk").values_list("pk", flat=True)
    path = f"console/case/{case.pk}/reverse-rounds"
    assert "Tick the rounds" in do(path, "treasurer").text
    assert do(path, "treasurer", rounds=[first, second]).url == f"{LIST}{case.pk}/"
    assert table.wallets == [(5200, 0), (4800, 0)] * 2
    screen_all()
    assert case.player in listed()
    assert len(client_of(new_staff()).get(f"/admin/{path}/").context["form"].offered) == 2


@pytest.mark.slow
def test_a_stale_form_reverses_nothing(rigged):
    table, case = rigged
    first, second, *_rest = Round.objects.order_by("pk").values_list("pk", flat=True)
    do(f"series/round/{first}/reverse")
    page = do(f"console/case/{case.pk}/reverse-rounds", rounds=[first, second]).text
    assert f"Round #{first} has been reversed" in page
    assert table.wallets == [(5300, 0), (4700, 0)] * 2


@pytest.mark.slow
@pytest.mark.parametrize("is_found_before_confirming", [True, False])
def test_a_dismissed_case_comes_back_only_with_clearly_more(rigged, is_found_before_confirming):
    table, case = rigged
    seen = seen_in(case)
    if not is_found_before_confirming:
        do(f"console/case/{case.pk}/dismiss", "moderator", seen=seen)
        screen(case.player)
        assert case.player not in listed()
    thrown_series(table)
    screen_all()
    if is_found_before_confirming:
        do(f"console/case/{case.pk}/dismiss", "moderator", seen=seen)
    assert case.player in listed()


@pytest.mark.slow
def test_staff_do_not_see_a_case_that_names_them(rigged):
    table, case = rigged
    for user in table.users[:2]:
        user.is_staff = True
        user.save()
        user.groups.set(new_staff("moderator").groups.all())
        assert case.player not in listed(user)
        assert client_of(user).post(f"{LIST}{case.pk}/dismiss/", confirmed()).status_code == 404


@pytest.mark.slow
def test_a_player_can_be_taken_off_the_leaderboards_and_put_back(rigged, client):
    _table, case = rigged
    boards = ["/leaderboards/rating/", "/leaderboards/coins/"]
    for action, is_listed in ("unrank", False), ("rank", True):
        do(f"accounts/user/{case.pk}/{action}", "moderator")
        for path in boards:
            assert (f">{case.player.username}<" in client.get(path).text) is is_listed
            assert client_of(case.player).get(path).status_code == 200


@pytest.mark.slow
def test_a_shared_address_is_listed_once_and_a_hall_not_at_all(db):
    home = [Caller(address="203.0.113.5") for _ in range(2)]
    for each in (*home, *(Caller(address="198.51.100.7") for _ in range(9))):
        each.client.get("/lobby/")
    screen_all()
    assert listed() == {home[1].user}


@pytest.mark.slow
def test_a_case_lapses_with_its_evidence(rigged, frozen_time):
    frozen_time.shift(timedelta(days=91))
    screen_all()
    assert listed() == set()
    frozen_time.shift(timedelta(days=2))
    screen_all()
    assert not Case.objects.exists()


@pytest.mark.slow
def test_the_list_reads_no_round_and_its_queries_do_not_grow(db):
    club, client, counts = HonestClub(20, seed=1), client_of(new_staff()), []
    for series in (10, 90):
        club.play(series)
        for user in club.users:
            screen(user)
        client.get(LIST)
        with CaptureQueriesContext(connection) as queries:
            assert club.family[1].username in client.get(LIST).text
        assert not any("series_round" in each["sql"] for each in queries)
        counts.append(len(queries))
    assert counts[0] == counts[1]


@pytest.mark.parametrize(
    ("evidence", "is_listed"),
    [
        (Evidence(opposed=4, wins=4, big_wins=1, coins=400), False),
        (Evidence(opposed=4, wins=4, big_wins=1, coins=400, shares="address"), True),
        (Evidence(opposed=100, wins=65, big_wins=20, coins=3000), False),
        (Evidence(opposed=15, wins=15, rating=30), True),
        (Evidence(round_ids=(0,) * 15, escapes=7), True),
        (Evidence(round_ids=(0,) * 15, escapes=7, escape_rate_elsewhere=0.4), False),
        (Evidence(round_ids=(0,) * 2, escapes=2), False),
    ],
)
def test_what_counts_as_odd(evidence, is_listed):
    assert bool(evidence.flow_bits or evidence.sparing_bits) is is_listed
