"""A deed is a staff action with a reason, a confirmation and a line in the log. It is done once."""

from collections.abc import Collection, Iterable
from typing import Any, ClassVar, Generic, TypeVar

from django.contrib import messages
from django.contrib.admin import AdminSite
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Model
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _

from accounts.forms import OfficialForm
from accounts.models import User
from accounts.services.inbox import tell
from accounts.services.officials import (
    DONE_ALREADY,
    Act,
    DoneAlready,
    officiating,
    require_impartial,
)
from common.bilingual import Words
from common.forms import posted
from games.tournaments.models import Tournament

Subject = TypeVar("Subject", bound=Model | None)

SHOWN_TO_PLAYER = _("The player will see it.")
SHOWN_TO_PLAYERS = _("The players will see it.")
NO_LONGER = _("That can no longer be done.")


class CannotDo(Exception):
    """Its message is for the member of staff. Nothing has changed."""


class Deed(OfficialForm, Generic[Subject]):
    slug: ClassVar[str]
    title: ClassVar[Any]
    permission: ClassVar[str | None] = None
    """None leaves it to superusers."""
    who_sees_reason: ClassVar[Any] = None
    """A sentence for the form. With none, the reason is kept from players."""

    def __init__(self, data: QueryDict | None, subject: Subject, staff: User) -> None:
        super().__init__(data)
        self.subject, self.staff = subject, staff
        if self.who_sees_reason:
            self.fields["reason"].help_text = self.who_sees_reason

    def is_permitted(self) -> bool:
        """By their role. A stake in the matter may still bar them."""
        return self.staff.has_perm(self.permission) if self.permission else self.staff.is_superuser

    def interested_ids(self) -> Collection[int]:
        """The users who have a stake in it."""
        raise NotImplementedError

    def affected_tournaments(self) -> Iterable[Tournament]:
        """Whoever does this can no longer enter these, if they have stakes."""
        return ()

    def applies(self) -> bool:
        return True

    def consequences(self) -> list[Any]:
        """What is to be confirmed."""
        raise NotImplementedError

    def lock(self) -> None:
        """Hold still whatever decides who has a stake, if that can change meanwhile."""

    def do(self, act: Act) -> None:
        """In the log's transaction. It may raise `CannotDo`."""
        raise NotImplementedError

    def afterwards(self) -> None:
        """Once it is committed."""

    def tell(self, user_ids: Iterable[int], words: Words, url: str = "", cause: str = "") -> None:
        reason = self.cleaned_data["reason"] if self.who_sees_reason else ""
        tell(user_ids, words, url, reason, cause)


def serve_deed(
    request: HttpRequest,
    site: AdminSite,
    kind: type[Deed[Any]],
    subject: Any,
    came_from: tuple[str, str],
) -> HttpResponse:
    """`came_from` is the subject's name and page."""
    about, back = came_from
    staff: Any = request.user
    deed = kind(posted(request), subject, staff)
    if not deed.is_permitted():
        raise PermissionDenied
    if deed.is_repeat():
        messages.info(request, DONE_ALREADY)
        return redirect(back)
    require_impartial(staff, deed.interested_ids())
    if not deed.applies():
        messages.error(request, NO_LONGER)
        return redirect(back)
    if deed.is_valid() and "confirm" in request.POST:
        try:
            _do(deed)
            messages.success(request, _("Done: %s") % deed.title)
            return redirect(back)
        except DoneAlready:
            messages.info(request, DONE_ALREADY)
            return redirect(back)
        except CannotDo as refusal:
            deed.add_error(None, str(refusal))
    is_confirming = deed.is_valid() and "edit" not in request.POST
    context = {
        "title": deed.title,
        "deed": deed,
        "about": about,
        "back": back,
        "consequences": deed.consequences() if is_confirming else None,
    }
    return render(request, "console/staff_action.html", site.each_context(request) | context)


def _do(deed: Deed[Any]) -> None:
    data = deed.cleaned_data
    with transaction.atomic():
        deed.lock()
        act = Act(deed.staff, deed.slug, deed.subject, data["reason"], data["token"])
        with officiating(act, deed.interested_ids()):
            for tournament in deed.affected_tournaments():
                tournament.note_official(deed.staff)
            deed.do(act)
    deed.afterwards()
