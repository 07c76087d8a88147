from celery import shared_task

from shengji.console import health, totals
from shengji.console.screening import cases


@shared_task
def add_up_totals() -> None:
    totals.store_totals()


@shared_task
def count_heads() -> None:
    health.count_heads()


@shared_task
def screen_players() -> None:
    cases.screen_players()
