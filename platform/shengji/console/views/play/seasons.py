"""The seasons that have been closed, and the way to close the present one."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from games.history.models import Season
from shengji.console.actions.play.seasons import CloseSeason
from shengji.console.formatting import when
from shengji.console.views.base import ReadOnlyAdmin, available_actions


class SeasonAdmin(ReadOnlyAdmin):
    list_display = ("__str__", "began", "closed")
    when_empty = _("The first season is under way. It is listed here once it has been closed.")

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.has_perm("console.close_seasons")

    def has_module_permission(self, request: HttpRequest) -> bool:
        return self.has_view_permission(request)

    @admin.display(description=_("Began"))
    def began(self, season: Season) -> str:
        return when(season.began_at)

    @admin.display(description=_("Ended"))
    def closed(self, season: Season) -> str:
        return when(season.closed_at)

    def list_links(self, request: HttpRequest) -> list[tuple[Any, str]]:
        table = reverse("rating_leaders", query={"period": "season"})
        return [*available_actions(request, [CloseSeason], None), (_("This season"), table)]

    def heading(self, subject: Season) -> str:
        return str(subject)

    def facts(self, request: HttpRequest, subject: Season) -> list[tuple[Any, Any]]:
        return self.columns(subject, "began", "closed")

    def links(self, request: HttpRequest, subject: Season) -> list[tuple[Any, str]]:
        return [(_("Leaders"), reverse("rating_leaders", query={"period": subject.number}))]
