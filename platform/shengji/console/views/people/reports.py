"""The queue of players' reports, and each one's page."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from games.series.access import rounds_open_to_staff
from games.tables.models import Report
from shengji.console.actions.people.reports import CloseReport
from shengji.console.actions.people.sanctions import ImposeSanction
from shengji.console.formatting import NOTHING, Section, player_link, round_link
from shengji.console.views.base import StatusFilter, TimedAdmin, available_actions
from shengji.console.views.play.rounds import replay_url
from shengji.console.views.play.tables import chat_at


class ReportFilter(StatusFilter):
    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return [("open", _("In the queue")), ("all", _("All"))]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return queryset if self.value() == "all" else queryset.filter(closed_at=None)


class ReportAdmin(TimedAdmin):
    staff_actions = (CloseReport,)
    list_display = ("reason", "time", "about", "by", "note", "round_")
    list_filter = (ReportFilter, "reason")
    filters = ("player",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Report]:
        reports = Report.objects.select_related("player", "reporter", "table")
        return (
            reports if request.user.is_superuser else reports.exclude(player=request.user.pk or 0)
        )

    @admin.display(description=_("Player"))
    def about(self, report: Report) -> str:
        return player_link(report.player)

    @admin.display(description=_("Reported by"))
    def by(self, report: Report) -> str:
        return player_link(report.reporter)

    @admin.display(description=_("Round"))
    def round_(self, report: Report) -> str:
        return round_link(report.round_id)

    def facts(self, request: HttpRequest, subject: Report) -> list[tuple[Any, Any]]:
        return [
            (_("Reason"), subject.get_reason_display()),
            *self.columns(subject, "time", "about", "by", "round_"),
            (_("Details"), subject.note or NOTHING),
            (_("What they said"), subject.said or NOTHING),
            (_("Status"), _("Closed") if subject.closed_at else _("In the queue")),
        ]

    def links(self, request: HttpRequest, subject: Report) -> list[tuple[Any, str]]:
        rounds = rounds_open_to_staff().filter(pk=subject.round_id or 0)
        replays = [(_("Replay"), replay_url(each)) for each in rounds]
        return [*available_actions(request, [ImposeSanction], subject.player), *replays]

    def sections(self, request: HttpRequest, subject: Report) -> list[Section]:
        return [chat_at(subject.table, at__lte=subject.at)]
