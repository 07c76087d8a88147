"""Players who befriend one another through the pages."""

from django.contrib.messages import get_messages

from accounts.services import friends
from games.tables.store.lookups import table_of
from tests.games.tables.lobby.visiting import Caller


def told(response):
    return " ".join(map(str, get_messages(response.wsgi_request)))


class Member(Caller):
    def post(self, path, **form):
        """Gives the refusal, if there is one."""
        self.client.cookies.pop("messages", None)
        return told(self.client.post(path, form))

    def do(self, action, other):
        return self.post(f"/friends/tie/{other.pk}/", do=action)

    def tie(self, other):
        return friends.ties_of(self.user).get(other.pk)

    def page(self, path="/friends/"):
        return self.client.get(path).text

    def open_table(self):
        self.client.post("/tables/new/", {"decks": 2, "plan": "open", "clock": "off"})
        self.connect()
        return table_of(self.pk)

    def invite(self, other, table):
        return self.post("/friends/table/", table=table.code, friend=other.pk)

    def pair(self, room, other, *button):
        """Ask them to be a partner, or press `accept` or `withdraw`."""
        refusal = self.post(
            f"/friends/rooms/{room.pk}/", friend=other.pk, **dict.fromkeys(button, "")
        )
        self.connect()
        other.connect()
        return refusal


def befriend(one, other):
    friends.ask(one.user, other.user)
    friends.accept(other.user, one.user)


def two_friends(**fields):
    both = Member(**fields), Member(**fields)
    befriend(*both)
    return both


def pair_in(room, **fields):
    one, other = two_friends(**fields)
    assert one.pair(room, other) == other.pair(room, one, "accept") == ""
    return one, other
