"""The Celery app: `celery -A shengji.celery_app worker`, and likewise `beat`."""

import os

from celery import Celery
from celery.signals import setup_logging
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
