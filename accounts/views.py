"""allauth's pages, where guests need other treatment than it gives them."""

from functools import wraps
from typing import Any, Final

import msgspec
from allauth.account import views as allauth
from allauth.account.utils import get_next_redirect_url
from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied, ValidationError
from django.db.models import Q
from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views import i18n
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.access import View, player_required, registered_user_of, user_of
from accounts.auth.adapter import MAIL_FAILED, NameTaken, has_mail_failed
from accounts.auth.api_tokens import MAX_TOKENS, issue_token, revoke_token
from accounts.forms import LoginForm, ResetPasswordForm, SignupForm, TokenForm
from accounts.models import NAME_TAKEN, User
from accounts.names.spelling import name_key
from accounts.services.preferences import MAX_PREFERENCES_BYTES, change_preferences
from accounts.services.users import REPEATS_WITHIN
from accounts.settings_form import SettingsForm
from common.forms import form_methods, post_data
from common.paging import page_of

MESSAGES_A_PAGE: Final = 50
NEW_TOKEN: Final = "new_token"  # noqa: S105
"""Where the session carries a token to the one page that shows it."""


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


@require_safe
@never_cache
@player_required
def account(request: HttpRequest, user: User) -> HttpResponse:
    return render(request, "account/overview.html")


@require_safe
@never_cache
def inbox(request: HttpRequest) -> HttpResponse:
    """Show the inbox, and mark what is shown as read. A guest has one too."""
    if (user := user_of(request)) is None:
        return redirect_to_login(request.path)
    page = page_of(request, user.inbox.all(), MESSAGES_A_PAGE)
    if request.method == "GET" and (unread := [each.pk for each in page.rows if not each.is_read]):
        user.inbox.filter(pk__in=unread).update(is_read=True)
    return render(request, "account/inbox.html", {"page": page})


@form_methods
@never_cache
@player_required
def tokens(request: HttpRequest, user: User) -> HttpResponse:
    if "revoke" in request.POST:
        revoke_token(user, request.POST["revoke"])
        return redirect("tokens")
    form = TokenForm(post_data(request))
    if form.is_valid():
        label = form.cleaned_data["label"]
        if token := issue_token(user, label):
            request.session[NEW_TOKEN] = token
        if made := user.tokens.filter(label=label).last():
            return redirect(reverse("tokens", query={"made": made.pk}))
        form.add_error(None, _("You have %d tokens already. Revoke one first.") % MAX_TOKENS)
    mine = list(user.tokens.order_by("pk"))
    context = {
        "form": form,
        "tokens": mine,
        "token": request.session.pop(NEW_TOKEN, None),
        "made": next((each for each in mine if str(each.pk) == request.GET.get("made")), None),
    }
    return render(request, "account/tokens.html", context)


def staff_login(request: HttpRequest) -> HttpResponse:
    """Send staff to sign in where players do, under the same limits."""
    user = registered_user_of(request)
    if user and not user.is_staff:
        raise PermissionDenied
    if user:
        return redirect("admin:index")
    return redirect_to_login(request.GET.get("next") or reverse("admin:index"))


@require_safe
@never_cache
def settings_page(request: HttpRequest) -> HttpResponse:
    if (user := user_of(request)) is None:
        return redirect_to_login(request.path)
    return render(request, "account/settings.html", {"settings_form": SettingsForm(user)})


@require_POST
def preferences(request: HttpRequest) -> HttpResponse:
    """Change the settings that a JSON object names."""
    if (user := user_of(request)) is None:
        raise PermissionDenied
    if len(request.body) > MAX_PREFERENCES_BYTES:
        return JsonResponse({"error": f"over {MAX_PREFERENCES_BYTES} bytes"}, status=413)
    try:
        change_preferences(user.pk, msgspec.json.decode(request.body, type=dict[str, Any]))
    except (msgspec.DecodeError, RecursionError) as error:
        return JsonResponse({"error": str(error)}, status=400)
    return HttpResponse(status=204)


def set_language(request: HttpRequest) -> HttpResponse:
    user, language = user_of(request), request.POST.get("language", "")
    if user and language in dict(settings.LANGUAGES):
        change_preferences(user.pk, {"language": language})
    return i18n.set_language(request)
