from celery import shared_task

from games.history import reviews
from games.history.bot_jobs import GIVEN_UP_AFTER


@shared_task(time_limit=GIVEN_UP_AFTER.seconds)
def do_reviews() -> None:
    reviews.do_next_review()
