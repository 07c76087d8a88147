"""The gate of a site that is for members. Every route is shut unless it is listed here."""

from typing import Any, Final

from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import render
from django.utils.cache import add_never_cache_headers
from django.utils.deprecation import MiddlewareMixin

from accounts.access import View, user_of
from accounts.auth.api_tokens import user_with_token
from accounts.services.club import admits, club_of
from shengji.api.errors import members_only

OPEN_ROUTES: Final = frozenset({
    # What the site says of itself, and what pages need.
    "terms", "privacy", "robots", "manifest", "favicon", "words", "set_language",
    # The ways in.
    "invitation", "sign_in_link", "first_run", "staff_login", "account_login", "mfa_authenticate",
    "account_inactive", "account_confirm_email", "account_reset_password",
    "account_reset_password_done", "account_reset_password_from_key",
    "account_reset_password_from_key_done",
    # What an applicant or a removed member may do about their own account.
    "account_logout", "choose_password", "export_account", "delete_account",
})  # fmt: skip


class MembersOnlyMiddleware(MiddlewareMixin):
    def process_view(
        self, request: HttpRequest, view: View, *_arguments: Any
    ) -> HttpResponseBase | None:
        club, route = club_of(request), request.resolver_match
        if admits(club, user_of(request)) or (route and route.view_name in OPEN_ROUTES):
            return None
        if not request.path.startswith("/api/v1/"):
            status = 200 if route and route.view_name == "landing" else 403
            refusal: HttpResponseBase = render(request, "account/members_only.html", status=status)
        else:
            scheme, _space, token = request.headers.get("Authorization", "").partition(" ")
            if scheme.lower() == "bearer" and admits(club, user_with_token(token.strip())):
                return None
            refusal = members_only()
        add_never_cache_headers(refusal)
        return refusal
