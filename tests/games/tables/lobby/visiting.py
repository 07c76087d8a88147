"""People who come to a room through its pages."""

from django.test import Client

from games.tables import services
from games.tables.store import presence, pulses
from games.tables.store.lookups import table_of
from tests.cast import new_player
from tests.games.tables.sitting import PROCESS


class Caller:
    """A signed-in player with a browser of their own, at an address."""

    def __init__(self, user=None, address="127.0.0.1", **fields):
        self.user = user or new_player(**fields)
        self.pk = self.user.pk
        self.client = Client(REMOTE_ADDR=address)
        self.client.force_login(self.user)

    def enter(self, room, **form):
        """Press Quick match, and open the table's page."""
        url = self.client.post(f"/rooms/{room.pk}/play/", form).url
        self.connect()
        return url

    def connect(self):
        pulses.beat(PROCESS)
        if table := table_of(self.pk):
            presence.connect(table.pk, self.pk, f"socket {self.pk}", PROCESS)

    def browse(self):
        presence.disconnect(self.pk, f"socket {self.pk}")

    @property
    def state(self):
        return services.load(table_of(self.pk).pk)

    def ask(self, command):
        return services.submit(self.state, self.pk, command)

    def company(self, room):
        return self.client.get(f"/rooms/{room.pk}/company/").json()

    @property
    def banner(self):
        return self.client.get("/tables/mine/").text
