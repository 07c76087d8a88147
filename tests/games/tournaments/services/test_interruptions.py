"""A match in which staff void a round or close the table, or a player is replaced."""

import pytest

from accounts.services.ratings import rating_of
from common.refusals import NotAllowed
from games.series.models import Round
from games.tables import services
from games.tables.engine.commands import Leave
from games.tables.engine.state import Stage
from games.tables.store.lookups import table_of
from games.tournaments.services import corrections, entering, rulings
from games.tournaments.services.corrections import Correction
from tests.cast import new_player
from tests.shengji.console.staff import client_of, do


def final(hold, **options):
    event = hold("knockout", pairs=2, **options)
    (match,) = event.start()
    return event, match


def stop(event, match, action):
    do(f"tables/table/{match.table_id}/{action}", "support", round=event.deal(match).round_id)
    event.wait()


@pytest.mark.slow
@pytest.mark.parametrize("played", [0, 1])
def test_a_voided_round_is_played_again(hold, played):
    event, match = final(hold, rated=True)
    for _ in range(played):
        event.play_round(match)
    levels = event.state(match).progress.levels
    stop(event, match, "void")
    assert (event.live, event.state(match).progress.levels) == ([match], levels)
    event.play_out()
    rounds = [(each.number, each.ending) for each in Round.objects.order_by("pk")]
    assert rounds == [*[(1, "")] * played, (played + 1, "void"), *[(1, ""), (2, "")][played:]]
    for round_ in Round.objects.all():
        assert client_of(None).get(round_.get_absolute_url()).status_code == 200
    assert client_of(None).get(f"/series/{match.series_id}/").status_code == 200


@pytest.mark.slow
def test_a_voided_board_is_dealt_again_and_stays_sealed_meanwhile(hold):
    event = hold("duplicate", stages=1, rounds=1)
    match, other = event.start()
    stop(event, match, "void")
    event.play_round(other)
    event.wait()
    assert not Round.objects.filter(is_sealed=False).exists()
    event.play_out()
    assert len({each.seed for each in Round.objects.all()}) == 1
    standings = event.standings
    assert None not in [standings.captured(each, 1) for each in standings.matches]


@pytest.mark.parametrize("ruling", ["result", "replay"])
def test_a_closed_table_waits_for_a_ruling(hold, ruling):
    event, match = final(hold, rounds=1)
    stop(event, match, "close")
    event.wait(7200)
    assert event.live == [match]
    assert "waits for a ruling" in event.organiser.inbox.get().words_en
    if ruling == "result":
        with pytest.raises(NotAllowed, match="needs a winner"):
            corrections.correct(event.by, match.pk, Correction())
        corrections.correct(event.by, match.pk, Correction(levels=(0, 1)))
    else:
        corrections.replay(event.by, match.pk)
    event.play_out()
    assert Round.objects.filter(status="complete").count() == (ruling == "replay")
    assert ruling == "replay" or event.standings.ranks[match.second_id] == 1


def test_a_tournament_whose_ruling_never_comes_is_cancelled(hold):
    event, match = final(hold)
    stop(event, match, "close")
    for seconds in (15 * 86_400, 1, 1):
        event.wait(seconds)
    assert (event.tournament.status, bool(event.tournament.closed_at)) == ("cancelled", True)


@pytest.mark.parametrize("moment", ["before the first deal", "in a round", "between rounds"])
def test_a_replaced_player_who_leaves_forfeits_nothing(hold, moment):
    (event, match), newcomer = final(hold, rated=True), new_player()
    replaced = event.pairs[0][0]
    if moment != "before the first deal":
        (event.deal if moment == "in a round" else event.play_round)(match)
    rulings.substitute(event.by, replaced, newcomer)
    entering.check_in(event.id, newcomer)
    rating = rating_of(replaced.pk)
    if table_of(replaced.pk):
        services.submit(event.state(match), replaced.pk, Leave())
    assert (table_of(replaced.pk), rating_of(replaced.pk)) == (None, rating)
    while event.state(match).stage is Stage.ROUND:
        event.wait(60)
    event.wait()
    assert event.play_round(match).people[0] == newcomer.pk


def test_the_next_round_waits_for_a_substitute_however_quickly_the_others_are_ready(hold):
    (event, match), newcomer = final(hold), new_player()
    last_card = event.play_to_last_card(event.deal(match))
    rulings.substitute(event.by, event.pairs[0][0], newcomer)
    entering.check_in(event.id, newcomer)
    _state, player, move = last_card
    event.submit(event.state(match), player, move)
    event.ready(match, 0, 1, 2, 3)
    event.wait(1)
    assert (Round.objects.count(), event.state(match).people[0]) == (1, newcomer.pk)


def test_a_substitution_is_logged_when_it_is_true(hold):
    (event, _match), newcomer = final(hold), new_player()
    rulings.substitute(event.by, event.pairs[0][0], newcomer)
    assert "Player substituted" not in client_of(None).get(f"/tournaments/{event.id}/").text
    entering.check_in(event.id, newcomer)
    assert "Player substituted" in client_of(None).get(f"/tournaments/{event.id}/").text


@pytest.mark.parametrize("kind", ["suspend", "ban"])
def test_someone_who_may_not_play_is_no_substitute(hold, kind):
    (event, _match), newcomer = final(hold), new_player()
    newcomer.sanctions.create(kind=kind, reason="x")
    with pytest.raises(NotAllowed, match="cannot play at present"):
        rulings.substitute(event.by, event.pairs[0][0], newcomer)
