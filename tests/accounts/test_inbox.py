"""What staff did to a player reaches them, with the reason if it was written for them."""

import json

import pytest

from accounts.models import InboxMessage
from accounts.services.inbox import tell
from accounts.services.users import create_guest
from economy.services import corrections
from games.series.escape_waits import next_wait_minutes, waits_until
from shengji import personal_data
from shengji.console.models import StaffAction
from tests.cast import PASSWORD, new_player
from tests.games.series.results import play_to
from tests.shengji.console.staff import client_of, do, new_staff

REASON = "<i>Tea</i> money"
ESCAPED = "&lt;i&gt;Tea&lt;/i&gt; money"
UNREAD = 'class="unread"'


def test_a_message_is_marked_until_it_is_read_and_is_read_in_either_language(db):
    player = new_player()
    client = client_of(player)
    assert UNREAD not in client.get("/lobby/").text
    do(f"accounts/user/{player.pk}/adjust-coins", change=-5, reason=REASON)
    assert UNREAD in client.get("/lobby/").text
    inbox = client.get("/accounts/inbox/").text
    assert '<a href="/wallet/">Staff have adjusted your coins: -5.</a>' in inbox
    assert ESCAPED in inbox
    assert UNREAD not in client.get("/lobby/").text
    chinese = client.get("/accounts/inbox/", headers={"Accept-Language": "zh"}).text
    assert "管理员调整了你的金币：-5。" in chinese
    assert "Tea" not in client_of(new_player()).get("/accounts/inbox/").text


def test_the_reason_is_on_the_wallet_line_in_its_file_and_in_the_export(db):
    player = new_player()
    do(f"accounts/user/{player.pk}/adjust-coins", change=5, reason=REASON)
    client = client_of(player)
    assert ESCAPED in client.get("/wallet/").text
    assert REASON in client.get("/wallet/statement.csv").getvalue().decode()
    assert json.loads(client.get("/accounts/export/").getvalue())["inbox"][0]["reason"] == REASON
    assert personal_data.delete(player)
    assert not InboxMessage.objects.exists()


@pytest.mark.slow
@pytest.mark.parametrize("action", ["void", "reverse"])
def test_a_rounds_players_see_the_reason_on_the_round_and_nobody_else_does(sit_in_room, action):
    table = sit_in_room()
    round_id = (table.deal() if action == "void" else play_to(table, 80)).round_id
    subject = f"tables/table/{table.table.pk}" if action == "void" else f"series/round/{round_id}"
    do(f"{subject}/{action}", round=round_id, reason=REASON)
    for path in (f"/rounds/{round_id}/", "/wallet/"):
        assert ESCAPED in client_of(table.users[0]).get(path).text
        assert "Tea" not in client_of(new_player()).get(path).text


def test_a_reason_that_was_written_for_staff_stays_with_them(db):
    player, token = new_player(), "0" * 32
    corrections.adjust(f"user:{player.pk}:adjust:{token}", player.pk, 5)
    StaffAction.objects.create(staff=new_staff(), action="adjust-coins", token=token, reason="Tea")
    for path in ("/wallet/", "/accounts/inbox/", "/accounts/export/"):
        assert b"Tea" not in client_of(player).get(path).getvalue()


@pytest.mark.parametrize(
    ("action", "words"), [("adjust-coins", "The player will see it."), ("erase", "Only staff")]
)
def test_the_form_says_who_will_read_the_reason(db, action, words):
    page = client_of(new_staff()).get(f"/admin/accounts/user/{new_player().pk}/{action}/")
    assert words in page.text


def test_a_guests_messages_follow_them_into_their_account(db):
    guest, player = create_guest("Ann"), new_player(password=PASSWORD)
    tell([guest.pk], lambda: "News")
    client_of(guest).post("/accounts/login/", {"login": player.username, "password": PASSWORD})
    assert player.inbox.count() == 1


@pytest.mark.parametrize(
    "staff_actions", [["reverse-penalty", "reverse"], ["reverse", "reverse-penalty"]]
)
def test_a_penalty_between_rounds_is_given_back_once_with_its_wait(sit_in_room, staff_actions):
    table = sit_in_room(plan="rounds")
    round_id, leaver = play_to(table, 80).round_id, table.users[1]
    first_wait = next_wait_minutes(leaver.pk)
    table.escape(1)
    do(f"series/round/{round_id}/{staff_actions[0]}", "treasurer")
    assert (waits_until(leaver.pk), next_wait_minutes(leaver.pk)) == (None, first_wait)
    do(f"series/round/{round_id}/{staff_actions[1]}", "treasurer")
    assert table.ratings == [0] * 4
