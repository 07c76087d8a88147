"""What a club has had since 0.2.0: members, friends, seasons, daily deals and the new games.

`fill` makes it, and `check` says what must hold of it later. Both run in the site's own process.
"""

import json
import random
import time
from itertools import count
from pathlib import Path

import time_machine
from django.test import override_settings

from accounts.models import Club, User
from accounts.services import friends
from accounts.services.club import site_today, stored_club
from games.daily.ranking import ranking_of
from games.history.leaders.seasons import close_season
from games.history.models import SeasonPlace
from games.history.rounds.round_history import RoundHistory
from games.rules.house import HouseRules
from games.rules.state import Phase
from games.rules.variants import variant_of
from games.series.models import Round, Status
from games.tables.engine import commands as c
from games.tables.models import Table
from games.tables.store import pulses
from games.tournaments.models import Tournament
from tests.cast import new_player
from tests.games.daily.sitting import DailySitting, store_todays
from tests.games.tables.engine.test_holds import answer, ask_back, at_play
from tests.games.tables.sitting import PROCESS, RoomSitting, Sitting
from tests.games.tournaments.events import Event, short_hands
from tests.releases.club import browser


def lasting_facts():
    """Return what no later version may change, in the form that JSON gives back."""
    # A tournament's rounds are cut short here, so they have no record.
    complete = Round.objects.filter(status=Status.COMPLETE).order_by("pk")
    finished = [each for each in complete if not each.series.terms.match]
    facts = {
        "moves": [_moves(RoundHistory(each).record()) for each in finished],
        "ties": [friends.ties_of(each) for each in User.objects.order_by("pk")],
        "season": list(SeasonPlace.objects.order_by("pk").values_list("user", "rank", "score")),
        "daily": [(each.rank, each.user.pk) for each in ranking_of(site_today(), None).places],
    }
    return json.loads(json.dumps(facts))


def _moves(record):
    return [line for line in record.splitlines() if not line.startswith("#")]


def fill():
    with time_machine.travel(time.time() - 3600, tick=False) as traveller:
        room = RoomSitting(traveller)
        room.play_round()
        one, two, three, four = room.users
        for user, other in ((one, two), (two, one), (three, one)):
            friends.ask(user, other)
        friends.block(four, one)
        close_season(1, "春季", "夏季")
        store_todays()
        with override_settings(ALLOWED_HOSTS=["testserver"]):
            DailySitting(traveller, new_player()).finish()
        house = HouseRules(kitty_exchange=True, twos_are_trumps=True, jack_hooks=True)
        six = Sitting(traveller, 6, 3, variant=variant_of(6, friends=True), house=house)
        six.play_round()
        paused = at_play(Sitting(traveller, people=2), moves=8, take_backs=True)
        ask_back(paused, 0)
        answer(paused, 1)
        paused.ask(1, c.Pause(on=True))
        with short_hands():
            event = Event(traveller, "rotation", pairs=5, stages=2, rounds=1)
            event.start()
            event.play_stage()
        club = stored_club()
        club.name_zh, club.access = "梧桐苑", Club.Access.values[-1]
        club.save()
        facts = {"at": time.time(), "paused": paused.table.pk, "tournament": event.id}
        facts |= {"hands": paused.state.round.hands, "lasting": lasting_facts()}
    print(json.dumps(facts))


def check(folder):
    facts = json.loads(Path(folder, "facts.json").read_text())
    with time_machine.travel(facts["at"], tick=False) as traveller:
        assert all(facts["lasting"].values())
        assert lasting_facts() == facts["lasting"]
        shut = browser().get("/lobby/")
        assert (shut.status_code, "梧桐苑" in shut.text) == (403, True)

        pulses.beat(PROCESS)
        table = Sitting.__new__(Sitting)
        table.time, table.table = traveller, Table.objects.get(pk=facts["paused"])
        table.seeds = count()
        table.users = [User.objects.get(pk=each) for each in table.state.people.values()]
        assert list(map(list, table.state.round.hands)) == facts["hands"]
        table.ask(0, c.Pause(on=False))
        table.play_until(Phase.FINISHED)

        event = Event.__new__(Event)
        event.id, event.time, event.chance = facts["tournament"], traveller, random.Random(1)
        event._tournament = Tournament.objects.get(pk=event.id)
        with short_hands():
            event.play_out()
        assert event.tournament.status == "finished"
