"""Naming the cause when a proxy stands before the site and is not believed."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.template.loader import render_to_string
from django.utils import translation
from django.views import csrf

from accounts.access import View


def untrusted_proxy_middleware(get_response: View) -> View:
    """Explain it on a public site, which would otherwise redirect to HTTPS for ever."""

    def respond(request: HttpRequest) -> HttpResponseBase:
        is_said_secure = request.headers.get("X-Forwarded-Proto") == "https"
        if settings.SITE_URL and is_said_secure and not request.is_secure():
            with translation.override(translation.get_language_from_request(request)):
                return _explain(request)
        return get_response(request)

    return respond


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponseBase:
    """A form sent from an HTTPS page seems to come from another site, if it arrives as HTTP."""
    came_by_proxy = any(name.startswith("HTTP_X_FORWARDED_") for name in request.META)
    origin = request.headers.get("Origin", "")
    is_own_page = came_by_proxy or origin == f"https://{request.get_host()}"
    if is_own_page and origin.startswith("https://") and not request.is_secure():
        return _explain(request)
    return csrf.csrf_failure(request, reason)


def _explain(request: HttpRequest) -> HttpResponse:
    context = {"has_url": bool(settings.SITE_URL), "proxy": request.META.get("REMOTE_ADDR", "")}
    return HttpResponse(render_to_string("untrusted_proxy.html", context), status=403)
