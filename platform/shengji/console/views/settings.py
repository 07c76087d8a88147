"""Rooms, titles, grants, announcements and groups."""

from typing import Any

from django.contrib import admin
from django.contrib.auth.admin import GroupAdmin as DjangoGroupAdmin
from django.contrib.auth.models import Group
from django.db import models
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from common.time_zones import ZonedDateTimeField, ZonedInput
from games.tables.forms.conflicts import check_terms
from games.tables.forms.variant import check_seats_asked
from games.tables.house_rules import switches_field
from games.tables.models import Room
from shengji.console.actions.rooms import AddLadder
from shengji.console.roles import NAMES
from shengji.console.views.base import available_actions
from shengji.console.views.settings_base import OFFICIAL_FIELDS, SettingsAdmin, SettingsForm


class _PayingSettingsAdmin(SettingsAdmin):
    """Settings by which the house or the mint pays. Whoever changes them cannot gain by them."""

    def could_gain(self, obj: Any, form: SettingsForm) -> bool:
        raise NotImplementedError

    def interested_ids(self, request: HttpRequest, obj: Any, form: SettingsForm) -> set[int]:
        """A superuser is not kept from gaining, so the log marks their change instead."""
        is_party = request.user.is_superuser and self.could_gain(obj, form)
        return {request.user.pk or 0} if is_party else set()

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        is_barred = obj.set_by_id == request.user.pk or self.could_gain(obj, form)
        obj.set_by = request.user if is_barred and not request.user.is_superuser else None
        super().save_model(request, obj, form, change)


class RoomForm(SettingsForm):
    house_rules = switches_field()

    def clean(self) -> None:
        super().clean()
        check_seats_asked(self.data, is_competitive=True)
        if not self.errors:
            terms = Room(
                **{
                    name: self.cleaned_data[name]
                    for name in self.fields
                    if name not in OFFICIAL_FIELDS
                }
            ).terms
            check_terms(terms)


class RoomAdmin(_PayingSettingsAdmin):
    form = RoomForm
    list_display = ("__str__", "is_open", "decks", "plan", "rated", "stake", "bots")
    fieldsets = (
        (
            None,
            {
                "fields": ("name_zh", "name_en", "is_open", "position"),
                "description": _(
                    "A change reaches new tables only. Series under way keep their terms. "
                    "If you set up a room with bots and stakes, you cannot play in it "
                    "until another member of staff has saved it."
                ),
            },
        ),
        (_("The game"), {"fields": ("decks", "plan", "rounds", "target", "bots", "bot_rating")}),
        (_("House rules"), {"fields": ("house_rules", "starting_level", "counter")}),
        (_("Stakes"), {"fields": ("rated", "stake", "kitty_bonus", "allows_shared_address")}),
        (_("Entry"), {"fields": ("min_coins", "max_coins", "min_rating", "max_rating")}),
        (_("Clock"), {"fields": ("turn_seconds", "reserve_seconds", "bury_seconds")}),
    )

    def list_links(self, request: HttpRequest) -> list[tuple[Any, str]]:
        return available_actions(request, [AddLadder], None)

    def could_gain(self, obj: Room, form: SettingsForm) -> bool:
        has_new_terms = bool(set(form.changes) - {"name_zh", "name_en", "position"})
        return has_new_terms and obj.terms.has_stakes and bool(obj.bots)


class TitleAdmin(SettingsAdmin):
    list_display = ("from_rating", "name_zh", "name_en")


class GrantsAdmin(_PayingSettingsAdmin):
    list_display = ("__str__", "welcome", "daily", "relief", "relief_below", "reliefs_a_day")
    fieldsets = (
        (
            None,
            {
                "fields": list_display[1:],
                "description": _(
                    "If you raise any of these, you cannot claim any "
                    "until another member of staff has saved this page."
                ),
            },
        ),
    )

    def could_gain(self, obj: Any, form: SettingsForm) -> bool:
        return any(form.cleaned_data[name] > form.initial[name] for name in form.changes)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class AnnouncementAdmin(SettingsAdmin):
    list_display = ("__str__", "starts_at", "ends_at")
    formfield_overrides = {
        models.DateTimeField: {"form_class": ZonedDateTimeField, "widget": ZonedInput}
    }


class GroupAdmin(SettingsAdmin, DjangoGroupAdmin):
    list_display = ("role",)

    @admin.display(description=_("Role"))
    def role(self, group: Group) -> str:
        return str(NAMES.get(group.name, group.name))
