"""The links by which members come in: the site's invitation, and a player's own sign-in link."""

from datetime import timedelta
from typing import Any, Final

from allauth.account.utils import perform_login
from django.contrib import messages
from django.contrib.auth import logout, update_session_auth_hash
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from accounts.access import player_required, registered_user_of
from accounts.auth.sign_in_links import is_link_of, link_with_key, spend
from accounts.forms import ApplicationForm, NewPasswordForm, SignupForm
from accounts.models import Club, User
from accounts.services.club import club_of
from accounts.views.signing_in import SignupView
from common.forms import form_methods, post_data

CAME_BY_LINK: Final = "came_by_link"
"""Where the session notes who has just used a link, and when."""
TIME_TO_CHOOSE: Final = timedelta(hours=1)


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
    if link and request.method == "POST" and spend(link, request.META.get("CSRF_COOKIE", "")):
        if present and present != link.user:
            logout(request)
        request.session[CAME_BY_LINK] = [link.user_id, timezone.now().timestamp()]
        signed_in: HttpResponseBase = perform_login(
            request, link.user, redirect_url=reverse("choose_password")
        )
        return signed_in
    if link and not link.used_at and request.method != "POST":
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
@player_required
def choose_password(request: HttpRequest, user: User) -> HttpResponse:
    """Let someone who has just come by a link set a password without knowing the old one."""
    user_id, at = request.session.get(CAME_BY_LINK, (None, 0))
    if user_id != user.pk or timezone.now().timestamp() > at + TIME_TO_CHOOSE.total_seconds():
        return redirect("account")
    form = NewPasswordForm(post_data(request), user=user)
    if form.is_valid():
        form.save()
        update_session_auth_hash(request, user)
        del request.session[CAME_BY_LINK]
        messages.success(request, _("Your password is set."))
        return redirect("lobby")
    return render(request, "account/choose_password.html", {"form": form})
