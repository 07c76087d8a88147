"""Sanctions, maintenance, announcements, and signs of trouble."""

from typing import get_args

import pytest
from django.utils import timezone

from accounts.auth.api_tokens import issue_token
from games.history.wording import describe_cards
from games.rules.refusals import Refused
from games.rules.state import Phase
from games.series.models import Escape, Round
from games.tables.engine import events
from games.tables.engine.commands import Ready
from games.tables.engine.decisions.leaving import leaving_cost
from games.tables.models import Room, Seat
from games.tables.store import chat, notices
from games.tables.store.lookups import may_oversee
from games.tables.sweep import sweep
from shengji.celery_app import app
from shengji.console import health
from shengji.console.formatting import player_link
from shengji.console.models import StaffAction
from shengji.console.views.play.round_log import EVENT_WORDS
from tests.cast import PASSWORD, new_player
from tests.games.series.results import deal_for, play_to
from tests.games.tournaments.events import Event, short_hands
from tests.shengji.console.staff import client_of, confirmed, do, new_staff

TOMORROW = "2027-01-16T08:00"


def impose(user, kind, until=TOMORROW):
    return do(f"accounts/user/{user.pk}/sanction", "moderator", kind=kind, until=until)


def test_a_mute_stops_even_phrases_until_it_ends(sit):
    table = sit()
    impose(table.users[0], "mute")
    with pytest.raises(Refused, match="muted"):
        chat.say(table.state, table.users[0].pk, "hello", "")
    assert "A complaint" in client_of(table.users[0]).get("/lobby/").text
    table.wait(86_400)
    chat.say(table.state, table.users[0].pk, "hello", "")


@pytest.mark.slow
def test_a_suspension_voids_a_coin_round_and_keeps_the_player_from_any_seat(sit_in_room):
    table = sit_in_room()
    table.deal()
    impose(player := table.users[0], "suspend")
    assert (table.wallets, table.ratings) == ([(5000, 0)] * 4, [0] * 4)
    for path in (
        "/play/",
        "/learn/",
        "/tables/new/",
        f"/rooms/{table.room.pk}/play/",
        "/tournaments/new/",
    ):
        assert client_of(player).post(path).status_code == 403
    assert not Seat.objects.filter(user=player).exists()
    assert "Quick match" not in client_of(player).get("/lobby/").text
    do(f"accounts/sanction/{player.sanctions.get().pk}/lift", "moderator")
    assert "Quick match" in client_of(player).get("/lobby/").text
    assert client_of(player).post("/play/").status_code == 302


def test_the_sweep_unseats_someone_whom_a_suspension_missed(sit):
    table = sit()
    table.connect(0)
    table.deal()
    table.users[1].sanctions.create(kind="suspend", reason="x")
    sweep()
    assert (table.state.stage, table.state.seats[1].user_id) == ("round", None)


def test_a_ban_ends_sessions_tokens_and_signing_in(db, frozen_time):
    player = new_player(password=PASSWORD)
    client, token = client_of(player), {"Authorization": f"Bearer {issue_token(player, 'x')}"}
    assert "Choose a time in the future" in impose(player, "suspend", until="").text
    impose(player, "ban", until="")
    assert client.get("/wallet/").status_code == 403
    assert client.get("/api/v1/me/wallet/", headers=token).status_code == 401
    again = client.post("/accounts/login/", {"login": player.username, "password": PASSWORD})
    assert (again.status_code, "A complaint" in again.text) == (403, True)
    assert client.get("/wallet/").status_code == 302


def test_a_moderator_cannot_sanction_staff(db):
    assert impose(new_staff(), "ban", until="").status_code == 403


@pytest.mark.slow
def test_maintenance_lets_a_round_finish_starts_none_and_charges_nobody(sit_in_room):
    table = sit_in_room(plan="rounds")
    moves = deal_for(table, 80)
    do("begin-maintenance")
    for cards in moves:
        table.move(cards)
    assert not leaving_cost(table.state, 0)
    table.ask(0, Ready())
    for _ in range(3):
        table.wait(3600)
        sweep()
    assert (table.state.stage, bool(leaving_cost(table.state, 0))) == ("between_rounds", False)
    assert client_of(new_player()).post("/play/").status_code == 409
    assert "Quick match" not in client_of(new_player()).get("/lobby/").text

    do("end-maintenance")
    sweep()
    table.wait(60)
    sweep()
    for seat in range(4):
        table.ask(seat, Ready())
    assert (table.tick().stage, Escape.objects.count()) == ("round", 0)


def test_no_round_begins_during_maintenance_though_all_are_ready(sit):
    table = sit()
    notices.set_maintenance(True)
    assert (table.deal().stage, Round.objects.count()) == ("gathering", 0)


@pytest.mark.slow
def test_editing_a_room_is_logged_and_leaves_the_round_under_way_alone(sit_in_room):
    table, client = sit_in_room(), client_of(new_staff("treasurer"))
    table.deal()
    path = f"/admin/tables/room/{table.room.pk}/change/"
    form = {
        name: value
        for name, value in client.get(path).context["adminform"].form.initial.items()
        if value is not None
    } | confirmed()
    assert client.post(path, form | {"stake": 300, "max_coins": 1000}).status_code == 200
    assert client.post(path, form | {"stake": 300}).status_code == 302
    assert StaffAction.objects.get().details == "Stake: 100 → 300"
    assert table.play_until(Phase.FINISHED).terms.stake == 100


def test_an_announcement_shows_in_each_language_for_its_time(db, frozen_time, client):
    texts = {"text_zh": "今晚有比赛", "text_en": "A match tonight", "starts_at": timezone.now()}
    do("tables/announcement/add", "moderator", ends_at=TOMORROW, **texts)
    assert "今晚有比赛" in client.get("/", headers={"Accept-Language": "zh"}).text
    frozen_time.shift(86_400)
    assert "A match tonight" not in client.get("/").text


def test_a_report_leads_to_its_replay_and_its_chat(sit):
    table = sit()
    state = play_to(table, 80)
    chat.say(state, state.people[1], None, "you fool")
    chat.report(state, state.people[0], state.people[1], "abuse", "")
    client = client_of(new_staff("moderator"))
    (report,) = client.get("/admin/tables/report/").context["cl"].result_list
    page = client.get(f"/admin/tables/report/{report.pk}/")
    assert "you fool" in page.text
    assert client.get(dict(page.context["links"])["Replay"]).status_code == 200
    do(f"tables/report/{report.pk}/close-report", "moderator")
    assert not client.get("/admin/tables/report/").context["cl"].result_list


def test_stuck_tables_and_overdue_tasks_are_shown(sit):
    table = sit()
    table.connect(0)
    table.deal()
    assert health.overdue_tasks() == []
    table.wait(200)
    client = client_of(new_staff("support"))
    assert "seconds late" in client.get("/admin/tables/table/?status=stuck").text
    sweeping = "games.tables.tasks.sweep_tables"
    assert sweeping in dict(health.overdue_tasks())
    app.loader.import_default_modules()
    app.tasks[sweeping].apply()
    assert sweeping not in dict(health.overdue_tasks())
    assert "seconds late" not in client.get("/admin/tables/table/?status=stuck").text


def test_nobody_who_left_during_maintenance_is_dealt_in_or_charged(sit_in_room):
    table = sit_in_room(plan="rounds")
    play_to(table, 80)
    for seat in range(4):
        table.ask(seat, Ready())
    for is_on in (True, False, False):
        notices.set_maintenance(is_on)
        table.wait(100)
        sweep()
    assert (table.state.ended.cause, Round.objects.count(), Escape.objects.count()) == (
        "absent",
        1,
        0,
    )


def test_maintenance_uses_up_none_of_a_matchs_time(db, frozen_time):
    with short_hands():
        event = Event(frozen_time, "swiss", pairs=2, stages=1, minutes=10)
        (match,) = event.start()
        event.play_round(match)
        notices.set_maintenance(True)
        event.wait(3)
        event.wait(3600)
        notices.set_maintenance(False)
        event.wait(3)
        event.wait(3)
        assert event.play_round(match).progress.rounds_played == 2


def test_a_moderator_cannot_end_their_own_game_by_a_suspension(sit_in_room):
    table = sit_in_room()
    moderator = table.users[0]
    moderator.is_staff = True
    moderator.save()
    moderator.groups.set(new_staff("moderator").groups.all())
    path = f"/admin/accounts/user/{table.users[1].pk}/sanction/"
    assert client_of(moderator).post(path, confirmed(kind="ban")).status_code == 403


def test_a_players_page_tells_each_role_only_of_its_own_work(db, frozen_time):
    page = f"accounts/user/{new_player().pk}"
    do(f"{page}/sanction", kind="mute", until=TOMORROW, reason="Swearing")
    do(f"{page}/adjust-coins", change=1, reason="Goodwill")
    texts = [
        client_of(new_staff(role)).get(f"/admin/{page}/").text
        for role in ("moderator", "treasurer")
    ]
    assert [("Swearing" in text, "Goodwill" in text) for text in texts] == [
        (True, False),
        (False, True),
    ]


def test_only_roles_that_see_tables_may_watch_any_of_them(db):
    people = [new_staff("support"), new_staff("treasurer"), new_player(), None]
    assert [may_oversee(each) for each in people] == [True, False, False, False]
    people[0].sanctions.create(kind="ban", reason="x")
    assert not may_oversee(people[0])


def test_every_kind_of_event_has_words_in_a_rounds_log():
    assert set(EVENT_WORDS) == set(get_args(events.Event))


def test_a_rounds_log_names_whoever_each_move_was_for(sit):
    table = sit(people=1)
    state = table.play_round()
    page = client_of(new_staff()).get(f"/admin/series/round/{state.round_id}/")
    (section,) = (each for each in page.context["sections"] if each.title == "The table's log")
    played = [(who, cards) for _at, who, event, cards in section.rows if "Played cards" in event]
    names = [player_link(table.users[0]), "Peanut (bot)", "Mochi (bot)", "Sesame (bot)"]
    assert played == [
        (names[play.seat], describe_cards(play.cards))
        for trick in state.round.tricks
        for play in trick.plays
    ]
    assert describe_cards(("ST", "H5", "BJ")) == "♠10 ♥5 Big joker"


def test_an_announcement_needs_only_one_language(db, frozen_time, client):
    times = {"starts_at": timezone.now(), "ends_at": TOMORROW}
    assert "at least one language" in do("tables/announcement/add", **times).text
    do("tables/announcement/add", text_zh="今晚有比赛", **times)
    assert "今晚有比赛" in client.get("/").text
    assert "→" not in StaffAction.objects.get().details


def test_the_staff_log_gives_an_edit_in_the_words_of_its_form(db, frozen_time):
    client, room = client_of(new_staff("treasurer")), Room.objects.filter(bots="club").first()
    path = f"/admin/tables/room/{room.pk}/change/"
    initial = client.get(path).context["adminform"].form.initial
    form = {name: value for name, value in initial.items() if value is not None}
    form |= {"bots": "novice", "is_open": False}
    assert "reason" in client.post(path, form).context["adminform"].form.errors
    client.post(path, form | confirmed(), headers={"Accept-Language": "zh"})
    for language, words in (
        ("zh", "开放: 是 → 否; 补位电脑的水平: 熟练 → 入门"),
        ("en", "Yes → No"),
    ):
        page = client_of(new_staff()).get(
            "/admin/console/staffaction/", headers={"Accept-Language": language}
        )
        assert words in page.text
