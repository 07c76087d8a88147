"""allauth's pages, where guests need other treatment than it gives them."""

from typing import Any

import msgspec
from allauth.account import views as allauth
from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views import i18n
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.access import registered_user_of, user_of, with_player
from accounts.forms import LoginForm, SignupForm, TokenForm
from accounts.models import NAME_TAKEN, User
from accounts.posting import form_methods
from accounts.preferences import change_preferences
from accounts.signals import guest_abandoned
from accounts.tokens import MAX_TOKENS, issue_token, revoke_token


class _Entrance:
    """Open to guests, whom allauth would turn away as signed in already."""

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if registered_user_of(request):
            return redirect(settings.LOGIN_REDIRECT_URL)
        return super().dispatch(request, *args, **kwargs)  # type: ignore[misc]


class LoginView(_Entrance, allauth.LoginView):  # type: ignore[misc]
    def form_valid(self, form: LoginForm) -> Any:
        if guest := user_of(self.request):
            guest_abandoned.send(User, user_id=guest.pk)
        return super().form_valid(form)


class SignupView(_Entrance, allauth.SignupView):  # type: ignore[misc]
    def form_valid(self, form: SignupForm) -> Any:
        """Two people may ask for one name at the same moment."""
        try:
            return super().form_valid(form)
        except IntegrityError:
            form.add_error("username", NAME_TAKEN)
            return self.form_invalid(form)


@require_safe
@never_cache
@with_player
def account(request: HttpRequest, user: User) -> HttpResponse:
    return render(request, "account/overview.html")


@form_methods
@never_cache
@with_player
def tokens(request: HttpRequest, user: User) -> HttpResponse:
    if "revoke" in request.POST:
        revoke_token(user, request.POST["revoke"])
        return redirect("tokens")
    form, token = TokenForm(request.POST if "label" in request.POST else None), None
    if form.is_valid():
        if token := issue_token(user, form.cleaned_data["label"]):
            form = TokenForm()
        else:
            form.add_error(None, _("You have %d tokens already. Revoke one first.") % MAX_TOKENS)
    context = {"form": form, "token": token, "tokens": user.tokens.order_by("pk")}
    return render(request, "account/tokens.html", context)


def staff_login(request: HttpRequest) -> HttpResponse:
    """Staff sign in where players do, under the same limits."""
    user = registered_user_of(request)
    if user and not user.is_staff:
        raise PermissionDenied
    if user:
        return redirect("admin:index")
    return redirect_to_login(request.GET.get("next") or reverse("admin:index"))


@require_POST
def preferences(request: HttpRequest) -> HttpResponse:
    """Takes a JSON object of the settings to change."""
    if (user := user_of(request)) is None:
        raise PermissionDenied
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
