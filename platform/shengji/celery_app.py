"""The Celery app: `celery -A shengji.celery_app worker`, and likewise `beat`."""

import os
import sys
from contextlib import suppress
from typing import Any, Final

from celery import Celery
from celery.signals import after_task_publish, setup_logging, task_postrun, worker_init
from django.conf import settings
from django.core.management import CommandError
from django.db import DatabaseError, close_old_connections, connection
from kombu.transport.redis import QoS
from redis import Redis, RedisError

MOST_QUEUED: Final = 500

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "shengji.settings")

app = Celery("shengji")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()

# Handing tasks back to a Redis that has just died crashes the worker, and beat sends them anew.
QoS.restore_at_shutdown = False


@setup_logging.connect
def _keep_djangos_logging(**_: object) -> None:
    """With this connected, Celery leaves logging as the settings have it."""


@after_task_publish.connect
def _drop_oldest_messages(routing_key: str, **_: object) -> None:
    """Only a worker discards an expired message, so they would pile up while none is running."""
    if settings.REDIS_URL:
        with suppress(RedisError), Redis.from_url(settings.REDIS_URL, socket_timeout=5) as redis:
            redis.ltrim(routing_key, 0, MOST_QUEUED - 1)


@task_postrun.connect
def _return_connection(sender: Any, **_: object) -> None:
    if not sender.request.is_eager:
        close_old_connections()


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
