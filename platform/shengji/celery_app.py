"""The Celery app: `celery -A shengji.celery_app worker`, and likewise `beat`."""

import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "shengji.settings")

app = Celery("shengji")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
