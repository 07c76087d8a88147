"""A visitor at a set deal's table, who gets there by the site's own forms."""

from functools import cache
from unittest.mock import patch

import msgspec
from django.test import Client

from accounts.services.club import site_today
from games.bots import daily, novice
from games.daily.models import Deal
from games.rules.state import Phase
from games.rules.views import view_of
from games.tables import services
from games.tables.engine.commands import Bury, Play
from games.tables.store import pulses
from games.tables.store.lookups import table_of
from games.tables.sweep import _serve
from tests.games.rules.notation import seed
from tests.games.tables.sitting import PROCESS, Sitting


@cache
def an_opening():
    return daily.choose_opening(map(seed, range(24)))


def store_todays():
    stored = {"stored_opening": msgspec.to_builtins(an_opening())}
    Deal.objects.get_or_create(day=site_today(), defaults=stored)


class DailySitting(Sitting):
    def __init__(self, time, user, path="/daily/play/", **fields):
        self.time, self.users, self.client = time, [user], Client()
        self.client.force_login(user)
        self.enter(path, **fields)

    def enter(self, path="/daily/play/", **fields):
        opening = an_opening()
        with patch("games.bots.daily.choose_opening", return_value=opening):
            self.response = self.client.post(path, fields)
        self.table = table_of(self.users[0].pk)
        return self.response

    def play(self, moves, player=novice.choose):
        """The sweep moves the bots, as it does when nobody watches."""
        for _ in range(moves + 1):
            pulses.beat(PROCESS)
            _serve(self.table.pk)
            state = self.state
            if state.round.phase is Phase.FINISHED or not moves:
                return state
            move = Bury if state.round.phase is Phase.BURYING else Play
            cards = player(view_of(state.round, state.round.turn))
            services.submit(state, self.users[0].pk, move(state.turn, cards))
            moves -= 1
        return state

    def finish(self, player=novice.choose):
        return self.play(100, player)
