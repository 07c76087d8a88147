import secrets

from django.contrib.auth import login
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts.models import User


def create_guest(nickname: str = "") -> User:
    return User.objects.create_user(
        f"guest-{secrets.token_hex(8)}",
        nickname=nickname or _("Guest %d") % (1000 + secrets.randbelow(9000)),
        is_guest=True,
    )


def identify(request: HttpRequest, nickname: str = "") -> User:
    """The visitor's user, under the name that they gave. A newcomer is signed in as a guest."""
    user = request.user
    if not isinstance(user, User):
        user = create_guest(nickname)
        login(request, user)
    elif nickname and nickname != user.display_name:
        user.nickname = nickname
        user.save(update_fields=["nickname"])
    return user
