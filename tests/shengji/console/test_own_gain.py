"""Whoever changes what the house or the mint pays cannot gain by it until another has agreed."""

from economy.ledger import wallet_of
from economy.models import Grants
from economy.services import grants
from games.tables.models import Room
from games.tables.store.admission import EntryRefusal, entrant, entry_refusal
from tests.cast import new_player
from tests.shengji.console.actions.cases import settings_path, shown_in_form
from tests.shengji.console.staff import client_of, confirmed, new_staff


def save(staff, row, **changes):
    path = f"{settings_path(type(row))}{row.pk}/change/"
    assert (
        client_of(staff).post(path, confirmed(**shown_in_form(path) | changes)).status_code == 302
    )
    row.refresh_from_db()


def test_a_treasurer_cannot_claim_a_bonus_that_they_raised(db):
    treasurer, row = new_staff("treasurer"), Grants.objects.get()
    save(treasurer, row, daily=1_000_000)
    save(treasurer, row)
    assert not grants.claim_daily(treasurer.pk)
    assert grants.claim_daily(new_player().pk) == 1_000_000
    save(new_staff("treasurer"), row)
    assert grants.claim_daily(treasurer.pk) == 1_000_000


def test_a_treasurer_cannot_play_the_house_on_terms_that_they_set(db):
    treasurer = new_staff("treasurer")
    room = Room.objects.create(name_zh="茶", name_en="Tea", stake=100, bots="master")
    save(treasurer, room, name_en="Green tea")
    assert entry_refusal(room, entrant(treasurer)) is None
    save(treasurer, room, bots="novice")
    assert entry_refusal(room, entrant(treasurer)) is EntryRefusal.OWN_ROOM
    save(new_staff("treasurer"), room)
    assert entry_refusal(room, entrant(treasurer)) is None


def test_a_treasurer_who_had_no_welcome_grant_cannot_give_themselves_one(db):
    treasurer = new_player(coins=0, is_staff=True)
    treasurer.groups.set(new_staff("treasurer").groups.all())
    row = Grants.objects.get()
    Grants.objects.update(welcome=0)
    save(treasurer, row, welcome=1_000_000)
    grants.welcome(treasurer)
    assert wallet_of(treasurer.pk).total == 0
