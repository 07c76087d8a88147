import pytest
from django.test import Client

from common.refusals import NotAllowed
from economy.ledger import wallet_of
from games.series.models import Round
from games.tables.engine.state import Stage
from games.tables.store.lookups import table_of
from games.tournaments.services import corrections, entering, rulings
from games.tournaments.services.corrections import Correction
from shengji import personal_data
from tests.cast import new_player
from tests.games.history.views.test_pages import as_seen_by


@pytest.mark.slow
def test_a_pause_lets_a_round_finish_and_stops_every_other_clock(hold):
    event = hold("swiss", minutes=10)
    playing, waiting = event.start()
    last_card = event.play_to_last_card(event.deal(playing))
    rulings.pause(event.by)
    event.submit(*last_card)
    event.ready(playing)
    event.wait(7200)
    assert [event.state(each).stage for each in (playing, waiting)] == [
        "between_rounds",
        "gathering",
    ]

    rulings.resume(event.by)
    event.wait(3)
    assert [event.state(each).stage for each in (playing, waiting)] == ["round", "gathering"]
    assert [(each.kind, each.reason) for each in event.tournament.rulings.all()] == [
        ("resume", "原因"),
        ("pause", "原因"),
    ]


def test_added_time_extends_the_limit_and_the_wait_for_latecomers(hold):
    event = hold("swiss", pairs=2, stages=1, minutes=10)
    (match,) = event.start()
    ends_at_ms = event.state(match).orders.ends_at_ms
    rulings.add_time(event.by, 5)
    event.wait(590)
    assert event.state(match).orders.ends_at_ms == ends_at_ms + 300_000
    assert event.live == [match]


@pytest.mark.slow
def test_a_substitute_checks_in_and_sits_down_between_rounds(hold):
    event, newcomer = hold("swiss", pairs=2, stages=1), new_player()
    (match,) = event.start()
    last_card = event.play_to_last_card(event.deal(match))
    rulings.substitute(event.by, event.pairs[1][1], newcomer)
    entering.check_in(event.id, newcomer)
    event.wait()
    assert table_of(newcomer.pk) is None
    assert "seated before the next round" in as_seen_by(newcomer).get("/lobby/").text
    event.submit(*last_card)
    event.wait()
    assert event.play_round(match).people[3] == newcomer.pk
    assert table_of(event.pairs[1][1].pk) is None


def test_nobody_plays_for_two_pairs(hold):
    event = hold("swiss")
    event.start()
    (one, _), (other, _), *_ = event.pairs
    with pytest.raises(NotAllowed, match="already has a partner"):
        rulings.substitute(event.by, one, other)
    rulings.substitute(event.by, other, newcomer := new_player())
    entering.check_in(event.id, newcomer)
    with pytest.raises(NotAllowed, match="has played for another pair"):
        rulings.substitute(event.by, one, other)
    assert [each.kind for each in event.tournament.rulings.all()] == ["substitute", "ask"]


@pytest.mark.slow
def test_a_withdrawn_pair_forfeits_is_paired_no_more_and_wins_nothing(hold):
    event = hold("swiss", rounds=1, prizes=[4, 3, 2, 1])
    match, _ = event.start()
    event.deal(match)
    rulings.withdraw(event.by, match.first_id)
    event.play_out()
    standings = event.standings
    assert [each.forfeits for each in standings.matches if match.first_id in each.pair_ids] == [[0]]
    assert Round.objects.first().status == "abandoned"
    assert standings.ranks[match.first_id] == 4
    assert match.first_id not in standings.prizes


@pytest.mark.slow
def test_it_ends_early_when_those_left_cannot_be_paired(hold):
    event = hold("swiss", stages=3, rounds=1)
    _, match = event.start()
    for pair in match.pair_ids:
        rulings.withdraw(event.by, pair)
    event.play_out()
    assert (event.tournament.status, event.tournament.stage) == ("finished", 1)


@pytest.mark.slow
def test_a_correction_moves_the_prizes_until_they_are_paid(hold):
    event = hold("swiss", pairs=2, stages=1, rounds=1, prizes=[100])
    (match,) = event.start()
    event.play_out()
    corrections.correct(event.by, match.pk, Correction(levels=(9, 0)))
    corrections.correct(event.by, match.pk, Correction(levels=(1, 3)))
    assert event.tournament.rulings.first().change == "9:0 → 1:3"
    organiser, page = as_seen_by(event.by.user), event.tournament.get_absolute_url()
    assert "Correct the result" in organiser.get(page).text
    event.wait(600)
    assert [wallet_of(pair[0].pk).available for pair in event.pairs] == [0, 100]
    assert "prize has been paid" in event.pairs[1][0].inbox.latest("pk").words_en
    assert "Correct the result" not in organiser.get(page).text
    with pytest.raises(NotAllowed, match="prizes have been paid"):
        corrections.correct(event.by, match.pk, Correction(levels=(9, 0)))


@pytest.mark.slow
def test_a_corrected_winner_takes_the_place_in_the_bracket_until_that_match_begins(hold):
    event = hold("knockout", rounds=1)
    match, _ = event.start()
    event.play_stage()
    event.wait()
    corrections.correct(event.by, match.pk, Correction(forfeits=[1]))
    event.wait(31)
    corrections.correct(event.by, match.pk, Correction(forfeits=[0]))
    (final,) = event.live
    assert event.deal(final).people[0] == event.pairs[3][0].pk
    with pytest.raises(NotAllowed, match="the winner stands"):
        corrections.correct(event.by, match.pk, Correction(forfeits=[1]))


@pytest.mark.slow
def test_a_boards_points_can_be_corrected(hold):
    event = hold("duplicate", stages=1, rounds=1)
    match, _ = event.start()
    event.play_out()
    with pytest.raises(NotAllowed, match="No round can give"):
        corrections.correct(event.by, match.pk, Correction(points={1: 999_995}))
    corrections.correct(event.by, match.pk, Correction(points={1: 440}))
    assert [event.standings.scores[pair] for pair in match.pair_ids] == [(0,), (100,)]


def test_cancelling_voids_the_rounds_and_pays_nothing(hold):
    event = hold("swiss", prizes=[100])
    playing, waiting = event.start()
    event.deal(playing)
    rulings.cancel(event.by)
    event.wait(3600)
    assert {event.state(each).stage for each in (playing, waiting)} == {Stage.CLOSED}
    assert (Round.objects.get().ending, event.tournament.closed_at is None) == ("void", False)
    assert wallet_of(event.pairs[0][0].pk).total == 0


@pytest.mark.slow
def test_deleting_an_account_between_stages_withdraws_its_pair(hold):
    event = hold("swiss", rounds=1)
    event.start()
    assert not personal_data.delete(event.pairs[0][0])
    event.play_stage()
    assert personal_data.delete(event.pairs[0][0])
    assert [pair.is_withdrawn for pair in event.standings.pairs.values()] == [True, *[False] * 3]
    assert "has left the site" in Client().get(f"/tournaments/{event.id}/").text


def test_a_substitute_who_never_checks_in_changes_nothing(hold):
    event = hold("swiss", pairs=2, stages=1, rounds=1, prizes=[7, 7])
    event.start()
    rulings.substitute(event.by, event.pairs[0][0], new_player())
    event.play_out()
    event.wait(600)
    assert wallet_of(event.pairs[0][0].pk).total == 7


@pytest.mark.slow
def test_a_knockout_that_everyone_forfeited_has_no_winner_and_can_be_put_right(hold):
    event = hold("knockout", rounds=1)
    first, second = event.start()
    for seconds in (301, 1, 31, 1, 1):
        event.wait(seconds)
    page = Client().get(f"/tournaments/{event.id}/")
    assert event.tournament.closed_at
    assert (page.context["winners"], page.context["stage"], "rank-1" in page.text) == ([], 1, False)

    corrections.correct(event.by, first.pk, Correction(forfeits=[1]))
    corrections.correct(event.by, second.pk, Correction(forfeits=[0]))
    event.wait(31)
    (final,) = event.live
    assert final.pair_ids == (first.first_id, second.second_id)
    event.play_out()
    assert list(event.standings.ranks.values()) == [1, 2, 3, 3]


@pytest.mark.slow
@pytest.mark.parametrize("is_stage_over", [False, True])
def test_correcting_a_double_forfeit_takes_back_the_walkover(hold, is_stage_over):
    event = hold("knockout", pairs=8, rounds=1)
    missed, *_others = event.start()
    event.play_stage(but=[missed])
    for seconds in (301, 1, 31):
        event.wait(seconds)
    if is_stage_over:
        event.play_stage()
    assert len(event.live) == (0 if is_stage_over else 1)
    corrections.correct(event.by, missed.pk, Correction(forfeits=[1]))
    event.wait(31)
    semi_final = event.live[0]
    assert (semi_final.stage, semi_final.first_id) == (2, missed.first_id)
    event.play_out()
    assert list(event.standings.ranks.values()) == [1, 2, 3, 3, 5, 5, 5, 8]


@pytest.mark.slow
def test_a_corrected_winner_who_cannot_sit_yet_gets_the_seat_and_the_whole_wait(hold):
    event = hold("knockout", rounds=1)
    match, _ = event.start()
    event.play_stage()
    event.wait()
    corrections.correct(event.by, match.pk, Correction(forfeits=[1]))
    event.wait(31)
    event.wait(290)
    event.pairs[3][0].sanctions.create(kind="suspend", reason="x")
    corrections.correct(event.by, match.pk, Correction(forfeits=[0]))
    event.wait(290)
    (final,) = event.live
    assert [event.state(final).people.get(seat) for seat in (0, 2)] == [None, event.pairs[3][1].pk]
