"""A match at its table: arriving, leaving, the time limit, and duplicate's lockstep."""

import pytest

from accounts.models import RatingChange
from games.rules.refusals import Refused
from games.rules.results.series import TargetLevel
from games.series.models import Escape, Round, Series
from games.series.terms import Terms
from games.tables import seating, services
from games.tables.clock import now_ms
from games.tables.engine.commands import Leave, SetAuto, Sit, Start
from games.tables.engine.decisions.leaving import leaving_cost
from games.tables.engine.standstill import Span
from games.tables.engine.state import Stage
from games.tables.store import lags, pulses
from games.tables.store.lookups import table_of
from games.tables.store.roster import read_roster
from games.tables.wire.messages import encode
from games.tables.wire.table_view import TableViews
from games.tournaments.services import corrections, entering, rulings
from games.tournaments.services.match_sync import decide
from games.tournaments.services.scheduler import advance_all
from tests.cast import new_player
from tests.games.tables.sitting import OPEN, PROCESS, RoomSitting


def test_partners_are_seated_opposite_at_the_scheduled_time(hold):
    event = hold("swiss")
    event.wait(590)
    assert event.live == []
    event.wait(11)
    top, third = event.pairs[0], event.pairs[2]
    seated = event.state(event.live[0]).people
    assert list(seated.values()) == [each.pk for each in (top[0], third[0], top[1], third[1])]


@pytest.mark.parametrize(
    ("ready", "forfeits", "points"), [((0, 1, 2), [1], [2, 0]), ((0, 1), [0, 1], [0, 0])]
)
def test_a_pair_that_is_not_ready_in_five_minutes_forfeits(hold, ready, forfeits, points):
    event = hold("swiss", pairs=2, stages=1)
    (match,) = event.start()
    event.ready(match, *ready)
    event.wait(295)
    assert event.live == [match]
    event.wait(8)
    assert event.standings.matches[0].forfeits == forfeits
    assert [score[0] for score in event.standings.scores.values()] == points


@pytest.mark.parametrize("rated", [False, True])
def test_leaving_forfeits_and_no_bot_takes_the_seat(hold, rated):
    event = hold("knockout", pairs=2, rated=rated)
    (match,) = event.start()
    state = event.deal(match)
    state = services.submit(state, state.people[2], Leave(leaving_cost(state, 2)))
    event.wait()
    assert state.seats[2] is None
    assert (event.standings.matches[0].forfeits, event.standings.matches[0].winner) == ([0], 1)
    assert Escape.objects.count() == rated


def test_nobody_else_can_sit_or_start_and_no_other_page_walks_out_on_a_match(hold):
    event = hold("swiss", pairs=2, stages=1)
    state = event.state(event.start()[0])
    player = state.people[0]
    for actor, command in ((player, Start()), (player, Sit(1)), (new_player().pk, Sit(0))):
        with pytest.raises(Refused):
            services.submit(state, actor, command)
    with pytest.raises(Refused, match="seated_elsewhere"):
        seating.open_table(Terms(2, OPEN, None), player)
    assert table_of(player).pk == state.id


def test_a_player_in_a_coin_round_is_left_there_and_seated_once_free(hold, frozen_time):
    event = hold("swiss", pairs=2, stages=1)
    room = RoomSitting(frozen_time, ratings=[0], stake=0)
    seating.give_up_seat(room.users[0].pk)
    room.users = [busy := event.pairs[0][0]]
    room._open(room.room.terms)
    room.connect(0)
    room.deal()
    event.pass_time(601)
    room.ask(0, SetAuto(on=True))
    event.wait()
    (match,) = event.live
    assert sorted(event.state(match).people) == [1, 2, 3]
    room.escape(0)
    event.wait()
    assert event.state(match).people[0] == busy.pk


def test_when_time_is_up_the_round_under_way_is_the_last(hold):
    event = hold("swiss", pairs=2, stages=1, plan=TargetLevel(12), minutes=10)
    (match,) = event.start()
    event.play_round(match)
    last_card = event.play_to_last_card(event.deal(match))
    event.pass_time(600)
    services.submit(*last_card)
    event.wait(3)
    series, (match,) = Series.objects.get(), event.standings.matches
    assert (series.status, series.ending, series.rounds_played) == ("complete", "time", 2)
    assert (match.is_decided, match.winner) == (True, series.progress.leader)


@pytest.mark.parametrize(("format_", "winner"), [("knockout", 1), ("swiss", None)])
def test_a_tie_goes_to_the_bank_only_where_a_winner_is_needed(hold, format_, winner):
    event = hold(format_, pairs=2, stages=1)
    (match,) = event.start()
    decide(event.tournament, match, (), bank=1)
    assert match.winner == winner


@pytest.mark.slow
def test_a_knockout_goes_on_past_byes_and_a_match_that_both_forfeit(hold):
    event = hold("knockout", pairs=5, rounds=1)
    event.start()
    event.wait(303)
    event.play_out()
    seeds = {pair.pk: pair.seed for pair in event.standings.pairs.values()}
    second_stage = [each.pair_ids for each in event.standings.matches if each.stage == 2]
    assert [[seeds.get(pair) for pair in each] for each in second_stage] == [[1, None], [2, 3]]
    assert sorted(event.standings.ranks.values()) == [1, 2, 3, 4, 4]


@pytest.mark.slow
def test_every_table_is_dealt_the_same_boards_in_lockstep(hold):
    event = hold("duplicate", stages=1)
    quick, slow = event.start()
    event.play_round(quick)
    event.ready(quick)
    event.wait(200)
    assert event.state(quick).stage is Stage.BETWEEN_ROUNDS
    event.play_round(slow)
    event.wait()
    event.wait(3)
    assert event.state(quick).stage is Stage.ROUND
    event.deal(slow)
    deals = Round.objects.order_by("number").values_list("level", "banker", "seed")
    assert deals[0] == deals[1] != deals[2] == deals[3]
    assert [deal[:2] for deal in deals[::2]] == [("2", 0), ("3", 1)]


@pytest.mark.slow
def test_a_board_is_closed_everywhere_until_every_table_has_played_it(hold, client):
    event = hold("duplicate", stages=1, rounds=1, allows_company=True, rated=True)
    quick, slow = event.start()
    state = event.play_round(quick)
    event.wait()
    round_ = Round.objects.get()
    closed = [f"/rounds/{round_.pk}/{each}" for each in ("replay/", "record.txt", "review/0/")]
    closed += [f"/api/v1/rounds/{round_.pk}/{each}" for each in ("", "record/")]
    closed += [f"/series/{round_.series_id}/", f"/t/{slow.table.code}/watch/"]
    pages = [round_.get_absolute_url(), "/api/v1/rounds/", f"/tournaments/{event.id}/"]
    for viewer in (event.pairs[0][0], event.pairs[1][0], event.organiser):
        client.force_login(viewer)
        for path in closed[: -1 if viewer == event.pairs[1][0] else None]:
            ask = client.post if "review" in path else client.get
            response = ask(f"{path}?key={round_.share_key}")
            assert response.status_code in (302, 404), path
        for path in pages:
            text = client.get(path, {"key": round_.share_key}).text
            assert round_.seed not in text
            assert "/replay/" not in text
    view = TableViews(state, read_roster(state.id), (), now_ms()).of(0)
    assert round_.seed not in encode(view).replace(round_.seed_hash, "")
    assert event.standings.board_scores == {}
    assert (round_.series.progress.levels, RatingChange.objects.count()) == ((0, 0), 0)

    event.play_round(slow)
    event.wait()
    assert RatingChange.objects.count() == 8
    assert round_.seed in client.get(round_.get_absolute_url()).text
    assert all(client.get(path).status_code == 200 for path in closed[:2] + closed[3:-1])


def test_an_outage_uses_up_none_of_the_time_limit(hold, frozen_time):
    event = hold("swiss", pairs=2, stages=1, rounds=8, minutes=10)
    (match,) = event.start()
    event.play_round(match)
    event.wait()
    left_ms = event.state(match).orders.ends_at_ms - now_ms()
    frozen_time.shift(3600)
    pulses.beat(PROCESS)
    event.wait(3)
    assert event.state(match).orders.ends_at_ms - now_ms() == left_ms - 3000


@pytest.mark.slow
def test_nor_does_lag_though_it_is_stored_late(hold):
    event = hold("swiss", pairs=2, stages=1, rounds=8, minutes=10)
    (match,) = event.start()
    event.play_round(match)
    event.wait()
    ends_at_ms = event.state(match).orders.ends_at_ms
    for _ in range(12):
        event.wait(3)
        lags.store(PROCESS, [Span(now_ms() - 3000, now_ms() - 2000)])
    event.wait(24)
    assert event.state(match).orders.ends_at_ms == ends_at_ms + 12_000


@pytest.mark.slow
@pytest.mark.parametrize(("lag_seconds", "stage"), [(6, Stage.ROUND), (1, Stage.SERIES_OVER)])
def test_lag_just_before_the_limit_is_counted_before_time_is_called(hold, lag_seconds, stage):
    event = hold("swiss", pairs=2, stages=1, rounds=8, minutes=10)
    (match,) = event.start()
    last_card = event.play_to_last_card(event.deal(match))
    event.pass_time((last_card[0].orders.ends_at_ms - now_ms()) // 1000 - 3)
    advance_all()
    event.pass_time(6)
    lags.store(PROCESS, [Span(now_ms() - 6000, now_ms() - 6000 + 1000 * lag_seconds)])
    services.submit(*last_card)
    event.ready(match)
    for _ in range(15):
        event.wait(2)
    assert event.state(match).stage is stage


def test_a_pair_with_nobody_to_compare_with_stands_above_one_that_forfeits(hold):
    event = hold("duplicate", stages=1, rounds=1)
    played, deserted = event.start()
    event.ready(deserted, 0, 2)
    event.play_round(played)
    event.wait(303)
    assert [score[0] for score in event.standings.scores.values()] == [50, 50, 50, 0]


def test_a_champion_by_walkover_has_the_prize(hold):
    event = hold("knockout", pairs=3, prizes=[900, 500])
    event.start()
    event.wait(303)
    event.play_out()
    assert list(event.standings.prizes.items()) == [(next(iter(event.standings.pairs)), 900)]


@pytest.mark.slow
def test_a_pair_that_never_came_ranks_below_those_that_take_a_prize(hold):
    event = hold("swiss", pairs=4, stages=1, rounds=1, prizes=[400, 300, 200, 100])
    missed, played = event.start()
    event.play_out()
    corrections.correct(event.by, missed.pk, corrections.Correction(forfeits=[1]))
    corrections.correct(event.by, played.pk, corrections.Correction(levels=(3, 0)))
    standings, losers = event.standings, (played.second_id, missed.second_id)
    assert [(standings.ranks[pair], standings.prizes.get(pair)) for pair in losers] == [
        (3, 200),
        (4, None),
    ]


def test_leaving_at_the_last_trick_of_a_match_whose_time_is_up_costs_nothing(hold):
    event = hold("swiss", pairs=2, stages=1, rounds=8, minutes=10, rated=True)
    (match,) = event.start()
    state, *_ = event.play_to_last_card(event.deal(match))
    event.pass_time(700)
    ended = services.submit(state, state.people[0], Leave(leaving_cost(state, 0))).ended
    assert (ended.cause, ended.forfeits, Escape.objects.exists()) == ("time", (), False)


def test_a_substitute_pays_nothing_before_their_first_deal(hold):
    event, newcomer = hold("swiss", pairs=2, stages=1, rounds=4, rated=True), new_player()
    (match,) = event.start()
    last_card = event.play_to_last_card(event.deal(match))
    rulings.substitute(event.by, event.pairs[1][1], newcomer)
    entering.check_in(event.id, newcomer)
    event.submit(*last_card)
    event.wait()
    ended = services.submit(event.state(match), newcomer.pk, Leave()).ended
    assert (ended.cause, len(ended.forfeits), Escape.objects.exists()) == ("left", 1, False)
