"""Reports, sanctions and the staff log."""

from collections.abc import Iterable
from typing import Any

from django.apps import apps
from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts.models import Sanction, User
from accounts.names.spelling import name_key
from games.series.access import rounds_open_to_staff
from games.tables.models import Report
from shengji.console.actions.games import CloseReport
from shengji.console.actions.players import Impose, Lift
from shengji.console.formatting import NOTHING, Section, link, number_in, player_link, url_of, when
from shengji.console.models import StaffAction
from shengji.console.views.base import Records, action_name, offered
from shengji.console.views.players import round_link
from shengji.console.views.rounds import replay_url
from shengji.console.views.tables import Showing, chat_at


class ReportFilter(Showing):
    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return [("open", _("In the queue")), ("all", _("All"))]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return queryset if self.value() == "all" else queryset.filter(closed_at=None)


class _Timed(Records):
    @admin.display(description=_("Time"))
    def time(self, row: Any) -> str:
        return when(row.at)


class ReportAdmin(_Timed):
    deeds = (CloseReport,)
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
        return [*offered(request, [Impose], subject.player), *replays]

    def sections(self, request: HttpRequest, subject: Report) -> list[Section]:
        return [chat_at(subject.table, at__lte=subject.at)]


class SanctionAdmin(_Timed):
    deeds = (Lift,)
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


class StaffLogAdmin(_Timed):
    list_display = ("time", "who", "what", "about", "more", "reason")
    search_help_text = _("The whole name of a member of staff, or part of a reason.")

    def get_queryset(self, request: HttpRequest) -> QuerySet[StaffAction]:
        return StaffAction.objects.select_related("staff")

    def get_changelist_instance(self, request: HttpRequest) -> Any:
        listed = super().get_changelist_instance(request)
        _name_players(listed.result_list)
        return listed

    def matching(self, text: str) -> Q:
        return Q(staff__name_key=name_key(text)) | Q(reason__icontains=text)

    @admin.display(description=_("Staff"))
    def who(self, action: StaffAction) -> str:
        return player_link(action.staff)

    @admin.display(description=_("Action"))
    def what(self, action: StaffAction) -> Any:
        return action_name(action.action)

    @admin.display(description=_("Subject"))
    def about(self, action: StaffAction) -> str:
        label, _colon, pk = action.subject.partition(":")
        if not label:
            return NOTHING
        if player := vars(action).get("player"):
            return player_link(player)
        model = apps.get_model(label)
        return link(url_of(model, pk), f"{model._meta.verbose_name} #{pk}")

    @admin.display(description=_("Details"))
    def more(self, action: StaffAction) -> str:
        return action.shown_details

    def facts(self, request: HttpRequest, subject: StaffAction) -> list[tuple[Any, Any]]:
        _name_players([subject])
        columns = self.columns(subject, "time", "who", "what", "about", "more")
        return [*columns, (_("Reason"), subject.reason)]


def _name_players(actions: Iterable[StaffAction]) -> None:
    """Give each action the player that it is about, if any, in one query."""
    ids = {each: number_in(each.subject.removeprefix("accounts.user:")) for each in actions}
    players = User.objects.in_bulk([0, *ids.values()])
    for action, user_id in ids.items():
        vars(action)["player"] = players.get(user_id)
