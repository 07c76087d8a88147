"""allauth's pages, where guests need other treatment than it gives them."""

from functools import wraps
from typing import Any

from allauth.account import views as allauth
from allauth.account.utils import get_next_redirect_url
from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied, ValidationError
from django.db.models import Q
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone

from accounts.access import View, registered_user_of
from accounts.auth.adapter import MAIL_FAILED, NameTaken, has_mail_failed
from accounts.forms import LoginForm, ResetPasswordForm, SignupForm
from accounts.models import NAME_TAKEN, User
from accounts.names.spelling import name_key
from accounts.services.users import REPEATS_WITHIN


class _OpenToGuests:
    """Open to guests, whom allauth would turn away as signed in already."""

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if registered_user_of(request):
            return redirect(get_next_redirect_url(request) or settings.LOGIN_REDIRECT_URL)
        return super().dispatch(request, *args, **kwargs)  # type: ignore[misc]


class LoginView(_OpenToGuests, allauth.LoginView):  # type: ignore[misc]
    """Signs in. The adapter moves a guest's rounds to the account."""


class SignupView(_OpenToGuests, allauth.SignupView):  # type: ignore[misc]
    def form_valid(self, form: SignupForm) -> Any:
        try:
            return super().form_valid(form)
        except NameTaken:
            form.add_error("username", ValidationError(NAME_TAKEN, code="taken"))
            return self.form_invalid(form)

    def form_invalid(self, form: SignupForm) -> Any:
        """Sign in instead, if this form was sent twice and its account has just been made."""
        name = form.data.get("username", "")
        if form.has_error("username", "taken") and _has_just_arrived(name):
            credentials = {"login": name, "password": form.data.get("password1")}
            if (login := LoginForm(credentials, request=self.request)).is_valid():
                return login.login(self.request, self.get_success_url())
        return super().form_invalid(form)


def _has_just_arrived(name: str) -> bool:
    since = timezone.now() - REPEATS_WITHIN
    is_recent = Q(date_joined__gt=since) | Q(last_login__gt=since)
    return User.objects.filter(is_recent, name_key=name_key(name)).exists()


class _MailedLink:
    request: HttpRequest

    def logout(self) -> None:
        """Sign out only a registered player.

        A guest must stay one until signing in moves their rounds.
        """
        if registered_user_of(self.request):
            super().logout()  # type: ignore[misc]


class NewPasswordView(_MailedLink, allauth.PasswordResetFromKeyView):  # type: ignore[misc]
    """Signs the person in when the password is set."""


class ConfirmEmailView(_MailedLink, allauth.ConfirmEmailView):  # type: ignore[misc]
    """Confirms an address, and signs nobody in."""


class PasswordResetView(allauth.PasswordResetView):  # type: ignore[misc]
    def form_valid(self, form: ResetPasswordForm) -> Any:
        response = super().form_valid(form)
        if has_mail_failed(self.request):
            form.add_error(None, MAIL_FAILED)
            return self.form_invalid(form)
        return response


def needs_mail(view: View) -> View:
    """Replace a page of the password reset with advice to ask staff, if there is no mail server."""

    @wraps(view)
    def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if settings.SENDS_MAIL:
            return view(request, *args, **kwargs)
        return render(request, "account/ask_staff.html")

    return guarded


def staff_login(request: HttpRequest) -> HttpResponse:
    """Send staff to sign in where players do, under the same limits."""
    user = registered_user_of(request)
    if user and not user.is_staff:
        raise PermissionDenied
    if user:
        return redirect("admin:index")
    return redirect_to_login(request.GET.get("next") or reverse("admin:index"))
