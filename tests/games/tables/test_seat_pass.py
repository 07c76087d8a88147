"""Whoever may need their table in a hurry has a pass before they ask for it."""

from games.tables.middleware import pass_in
from games.tables.store.lookups import table_of
from tests.games.tables.lobby.visiting import Caller


def has_pass(client):
    return bool(pass_in({name: each.value for name, each in client.cookies.items()}))


def test_a_new_guest_gets_it_with_their_seat(db, client):
    client.get("/lobby/")
    assert not has_pass(client)
    client.post("/play/")
    assert has_pass(client)


def test_a_second_device_gets_it_from_any_page_but_only_with_a_seat(db):
    first = Caller()
    second = Caller(first.user).client
    second.get("/lobby/")
    assert not has_pass(second)
    first.client.post("/play/")
    second.get("/lobby/")
    assert table_of(first.pk)
    assert has_pass(second)
