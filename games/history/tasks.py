from celery import shared_task

from games.history import reviews


@shared_task
def do_reviews() -> None:
    reviews.do_reviews()
