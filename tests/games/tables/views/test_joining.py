import pytest
from django.test import Client

from accounts.models import User
from games.rules.results.series import Open, PlannedRounds, TargetLevel
from games.rules.state import Phase
from games.series.terms import Clocks, Terms
from games.tables import services
from games.tables.codes import codes_in
from games.tables.engine.commands import Leave
from games.tables.models import Table

FORM = {"decks": 3, "plan": "rounds", "rounds": 6, "target": "T", "clock": "on", "bots": "club"}


def only_state():
    return services.load(Table.objects.get().pk)


@pytest.mark.parametrize(("form", "decks"), [({}, 2), ({"decks": 4}, 4)])
def test_one_click_seats_a_guest_with_three_bots_and_deals(db, client, form, decks):
    page = client.post("/play/", form, follow=True)
    state = only_state()
    assert "tables/table.html" in [template.name for template in page.templates]
    assert (state.people, state.terms.decks) == ({0: User.objects.get(is_guest=True).pk}, decks)
    assert state.round.phase is Phase.DEALING


def test_a_second_click_leads_back_to_the_same_table(db, client):
    assert client.post("/play/").url == client.post("/play/").url
    assert "Back to my table" in client.get("/").text


def test_five_decks_are_refused(db, client):
    assert client.post("/play/", {"decks": 5}).status_code == 400


@pytest.mark.parametrize(
    ("changes", "terms"),
    [
        ({}, Terms(3, PlannedRounds(6), Clocks())),
        ({"plan": "target", "rounds": "0"}, Terms(3, TargetLevel(8), Clocks())),
        ({"plan": "open", "clock": "off"}, Terms(3, Open(), None)),
    ],
)
def test_a_private_table_has_the_terms_that_its_host_chose(db, client, changes, terms):
    client.post("/tables/new/", FORM | changes)
    assert only_state().terms == terms


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"rounds": 101}, "from 1 to 100 rounds"),
        ({"rounds": ""}, "This field is required"),
        ({"plan": "target", "target": "2"}, "Select a valid choice"),
        ({"name": "名" * 21}, "at most 20 characters"),
    ],
)
def test_bad_terms_are_named_and_make_no_table_or_guest(db, client, changes, cause):
    assert cause in client.post("/tables/new/", FORM | changes).text
    assert (Table.objects.count(), User.objects.count()) == (0, 0)


@pytest.mark.parametrize(
    "typed",
    [
        "AB3K9X",
        " ab3k9x\n",
        "AB3 K9X",
        "ab3-k9x",
        "ＡＢ３Ｋ９Ｘ",
        "来打牌 http://club.test:8000/t/AB3K9X/ 快",
    ],
)
def test_a_code_is_read_as_people_pass_it_on(typed):
    assert codes_in(typed) == ["AB3K9X"]


@pytest.mark.parametrize(
    ("typed", "cause"), [("ABC10O", "six letters"), ("AB3K9X", "No table has")]
)
def test_a_wrong_code_is_explained(db, client, typed, cause):
    assert cause in client.get("/tables/find/", {"code": typed}).text


def test_a_friend_follows_the_code_chooses_a_seat_and_is_named_as_text(sit, client):
    table = sit(people=1)
    url = client.get("/tables/find/", {"code": table.table.code.lower()}).url
    assert client.get(url).text.count("Sit here") == 3
    assert "just taken" in client.post(url, {"seat": 0}).text
    client.post(url, {"seat": 2, "name": " <b>小\u202e  王\u200b "})
    assert list(table.state.people) == [0, 2]
    assert "&lt;b&gt;小 王<" in Client().get(url).text


def test_a_stranger_is_shown_no_table_in_mid_round(sit, client):
    table = sit(people=1)
    state = table.deal()
    page = client.post(table.table.get_absolute_url(), {"seat": 1}).text
    assert "A round is under way" in page
    assert "table/main.js" not in page
    assert table.state == state


def test_closed_and_unknown_tables_say_so(sit, client):
    table = sit(people=1)
    table.ask(0, Leave())
    assert client.get(table.table.get_absolute_url()).status_code == 410
    assert client.get("/t/222222/").status_code == 404
