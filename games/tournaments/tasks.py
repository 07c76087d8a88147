from celery import shared_task

from games.tournaments.services.scheduler import conduct_all


@shared_task
def conduct_tournaments() -> None:
    conduct_all()
