"""The home page, what the site says of itself, and the page for a refused request."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import requires_csrf_token
from django.views.decorators.http import require_safe

from accounts.models import MARK_MEMORY
from accounts.services.club import club_of
from accounts.services.officials import Disqualified
from games.tables.forms.series import BotTableForm
from games.tables.store import chat


@require_safe
@never_cache
def landing(request: HttpRequest) -> HttpResponse:
    context = {"bot_table": BotTableForm()}
    return render(request, "landing.html", context)


@require_safe
def terms(request: HttpRequest) -> HttpResponse:
    return render(request, "terms.html")


@require_safe
def privacy(request: HttpRequest) -> HttpResponse:
    context = {
        "chat_days": chat.MEMORY.days,
        "mark_days": MARK_MEMORY.days,
        "backups": settings.BACKUPS_KEPT,
    }
    return render(request, "privacy.html", context)


@require_safe
def robots(request: HttpRequest) -> HttpResponse:
    shut = " /" if club_of(request).is_members_only else ""
    return HttpResponse(f"User-agent: *\nDisallow:{shut}\n", content_type="text/plain")


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {"src": static(f"icon-{size}.png"), "sizes": f"{size}x{size}", "purpose": "any maskable"}
        for size in (192, 512)
    ]
    return JsonResponse(
        {
            "name": str(club_of(request)),
            "start_url": "/",
            "display": "standalone",
            "background_color": "#0a2a20",
            "theme_color": "#0a2a20",
            "icons": icons,
        },
        content_type="application/manifest+json",
    )


@requires_csrf_token
def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    """Render the page for a refused request.

    An official who is disqualified is told why. Other refusals' messages are for developers.
    """
    explanation = exception.explanation if isinstance(exception, Disqualified) else ""
    return render(request, "403.html", {"explanation": explanation}, status=403)
