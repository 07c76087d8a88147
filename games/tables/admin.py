from django.contrib import admin
from django.utils.translation import gettext_lazy as _

from games.tables.models import Room


@admin.register(Room)
class RoomAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = ("__str__", "is_open", "decks", "plan", "rated", "stake", "bots")
    fieldsets = (
        (None, {"fields": ("name_zh", "name_en", "is_open", "position")}),
        (_("The game"), {"fields": ("decks", "plan", "rounds", "target", "bots")}),
        (_("Stakes"), {"fields": ("rated", "stake", "kitty_bonus")}),
        (_("Entry"), {"fields": ("min_coins", "max_coins", "min_rating", "max_rating")}),
        (_("Clock"), {"fields": ("turn_seconds", "reserve_seconds", "bury_seconds")}),
    )
