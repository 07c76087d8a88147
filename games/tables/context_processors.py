from functools import cache

from django.http import HttpRequest

from accounts.access import user_of
from accounts.models import Sanction
from accounts.services.sanctions import in_force
from games.tables.held_seat import HeldSeat, held_seat
from games.tables.middleware import give_pass
from games.tables.store.notices import announcements, is_maintenance


def my_notices(request: HttpRequest) -> dict[str, object]:
    """Give templates the announcements, maintenance and sanctions. Each is read only if shown."""
    return {
        "announcements": announcements,
        "is_maintenance": is_maintenance,
        "my_sanctions": lambda: (
            in_force(*Sanction.Kind).filter(user=user) if (user := user_of(request)) else []
        ),
    }


def my_seat(request: HttpRequest) -> dict[str, object]:
    """Give templates the seat that the visitor holds, read at most once.

    The lambda is needed because a template cannot call what `cache` returns.
    """

    @cache
    def read() -> HeldSeat | None:
        seat = held_seat(user.pk) if (user := user_of(request)) else None
        if seat:
            give_pass(request)
        return seat

    return {"my_seat": lambda: read()}
