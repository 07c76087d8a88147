"""Rating and prizes: who gives them, who may then play or rule, and what takes them back."""

import pytest

from accounts.services.officials import Disqualified
from common.refusals import NotAllowed
from games.series.models import Round
from games.tournaments.models import Tournament
from games.tournaments.services import entering, organising, rulings
from games.tournaments.services.ruling_gate import RulingRequest
from shengji.console.models import StaffAction
from tests.cast import new_player
from tests.games.tournaments.views.test_pages import FORM, create
from tests.shengji.console.staff import approve, client_of, confirmed, do, new_staff, terms_shown


def give_prizes(event, staff):
    form = confirmed(prizes="1000000", terms=terms_shown(event.id))
    return client_of(staff).post(f"/admin/tournaments/tournament/{event.id}/prizes/", form)


def test_a_treasurer_gives_prizes_to_another_persons_tournament_and_no_organiser_can(hold):
    create(new_staff("treasurer"), rated="on", prizes="5000")
    tournament = Tournament.objects.get()
    assert not tournament.has_stakes
    assert approve(tournament.pk, "prizes", "moderator", prizes="5").status_code == 403
    approve(tournament.pk, "prizes", "treasurer", prizes="5000, 300，100")
    assert Tournament.objects.get().prizes == [5000, 300, 100]


@pytest.mark.parametrize("prizes", ["5,000", "900,500 200", "1 2", "0", "many"])
def test_prizes_that_could_be_misread_are_refused(hold, prizes):
    assert "prizes" in approve(hold("swiss").id, "prizes", prizes=prizes).context["form"].errors


def test_whoever_set_the_prizes_cannot_get_in_by_any_door(hold):
    treasurer, friend = new_staff("treasurer"), new_player()
    event = hold("swiss", organiser=treasurer)
    give_prizes(event, treasurer)
    with pytest.raises(NotAllowed, match="so you cannot play"):
        entering.enter(event.id, treasurer)
    with pytest.raises(NotAllowed, match="is an official"):
        entering.enter(event.id, friend, treasurer)
    with pytest.raises(NotAllowed, match="is an official"):
        entering.name_players(event.id, treasurer, [(treasurer, friend)])
    event.start()
    with pytest.raises(Disqualified):
        rulings.substitute(event.by, event.pairs[0][0], treasurer)
    with pytest.raises(NotAllowed, match="is an official"):
        rulings.substitute(RulingRequest(event.id, new_staff(), "x"), event.pairs[0][0], treasurer)


def test_whoever_has_ruled_in_it_cannot_then_enter(hold):
    event = hold("swiss", prizes=[100])
    rulings.remove(event.by, event.pairs[0][0].pk)
    with pytest.raises(NotAllowed, match="so you cannot play"):
        entering.enter(event.id, event.organiser)


def test_a_superuser_may_enter_for_their_own_prizes_and_is_logged(hold):
    event, boss = hold("swiss"), new_staff()
    give_prizes(event, boss)
    entering.enter(event.id, boss)
    assert StaffAction.objects.filter(staff=boss, action="enter", is_exempt=True).count() == 1


@pytest.mark.slow
@pytest.mark.parametrize("stakes", [{}, {"rated": True}, {"prizes": [100]}])
def test_an_organiser_who_plays_rules_only_where_nothing_is_at_stake(hold, stakes):
    event = hold("swiss", **stakes)
    entering.enter(event.id, event.organiser)
    event.start()
    organiser, page = client_of(event.organiser), f"/tournaments/{event.id}/"
    assert "Also plays" in client_of(None).get(page).text
    assert ("must come from the site's staff" in organiser.get(page).text) == bool(stakes)
    answer = organiser.post(f"{page}rulings/pause/", confirmed())
    assert answer.status_code == (403 if stakes else 302)
    client_of(new_staff("moderator")).post(f"{page}rulings/pause/", confirmed())
    assert event.tournament.paused_at


def test_new_terms_take_back_the_approval_after_a_warning(hold):
    organiser = new_player()
    page = create(organiser).url
    pk = Tournament.objects.get().pk
    approve(pk, "rate"), approve(pk, "prizes", prizes="100")

    def edit(**changes):
        form = FORM | {"starts_at_zone": "Asia/Shanghai"} | changes
        answer, stored = client_of(organiser).post(f"{page}edit/", form), Tournament.objects.get()
        return (
            "Nothing is saved yet" in answer.text,
            stored.stages,
            stored.terms.rated,
            stored.prizes,
        )

    assert edit(name="Club evening", about="Bring tea") == (False, 3, True, [100])
    assert edit(stages=1) == (True, 3, True, [100])
    assert edit(stages=1, give_up="") == (False, 1, False, [])


def test_staff_approve_only_the_terms_that_they_saw(hold):
    event = hold("swiss")
    seen = terms_shown(event.id)
    organising.edit(event.id, event.organiser, stages=1)
    assert "just changed" in do(f"tournaments/tournament/{event.id}/rate", terms=seen).text
    assert not event.tournament.has_stakes


@pytest.mark.slow
def test_staff_read_a_private_round_and_are_given_no_key_to_it(hold):
    event = hold("swiss", pairs=2, stages=1, rounds=1, is_public=False)
    event.play_out()
    round_, staff = Round.objects.get(), client_of(new_staff("moderator"))
    url = round_.get_absolute_url()
    for path in (
        f"/admin/series/round/{round_.pk}/",
        url,
        f"{url}replay/",
        f"/tournaments/{event.id}/",
    ):
        page = staff.get(path)
        assert (page.status_code, round_.share_key in page.text) == (200, False), path


def test_an_organiser_cannot_paste_themselves_into_a_field_with_prizes(hold):
    event = hold("swiss", prizes=[100])
    with pytest.raises(NotAllowed, match="is an official"):
        entering.name_players(event.id, event.organiser, [(event.organiser, new_player())])
    entering.name_players(event.id, event.organiser, [(new_player(),)])
    with pytest.raises(NotAllowed, match="so you cannot play"):
        entering.enter(event.id, event.organiser)


def test_a_moderator_cannot_step_out_ban_a_rival_and_step_in_again(hold):
    event, moderator = hold("swiss", prizes=[100]), new_staff("moderator")
    path = f"/admin/accounts/user/{event.pairs[0][0].pk}/sanction/"
    assert client_of(moderator).post(path, confirmed(kind="ban")).status_code == 302
    with pytest.raises(NotAllowed, match="so you cannot play"):
        entering.enter(event.id, moderator)


def test_no_player_can_disqualify_staff_by_inviting_or_joining_them(hold):
    event, moderator, player = hold("swiss", prizes=[100]), new_staff("moderator"), new_player()
    friendly = hold("swiss", pairs=0)
    entering.enter(event.id, player, moderator)
    for each in (moderator, player):
        entering.enter(friendly.id, each)
    for path in (
        f"/tournaments/{event.id}/rulings/cancel/",
        f"/admin/accounts/user/{player.pk}/sanction/",
    ):
        assert client_of(moderator).get(path).status_code == 200


def test_a_moderator_cannot_sanction_whoever_has_reported_them(sit):
    table, moderator, reporter = sit().table, new_staff("moderator"), new_player()
    moderator.reports.create(reporter=reporter, table=table, reason="abuse")
    path = f"/admin/accounts/user/{reporter.pk}/sanction/"
    assert client_of(moderator).post(path, confirmed(kind="ban")).status_code == 403


def test_invitations_keep_nobody_out_of_a_field_with_prizes(hold):
    event, invited = hold("swiss", pairs=1, most_pairs=2, stages=1), [new_player(), new_player()]
    entering.name_players(event.id, event.organiser, [invited])
    approve(event.id, "prizes", prizes="100")
    for _ in range(2):
        entering.enter(event.id, new_player())
    with pytest.raises(NotAllowed, match="is full"):
        entering.check_in(event.id, invited[0])
