from functools import cache

from django.http import HttpRequest

from accounts.access import registered_user_of
from games.tournaments.views.reminders import reminders_for


def my_reminders(request: HttpRequest) -> dict[str, object]:
    """Give templates the visitor's reminders, read at most once."""
    read = cache(lambda: reminders_for(user) if (user := registered_user_of(request)) else [])
    return {"reminders": lambda: read()}
