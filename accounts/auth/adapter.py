"""Where django-allauth is told of guests and of our names."""

from functools import partial
from typing import Any, Final

from allauth.account.adapter import DefaultAccountAdapter
from allauth.core import ratelimit
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import authenticate
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.access import user_of
from accounts.auth.mail import note_failure, own_url
from accounts.guards import sanctioned_page
from accounts.models import NAME_TAKEN, Club, Sanction, User, is_name_taken, validate_name
from accounts.names.lookalikes import is_label
from accounts.names.spelling import name_key
from accounts.services.club import club_of, current_club
from accounts.services.marks import marks_of
from accounts.services.sanctions import sanction_on
from accounts.services.succession import FOLLOWS_DELETED, take_over_from_deleted
from accounts.signals import guest_signed_in
from common.db.locks import named_lock

LINK_SENT: Final = "account/messages/email_confirmation_sent.txt"
CONFIRMATION_FAILED: Final = _(
    "Your account has the address, but the email to confirm it could not be sent. "
    "You can try again under Account."
)
MAIL_FAILED: Final = _("The email could not be sent. Try again later, or ask the site's staff.")


class NameTaken(Exception):
    """Someone took the name between the form's check and the saving."""


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = DefaultAccountAdapter.error_messages | {
        "username_password_mismatch": _("That name and password do not match."),
        "enter_current_password": _("That is not your password."),
        "incorrect_password": _("That is not your password."),
        "too_many_login_attempts": _("Too many wrong passwords. Try again in five minutes."),
    }

    def new_user(self, request: HttpRequest) -> User:
        """Reuse a guest's row when they register, so that they keep their history and seat."""
        if not request.user.is_authenticated:
            return User()
        user = User.objects.get(pk=request.user.pk)
        user.is_guest, user.nickname, user.last_login = False, "", timezone.now()
        return user

    def save_user(self, request: HttpRequest, user: User, form: Any, commit: bool = True) -> User:
        """Save the user, checking the name again under a lock, since hashing the password takes a
        while.
        """
        super().save_user(request, user, form, commit=False)
        if club_of(request).access == Club.Access.APPROVED:
            user.standing, user.note = User.Standing.APPLICANT, form.cleaned_data.get("note", "")
        with named_lock("sign-up"):
            has_signed_up = User.objects.filter(pk=user.pk, is_guest=False).exists()
            if has_signed_up or is_name_taken(user.username):
                raise NameTaken
            user.save()
            take_over_from_deleted(user, marks_of(request))
        if user.has_predecessor:
            messages.info(request, FOLLOWS_DELETED)
        return user

    def login(self, request: HttpRequest, user: User) -> None:
        if (guest := user_of(request)) and guest.is_guest and guest != user:
            # One lock for all, since two guests who were partners change the same rows.
            with named_lock("guest-sign-in"):
                guest_signed_in.send(User, guest_id=guest.pk, user_id=user.pk)
        super().login(request, user)

    def pre_login(self, request: HttpRequest, user: User, **options: Any) -> Any:
        if ban := sanction_on(user.pk, Sanction.Kind.BAN):
            return sanctioned_page(request, ban)
        return super().pre_login(request, user, **options)

    def clean_username(self, username: str, shallow: bool = False) -> str:
        validate_name(username)
        if is_label(username) or is_name_taken(username):
            raise ValidationError(NAME_TAKEN, code="taken")
        return username

    def authenticate(self, request: HttpRequest, **credentials: Any) -> Any:
        """Check the password, and count only a wrong one.

        allauth would count each attempt until it proved right. The limit is asked again after the
        hash, so guesses sent together gain nothing.
        """
        key = _attempts_key(credentials.get("username", ""))
        count = partial(ratelimit.consume, request, action="login_failed", key=key)
        if count(dry_run=True):
            user = authenticate(request, **credentials)
            if count(dry_run=True) and (user or count()):
                return user
        raise self.validation_error("too_many_login_attempts")

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("account")

    def should_send_confirmation_mail(self, *arguments: Any) -> bool:
        return settings.SENDS_MAIL and bool(super().should_send_confirmation_mail(*arguments))

    def format_email_subject(self, subject: str) -> str:
        return f"[{current_club()}] {subject}"

    def get_reset_password_from_key_url(self, key: str) -> str:
        return own_url(self.request, super().get_reset_password_from_key_url(key))

    def get_email_confirmation_url(self, request: HttpRequest, emailconfirmation: Any) -> str:
        return own_url(request, super().get_email_confirmation_url(request, emailconfirmation))

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        """Send a mail.

        A failure is noted on the request and not raised, so that a sign-up still succeeds.
        """
        try:
            super().send_mail(template_prefix, email, context)
        except OSError as error:
            note_failure(error)
            self.request.has_mail_failed = True

    def add_message(
        self, request: HttpRequest, level: int, message_template: str = "", *args: Any, **more: Any
    ) -> None:
        """Say that a link was sent only if it was. allauth would say so in any case."""
        if message_template == LINK_SENT and has_mail_failed(request):
            messages.error(request, CONFIRMATION_FAILED)
        elif message_template != LINK_SENT or settings.SENDS_MAIL:
            super().add_message(request, level, message_template, *args, **more)


def _attempts_key(name: str) -> str:
    """Return what wrong passwords are counted under.

    Guesses count against one password of one name, so any reset lifts a lockout.
    """
    hashes = User.objects.filter(name_key=name_key(name)).values_list("password", flat=True)
    return f"{name_key(name)}:{hashes.first()}"


def has_mail_failed(request: HttpRequest) -> bool:
    return getattr(request, "has_mail_failed", False)
