import json

from django.test import Client

from accounts.models import User
from accounts.services.users import create_guest
from economy.ledger import wallet_of
from games.series.models import Round
from games.tables.engine.commands import Leave
from shengji.tasks import forget_idle_guests
from tests.cast import PASSWORD, new_player
from tests.games.series.results import play_to


def signed_in(user):
    user.set_password(PASSWORD)
    user.save()
    client = Client()
    client.force_login(user)
    return client


def test_a_player_downloads_their_data_and_no_secret(sit_in_room):
    table = sit_in_room()
    play_to(table, 40)
    seed = table.deal().round.deal.seed
    response = signed_in(table.users[0]).get("/accounts/export/")
    data = json.loads(text := response.getvalue().decode())
    assert (data["rating"], data["wallet"]) == (2, {"available": 4600, "frozen": 500})
    assert [line["kind"] for line in data["statement"]] == [
        "freeze",
        "release",
        "win",
        "freeze",
        "welcome",
    ]
    assert [each["is_win"] for each in data["rounds"]] == [True, None]
    assert seed not in text
    assert "argon2" not in text


def test_deleting_an_account_leaves_history_and_the_ledger_whole(sit_in_room):
    table = sit_in_room()
    play_to(table, 40)
    user, name = table.users[0], table.users[0].username
    client = signed_in(user)
    assert client.post("/accounts/delete/", {"password": "wrong"}).status_code == 200
    assert client.post("/accounts/delete/", {"password": PASSWORD}).url == "/"

    page = Client().get(Round.objects.get().get_absolute_url()).text
    assert ("Deleted player" in page, f"{name}<" in page, page.count("+100")) == (True, False, 2)
    assert (wallet_of(user.pk), table.wallets[2]) == ((0, 0), (5100, 0))
    assert client.get(user.get_absolute_url()).status_code == 404
    assert "Deleted" not in client.get("/leaderboards/rating/").text
    assert new_player(name).pk != user.pk


def test_deleting_an_account_is_no_way_out_of_a_round(sit_in_room):
    table = sit_in_room()
    before = table.deal()
    page = signed_in(table.users[0]).post("/accounts/delete/", {"password": PASSWORD})
    assert "Finish it or leave it first" in page.text
    assert table.state == before


def test_idle_guests_are_forgotten(sit):
    table = sit(people=2)
    table.deal()
    table.ask(1, Leave())
    seated, played = table.users
    create_guest("never played")
    player = new_player()
    table.time.shift(31 * 86400)
    recent = create_guest()
    forget_idle_guests.apply().get()
    assert {user: user.is_active for user in User.objects.all()} == {
        seated: True, played: False, player: True, recent: True
    }  # fmt: skip
