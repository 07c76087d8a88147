"""Where the links in mails lead, and the record of mails that could not be sent."""

import logging
from datetime import timedelta
from smtplib import SMTPResponseException
from typing import Final
from urllib.parse import urlsplit

from django.conf import settings
from django.db.models import QuerySet
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.utils import timezone

from accounts.models import MailFailure

FAILURES_KEPT: Final = timedelta(days=7)

logger = logging.getLogger(__name__)


def own_url(request: HttpRequest, url: str) -> str:
    """Return the URL's path at the site's own address.

    The request's `Host` is not trusted, since whoever asks for a mail chooses it.
    """
    path = urlsplit(url).path
    if settings.SITE_URL:
        return f"{settings.SITE_URL}{path}"
    names = settings.EXACT_HOSTS or ["127.0.0.1"]
    name, port = split_domain_port(request.get_host())
    # A `Host` with no port has come through a proxy, or to the scheme's usual port.
    address = (name if name in names else names[0]) + (f":{request.get_port()}" if port else "")
    return f"{request.scheme}://{address}{path}"


def note_failure(error: OSError) -> None:
    """Record a failure by its kind and code alone, since a mail server's words may quote the
    address.
    """
    cause = type(error).__name__
    if isinstance(error, SMTPResponseException):
        cause += f" {error.smtp_code}"
    logger.error("A mail could not be sent: %s", cause)
    MailFailure.objects.filter(at__lte=timezone.now() - FAILURES_KEPT).delete()
    MailFailure.objects.create(cause=cause)


def recent_failures() -> QuerySet[MailFailure]:
    return MailFailure.objects.filter(at__gt=timezone.now() - FAILURES_KEPT).order_by("-at")
