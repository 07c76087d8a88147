"""The link that makes the first staff account. There is never a default password."""

from datetime import timedelta
from typing import Any, Final

from django.contrib.auth import login
from django.core import signing
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from accounts.access import registered_user_of
from accounts.auth.adapter import NameTaken
from accounts.forms import SignupForm
from accounts.models import User
from common.forms import form_methods, post_data
from shengji.console import staff_log
from shengji.console.models import StaffAction

LIFE: Final = timedelta(days=1)

_signer: Final = signing.TimestampSigner(salt="first-run", sep=".")


def first_run_path() -> str | None:
    token = _token()
    return reverse("first_run", args=[_signer.sign(token)]) if token else None


@form_methods
@never_cache
@sensitive_post_parameters()
def first_run(request: HttpRequest, key: str) -> HttpResponse:
    """Create the first superuser, or promote the visitor if they have signed up already."""
    user = registered_user_of(request)
    form = None if user else SignupForm(post_data(request), is_for_staff=True)
    try:
        if (token := _signer.unsign(key, LIFE)) != _token():
            raise signing.BadSignature
        if request.method != "POST" or (form and not form.is_valid()):
            return render(request, "console/first_run.html", {"form": form})
        with transaction.atomic():
            first: Any = form.save(request) if form else user
            User.objects.filter(pk=first.pk).update(is_staff=True, is_superuser=True)
            staff_log.note(first, "first-run", first, token=token)
    except (signing.BadSignature, IntegrityError, NameTaken):
        return render(request, "console/spent_link.html", status=410)
    login(request, first)
    return redirect("admin:index")


def _token() -> str | None:
    """Return the link's token while the site has no staff.

    It differs each time, so a used link never works again.
    """
    if User.objects.filter(is_staff=True, is_active=True).exists():
        return None
    return str(StaffAction.objects.filter(action="first-run").count())
