from celery import shared_task

from games.history import reviews


@shared_task(time_limit=reviews.GIVEN_UP_AFTER.seconds)
def do_reviews() -> None:
    reviews.do_next_review()
