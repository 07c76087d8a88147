"""The Celery app: `celery -A shengji.celery_app worker`, and likewise `beat`."""

import os
import sys
from contextlib import suppress

from celery import Celery
from celery.signals import setup_logging, worker_init
from django.core.management import CommandError
from django.db import DatabaseError, connection
from kombu.transport.redis import QoS

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "shengji.settings")

app = Celery("shengji")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()

# Handing tasks back to a Redis that has just died crashes the worker, and beat sends them anew.
QoS.restore_at_shutdown = False


@setup_logging.connect
def _keep_djangos_logging(**_: object) -> None:
    """With this connected, Celery leaves logging as the settings have it."""


@worker_init.connect
def _refuse_later_database(**_: object) -> None:
    """Connect to the database, which checks its version.

    A worker may start before its database does. Celery would only log an ordinary error, so this
    exits.
    """
    try:
        with suppress(DatabaseError):
            connection.ensure_connection()
    except CommandError as error:
        sys.exit(str(error))
    finally:
        # The worker is about to fork, and its children must not share connections.
        connection.close()
        if connection.vendor == "postgresql":
            connection.close_pool()  # type: ignore[attr-defined]
