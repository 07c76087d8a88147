"""Another process of the site, on the test's database, which is sent a form several times."""

from functools import partial

import django
import time_machine
from django.conf import settings

_start = None


def set_up(database_name, secret_key, start):
    global _start
    _start = start
    settings.DATABASES["default"]["NAME"] = database_name
    settings.SECRET_KEY, settings.ALLOWED_HOSTS = secret_key, ["testserver"]
    django.setup()


def wait_for_twin():
    _start.wait(60)


def click(times, now, cookies, path, form):
    from django.test import Client

    from tests.games.series.test_races import at_once

    clients = [Client() for _ in range(times)]
    for client in clients:
        client.cookies.load(cookies)
    wait_for_twin()
    with time_machine.travel(now, tick=False):
        answers = at_once(*(partial(client.post, path, form) for client in clients))
    return [each.status_code for each in answers]
