"""A cookie by which the server knows a seated player's requests before it reads the database."""

from typing import Final

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.utils.crypto import constant_time_compare, salted_hmac

from common.middleware import Responder

COOKIE: Final = "shengji_seat"
LIFE_SECONDS: Final = 12 * 60 * 60


def give_pass(request: HttpRequest) -> None:
    """Have the pass sent with the response: the visitor has a seat, or may soon be given one."""
    vars(request)["gets_seat_pass"] = True


def seat_pass_middleware(get_response: Responder) -> Responder:
    def respond(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        if "gets_seat_pass" in vars(request) and (session_key := request.session.session_key):
            response.set_cookie(
                COOKIE,
                _pass_for(session_key),
                LIFE_SECONDS,
                secure=settings.SESSION_COOKIE_SECURE,
                httponly=True,
                samesite="Lax",
            )
        return response

    return respond


def pass_in(cookies: dict[str, str]) -> str | None:
    """Return the pass, if these cookies have one that was made for their session."""
    held, session_key = cookies.get(COOKIE), cookies.get(settings.SESSION_COOKIE_NAME, "")
    return held if held and constant_time_compare(held, _pass_for(session_key)) else None


def _pass_for(session_key: str) -> str:
    return salted_hmac("seat-pass", session_key, algorithm="sha256").hexdigest()[:24]
