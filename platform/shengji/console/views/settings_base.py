"""The pages of settings: Django's own forms, with each edit passing through the officials' gate."""

from contextlib import suppress
from datetime import datetime
from typing import Any

from django import forms
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _

from accounts.forms import OfficialForm
from accounts.services.officials import DONE_ALREADY, DoneAlready, OfficialAct, officiating
from common.time_zones import with_offset
from shengji.console.actions.base import staff_action_view
from shengji.console.actions.interests import interested_in_setting
from shengji.console.actions.people.players import tell_of_new_roles
from shengji.console.actions.settings import DeleteSetting
from shengji.console.formatting import NOTHING, Section, url_of
from shengji.console.views.base import ConsoleAdmin, history_of

OFFICIAL_FIELDS = ("reason", "token")


class SettingsForm(OfficialForm, forms.ModelForm):  # type: ignore[type-arg]
    @property
    def changes(self) -> list[str]:
        return [name for name in self.changed_data if name not in OFFICIAL_FIELDS]

    def describe_changes(self, is_new: bool) -> str:
        def words(field: forms.BoundField) -> str:
            was = "" if is_new else f"{_plain(field, field.initial)} → "
            return f"{field.label}: {was}{_plain(field, self.cleaned_data[field.name])}"

        return "; ".join(words(self[name]) for name in self.changes)


class SettingsAdmin(ConsoleAdmin):
    form = SettingsForm

    def changeform_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        with suppress(DoneAlready):
            response = super().changeform_view(request, *args, **kwargs)
            # A second click is refused by the form if the first has taken a name that is unique.
            if isinstance(response, HttpResponseRedirect) or not _is_repeat(request):
                return response
        messages.info(request, DONE_ALREADY)
        return redirect(url_of(self.model))

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> Any:
        """Put the reason last, and do not ask it of someone who may only look."""
        fieldsets = [
            (
                name,
                options
                | {"fields": [each for each in options["fields"] if each not in OFFICIAL_FIELDS]},
            )
            for name, options in super().get_fieldsets(request, obj)
        ]
        if obj and not self.has_change_permission(request, obj):
            return fieldsets
        return [*fieldsets, (None, {"fields": OFFICIAL_FIELDS})]

    def interested_ids(self, request: HttpRequest, obj: Any, form: SettingsForm) -> set[int]:
        """Return the users who have a stake in this edit, besides the members of a role."""
        return set()

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        staff: Any = request.user
        data = form.cleaned_data
        act = OfficialAct(staff, "change" if change else "add", obj, data["reason"], data["token"])
        members = interested_in_setting(obj) if change else set()
        with officiating(act, members | self.interested_ids(request, obj, form)):
            super().save_model(request, obj, form, change)
            act.details = lambda: form.describe_changes(is_new=not change)
            tell_of_new_roles(members)

    def log_addition(self, request: HttpRequest, obj: Any, message: Any) -> Any:
        """The staff log takes the place of Django's."""

    def log_change(self, request: HttpRequest, obj: Any, message: Any) -> Any:
        """The staff log takes the place of Django's."""

    def delete_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> Any:
        if not self.has_delete_permission(request):
            raise PermissionDenied
        if (subject := self.get_object(request, object_id)) is None:
            return redirect(url_of(self.model))
        came_from = str(subject), url_of(self.model)
        return staff_action_view(request, self.admin_site, DeleteSetting, subject, came_from)

    def history_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> Any:
        if not self.has_view_permission(request):
            raise PermissionDenied
        if (subject := self.get_object(request, object_id)) is None:
            raise Http404
        context = {
            "title": str(subject),
            "opts": self.opts,
            "sections": history_of(request, subject)
            or [Section(_("What staff have done"), (), ())],
        }
        return render(
            request, "console/record.html", self.admin_site.each_context(request) | context
        )


def _is_repeat(request: HttpRequest) -> bool:
    return request.method == "POST" and OfficialForm(request.POST).is_repeat()


def _plain(field: forms.BoundField, value: object) -> str:
    """Write a value as the form showed it."""
    if isinstance(value, list | QuerySet):
        return ", ".join(_plain(field, each) for each in value) or NOTHING
    if isinstance(value, bool):
        return str(_("Yes") if value else _("No"))
    if isinstance(value, datetime):
        return with_offset(value)
    if value in (None, ""):
        return NOTHING
    labels = {str(key): label for key, label in getattr(field.field, "choices", ())}
    return str(labels.get(str(value), value))
