from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.access import user_of
from games.tables.store import presence


@require_safe
@never_cache
def seat_banner(request: HttpRequest) -> HttpResponse:
    if user := user_of(request):
        presence.renew_wait(user.pk)
    return render(request, "tables/parts/way_back.html")
