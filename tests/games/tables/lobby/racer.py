"""Another process of the site, which does one thing at the same moment as its twin."""

from contextlib import suppress
from functools import partial
from time import sleep

import time_machine

from tests.shengji.console.actions import clicker


def post(caller, path, **form):
    cookies = {name: each.value for name, each in caller.client.cookies.items()}
    return "post", caller.pk, cookies, path, form


def race(now, jobs):
    from django.test import Client

    from games.rules.refusals import Refused
    from games.tables import services
    from games.tables.engine.commands import Leave, Tick
    from games.tables.store import presence
    from games.tables.store.lookups import table_of
    from games.tables.tasks import sweep_tables
    from games.tournaments.services.scheduler import advance_all
    from tests.games.series.test_races import at_once

    def send(user_id, cookies, path, form):
        client = Client()
        client.cookies.load(cookies)
        assert client.post(path, form).status_code == 302
        if table := table_of(user_id):
            presence.connect(table.pk, user_id, f"socket {user_id}", "test")

    def leave(user_id):
        if table := table_of(user_id):
            services.submit(services.load(table.pk), user_id, Leave())

    def deal(table_id):
        for _ in range(3):
            with suppress(Refused):
                state = services.load(table_id)
                if state.stage != "round":
                    services.submit(state, None, Tick(state.seq))

    def run(name, delay, *arguments):
        sleep(delay)
        chores = {"deal": deal, "sweep": sweep_tables, "advance": advance_all}
        {"post": send, "leave": leave, **chores}[name](*arguments)

    clicker.wait_for_twin()
    with time_machine.travel(now, tick=False):
        at_once(*(partial(run, *job) for job in jobs))
