"""The links by which members come in: the site's invitation, and a player's own sign-in link."""

from typing import Any

from allauth.account.utils import perform_login
from django.contrib import messages
from django.contrib.auth import logout, update_session_auth_hash
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from accounts.access import registered_user_of, with_registered_user
from accounts.auth.sign_in_links import is_link_of, is_unspent, link_with_key, spend
from accounts.forms import ApplicationForm, NewPasswordForm, SignupForm
from accounts.models import Club, User
from accounts.services.club import club_of
from accounts.views.signing_in import SignupView
from common.forms import form_methods, post_data


class InvitationView(SignupView):
    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if not constant_time_compare(kwargs["key"], club_of(request).invitation_key):
            return render(request, "account/old_invitation.html", status=410)
        return super().dispatch(request, *args, **kwargs)

    def get_form_class(self) -> type[SignupForm]:
        needs_approval = club_of(self.request).access == Club.Access.APPROVED
        return ApplicationForm if needs_approval else SignupForm


@form_methods
@never_cache
def sign_in_by_link(request: HttpRequest, key: str) -> HttpResponseBase:
    """Only a press signs in, since chat apps open links by themselves."""
    link, present = link_with_key(key), registered_user_of(request)
    browser = request.META.get("CSRF_COOKIE", "")
    if link and request.method == "POST" and (player := spend(link, browser)):
        if present:
            logout(request)
        signed_in: HttpResponseBase = perform_login(
            request, player, redirect_url=reverse("choose_password")
        )
        return signed_in
    if link and is_unspent(link) and request.method != "POST":
        return render(
            request, "account/sign_in_link.html", {"player": link.user, "present": present}
        )
    # People keep the slip, and scan it again to come back.
    if present and is_link_of(present, key):
        return redirect("lobby")
    return render(request, "account/spent_link.html", status=410)


@form_methods
@never_cache
@sensitive_post_parameters()
@with_registered_user
def choose_password(request: HttpRequest, user: User) -> HttpResponse:
    """Welcome someone who has come by a link, and so has no password."""
    if user.has_usable_password():
        return redirect("lobby")
    form = NewPasswordForm(post_data(request), user=user)
    if form.is_valid():
        form.save()
        update_session_auth_hash(request, user)
        messages.success(request, _("Your password is set."))
        return redirect("lobby")
    return render(request, "account/choose_password.html", {"form": form})
