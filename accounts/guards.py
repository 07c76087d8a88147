"""Decorators that keep a sanctioned player from a view."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Final

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render

from accounts.access import View, user_of
from accounts.models import Sanction
from accounts.services.sanctions import NO_PLAY, sanction_on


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
