from celery import shared_task

from games.tables.sweep import sweep


@shared_task
def sweep_tables() -> None:
    sweep()
