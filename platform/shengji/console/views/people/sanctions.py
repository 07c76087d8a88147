"""The list of sanctions, and each one's page."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts.models import Sanction
from shengji.console.actions.people.sanctions import LiftSanction
from shengji.console.formatting import player_link, when
from shengji.console.views.base import TimedAdmin


class SanctionAdmin(TimedAdmin):
    staff_actions = (LiftSanction,)
    list_display = ("kind", "player", "time", "ends", "reason")
    list_filter = ("kind",)
    filters = ("user",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Sanction]:
        return Sanction.objects.select_related("user")

    @admin.display(description=_("Player"))
    def player(self, sanction: Sanction) -> str:
        return player_link(sanction.user)

    @admin.display(description=_("Until"))
    def ends(self, sanction: Sanction) -> str:
        return when(sanction.until)

    def facts(self, request: HttpRequest, subject: Sanction) -> list[tuple[Any, Any]]:
        columns = self.columns(subject, "player", "time", "ends")
        return [(_("Sanction"), subject), *columns, (_("Reason"), subject.reason)]
