"""A newcomer takes a bot's seat at the next deal, and until then is only waiting."""

import msgspec
import pytest
from django.urls import reverse

from economy.ledger import wallet_of
from games.rules.state import Phase
from games.series.models import Escape, RoundPlayer, Series
from games.series.payoff import Payoff
from games.tables import seating
from games.tables.clock import now_ms
from games.tables.engine.commands import Leave, Ready, SetAuto
from games.tables.engine.refusals import TableReason
from games.tables.engine.schedule import TimedAction
from games.tables.engine.state import Stage
from games.tables.models import Room
from games.tables.store import chat
from games.tables.store.lookups import table_of
from games.tables.store.roster import read_roster
from games.tables.wire.table_view import TableViews
from tests.cast import leave_with
from tests.games.rules.notation import refused
from tests.games.tables.lobby.visiting import Caller
from tests.simulation.checks import CARD


@pytest.fixture
def alone(sit_in_room):
    """One person with three bots, in the first of four rounds."""
    table = sit_in_room(ratings=(0,), plan="rounds", rounds=4)
    table.deal()
    return table


def views_of(table):
    return TableViews(table.state, read_roster(table.table.pk), [], now_ms())


def join(table, **fields):
    caller = Caller(**fields)
    assert caller.enter(table.room) == table.table.get_absolute_url()
    return caller


@pytest.mark.slow
@pytest.mark.parametrize("phase", [Phase.DEALING, Phase.PLAYING, Phase.FINISHED])
def test_quick_match_leads_to_the_person_who_is_playing(alone, phase):
    alone.play_until(phase)
    newcomer = join(alone)
    assert newcomer.client.get(alone.table.get_absolute_url()).status_code == 200
    before = alone.play_until(Phase.FINISHED)
    assert wallet_of(newcomer.pk) == (5000, 0)
    assert not RoundPlayer.objects.filter(user=newcomer.pk).exists()
    state = alone.deal()
    assert state.people == {0: alone.users[0].pk, 1: newcomer.pk}
    assert (state.series_id, state.progress) == (before.series_id, before.progress)
    assert wallet_of(newcomer.pk) == (4500, 500)
    after = alone.play_until(Phase.FINISHED)
    assert after.net_of(1).coins == wallet_of(newcomer.pk).total - 5000
    assert (
        f"Peanut (bot) / {newcomer.user.username} and"
        in newcomer.client.get(f"/series/{after.series_id}/").text
    )
    assert after.net_of(0).coins == alone.wallets[0][0] - 5000


def test_the_bots_seat_is_drawn_at_the_deal(alone):
    newcomer = join(alone)
    alone.play_until(Phase.FINISHED)
    alone.draw = lambda seats: seats[::-1]
    assert alone.deal().seat_of(newcomer.pk) == 3


def test_a_joiner_sees_no_hand_and_is_told_how_long_it_will_be(alone):
    newcomer = join(alone)
    alone.wait(6)
    early = views_of(alone).of_joiner(newcomer.pk)
    assert CARD.findall(msgspec.json.encode(early).decode()) == []
    assert (early.stage, early.round, early.stakes.leave) == (Stage.GATHERING, None, Payoff())
    assert 60_000 < early.wait.ms < 300_000
    while len(alone.state.round.hands[0]) > 4:
        alone.move()
    assert views_of(alone).of_joiner(newcomer.pk).wait.ms < early.wait.ms / 3
    assert views_of(alone).of(0).joining == 1


def test_a_joiner_can_only_leave_and_that_is_free(alone):
    newcomer = join(alone)
    for command in (Ready(), SetAuto(on=True)):
        with refused(TableReason.NOT_NOW):
            newcomer.ask(command)
    with refused(TableReason.NOT_SEATED):
        chat.say(alone.state, newcomer.pk, "hello", "")
    assert newcomer.ask(Leave()).stage is Stage.ROUND
    assert (table_of(newcomer.pk), wallet_of(newcomer.pk), Escape.objects.count()) == (
        None,
        (5000, 0),
        0,
    )


@pytest.mark.slow
def test_leaving_without_knowing_of_the_deal_is_refused_and_not_charged(alone):
    newcomer = join(alone)
    alone.play_until(Phase.FINISHED)
    alone.deal()
    with refused(TableReason.COST_CHANGED):
        newcomer.ask(Leave())
    assert newcomer.enter(alone.room, with_bots="") == alone.table.get_absolute_url()
    assert not Escape.objects.exists()


def test_a_joiner_may_start_with_bots_instead(alone):
    newcomer = join(alone)
    url = newcomer.enter(alone.room, with_bots="")
    assert newcomer.enter(alone.room, with_bots="") == url != alone.table.get_absolute_url()
    assert (alone.state.joiners, newcomer.state.unready) == ((), [])


def test_a_table_takes_no_more_than_its_bots_seats(alone):
    for _ in range(3):
        join(alone)
    assert Caller().enter(alone.room) != alone.table.get_absolute_url()


@pytest.mark.parametrize("why", ["gone", "idle"])
def test_nobody_is_led_to_a_table_where_nothing_happens(alone, why):
    if why == "gone":
        alone.disconnect(0)
    alone.wait(16 if why == "gone" else 121)
    assert "1 playing" not in Caller().client.get("/lobby/").text
    assert Caller().enter(alone.room) != alone.table.get_absolute_url()


@pytest.mark.parametrize("why", ["gone", "poor", "suspended"])
def test_a_joiner_who_cannot_play_is_dropped_and_the_series_goes_on(alone, why):
    newcomer = join(alone)
    alone.play_until(Phase.FINISHED)
    if why == "gone":
        newcomer.browse()
        alone.wait(15)
    elif why == "poor":
        leave_with(newcomer.user, 499)
    else:
        seating.expel(newcomer.pk)
    state = alone.deal()
    state = state if state.stage is Stage.ROUND else alone.tick()
    assert (list(state.people), state.progress.rounds_played) == ([0], 1)
    assert (table_of(newcomer.pk), wallet_of(newcomer.pk).frozen) == (None, 0)


def test_when_the_last_player_escapes_the_joiner_begins_a_series(alone):
    newcomer = join(alone)
    alone.escape(0)
    assert alone.due.at_ms - now_ms() == 12_000
    state = alone.tick()
    assert (state.stage, state.everyone, state.progress.rounds_played) == (
        Stage.ROUND,
        [newcomer.pk],
        0,
    )
    assert (Escape.objects.get().user, wallet_of(newcomer.pk)) == (alone.users[0], (4500, 500))


def test_a_joiner_waits_a_minute_for_someone_who_had_ten(alone):
    alone.play_until(Phase.FINISHED)
    alone.wait(100)
    join(alone)
    assert alone.due == (TimedAction.DROP_UNREADY, now_ms() + 65_000)


@pytest.mark.slow
def test_someone_alone_who_is_too_slow_for_a_joiner_loses_only_the_seat(alone):
    alone.play_until(Phase.FINISHED)
    earned, newcomer = (alone.ratings, alone.wallets), join(alone)
    assert "they begin without you" in Caller(alone.users[0]).banner
    alone.tick()
    assert (alone.tick().stage, alone.state.everyone) == (Stage.ROUND, [newcomer.pk])
    assert (alone.ratings, alone.wallets, Escape.objects.count()) == (*earned, 0)


@pytest.mark.slow
def test_a_deal_waits_briefly_for_a_joiners_page_and_takes_nobody_more(alone):
    alone.play_until(Phase.FINISHED)
    newcomer = join(alone)
    alone.wait(30)
    newcomer.browse()
    with refused(TableReason.NOT_NOW):
        alone.deal()
    assert Caller().enter(alone.room) != alone.table.get_absolute_url()
    newcomer.connect()
    assert newcomer.pk in alone.tick().people.values()


def test_nobody_is_hurried_out_for_a_joiner_who_has_gone(alone):
    alone.play_until(Phase.FINISHED)
    join(alone).browse()
    assert (alone.tick().stage, alone.state.joiners) == (Stage.BETWEEN_ROUNDS, ())
    assert alone.due.at_ms > now_ms() + 500_000


@pytest.mark.slow
def test_after_a_series_the_next_begins_without_whoever_has_not_asked_for_it(sit_in_room):
    table = sit_in_room(ratings=(0, 0), plan="rounds", rounds=1)
    table.play_round()
    newcomer = join(table)
    table.ask(1, Ready())
    table.tick()
    assert set(table.tick().everyone) == {table.users[1].pk, newcomer.pk}
    assert (table.wallets[0][1], Escape.objects.count()) == (0, 0)


@pytest.mark.slow
def test_someone_alone_is_offered_people_between_rounds_and_moves_for_nothing(alone):
    mover, other = Caller(alone.users[0]), Caller()
    other.enter(alone.room, with_bots="")
    move = f"/rooms/{alone.room.pk}/move/"
    assert mover.company(alone.room)["offer"] == ""
    assert mover.client.post(move).url == alone.table.get_absolute_url()
    series_id = alone.play_until(Phase.FINISHED).series_id
    earned = alone.ratings, alone.wallets
    assert mover.company(alone.room)["offer"] == "1 person is waiting at another table here."
    theirs = table_of(other.pk).get_absolute_url()
    assert [mover.client.post(move).url for _ in range(2)] == [theirs] * 2
    assert (alone.ratings, alone.wallets, Escape.objects.count()) == (*earned, 0)
    assert (alone.state.is_closed, Series.objects.get(pk=series_id).ending) == (True, "left")


@pytest.mark.parametrize("change", ["nobody else", "a joiner came", "the room closed"])
def test_a_stale_offer_ends_no_series(alone, change):
    mover, other = Caller(alone.users[0]), Caller()
    alone.play_until(Phase.FINISHED)
    if change != "nobody else":
        other.enter(alone.room, with_bots="")
    if change == "a joiner came":
        seating.enter_room_table(alone.table.pk, Caller().pk)
    Room.objects.update(is_open=change != "the room closed")
    assert mover.client.post(f"/rooms/{alone.room.pk}/move/").url == alone.table.get_absolute_url()
    assert alone.state.stage is Stage.BETWEEN_ROUNDS


def test_a_player_without_a_clock_gets_a_whole_turn_when_someone_joins(sit_in_room):
    table = sit_in_room(ratings=(0,), rated=False, stake=0)
    state = table.deal()
    while state.round.phase is not Phase.PLAYING or state.round.turn != 0:
        state = table.move()
    table.wait(110)
    join(table)
    assert table.due == (TimedAction.TIME_OUT, now_ms() + 80_000)


@pytest.mark.slow
def test_a_joiner_on_another_page_is_called_and_can_stop_waiting(alone):
    newcomer = join(alone)
    assert "Stop waiting" in newcomer.client.get("/titles/").text
    alone.play_until(Phase.FINISHED)
    assert "Take your seat now" in newcomer.client.get("/titles/").text
    newcomer.client.post(reverse("stop_waiting"))
    assert (alone.state.joiners, table_of(newcomer.pk)) == ((), None)
