"""Being named by someone else: what a sanction stops, what a refusal does, and what comes first."""

import pytest

from common.refusals import NotAllowed
from games.tournaments.models import Tournament
from games.tournaments.reminders import reminders_for
from games.tournaments.services import entering, rulings
from shengji import personal_data
from tests.cast import new_player
from tests.games.tournaments.views.test_pages import FORM
from tests.shengji.console.staff import client_of, confirmed


def invite(event, player):
    entering.name_players(event.id, event.organiser, [(player,)])


def sees(player, words, path="/lobby/"):
    return words in client_of(player).get(path).text


@pytest.mark.parametrize("kind", ["mute", "suspend"])
def test_a_sanctioned_player_puts_no_words_before_others(hold, kind):
    event, victim = hold("swiss"), new_player()
    event.organiser.sanctions.create(kind=kind, reason="x")
    client, page = client_of(event.organiser), f"/tournaments/{event.id}/"
    for path in ("/tournaments/new/", f"{page}edit/", f"{page}paste/"):
        assert client.post(path, FORM | {"names": victim.username}).status_code == 403
    client.post(f"{page}enter/", {"partner": victim.username})
    event.start()
    client.post(f"{page}rulings/pause/", confirmed(reason="An insult"))
    with pytest.raises(NotAllowed, match="muted or suspended"):
        rulings.substitute(event.by._replace(reason=""), event.pairs[0][0], victim)
    assert [each.reason for each in event.tournament.rulings.all()] == [""]
    assert (Tournament.objects.count(), victim.competitions.count()) == (1, 0)


@pytest.mark.parametrize("fate", ["mute", "deletion"])
def test_an_invitation_goes_with_its_senders_voice(hold, fate):
    event, victim = hold("swiss", pairs=0), new_player()
    invite(event, victim)
    assert sees(victim, "春季赛")
    if fate == "mute":
        event.organiser.sanctions.create(kind="mute", reason="x")
    else:
        assert personal_data.delete(event.organiser)
    assert not sees(victim, "春季赛")
    assert not victim.inbox.exists()


def test_nobody_is_listed_in_public_until_they_accept(hold):
    event, victim, host = hold("swiss", pairs=0), new_player("Victim"), new_player()
    entering.enter(event.id, host, victim)
    page = f"/tournaments/{event.id}/"
    assert (sees(None, "Victim", page), sees(host, "Victim", page)) == (False, True)
    entering.enter(event.id, victim)
    assert sees(None, "Victim", page)


@pytest.mark.slow
def test_a_refusal_sticks_until_it_is_taken_back(hold):
    event, victim = hold("swiss", pairs=0), new_player()
    invite(event, victim)
    client_of(victim).post(f"/tournaments/{event.id}/decline/")
    with pytest.raises(NotAllowed, match="has declined"):
        invite(event, victim)
    with pytest.raises(NotAllowed, match="has declined"):
        entering.enter(event.id, new_player(), victim)
    assert not sees(victim, "春季赛")
    client_of(victim).post(f"/tournaments/{event.id}/allow/")
    invite(event, victim)
    assert sees(victim, "春季赛")


def test_a_player_can_decline_all_that_someone_sends_and_still_enter(hold):
    event, victim = hold("swiss", pairs=0), new_player()
    invite(event, victim)
    client_of(victim).post(f"/tournaments/{event.id}/decline/", {"for_good": ""})
    event.wait(1)
    another = hold("swiss", pairs=0, organiser=event.organiser)
    with pytest.raises(NotAllowed, match="has declined"):
        invite(another, victim)
    entering.enter(another.id, victim)
    assert victim.competitions.get().has_entered


@pytest.mark.slow
def test_the_call_to_a_match_comes_before_any_number_of_invitations(hold):
    others = [hold("swiss", pairs=0) for _ in range(25)]
    event = hold("swiss", pairs=2, stages=1)
    player = event.pairs[0][0]
    for each in others:
        invite(each, player)
    event.start()
    assert reminders_for(player)[0].words == "Your match is on."


def test_removing_one_entrant_asks_first_and_keeps_the_partner(hold):
    event = hold("swiss", pairs=1)
    ((removed, partner),) = event.pairs
    organiser, path = client_of(event.organiser), f"/tournaments/{event.id}/remove/{removed.pk}/"
    assert "A partner stays" in organiser.get(path).text
    assert event.tournament.competitors.count() == 2
    organiser.post(path, confirmed())
    assert [(each.user, each.is_checked_in) for each in event.tournament.competitors.all()] == [
        (partner, True)
    ]


def test_an_invitation_that_was_not_accepted_binds_nobody(hold):
    event = hold("knockout", pairs=0)
    ann, bob, cat, dan = players = [new_player() for _ in range(4)]
    for player in players:
        entering.enter(event.id, player)
        entering.check_in(event.id, player)
    entering.enter(event.id, dan, ann)
    event.start()
    assert [pair.players for pair in event.standings.pairs.values()] == [[ann, bob], [cat, dan]]


def test_asking_a_stranger_to_substitute_writes_nothing_to_them(hold):
    event, stranger = hold("swiss"), new_player()
    event.start()
    for asked in (stranger, new_player()):
        rulings.substitute(event.by, event.pairs[0][0], asked)
    assert not stranger.inbox.exists()
    assert sees(stranger, "Decline", f"/tournaments/{event.id}/")


def test_a_sanctioned_organisers_tournament_is_listed_only_for_its_players(hold):
    event = hold("swiss", pairs=1)
    event.organiser.sanctions.create(kind="mute", reason="x")
    assert [sees(each, "春季赛", "/tournaments/") for each in (None, event.pairs[0][0])] == [
        False,
        True,
    ]
