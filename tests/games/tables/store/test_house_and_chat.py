import json

import pytest
from django.test import Client

from games.rules.house import HouseRules
from games.series.models import Series
from games.tables.engine.refusals import TableReason
from games.tables.models import ChatLine, Report, Room
from games.tables.store import chat
from games.tables.tasks import forget_old_chat
from tests.cast import new_player
from tests.games.rules.notation import refused
from tests.games.series.results import play_to
from tests.shengji.console.staff import confirmed

FORM = {"decks": 2, "plan": "target", "target": "8", "clock": "on"}


def test_a_rooms_house_rules_are_stored_with_the_round_and_move_the_series(sit_in_room):
    table = sit_in_room(house_rules=["point_levels_are_played"], starting_level=2)
    state = play_to(table, 0)
    assert (state.progress.levels, state.sheet[0].held_back, table.ratings[0]) == ((3, 2), 2, 4)
    assert Series.objects.get().progress == state.progress
    deal = table.deal().round.deal
    assert (deal.level, deal.house) == (
        "5",
        HouseRules(point_levels_are_played=True, starting_level=2),
    )


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"starting_level": 6}, "must be above the starting level"),
        ({"plan": "open", "house_rules": "target_is_held"}, "Only a series by level"),
        ({"house_rules": "anything_goes"}, "Select a valid choice"),
    ],
)
def test_house_rules_that_make_no_sense_are_refused(db, client, changes, cause):
    assert cause in client.post("/tables/new/", FORM | changes).text


def test_staff_give_a_room_house_rules(admin_client):
    room = Room.objects.first()
    form = {name: value for name, value in vars(room).items() if value not in (None, [])}
    form |= confirmed()
    url = f"/admin/tables/room/{room.pk}/change/"
    assert (
        "Only a series by level"
        in admin_client.post(url, form | {"house_rules": "target_is_held"}).text
    )
    admin_client.post(url, form | {"house_rules": "jokers_need_pair"})
    assert "A single joker cannot" in admin_client.get("/lobby/").text


def test_with_stakes_there_are_only_phrases_and_no_spectators(sit_in_room, client):
    table = sit_in_room()
    table.deal()
    with refused(TableReason.NO_FREE_CHAT):
        chat.say(table.state, table.users[0].pk, None, "I have no hearts")
    chat.say(table.state, table.users[0].pk, "hello", "I have no hearts")
    assert [line[3:5] for line in chat.lines_after(table.table.pk, 0)] == [("hello", "")]
    assert client.get(f"/t/{table.table.code}/watch/").status_code == 404


def test_with_stakes_an_emote_goes_only_to_an_opponent(sit_in_room):
    table = sit_in_room()
    sender = table.deal().people[0]
    with refused(TableReason.NOT_TO_PARTNER):
        chat.send_emote(table.state, sender, "flower", 2)
    with refused(TableReason.NOBODY_THERE):
        chat.send_emote(table.state, sender, "flower", 0)
    chat.send_emote(table.state, sender, "tea", 1)
    assert [line[5:] for line in chat.lines_after(table.table.pk, 0)] == [("tea", 1)]


def test_an_emote_counts_as_a_line_of_chat_and_obeys_a_mute(sit):
    table = sit(people=3)
    sender, muted, _partner = table.users
    for number in (0, 0, 1, 2, 3):
        chat.send_emote(table.state, sender.pk, "egg", 2, f"id {number}")
    chat.say(table.state, sender.pk, "hello", "")
    with refused(TableReason.TOO_CHATTY):
        chat.send_emote(table.state, sender.pk, "egg", 2)
    with refused(TableReason.NOBODY_THERE):
        chat.send_emote(table.state, muted.pk, "egg", 3)
    muted.sanctions.create(kind="mute", reason="Eggs")
    with refused(TableReason.MUTED):
        chat.send_emote(table.state, muted.pk, "egg", 0)
    chat.report(table.state, muted.pk, sender.pk, "abuse", "")
    assert Report.objects.get().said.split() == [*["[egg]"] * 4, "[hello]"]


def test_emotes_push_no_words_out_of_the_chat_or_a_report(sit):
    table = sit(people=2)
    speaker, hearer = (user.pk for user in table.users)
    chat.say(table.state, speaker, None, "you fool")
    for _ in range(chat.LINES_RECALLED):
        table.wait(3)
        chat.send_emote(table.state, speaker, "egg", 1)
    chat.report(table.state, hearer, speaker, "abuse", "")
    assert chat.lines_after(table.table.pk, 0)[0].text == "you fool"
    assert Report.objects.get().said.startswith("you fool")


def test_chat_is_limited_and_forgotten_but_a_report_keeps_its_words(sit, client):
    table = sit(people=2)
    speaker, hearer = (user.pk for user in table.users)
    for number in (0, 0, 1, 2, 3, 4, 4):
        chat.say(table.state, speaker, None, f"line\u202e\n{number}", f"id {number}")
    with refused(TableReason.TOO_CHATTY):
        chat.say(table.state, speaker, "hello", "")
    chat.report(table.state, hearer, speaker, "abuse", "")
    table.wait(31 * 86400)
    forget_old_chat.apply().get()
    assert (ChatLine.objects.count(), Report.objects.get().said[-13:]) == (0, "line 3\nline 4")


@pytest.mark.slow
def test_only_a_tablemate_reports_and_is_reported(sit):
    table, stranger = sit(people=2), new_player()

    def status(reporter, player, note=""):
        client = Client()
        client.force_login(reporter)
        form = {"player": player.pk, "reason": "abuse", "note": note}
        return client.post(f"/t/{table.table.code}/report/", form).status_code

    one, other = table.users
    assert [status(stranger, one), status(one, stranger), status(one, one)] == [403] * 3
    assert [status(one, other, n // 2) for n in range(41)] == [204] * 40 + [429]


@pytest.mark.parametrize(
    "body",
    ['{"sound": 1}', '{"volume": 3}', "[]", "{", json.dumps({"muted": [1] * 501})],
    ids=lambda body: body[:14],
)
def test_bad_settings_are_refused_and_change_nothing(db, client, body):
    client.force_login(user := new_player())
    response = client.post("/accounts/preferences/", body, content_type="application/json")
    user.refresh_from_db()
    assert (response.status_code, user.preferences) == (400, {})
