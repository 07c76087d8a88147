"""The pages on which a player downloads their data or deletes their account."""

from django.contrib import messages
from django.contrib.auth import logout
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_safe

from accounts.access import with_registered_user
from accounts.forms import ConfirmNameForm, ConfirmPasswordForm
from accounts.models import User
from common.downloads import Download, read_as_sent
from common.forms import form_methods, post_data
from games.tables.wording import FINISH_FIRST
from shengji import personal_data
from shengji.account_export import export_parts


@require_safe
@never_cache
@with_registered_user
def export_account(request: HttpRequest, user: User) -> Download:
    return Download(
        read_as_sent(export_parts(user)),
        content_type="application/json",
        headers={"Content-Disposition": f'attachment; filename="shengji-player-{user.pk}.json"'},
    )


@form_methods
@sensitive_post_parameters()
@never_cache
@with_registered_user
def delete_account(request: HttpRequest, user: User) -> HttpResponse:
    form_class = ConfirmPasswordForm if user.has_usable_password() else ConfirmNameForm
    form = form_class(post_data(request), user=user)
    if form.is_valid():
        if personal_data.delete(user):
            logout(request)
            messages.success(request, _("Your account has been deleted."))
            return redirect("landing")
        form.add_error(None, FINISH_FIRST)
    return render(request, "account/delete.html", {"form": form})
