"""The host's controls, starting positions, resuming, and named spectators."""

import pytest
from msgspec.structs import replace

from accounts.auth.sessions import SignIn
from accounts.services.users import create_guest
from games.rules.house import HouseRules
from games.rules.results.series import Open, PlannedRounds, Progress
from games.rules.state import Phase
from games.series.models import Series
from games.tables import seating, services
from games.tables.engine import commands as c
from games.tables.engine.state import Stage
from games.tables.forms.private import START_FIELDS
from games.tables.store import chat
from games.tables.store.lookups import table_of
from shengji import personal_data
from tests.cast import export_of, new_player
from tests.games.history.views.test_pages import as_seen_by
from tests.games.live.in_process import FakeSocket, run_on_fake_clock
from tests.games.rules.notation import refused
from tests.games.series.results import play_to
from tests.games.tables.sitting import views_of

FORM = {"decks": 2, "plan": "rounds", "rounds": 4, "clock": "on"}


def change(table, **terms):
    return table.ask(0, c.ChangeTerms(replace(table.state.terms, **terms)))


def page(user, path, fields=None):
    client, english = as_seen_by(user), {"HTTP_ACCEPT_LANGUAGE": "en"}
    return client.get(path, **english) if fields is None else client.post(path, fields, **english)


@pytest.mark.parametrize(
    "command",
    [c.SwapSeats(0, 1), c.DrawSeats(), c.SetBotLevel(3, "novice"), c.Remove(1), c.HandOver(1)],
)
def test_only_a_private_tables_host_has_the_controls(sit, sit_in_room, command):
    with refused("not_host"):
        sit(people=2).ask(1, command)
    with refused("not_host"):
        sit_in_room(ratings=[0, 0]).ask(0, command)


def test_new_terms_after_a_series_clear_readiness_and_hold_for_the_next(sit):
    table = sit(plan=PlannedRounds(1))
    table.play_round()
    table.ask(1, c.Ready())
    path = f"/t/{table.table.code}/terms/"
    for _ in range(2):
        assert page(table.users[0], path, FORM | {"decks": 3, "clock": "fast"}).status_code == 302
    state = table.state
    assert (state.stage, state.unready, state.hosting.terms_changes) == (
        "gathering",
        [0, 1, 2, 3],
        1,
    )
    state = table.deal()
    assert (len(state.round.deal.pack), state.clocks.turn_seconds) == (162, 10)
    assert [each.status for each in Series.objects.order_by("pk")] == ["complete", "live"]
    assert page(table.users[0], path, FORM).status_code == 409


def test_another_player_cannot_change_the_terms(sit):
    table = sit(people=2)
    assert page(table.users[1], f"/t/{table.table.code}/terms/", FORM).status_code == 409


def test_seats_are_swapped_with_their_bots_levels_but_not_in_a_series(sit):
    table = sit(people=2)
    table.ask(0, c.SetBotLevel(2, "novice"))
    ann, bo = (user.pk for user in table.users)
    assert table.ask(0, c.SwapSeats(1, 2)).user_ids == (ann, None, bo, None)
    state = table.deal()
    assert [state.level_at(seat) for seat in (1, 3)] == ["novice", "club"]
    with refused("not_now"):
        table.ask(0, c.SwapSeats(0, 1))


def test_a_draw_gives_every_partnership(sit):
    table, partners = sit(), set()
    for _ in range(40):
        state = table.ask(0, c.DrawSeats())
        partners.add(state.user_ids[(state.seat_of(state.host) + 2) % 4])
    assert partners == {user.pk for user in table.users[1:]}


@pytest.mark.slow
def test_someone_removed_cannot_come_back_for_an_hour_whatever_is_dealt_meanwhile(sit):
    table = sit(people=2)
    rude = table.users[1]
    table.deal()
    assert table.ask(0, c.Remove(rude.pk)).user_ids[1] is None
    table.play_until(Phase.FINISHED)
    table.play_round()
    with refused("removed"):
        seating.take_seat(table.table.pk, rude.pk, 1)
    assert "The host has removed you" in page(rude, table.table.get_absolute_url()).text
    table.wait(3600)
    seating.take_seat(table.table.pk, rude.pk, 1)


def test_the_table_is_handed_over(sit):
    table = sit(people=2)
    assert table.ask(0, c.HandOver(table.users[1].pk)).host == table.users[1].pk
    with refused("not_host"):
        table.ask(0, c.DrawSeats())


def test_a_series_starts_from_the_given_levels_and_banker(sit):
    table = sit()
    fields = FORM | {"starting_level": 3, "other_level": 9, "banker": 1}
    page(table.users[0], f"/t/{table.table.code}/terms/", fields)
    state = table.deal()
    assert (state.round.deal.level, state.round.banker) == ("J", 1)
    assert Series.objects.get().progress == Progress((3, 9), 1)


@pytest.mark.parametrize(
    ("fields", "named"),
    [
        ({"other_level": 5}, ("South and North start on", "First banker")),
        (
            {"banker": 0, "house_rules": "overturn_takes_bank"},
            ("Overturning takes the bank", "First banker"),
        ),
        ({"house_rules": "target_is_held"}, ("The target must be held", "Length of the series")),
        (
            {"plan": "target", "target": "5", "other_level": 5, "banker": 0},
            ("First side to reach", "South and North start on"),
        ),
    ],
)
def test_a_conflict_names_both_terms(db, fields, named):
    assert (
        "“{}” conflicts with “{}”.".format(*named)
        in page(new_player(), "/tables/new/", FORM | fields).text
    )


def test_the_form_remembers_the_last_terms_until_a_preset_is_chosen_or_the_account_goes(db):
    user = new_player()
    page(user, "/tables/new/", FORM | {"decks": 3, "take_backs": "on", "house_rules": "jack_hooks"})

    def shown(query):
        form = page(user, f"/tables/new/{query}").context["form"]
        return [form[name].value() for name in ("decks", "take_backs", "house_rules")]

    assert shown("") == shown("?preset=none") == [3, True, ["jack_hooks"]]
    assert shown("?preset=standard") == [2, False, []]
    assert export_of(user)["last_terms"]["decks"] == 3
    personal_data.delete(user)
    assert export_of(user)["last_terms"] is None


@pytest.mark.slow
def test_an_unfinished_series_is_resumed_at_one_table_with_its_seats_levels_and_banker(sit):
    table = sit(plan=PlannedRounds(2), house=HouseRules(twos_are_trumps=True))
    first = table.play_round()
    services.submit(first, None, c.Close())
    path = f"/series/{first.series_id}/resume/"
    assert page(new_player(), path, {}).status_code == 404
    urls = {page(table.users[seat], path, {}).url for seat in (2, 2, 0, 1, 3)}
    table.table = table_of(table.users[0].pk)
    assert urls == {table.table.get_absolute_url()}
    assert [user.inbox.count() for user in table.users] == [1, 1, 0, 1]
    table.ask(2, c.Start())
    state = table.tick()
    assert (state.user_ids, state.progress) == (first.user_ids, first.progress)
    assert state.terms.house.twos_are_trumps
    assert table.play_until(Phase.FINISHED).stage is Stage.SERIES_OVER
    old = page(table.users[0], f"/series/{first.series_id}/")
    assert (old.context["may_resume"], old.context["resumed_as"].pk) == (False, state.series_id)
    assert table.deal().progress == Progress()


@pytest.mark.slow
def test_the_host_ends_an_open_series_between_rounds_and_it_can_be_resumed(sit):
    table = sit(plan=Open())
    table.deal()
    with refused("not_now"):
        table.ask(0, c.StopSeries())
    table.play_until(Phase.FINISHED)
    with refused("not_host"):
        table.ask(1, c.StopSeries())
    series_id = table.state.series_id
    assert table.ask(0, c.StopSeries()).stage is Stage.GATHERING
    assert Series.objects.get().ending == "stopped"
    assert page(table.users[1], f"/series/{series_id}/").context["may_resume"]


def test_a_series_goes_on_at_the_table_where_its_players_still_sit(sit):
    table = sit(plan=Open())
    first = table.play_round()
    table.ask(0, c.StopSeries())
    urls = {page(table.users[s], f"/series/{first.series_id}/resume/", {}).url for s in (0, 0, 1)}
    assert urls == {table.table.get_absolute_url()}
    assert [user.inbox.count() for user in table.users] == [0] * 4
    table.ask(0, c.Start())
    state = table.tick()
    assert (state.user_ids, state.progress) == (first.user_ids, first.progress)


def test_a_closed_table_leads_its_players_to_their_unfinished_series(sit):
    table = sit()
    series_id = table.play_round().series_id
    services.submit(table.state, None, c.Close())
    assert f"/series/{series_id}/" in page(table.users[1], table.table.get_absolute_url()).text
    assert f"/series/{series_id}/" not in page(new_player(), table.table.get_absolute_url()).text


def test_nobody_starts_without_a_host_who_is_changing_the_terms(sit):
    table = sit(people=2)
    table.wait(60)
    page(table.users[0], f"/t/{table.table.code}/terms/")
    with refused("not_host"):
        table.ask(1, c.Start())
    table.wait(60)
    assert all(table.ask(1, c.Start()).seats)


def resumed_by(table, seat):
    first = table.play_round()
    services.submit(first, None, c.Close())
    page(table.users[seat], f"/series/{first.series_id}/resume/", {})
    table.table = table_of(table.users[seat].pk)
    return first


@pytest.mark.slow
def test_one_player_cannot_use_up_the_others_chance_to_resume(sit):
    table = sit()
    first = resumed_by(table, 3)
    table.ask(3, c.Start())
    table.tick()
    table.play_until(Phase.FINISHED)
    table.ask(3, c.Leave())
    pages = [page(user, f"/series/{first.series_id}/") for user in table.users]
    assert [each.context["may_resume"] for each in pages] == [True, True, True, False]
    page(table.users[0], f"/series/{first.series_id}/resume/", {})
    table.table = table_of(table.users[0].pk)
    table.ask(0, c.Start())
    assert table.tick().progress == first.progress


@pytest.mark.slow
def test_a_preset_keeps_a_resumed_position_which_the_api_gives(sit):
    table = sit()
    progress = resumed_by(table, 0).progress
    path = f"/t/{table.table.code}/terms/?preset=family"
    form = page(table.users[0], path).context["form"]
    start = {name: form[name].value() for name in START_FIELDS if form[name].value() is not None}
    page(table.users[0], path, FORM | start | {"clock": "off"})
    assert (table.state.terms.clocks, table.state.terms.beginning) == (None, progress)
    table.ask(0, c.Start())
    table.tick()
    series_id = table.play_until(Phase.FINISHED).series_id
    terms = page(table.users[0], f"/api/v1/series/{series_id}/").json()["terms"]
    assert terms["start"] == {"levels": list(progress.levels), "banker": progress.banker}


def test_a_series_with_stakes_is_not_resumed(sit_in_room):
    table = sit_in_room()
    series_id = play_to(table, 80).series_id
    table.escape(0)
    assert page(table.users[1], f"/series/{series_id}/resume/", {}).url == f"/series/{series_id}/"


@pytest.fixture
def watched(sit):
    table = sit(people=3)
    change(table, hands_may_be_shown=True, spectators_speak=True)
    table.users.append(create_guest("Auntie"))
    page(table.users[3], f"/t/{table.table.code}/name/", {"name": "Auntie"})
    table.deal()
    table.play_until(Phase.PLAYING)
    return table


def test_a_spectator_sees_one_hand_and_only_while_its_player_lets_them(watched):
    auntie = watched.users[3].pk

    def seen():
        views = views_of(watched.state)
        return views.of_spectator(auntie).round.hand, views.of(0).named_spectators[0].sees

    assert seen() == ({}, None)
    watched.ask(1, c.ShowHand(auntie, on=True))
    assert seen() == (views_of(watched.state).of(1).round.hand, 1)
    assert views_of(watched.state).public.round.hand == {}
    for on in (True, False):
        with refused("not_now"):
            watched.ask(2, c.ShowHand(auntie, on))
    watched.ask(1, c.Leave())
    assert seen() == ({}, None)


def test_a_shown_hand_goes_to_that_spectators_socket_and_no_other(watched, frozen_time):
    auntie, stranger = watched.users[3], create_guest()
    watched.ask(1, c.ShowHand(auntie.pk, on=True))
    sockets = [FakeSocket() for _ in range(3)]
    for socket, user in zip(sockets, (auntie, stranger), strict=False):
        socket.sign_in = SignIn("key", user.pk, "")

    async def scenario(process, _database):
        for socket in sockets:
            await process.hub.join(watched.table.code, socket)

    run_on_fake_clock(frozen_time, scenario)
    hands = [socket.views[-1]["round"].get("hand", {}) for socket in sockets]
    assert hands == [views_of(watched.state).of(1).round.hand, {}, {}]


def test_a_spectator_who_sits_down_between_rounds_sees_no_other_hand(watched):
    auntie = watched.users[3].pk
    watched.ask(1, c.ShowHand(auntie, on=True))
    with refused("not_now"):
        seating.take_seat(watched.table.pk, auntie, 3)
    watched.play_until(Phase.FINISHED)
    seating.take_seat(watched.table.pk, auntie, 3)
    assert (watched.state.hosting.spectators, watched.state.hosting.shown) == ((), {})


def test_only_a_named_spectator_speaks_and_the_host_can_stop_that(watched, sit):
    auntie = watched.users[3].pk
    chat.say(watched.state, auntie, None, "Lead trumps!")
    with refused("not_seated"):
        chat.say(watched.state, create_guest().pk, None, "Me too")
    watched.ask(0, c.Remove(auntie))
    with refused("not_seated"):
        chat.say(watched.state, auntie, None, "Well!")
    with refused("removed"):
        watched.ask(3, c.GiveName())
    with refused("not_now"):
        services.submit(sit().state, auntie, c.GiveName())
