"""The Celery app: `celery -A shengji.celery_app worker`, and likewise `beat`."""

import os

from celery import Celery
from celery.signals import setup_logging

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "shengji.settings")

app = Celery("shengji")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()


@setup_logging.connect
def _keep_djangos_logging(**_: object) -> None:
    """With this connected, Celery leaves logging as the settings have it."""
