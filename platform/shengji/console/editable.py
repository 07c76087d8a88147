"""Rooms, titles, grants, announcements and groups."""

from typing import Any

from django import forms
from django.contrib.auth.admin import GroupAdmin as DjangoGroupAdmin
from django.db import models
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from games.tables.house_rules import check_plan, switches_field
from games.tables.models import Room
from shengji.console.admins import Settings


class RoomForm(forms.ModelForm):  # type: ignore[type-arg]
    house_rules = switches_field()

    def clean(self) -> None:
        super().clean()
        if not self.errors:
            terms = Room(**self.cleaned_data).terms
            check_plan(terms.plan, terms.house)


class RoomAdmin(Settings):
    form = RoomForm
    list_display = ("__str__", "is_open", "decks", "plan", "rated", "stake", "bots")
    fieldsets = (
        (
            None,
            {
                "fields": ("name_zh", "name_en", "is_open", "position"),
                "description": _(
                    "A change reaches new tables only. Series under way keep their terms."
                ),
            },
        ),
        (_("The game"), {"fields": ("decks", "plan", "rounds", "target", "bots")}),
        (_("House rules"), {"fields": ("house_rules", "starting_level", "counter")}),
        (_("Stakes"), {"fields": ("rated", "stake", "kitty_bonus")}),
        (_("Entry"), {"fields": ("min_coins", "max_coins", "min_rating", "max_rating")}),
        (_("Clock"), {"fields": ("turn_seconds", "reserve_seconds", "bury_seconds")}),
    )


class TitleAdmin(Settings):
    list_display = ("from_rating", "name_zh", "name_en")


class GrantsAdmin(Settings):
    list_display = ("__str__", "welcome", "daily", "relief", "relief_below", "reliefs_a_day")

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class AnnouncementAdmin(Settings):
    list_display = ("__str__", "starts_at", "ends_at")
    formfield_overrides = {
        models.DateTimeField: {
            "form_class": forms.DateTimeField,
            "widget": forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M"),
        }
    }


class GroupAdmin(Settings, DjangoGroupAdmin):
    pass
