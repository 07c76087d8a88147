"""Where django-allauth is told of guests and of our names."""

import logging
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.conf import settings
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.models import NAME_TAKEN, Sanction, User, validate_name
from accounts.names import is_reserved, name_key
from accounts.sanctions import sanction_on, sanctioned_page

logger = logging.getLogger(__name__)


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = DefaultAccountAdapter.error_messages | {
        "username_password_mismatch": _("That name and password do not match."),
        "enter_current_password": _("That is not your password."),
        "incorrect_password": _("That is not your password."),
        "too_many_login_attempts": _("Too many wrong passwords. Try again in five minutes."),
    }

    def new_user(self, request: HttpRequest) -> User:
        """A guest who registers stays the same user, and so keeps their history and seat."""
        if not request.user.is_authenticated:
            return User()
        user = User.objects.get(pk=request.user.pk, is_guest=True)
        user.is_guest, user.nickname = False, ""
        return user

    def pre_login(self, request: HttpRequest, user: User, **options: Any) -> Any:
        if ban := sanction_on(user.pk, Sanction.Kind.BAN):
            return sanctioned_page(request, ban)
        return super().pre_login(request, user, **options)

    def clean_username(self, username: str, shallow: bool = False) -> str:
        validate_name(username)
        if is_reserved(username) or User.objects.filter(name_key=name_key(username)).exists():
            raise ValidationError(NAME_TAKEN)
        return username

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: Any) -> str:
        """allauth's own has the request's host in it, which the sender chooses."""
        return name_key(credentials.get("username") or credentials.get("email", ""))

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("account")

    def should_send_confirmation_mail(self, *arguments: Any) -> bool:
        return settings.SENDS_MAIL and bool(super().should_send_confirmation_mail(*arguments))

    def format_email_subject(self, subject: str) -> str:
        return f"[{_('Shengji')}] {subject}"

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        """An account is made even if its first mail cannot be sent."""
        try:
            super().send_mail(template_prefix, email, context)
        except OSError as error:
            logger.error("A mail could not be sent: %r", error)
            messages.error(self.request, _("The email could not be sent. Try again later."))
