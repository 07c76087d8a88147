"""A deed is a staff action with a reason, a confirmation and a line in the log. It is done once."""

from typing import Any, ClassVar, Generic, TypeVar

from django import forms
from django.contrib import messages
from django.contrib.admin import AdminSite
from django.core.exceptions import PermissionDenied
from django.db import IntegrityError, transaction
from django.db.models import Model
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from common.posting import posted
from shengji.console import log
from shengji.console.models import StaffAction, new_token

Subject = TypeVar("Subject", bound=Model | None)


class CannotDo(Exception):
    """Its message is for the member of staff. Nothing has changed."""


class Deed(forms.Form, Generic[Subject]):
    slug: ClassVar[str]
    title: ClassVar[Any]
    permission: ClassVar[str | None] = None
    """None leaves it to superusers."""

    def __init__(self, data: QueryDict | None, subject: Subject, staff: User) -> None:
        super().__init__(data, initial={"token": new_token()})
        self.subject, self.staff = subject, staff
        self.fields["reason"] = forms.CharField(label=_("Reason"), max_length=200)
        self.fields["token"] = forms.RegexField(r"\A[0-9a-f]{32}\Z", widget=forms.HiddenInput)

    def is_permitted(self) -> bool:
        return self.staff.has_perm(self.permission) if self.permission else self.staff.is_superuser

    def applies(self) -> bool:
        return True

    def consequences(self) -> list[Any]:
        """What is to be confirmed."""
        raise NotImplementedError

    def do(self) -> str:
        """In the log's transaction. It gives the details to log, or raises `CannotDo`."""
        raise NotImplementedError

    def afterwards(self) -> None:
        """Once it is committed."""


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
    if deed.is_valid() and StaffAction.objects.filter(token=deed.cleaned_data["token"]).exists():
        messages.info(request, _("That has been done already."))
        return redirect(back)
    if not deed.applies():
        messages.error(request, _("That can no longer be done."))
        return redirect(back)
    if deed.is_valid() and "confirm" in request.POST:
        try:
            _do(deed)
            messages.success(request, _("Done: %s") % deed.title)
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
    return render(request, "console/deed.html", site.each_context(request) | context)


def _do(deed: Deed[Any]) -> None:
    data = deed.cleaned_data
    with transaction.atomic():
        # The token is claimed first, so that a second click waits for this and then does nothing.
        try:
            with transaction.atomic():
                log.note(
                    deed.staff, deed.slug, deed.subject, reason=data["reason"], token=data["token"]
                )
        except IntegrityError:
            return
        StaffAction.objects.filter(token=data["token"]).update(details=deed.do())
    deed.afterwards()
