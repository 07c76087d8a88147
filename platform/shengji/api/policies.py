"""Authentication, paging and throttles."""

from typing import Any

from django.core.cache import caches
from django.utils.translation import gettext as _
from drf_spectacular.authentication import TokenScheme
from rest_framework import authentication, exceptions, pagination, permissions, throttling
from rest_framework.request import Request

from accounts.auth.api_tokens import user_with_token
from accounts.models import User


class BearerAuthentication(authentication.TokenAuthentication):
    keyword = "Bearer"

    def authenticate_credentials(self, key: str) -> tuple[User, None]:
        if (user := user_with_token(key)) is None:
            raise exceptions.AuthenticationFailed(_("That token is unknown, or has been revoked."))
        return user, None


class BearerScheme(TokenScheme):  # type: ignore[no-untyped-call]
    target_class = "shengji.api.policies.BearerAuthentication"
    priority = 1


class IsRegistered(permissions.BasePermission):
    def has_permission(self, request: Request, view: Any) -> bool:
        return isinstance(request.user, User) and request.user.is_registered


class NewestFirst(pagination.CursorPagination):
    ordering = "-id"
    page_size = 50
    page_size_query_param = "limit"
    max_page_size: int = 200

    def decode_cursor(self, request: Request) -> pagination.Cursor | None:
        cursor = super().decode_cursor(request)
        position = "0" if cursor is None or cursor.position is None else str(cursor.position)
        if not (position.isascii() and position.isdigit() and len(position) < 19):
            raise exceptions.NotFound(self.invalid_cursor_message)
        return cursor


class Throttle(throttling.UserRateThrottle):
    """Limits requests by user, or else by address. Each process counts for itself, in memory."""

    cache = caches["memory"]
