"""What keeps a player from talking, playing or signing in."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Final

from django.db.models import F, Q, QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.utils import timezone

from accounts.access import View, user_of
from accounts.models import Sanction

NO_PLAY: Final = (Sanction.Kind.SUSPEND, Sanction.Kind.BAN)


def in_force(*kinds: str) -> QuerySet[Sanction]:
    return Sanction.objects.filter(Q(until=None) | Q(until__gt=timezone.now()), kind__in=kinds)


def sanction_on(user_id: int, *kinds: str) -> Sanction | None:
    """Return the user's sanction of these kinds that lasts longest, if any is in force."""
    return in_force(*kinds).filter(user=user_id).order_by(F("until").desc(nulls_first=True)).first()


def is_silenced(user_id: int) -> bool:
    """Whether the user may put no words of their own before others, as under any sanction."""
    return in_force(*Sanction.Kind).filter(user=user_id).exists()


def sanctioned_page(request: HttpRequest, sanction: Sanction) -> HttpResponse:
    return render(request, "account/sanctioned.html", {"sanction": sanction}, status=403)


def _refusing(*kinds: str) -> Callable[[View], View]:
    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
            user = user_of(request) if request.method == "POST" else None
            if sanction := user and sanction_on(user.pk, *kinds):
                return sanctioned_page(request, sanction)
            return view(request, *args, **kwargs)

        return guarded

    return decorate


in_good_standing: Final = _refusing(*NO_PLAY)
"""For a view whose post leads to play. It refuses a suspended player."""

unless_silenced: Final = _refusing(*Sanction.Kind)
"""For a view whose post puts words before others. It refuses a muted player too."""
