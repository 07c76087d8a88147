from celery import shared_task

from games.tables.lobby.quick_match import regroup
from games.tables.store import chat
from games.tables.sweep import sweep


@shared_task
def sweep_tables() -> None:
    sweep()
    regroup()


@shared_task
def forget_old_chat() -> None:
    chat.forget_old_chat()
