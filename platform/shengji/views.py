"""The pages that belong to no one app."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.tables.access import table_of
from games.tables.forms import BotTableForm


@require_safe
@never_cache
def landing(request: HttpRequest) -> HttpResponse:
    context = {"my_table": table_of(request.user.pk), "bot_table": BotTableForm()}
    return render(request, "landing.html", context)


@require_safe
@never_cache
def health(request: HttpRequest) -> HttpResponse:
    return HttpResponse("ok\n", content_type="text/plain")
