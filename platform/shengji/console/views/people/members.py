"""The pages that bring members in: the invitation, and the printable sheet of sign-in links."""

from typing import Any, NamedTuple

from django.conf import settings
from django.contrib.admin import AdminSite
from django.core.exceptions import PermissionDenied
from django.db.models import Count, Max
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port, validate_host
from django.shortcuts import render
from django.urls import reverse
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.auth.sign_in_links import (
    MAKE_SIGN_IN_LINKS,
    is_unspent,
    may_make_link,
    path_of,
    unexpired_links,
)
from accounts.models import SignInLink
from accounts.services.club import stored_club
from common.links import qr_code_of, url_for_others
from shengji.console.actions.people.members import MANAGE_MEMBERS, ReplaceInvitation
from shengji.console.actions.people.sign_in_links import PasteRoster, RenewSignInLinks
from shengji.console.views.base import available_actions


class Scannable(NamedTuple):
    url: str
    svg: SafeString


class Slip(NamedTuple):
    link: SignInLink
    code: Scannable


@require_safe
def invitation(request: HttpRequest, site: AdminSite) -> HttpResponse:
    if not request.user.has_perm(MANAGE_MEMBERS):
        raise PermissionDenied
    mine = unexpired_links().filter(made_by=request.user.pk or 0, used_at=None)
    context = {
        "title": _("Bring members in"),
        "code": _scannable(request, reverse("invitation", args=[stored_club().invitation_key])),
        "is_local_only": _is_local_only(request),
        "sheets": mine.values("sheet")
        .annotate(unused=Count("pk"), until=Max("expires_at"))
        .order_by("-until"),
        "invitation_links": available_actions(request, [ReplaceInvitation], None),
        "roster_links": available_actions(request, [PasteRoster, RenewSignInLinks], None),
    }
    return render(request, "console/invitation.html", site.each_context(request) | context)


@require_safe
def sign_in_sheet(request: HttpRequest, sheet: str) -> HttpResponse:
    """Show a sheet's unused links, only to whoever made them, so that it can be printed again."""
    staff: Any = request.user
    if not staff.has_perm(MAKE_SIGN_IN_LINKS):
        raise PermissionDenied
    links = unexpired_links().filter(sheet=sheet, made_by=staff, used_at=None).order_by("user")
    context = {
        "slips": [
            Slip(each, _scannable(request, path_of(each)))
            for each in links
            if is_unspent(each) and may_make_link(staff, each.user)
        ],
        "is_local_only": _is_local_only(request),
    }
    return render(request, "console/sign_in_sheet.html", context)


def _scannable(request: HttpRequest, path: str) -> Scannable:
    url = url_for_others(request, path)
    return Scannable(url, SafeString(qr_code_of(url).decode()))


def _is_local_only(request: HttpRequest) -> bool:
    host, _port = split_domain_port(request.get_host())
    return not settings.HOME_NETWORK_URL and validate_host(host, settings.LOOPBACK_HOSTS)
