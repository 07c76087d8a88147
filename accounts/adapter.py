"""Where django-allauth is told of guests and of our names."""

from typing import Any, Final

from allauth.account.adapter import DefaultAccountAdapter
from django.conf import settings
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.mail import note_failure, own_url
from accounts.models import NAME_TAKEN, Sanction, User, validate_name
from accounts.names import is_reserved, name_key
from accounts.sanctions import sanction_on, sanctioned_page

LINK_SENT: Final = "account/messages/email_confirmation_sent.txt"
MAIL_FAILED: Final = _("The email could not be sent. Try again later, or ask the site's staff.")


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
        """Guesses count against one password of one name, so any reset lifts a lockout.

        allauth's own key has the request's host in it, which the sender chooses.
        """
        key = name_key(credentials.get("username") or credentials.get("email", ""))
        hashes = User.objects.filter(name_key=key).values_list("password", flat=True)
        return f"{key}:{hashes.first()}"

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("account")

    def should_send_confirmation_mail(self, *arguments: Any) -> bool:
        return settings.SENDS_MAIL and bool(super().should_send_confirmation_mail(*arguments))

    def format_email_subject(self, subject: str) -> str:
        return f"[{_('Shengji')}] {subject}"

    def get_reset_password_from_key_url(self, key: str) -> str:
        return own_url(self.request, super().get_reset_password_from_key_url(key))

    def get_email_confirmation_url(self, request: HttpRequest, emailconfirmation: Any) -> str:
        return own_url(request, super().get_email_confirmation_url(request, emailconfirmation))

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        """A failure is noted on the request and not raised, so that a sign-up still succeeds."""
        try:
            super().send_mail(template_prefix, email, context)
        except OSError as error:
            note_failure(error)
            self.request.has_mail_failed = True

    def add_message(
        self, request: HttpRequest, level: int, message_template: str = "", *args: Any, **more: Any
    ) -> None:
        """allauth says that a link has been sent whether or not it went."""
        if message_template == LINK_SENT and has_mail_failed(request):
            messages.error(request, MAIL_FAILED)
        elif message_template != LINK_SENT or settings.SENDS_MAIL:
            super().add_message(request, level, message_template, *args, **more)


def has_mail_failed(request: HttpRequest) -> bool:
    return getattr(request, "has_mail_failed", False)
