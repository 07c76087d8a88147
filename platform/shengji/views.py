"""The pages that belong to no one app."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.tables.access import table_of


@require_safe
@never_cache
def landing(request: HttpRequest) -> HttpResponse:
    return render(request, "landing.html", {"my_table": table_of(request.user.pk)})


@require_safe
@never_cache
def health(request: HttpRequest) -> HttpResponse:
    return HttpResponse("ok\n", content_type="text/plain")
