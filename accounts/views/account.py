"""A player's own pages: the account, the inbox, tokens and settings."""

from typing import Any, Final

import msgspec
from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views import i18n
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.access import user_of, with_registered_user
from accounts.auth.api_tokens import MAX_TOKENS, issue_token, revoke_token
from accounts.forms import TokenForm
from accounts.models import User
from accounts.services.preferences import MAX_PREFERENCES_BYTES, change_preferences
from accounts.settings_form import PreferencesForm
from common.forms import form_methods, post_data
from common.paging import page_of

MESSAGES_A_PAGE: Final = 50
NEW_TOKEN: Final = "new_token"  # noqa: S105
"""Where the session carries a token to the one page that shows it."""


@require_safe
@never_cache
@with_registered_user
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
@with_registered_user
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


@require_safe
@never_cache
def settings_page(request: HttpRequest) -> HttpResponse:
    if (user := user_of(request)) is None:
        return redirect_to_login(request.path)
    return render(request, "account/settings.html", {"settings_form": PreferencesForm(user)})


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
