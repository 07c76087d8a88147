from celery import shared_task

from games.tournaments.services.scheduler import advance_all


@shared_task
def advance_tournaments() -> None:
    advance_all()
