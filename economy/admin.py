from django.contrib import admin
from django.http import HttpRequest

from economy.models import Grants


@admin.register(Grants)
class GrantsAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = ("__str__", "welcome", "daily", "relief", "relief_below", "reliefs_a_day")

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Grants | None = None) -> bool:
        return False
