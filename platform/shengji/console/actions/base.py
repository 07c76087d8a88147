"""The form and the view that every staff action shares: a reason, a confirmation, and the log."""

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
    DoneAlready,
    OfficialAct,
    officiating,
    require_impartial,
)
from common.bilingual import LazyText
from common.forms import post_data
from common.refusals import NotAllowed
from games.tournaments.models import Tournament

Subject = TypeVar("Subject", bound=Model | None)

SHOWN_TO_PLAYER = _("The player will see it.")
SHOWN_TO_PLAYERS = _("The players will see it.")
NO_LONGER = _("That can no longer be done.")


class StaffActionForm(OfficialForm, Generic[Subject]):
    slug: ClassVar[str]
    title: ClassVar[Any]
    permission: ClassVar[str | None] = None
    """None leaves it to superusers."""
    who_sees_reason: ClassVar[Any] = None
    """A sentence for the form. With none, the reason is kept from players."""
    usual_reason: ClassVar[Any] = ""
    """Filled in already, for an action that is routine."""

    def __init__(self, data: QueryDict | None, subject: Subject, staff: User) -> None:
        super().__init__(data)
        self.subject, self.staff = subject, staff
        self.initial["reason"] = self.usual_reason
        if self.who_sees_reason:
            self.fields["reason"].help_text = self.who_sees_reason

    def is_permitted(self) -> bool:
        """Whether their role allows it. A stake in the matter may still bar them."""
        return self.staff.has_perm(self.permission) if self.permission else self.staff.is_superuser

    def interested_ids(self) -> Collection[int]:
        """The users who have a stake in it."""
        raise NotImplementedError

    def affected_tournaments(self) -> Iterable[Tournament]:
        """Return the tournaments that whoever does this can no longer enter for stakes."""
        return ()

    def applies(self) -> bool:
        return True

    def consequences(self) -> list[Any]:
        """Return the lines that staff read before they confirm."""
        raise NotImplementedError

    def lock(self) -> None:
        """Lock whatever decides who has a stake, if that can change meanwhile."""

    def do(self, act: OfficialAct) -> None:
        """Do the action, in the transaction that logs it. It may raise `NotAllowed`."""
        raise NotImplementedError

    def afterwards(self) -> None:
        """Do whatever must wait until the action is committed."""

    def outcome(self) -> Any:
        """Return the name of what was done."""
        return self.title

    def next_url(self) -> str | None:
        """Return the page that follows, even on a second press, if it is not the one before."""
        return None

    def tell(
        self, user_ids: Iterable[int], words: LazyText, url: str = "", cause: str = ""
    ) -> None:
        reason = self.cleaned_data["reason"] if self.who_sees_reason else ""
        tell(user_ids, words, url, reason, cause)


def staff_action_view(
    request: HttpRequest,
    site: AdminSite,
    kind: type[StaffActionForm[Any]],
    subject: Any,
    came_from: tuple[str, str],
) -> HttpResponse:
    """Show an action's form, then its confirmation, and then do it.

    `came_from` is the subject's name and page.
    """
    about, back = came_from
    staff: Any = request.user
    form = kind(post_data(request), subject, staff)
    if not form.is_permitted():
        raise PermissionDenied
    if form.is_repeat():
        messages.info(request, DONE_ALREADY)
        return redirect(form.next_url() or back)
    require_impartial(staff, form.interested_ids())
    if not form.applies():
        messages.error(request, NO_LONGER)
        return redirect(back)
    if form.is_valid() and "confirm" in request.POST:
        try:
            _do(form)
            messages.success(request, _("Done: %s") % form.outcome())
            return redirect(form.next_url() or back)
        except DoneAlready:
            messages.info(request, DONE_ALREADY)
            return redirect(form.next_url() or back)
        except NotAllowed as refusal:
            form.add_error(None, str(refusal))
    is_confirming = form.is_valid() and "edit" not in request.POST
    context = {
        "title": form.title,
        "form": form,
        "about": about,
        "back": back,
        "consequences": form.consequences() if is_confirming else None,
    }
    return render(request, "console/staff_action.html", site.each_context(request) | context)


def _do(form: StaffActionForm[Any]) -> None:
    data = form.cleaned_data
    with transaction.atomic():
        form.lock()
        act = OfficialAct(form.staff, form.slug, form.subject, data["reason"], data["token"])
        with officiating(act, form.interested_ids()):
            for tournament in form.affected_tournaments():
                tournament.note_official(form.staff)
            form.do(act)
    form.afterwards()
