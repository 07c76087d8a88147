"""Who is asking."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponseBase

from accounts.models import User

View = Callable[..., HttpResponseBase]


def user_of(request: HttpRequest) -> User | None:
    """Return the guest or registered player who made the request, if any."""
    # A request that is refused before the middleware reaches it has no user at all.
    user = getattr(request, "user", None)
    return user if isinstance(user, User) else None


def registered_user_of(request: HttpRequest) -> User | None:
    user = user_of(request)
    return user if user and user.is_registered else None


def registered_only(view: View) -> View:
    """Send anyone without an account to sign in. Django's `login_required` lets a guest through."""

    @wraps(view)
    def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if registered_user_of(request) is None:
            return redirect_to_login(request.get_full_path())
        return view(request, *args, **kwargs)

    return guarded


def with_registered_user(view: View) -> View:
    """Do as `registered_only`, and pass the view the user after the request."""

    @registered_only
    @wraps(view)
    def given(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        return view(request, registered_user_of(request), *args, **kwargs)

    return given
