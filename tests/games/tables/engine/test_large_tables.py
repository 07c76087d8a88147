"""Tables of five to eight: calling, what seats are told, and seats that come and go."""

from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from accounts.services.users import create_guest
from games.rules.refusals import Reason
from games.rules.results.series import PlannedRounds, Progress
from games.rules.state import Phase
from games.rules.variants import OFFERED, variant_of
from games.series.models import Series
from games.series.terms import MatchTerms, Start, Terms
from games.tables import seating, services
from games.tables.clock import now_ms
from games.tables.engine import commands as c
from games.tables.engine.refusals import TableReason
from games.tables.engine.reseating import next_banker
from games.tables.engine.schedule import TimedAction, allowance_ms
from games.tables.engine.state import Stage
from games.tables.resuming import resume, seat_to_resume
from games.tables.store import log
from games.tables.store.roster import read_roster
from games.tables.wire.table_view import TableViews
from tests.games.rules.notation import refused
from tests.games.tables.sitting import stacked_deal, views_of

FIVE, SIX = variant_of(5, friends=True), variant_of(6, friends=True)
LEVELS = (5, 3, 8, 4, 6, 7, 9, 2)


def called(sit, hands, calls, **terms):
    """Five people, of whom seat 0 has declared spades, buried the kitty as it came, and called."""
    table = sit(5, 3, variant=FIVE, **terms)
    table.deal(stacked_deal(3, hands, "D3 D3 D4 D4 D5 D6 D7", variant=FIVE))
    table.wait(13)
    table.ask(0, c.Declare(("S2",)))
    table.move(" ".join(table.play_until(Phase.BURYING).round.kitty))
    if calls:
        table.move(calls)
    return table


def after_a_round(sit, seats, people=None, decks=3, **terms):
    start = Start(Progress(LEVELS[:seats], 0), LEVELS[:seats])
    variant = variant_of(seats, friends=True)
    table = sit(people or seats, decks, variant=variant, start=start, **terms)
    table.play_round()
    return table


def level_by_user(state):
    return {user_id: state.progress.levels[seat] for seat, user_id in state.people.items()}


def add_seat(table, seat):
    table.users.append(create_guest("Newcomer"))
    seating.take_seat(table.table.pk, table.users[-1].pk, seat)
    return table.users[-1].pk


@pytest.mark.slow
@pytest.mark.parametrize("variant", OFFERED[1:], ids=str)
def test_a_person_and_bots_play_a_round_that_is_stored(sit, variant):
    state = sit(1, 3, variant=variant).play_round()
    series = Series.objects.get()
    assert (series.seats, series.progress) == (variant.seats, state.progress)
    assert series.rounds.get().score == state.round.score
    assert len(state.progress.levels) == variant.teams


@pytest.mark.parametrize(
    "stakes", [{"rated": True}, {"stake": 100}, {"match": MatchTerms(1)}, {"room_id": 1}]
)
def test_nothing_is_at_stake_at_more_than_four_seats(stakes):
    with pytest.raises(ValueError, match="only for four seats"):
        Terms(3, PlannedRounds(1), None, variant=FIVE, **stakes)


def test_calling_has_the_clock_of_burying_and_a_timeout_calls_as_a_bot(sit):
    table = called(sit, ["S2"], None)
    state = table.state
    assert (allowance_ms(state), table.due.action) == (60_000, TimedAction.TIME_OUT)
    assert [bool(views_of(state).of(seat).round.calling) for seat in range(5)] == [1, 0, 0, 0, 0]
    after = table.tick()
    assert (after.round.phase, len(after.round.calls)) == (Phase.PLAYING, 1)
    assert after.occupant(0).reserve_ms == 60_000


def test_calls_are_made_once_and_by_the_banker(sit):
    table = called(sit, ["S2"], None)
    calls = c.MakeCalls(table.state.turn, ("HA/1",))
    with refused(Reason.NOT_YOUR_TURN):
        table.ask(1, calls)
    table.ask(0, calls)
    with refused(TableReason.STALE_TURN):
        table.ask(0, calls)


def test_where_an_unplayed_called_card_lies_changes_no_other_seats_messages(sit):
    def messages(one, two):
        """All that the table sends, less its own ids, from the calls to the second trick's end."""
        hands = ["S2 H3 D8", f"H4 D9 {one}", f"H5 DT {two}", "H6 DJ", "H7 DQ"]
        table = called(sit, hands, None)
        sent = {viewer: [] for viewer in (None, *range(5))}
        for move in ["CA/1", "H3", "H4", "H5", "H6", "H7", "DQ", "D8", "D9", "DT", "DJ"]:
            before = table.state
            table.wait(3)
            table.move(move)
            state, events = log.catch_up(before)
            views = TableViews(state, read_roster(state.id), events, now_ms())
            for viewer, views_sent in sent.items():
                view = views.public if viewer is None else views.of(viewer)
                seats = [replace(each, player=None, avatar="") for each in view.seats]
                views_sent.append(msgspec.json.encode(replace(view, round_id=None, seats=seats)))
        return sent

    first, second = messages("CA", "CK"), messages("CK", "CA")
    assert [viewer for viewer in first if first[viewer] != second[viewer]] == [1, 2]


def test_taking_back_a_called_card_undoes_the_joining(sit):
    table = called(sit, ["S2 H3", "HA"], "HA/1", take_backs=True)
    table.move("H3")
    assert views_of(table.move("HA")).public.round.side == (0, 1)
    asked = table.ask(1, c.AskToTakeBack(table.state.turn))
    for seat in (0, 2, 3, 4):
        table.ask(seat, c.AnswerTakeBack(asked.hold.seq, agrees=True))
    shown = views_of(table.state).public.round
    assert (shown.side, shown.calls[0].played, shown.calls[0].seat) == ((0,), 0, None)
    assert table.move("HA").round.side == (0, 1)


def test_the_host_changes_the_seats_while_gathering(sit):
    table = sit(4)
    table.ask(0, c.ChangeTerms(replace(table.state.terms, decks=4, variant=variant_of(8))))
    last = add_seat(table, 7)
    with refused(TableReason.TOO_FEW_SEATS):
        table.ask(0, c.ChangeTerms(replace(table.state.terms, variant=variant_of(4))))
    state = table.ask(0, c.ChangeTerms(replace(table.state.terms, variant=FIVE)))
    assert (len(state.seats), state.seat_of(last)) == (5, 4)


@pytest.mark.parametrize(
    "command",
    [c.Sit(5), c.SwapSeats(0, 5), c.SetBotLevel(5, "club"), c.SetBotLevel(4, "master")],
    ids=str,
)
def test_no_seat_past_the_last_and_no_master(sit, command):
    with refused(TableReason.NOT_NOW):
        sit(1, 3, variant=FIVE).ask(0, command)


@pytest.mark.slow
def test_a_newcomer_adds_a_seat_at_the_lowest_level_in_a_new_series(sit):
    table = after_a_round(sit, 5, plan=PlannedRounds(2))
    before, newcomer = table.state, add_seat(table, 5)
    assert views_of(table.state).of(5).round.result is not None
    state = table.deal()
    assert level_by_user(state) == level_by_user(before) | {newcomer: min(before.progress.levels)}
    assert (state.terms.variant, state.round.banker) == (SIX, before.progress.banker)
    old, new = Series.objects.order_by("pk")
    assert (old.ending, new.resumes, new.seats) == ("reseated", old, 6)
    assert seat_to_resume(old, table.users[0].pk) is None
    assert table.play_until(Phase.FINISHED).stage is Stage.SERIES_OVER


@pytest.mark.slow
def test_the_others_go_on_without_a_leaver_who_had_won_the_bank(sit):
    table = after_a_round(sit, 6)
    before = table.state
    gone = before.progress.banker
    table.ask(gone, c.Leave())
    state = table.deal()
    assert state.terms.variant == FIVE
    assert level_by_user(state) == {
        user: level for user, level in level_by_user(before).items() if user != before.people[gone]
    }
    winners = before.round.score.winners
    heir = next(seat for seat in SIX.seats_after(gone) if seat in winners)
    assert state.people[state.round.banker] == before.people[heir]


def test_a_leaver_who_comes_back_before_the_deal_changes_nothing(sit):
    table = after_a_round(sit, 6)
    before = table.state
    table.ask(2, c.Leave())
    seating.take_seat(table.table.pk, table.users[2].pk, 2)
    state = table.deal()
    assert (state.series_id, state.progress) == (before.series_id, before.progress)


@pytest.mark.slow
def test_a_bot_takes_the_fifth_seat_and_that_of_someone_who_is_only_late(sit):
    five = after_a_round(sit, 5)
    assert five.ask(1, c.Leave()).seats[1].user_id is None
    six = after_a_round(sit, 6)
    six.connect(*range(6))
    add_seat(six, 6)
    for seat in range(5):
        six.ask(seat, c.Ready())
    while (state := six.state).stage is not Stage.ROUND:
        six.wait(20)
        six.tick()
    assert (state.terms.variant, state.user_ids[5]) == (SIX, None)


def test_the_host_takes_bots_seats_away_down_to_five(sit):
    table = after_a_round(sit, 6, people=2)
    with refused(TableReason.NOT_NOW):
        table.ask(0, c.RemoveSeat(1))
    table.ask(0, c.RemoveSeat(3))
    with refused(TableReason.TOO_FEW_SEATS):
        table.ask(0, c.RemoveSeat(4))
    state = table.deal()
    assert [each.face for each in views_of(state).public.seats] == [None, None, 2, 4, 5]


def test_a_seventh_seat_brings_a_third_deck_and_there_is_no_ninth(sit):
    table = after_a_round(sit, 6, decks=2)
    add_seat(table, 6)
    with refused(TableReason.SEAT_TAKEN):
        add_seat(table, 6)
    add_seat(table, 7)
    shown = views_of(table.state).public
    assert (shown.new_seat, shown.next_decks) == (None, 3)
    state = table.deal()
    assert (state.terms.decks, len(state.round.hands[7]), state.hosting.terms_changes) == (3, 19, 1)


def test_ending_the_series_keeps_a_seat_for_a_newcomer(sit):
    table = after_a_round(sit, 5)
    newcomer = add_seat(table, 5)
    state = table.ask(0, c.StopSeries())
    assert (state.terms.variant, state.seat_of(newcomer)) == (SIX, 5)
    assert table.deal().progress.levels == (0,) * 6


@pytest.mark.slow
@pytest.mark.parametrize("number", range(4))
def test_any_coming_and_going_keeps_the_levels_of_those_who_stay(sit, number):
    random = Random(number)
    table = after_a_round(sit, random.choice([5, 6, 7, 8]), people=3)
    before, stayed = level_by_user(table.state), set(table.state.people.values())
    for _ in range(12):
        state = table.state
        if random.random() < 0.5 and (free := seating.open_seats(state)):
            add_seat(table, random.choice(free[-2:]))
        elif len(state.people) > 1:
            leaver = random.choice(list(state.people.values()))
            services.submit(state, leaver, c.Leave())
            stayed.discard(leaver)
        views = views_of(table.state)
        assert all(views.of(seat).round.result for seat in table.state.people)
    after = level_by_user(table.deal())
    assert {user: after[user] for user in stayed} == {user: before[user] for user in stayed}
    assert table.play_until(Phase.FINISHED).stage is Stage.BETWEEN_ROUNDS


@pytest.mark.slow
def test_a_rematch_after_a_change_of_seats_starts_on_the_lowest_first_level(sit):
    table = after_a_round(sit, 5, plan=PlannedRounds(2))
    add_seat(table, 5)
    table.play_round()
    assert table.deal().progress.levels == (min(LEVELS[:5]),) * 6


@pytest.mark.slow
def test_resuming_leads_to_the_one_table_even_after_its_seats_have_changed(sit):
    table = after_a_round(sit, 6)
    table.ask(0, c.StopSeries())
    table.ask(5, c.Leave())
    series = Series.objects.get()
    for seat in range(5):
        table.table = resume(series, table.users[seat], seat)
    table.play_round()
    table.ask(0, c.RemoveSeat(5))
    table.deal()
    assert resume(series, table.users[5], 5) == table.table


@pytest.mark.parametrize(("winners", "heir"), [((1, 3, 4), 3), ((1,), 2)])
def test_a_leavers_bank_goes_to_the_next_winner_if_one_is_left(sit, winners, heir):
    state = after_a_round(sit, 6).state
    round_ = replace(state.round, score=replace(state.round.score, named_winners=winners))
    seats = (state.seats[0], None, *state.seats[2:])
    state = replace(state, round=round_, seats=seats, progress=Progress(LEVELS[:6], 1, 1))
    assert next_banker(state) == heir
