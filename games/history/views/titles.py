"""Every title, with the ratings that earn it."""

from itertools import zip_longest

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.access import registered_user_of
from accounts.models import Title
from accounts.services.ratings import rating_of, title_at


@require_safe
def titles(request: HttpRequest) -> HttpResponse:
    rising, user = list(Title.objects.all()), registered_user_of(request)
    rating = rating_of(user.pk) if user else 0
    mine = title_at(rising, rating) if user else None
    rows = [
        {
            "title": title,
            "below": above.from_rating if above else None,
            "to_go": above.from_rating - rating if above and title == mine else None,
            "is_mine": title == mine,
        }
        for title, above in zip_longest(rising, rising[1:])
    ]
    return render(request, "history/titles.html", {"rows": rows, "rating": rating})
