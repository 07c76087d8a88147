"""What accounts add to every request: the club, the language, bans, marks, renewal and caching."""

from django.contrib.auth import SESSION_KEY, logout
from django.http import HttpRequest, HttpResponseBase
from django.utils import timezone, translation
from django.utils.cache import add_never_cache_headers

from accounts.access import View, registered_user_of, user_of
from accounts.auth.sessions import RENEWED_ON, renew, today
from accounts.guards import sanctioned_page
from accounts.models import Sanction, User
from accounts.services.club import current_club
from accounts.services.marks import note_marks, set_browser_cookie
from accounts.services.preferences import preferences_of
from accounts.services.sanctions import sanction_on


def club_middleware(get_response: View) -> View:
    """Read the site's settings for the request, and keep search engines off a closed site."""

    def respond(request: HttpRequest) -> HttpResponseBase:
        vars(request)["club"] = club = current_club()
        with timezone.override(club.zone):
            response = get_response(request)
        if club.is_members_only:
            response["X-Robots-Tag"] = "noindex, nofollow"
        return response

    return respond


def private_middleware(get_response: View) -> View:
    """Keep a player's pages out of every cache, or Back would show them after signing out.

    A view that holds nothing of theirs may say otherwise.
    """

    def respond(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        if user_of(request) and "Cache-Control" not in response:
            add_never_cache_headers(response)
        return response

    return respond


def renewal_middleware(get_response: View) -> View:
    """Renew the session, and a guest's last visit, on each day's first request.

    Django's `SESSION_SAVE_EVERY_REQUEST` would write to the database for every page.
    """

    def respond(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        # A request to the API has a user and no session, if it came with a token.
        user = user_of(request) if SESSION_KEY in request.session else None
        if user and request.session.get(RENEWED_ON) != today():
            renew(request)
            if user.is_guest:
                guests = User.objects.filter(is_guest=True, is_active=True)
                guests.filter(pk=user.pk).update(last_login=timezone.now())
        return response

    return respond


def marks_middleware(get_response: View) -> View:
    """Note where a registered player comes from, before any view could match them."""

    def respond(request: HttpRequest) -> HttpResponseBase:
        if SESSION_KEY in request.session and (user := registered_user_of(request)):
            note_marks(request, user)
        response = get_response(request)
        set_browser_cookie(request, response)
        return response

    return respond


def language_middleware(get_response: View) -> View:
    """Use the account's language in preference to the browser's."""

    def respond(request: HttpRequest) -> HttpResponseBase:
        if language := preferences_of(user_of(request)).language:
            translation.activate(language)
            request.LANGUAGE_CODE = language
        return get_response(request)

    return respond


def ban_middleware(get_response: View) -> View:
    """Turn a banned user away.

    A guest stays signed in, or their next click would make a new guest.
    """

    def respond(request: HttpRequest) -> HttpResponseBase:
        user = user_of(request)
        if user and (ban := sanction_on(user.pk, Sanction.Kind.BAN)):
            if not user.is_guest:
                logout(request)
            return sanctioned_page(request, ban)
        return get_response(request)

    return respond
