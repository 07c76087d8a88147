from celery import shared_task

from shengji.console import health


@shared_task
def count_heads() -> None:
    health.count_heads()
