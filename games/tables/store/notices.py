"""What staff tell players, and the maintenance that stops new rounds."""

from functools import wraps
from typing import Any, cast

from allauth.core import ratelimit
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import render
from django.utils import timezone

from accounts.access import View, user_of
from accounts.models import Sanction
from accounts.services.sanctions import in_force, in_good_standing
from games.tables.models import Announcement, Maintenance


def is_maintenance() -> bool:
    return Maintenance.objects.exists()


def set_maintenance(is_on: bool) -> None:
    """The sweep reopens the tables afterwards."""
    if is_on:
        Maintenance.objects.get_or_create(pk=1)
    else:
        Maintenance.objects.all().delete()


def announcements() -> QuerySet[Announcement]:
    now = timezone.now()
    return Announcement.objects.filter(starts_at__lte=now, ends_at__gt=now)


def my_notices(request: HttpRequest) -> dict[str, object]:
    """For every template, and read only by those that show them."""
    return {
        "announcements": announcements,
        "is_maintenance": is_maintenance,
        "my_sanctions": lambda: (
            in_force(*Sanction.Kind).filter(user=user) if (user := user_of(request)) else []
        ),
    }


def leads_to_play(view: View) -> View:
    """For a page whose post seats someone: not in maintenance, while suspended, or too often."""

    @in_good_standing
    @wraps(view)
    def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if request.method == "POST" and is_maintenance():
            return render(request, "tables/maintenance.html", status=409)
        if user_of(request) and (refusal := ratelimit.consume_or_429(request, action="new_table")):
            return cast("HttpResponseBase", refusal)
        return view(request, *args, **kwargs)

    return guarded
