"""The browsers and addresses that registered players come from, kept only as keyed hashes."""

import secrets
from collections.abc import Collection, Mapping
from datetime import timedelta
from ipaddress import IPv6Address, ip_address, ip_network
from typing import Final

from django.conf import settings
from django.db.models import Exists, OuterRef, Q
from django.http import HttpRequest, HttpResponseBase
from django.utils import timezone
from django.utils.crypto import salted_hmac

from accounts.models import MARK_MEMORY, Mark, User

BROWSER_COOKIE: Final = "shengji_browser"
ADDRESS_MEMORY: Final = timedelta(days=1)
"""How long an address stands for a person. Networks hand them on, and people visit each other."""
MARKS_OF_A_KIND: Final = 50
"""The most that one account keeps, however often it changes its address."""
NOTED: Final = "marks"
NOTE_AGAIN_AFTER: Final = timedelta(hours=6)


def marks_of(request: HttpRequest) -> dict[str, str]:
    """Return the kind of each of the request's marks, by digest. Loopback is no address.

    A browser that has no cookie is given a name here, which `set_browser_cookie` sends to it.
    """
    browser = request.COOKIES.get(BROWSER_COOKIE) or vars(request).setdefault(
        "new_browser", _new_browser(request)
    )
    values = {Mark.Kind.BROWSER: browser, Mark.Kind.ADDRESS: _network(request)}
    return {Mark.digest_of(kind, value): kind for kind, value in values.items() if value}


def _new_browser(request: HttpRequest) -> str:
    """Name a browser that has no cookie. A program that never keeps one has one name a session."""
    key = request.session.session_key or secrets.token_urlsafe()
    return salted_hmac("browser", key, algorithm="sha256").hexdigest()[:32]


def _network(request: HttpRequest) -> str:
    """Return the address or, for IPv6, its first 64 bits, which a household shares."""
    try:
        address = ip_address(request.META.get("REMOTE_ADDR", ""))
    except ValueError:
        return ""
    if isinstance(address, IPv6Address):
        address = address.ipv4_mapped or address
    if address.is_loopback:
        return ""
    return str(ip_network((address, min(64, address.max_prefixlen)), strict=False))


def note_marks(request: HttpRequest, user: User) -> None:
    """Store the request's marks, unless its session has lately stored the same."""
    marks, now = marks_of(request), timezone.now()
    noted = [*marks, now.timestamp() // NOTE_AGAIN_AFTER.total_seconds()]
    if request.session.get(NOTED) != noted:
        store_marks(user.pk, marks)
        request.session[NOTED] = noted


def note_marks_on_sign_in(request: HttpRequest, user: User, **_signal: object) -> None:
    if user.is_registered:
        note_marks(request, user)


def store_marks(user_id: int, marks: Mapping[str, str]) -> None:
    Mark.objects.bulk_create(
        [Mark(user_id=user_id, kind=kind, digest=each) for each, kind in sorted(marks.items())],
        update_conflicts=True,
        unique_fields=["user", "digest"],
        update_fields=["seen_at"],
    )
    for kind in set(marks.values()):
        # What links two accounts goes last, or a flood of made-up cookies would erase it.
        is_shared = Exists(Mark.objects.filter(digest=OuterRef("digest")).exclude(user=user_id))
        earlier = Mark.objects.filter(user=user_id, kind=kind).exclude(digest__in=marks)
        dearest_first = earlier.order_by(is_shared.desc(), "-seen_at", "-pk")
        if surplus := list(dearest_first.values_list("pk", flat=True)[MARKS_OF_A_KIND - 1 :]):
            Mark.objects.filter(pk__in=surplus).delete()


def set_browser_cookie(request: HttpRequest, response: HttpResponseBase) -> None:
    """Give the browser the cookie that `marks_of` made for it, if it made one."""
    if browser := getattr(request, "new_browser", ""):
        response.set_cookie(
            BROWSER_COOKIE,
            browser,
            max_age=settings.SESSION_COOKIE_AGE,
            secure=settings.SESSION_COOKIE_SECURE,
            httponly=True,
            samesite="Lax",
        )


def linked_to(user_id: int, kinds: Collection[str]) -> dict[int, str]:
    """Return the other accounts that share one of these kinds of mark with the user, and which.

    A browser is named in preference to an address.
    """
    is_current = ~Q(kind=Mark.Kind.ADDRESS) | Q(seen_at__gt=timezone.now() - ADDRESS_MEMORY)
    current = Mark.objects.recent().filter(is_current, kind__in=kinds)
    shared = current.filter(digest__in=current.filter(user=user_id).values("digest"))
    return dict(shared.exclude(user=user_id).order_by("kind").values_list("user", "kind"))


def forget_old_marks() -> None:
    since = timezone.now() - MARK_MEMORY
    Mark.objects.filter(seen_at__lte=since).delete()
    User.predecessors.through.objects.filter(to_user__erased_at__lte=since).delete()
