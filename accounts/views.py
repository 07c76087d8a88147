"""allauth's pages, where guests need other treatment than it gives them."""

from typing import Any

from allauth.account import views as allauth
from django.conf import settings
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.access import registered_user_of, with_player
from accounts.forms import SignupForm
from accounts.models import NAME_TAKEN, User


class _Entrance:
    """Open to guests, whom allauth would turn away as signed in already."""

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if registered_user_of(request):
            return redirect(settings.LOGIN_REDIRECT_URL)
        return super().dispatch(request, *args, **kwargs)  # type: ignore[misc]


class LoginView(_Entrance, allauth.LoginView):  # type: ignore[misc]
    pass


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
