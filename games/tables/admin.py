from django import forms
from django.contrib import admin
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from games.tables.house_rules import check_plan, switches_field
from games.tables.models import Report, Room


class RoomForm(forms.ModelForm):  # type: ignore[type-arg]
    house_rules = switches_field()

    def clean(self) -> None:
        super().clean()
        if not self.errors:
            terms = Room(**self.cleaned_data).terms
            check_plan(terms.plan, terms.house)


@admin.register(Room)
class RoomAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    form = RoomForm
    list_display = ("__str__", "is_open", "decks", "plan", "rated", "stake", "bots")
    fieldsets = (
        (None, {"fields": ("name_zh", "name_en", "is_open", "position")}),
        (_("The game"), {"fields": ("decks", "plan", "rounds", "target", "bots")}),
        (_("House rules"), {"fields": ("house_rules", "starting_level", "counter")}),
        (_("Stakes"), {"fields": ("rated", "stake", "kitty_bonus")}),
        (_("Entry"), {"fields": ("min_coins", "max_coins", "min_rating", "max_rating")}),
        (_("Clock"), {"fields": ("turn_seconds", "reserve_seconds", "bury_seconds")}),
    )


@admin.register(Report)
class ReportAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = ("at", "player", "reason", "note")
    list_select_related = ("player",)
    fields = ("at", "player", "reason", "note", "said")

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Report | None = None) -> bool:
        return False
