"""Finding a table from an invitation, and the way back to a seat."""

import pytest
from django.test import Client

from games.rules.state import Phase
from games.series.models import Series
from games.tables.codes import ALPHABET, codes_in
from games.tables.engine.commands import Ready
from games.tables.models import Room, Table
from games.tables.store.lookups import table_of
from tests.games.history.views.test_pages import as_seen_by
from tests.games.tournaments.events import Event


@pytest.mark.parametrize(
    "message",
    [
        "桌号 YG5U9F",
        "桌号：ｙｇ５ｕ９ｆ，快来",
        "桌号YG5U9F三缺一",
        "Table code YG5 U9F. Thanks!",
        "19:30 见 yg5-u9f",
        "【升级】http://club.test/t/YG5U9F/ 快来",
        "http://club.test/t/YG5U9F/watch/快来看",
        "YG5\u200bU9F",
    ],
)
def test_a_tables_code_is_found_in_whatever_is_pasted(sit, client, message):
    Table.objects.filter(pk=sit(people=1).table.pk).update(code="YG5U9F")
    assert client.get("/tables/find/", {"code": message}).url == "/t/YG5U9F/"


def test_a_message_with_two_tables_is_named_as_ambiguous(sit, client):
    one, other = sorted(sit(people=1).table.code for _ in range(2))
    assert f"{one}, {other}" in client.get("/tables/find/", {"code": f"{one} 或 {other}"}).text


def test_one_message_cannot_try_many_codes_and_a_plain_one_comes_first():
    tried = codes_in(" ".join(ALPHABET) + " 桌号 YG5U9F")
    assert (len(tried), tried[0]) == (8, "YG5U9F")


def test_a_link_may_have_its_code_spaced_out(sit, client):
    code = sit(people=1).table.code
    assert code in client.get(f"/t/{code[:3]}-{code[3:]}", follow=True).text


@pytest.mark.slow
@pytest.mark.parametrize("tail", [" 快来报名", "快来报名", "，快来", ")."])
def test_a_link_opens_with_words_stuck_to_it(sit, client, tail):
    table = sit(people=1)
    round_id = table.play_round().round_id
    key = Series.objects.get().rounds.get().share_key
    private = Event(table.time, "swiss", is_public=False).tournament
    public = Event(table.time, "swiss").tournament
    invitation = f"/tournaments/join/?code={private.code}"
    for link, shown in [
        (table.table.get_absolute_url(), table.table.code),
        (f"/rounds/{round_id}/?key={key}", f"Round #{round_id}"),
        (public.get_absolute_url(), "春季赛"),
        (invitation, "春季赛"),
    ]:
        assert shown in Client().get(link + tail, follow=True).text
    for box in ("/tables/find/", "/tournaments/join/"):
        for link, address in [
            (invitation, private.get_absolute_url()),
            (public.get_absolute_url(), public.get_absolute_url()),
            (table.table.get_absolute_url(), table.table.get_absolute_url()),
        ]:
            page = Client().get(box, {"code": f"http://club.test{link}{tail}"}, follow=True)
            assert (page.status_code, page.redirect_chain[-1][0]) == (200, address)


@pytest.mark.slow
def test_every_page_leads_back_to_the_seat_and_gives_the_deadline(sit_in_room, sit):
    table, watched = sit_in_room(ratings=(0, 0), plan="rounds", rounds=4), sit()
    round_id = table.play_round().round_id
    user = table.users[0]
    user.is_staff = True
    user.save()
    client, way_back = as_seen_by(user), f'href="{table.table.get_absolute_url()}"'
    paths = ["/", "/rules/", "/wallet/", "/accounts/", "/admin/", "/nowhere/", "/tables/mine/"]
    paths += [f"/rounds/{round_id}/replay/", f"/t/{watched.table.code}/watch/"]
    table.wait(5)
    for path in paths:
        page = client.get(path).text
        assert (way_back in page, "you lose 6 rating" in page, ">1:00<" in page) == (True,) * 3, (
            path
        )
    table.ask(0, Ready())
    page = client.get("/rules/").text
    assert (way_back in page, "in time" in page.partition("<main")[0]) == (True, False)


def test_the_home_page_watches_for_a_deadline_that_is_yet_to_come(sit):
    table = sit()
    table.deal()
    assert "way-back.js" in as_seen_by(table.users[0]).get("/").text


def test_a_deadline_that_has_passed_is_told(sit_in_room):
    table = sit_in_room(ratings=(0, 0), plan="rounds", rounds=4)
    table.play_round()
    table.ask(1, Ready())
    table.tick()
    late, other = (as_seen_by(user).get("/rules/").text for user in table.users)
    assert ("and lost 6 rating" in late, "table has ended" in other) == (True, True)


def test_with_no_clock_the_last_to_be_ready_is_told_so(sit):
    table = sit(people=2, clocks=None)
    table.play_round()
    table.ask(1, Ready())
    told = ["waiting for you" in as_seen_by(user).get("/rules/").text for user in table.users]
    assert told == [True, False]


@pytest.mark.slow
def test_a_turn_is_a_deadline_too(sit):
    table = sit()
    table.deal()
    turn = table.play_until(Phase.PLAYING).round.turn
    told = ["It is your turn" in as_seen_by(user).get("/lobby/").text for user in table.users]
    assert told == [seat == turn for seat in range(4)]


@pytest.mark.parametrize("way", ["learn", "play", "room", "new", "invitation"])
def test_a_new_game_asks_before_it_ends_a_series_with_bots(sit, way):
    table = sit(people=1)
    table.deal()
    path, form = {
        "learn": ("/learn/", {}),
        "play": ("/play/", {"decks": 3}),
        "room": (f"/rooms/{Room.objects.filter(rated=False, stake=0)[0].pk}/play/", {}),
        "new": ("/tables/new/", {"decks": 2, "plan": "open", "clock": "off"}),
        "invitation": (sit(people=1).table.get_absolute_url(), {"seat": 1}),
    }[way]
    client = as_seen_by(user := table.users[0])
    question = client.post(path, form | {"ask": ""})
    assert ("End your series?" in question.text, table_of(user.pk)) == (True, table.table)
    client.post(path, dict(question.context["fields"]))
    assert table_of(user.pk) not in (None, table.table)


def test_changing_language_on_the_question_leads_to_the_page_that_asked(sit):
    table = sit(people=1)
    table.deal()
    asker = "http://testserver/lobby/"
    question = as_seen_by(table.users[0]).post("/learn/", {"ask": ""}, headers={"Referer": asker})
    assert f'name="next" value="{asker}"' in question.text


def test_someone_who_was_signed_out_of_a_table_with_stakes_is_asked_to_sign_in(sit_in_room, client):
    path = sit_in_room().table.get_absolute_url()
    assert client.get(path).url == f"/accounts/login/?next={path}"
