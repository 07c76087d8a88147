"""The console says what it means."""

import pytest

from games.tournaments.models import Ruling
from shengji.console.actions.people.members import RemoveMember
from shengji.console.views.base import SEEN_WITH, action_name
from tests.games.tournaments.events import Event
from tests.shengji.console.staff import client_of, confirmed, new_staff, terms_shown


def test_removing_a_member_is_not_logged_as_a_tournaments_ruling():
    assert action_name(RemoveMember.slug) == RemoveMember.title
    assert not SEEN_WITH.keys() & set(Ruling.Kind.values)


@pytest.mark.parametrize(("format_", "total"), [("swiss", 800), ("rotation", 400)])
def test_the_prizes_total_counts_each_player_once(db, frozen_time, format_, total):
    event = Event(frozen_time, format_)
    form = confirmed(prizes="300 100", terms=terms_shown(event.id))
    del form["confirm"]
    page = client_of(new_staff()).post(f"/admin/tournaments/tournament/{event.id}/prizes/", form)
    assert f"up to {total} coins" in page.text
