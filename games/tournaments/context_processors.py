from functools import cache

from django.http import HttpRequest

from accounts.access import registered_user_of
from games.tables.middleware import give_pass
from games.tournaments.reminders import Reminder, reminders_for


def my_reminders(request: HttpRequest) -> dict[str, object]:
    """Give templates the visitor's reminders, read at most once."""

    @cache
    def read() -> list[Reminder]:
        reminders = reminders_for(user) if (user := registered_user_of(request)) else []
        if reminders:
            give_pass(request)
        return reminders

    return {"reminders": lambda: read()}
