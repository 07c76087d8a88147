from celery import shared_task

from games.daily import services
from games.history.bot_jobs import GIVEN_UP_AFTER


@shared_task(time_limit=GIVEN_UP_AFTER.seconds)
def prepare_deals() -> None:
    services.prepare_deals()
