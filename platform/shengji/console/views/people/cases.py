"""The players worth a look, each with the reasons and the rounds behind them."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.html import format_html_join
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.series.models import RoundPlayer
from shengji.console.actions.people.cases import DismissCase, ReverseRounds
from shengji.console.actions.people.players import PutOnLeaderboards, TakeOffLeaderboards
from shengji.console.actions.people.sanctions import ImposeSanction
from shengji.console.formatting import NOTHING, Section, player_link, round_link, when
from shengji.console.models import Case, Finding
from shengji.console.screening.wording import describe_evidence
from shengji.console.views.base import ReadOnlyAdmin, StatusFilter, available_actions

FINDINGS_LISTED = 2


def may_see_cases(request: HttpRequest) -> bool:
    """Cases are shown to the staff who can sanction a player or reverse a round."""
    return any(request.user.has_perm(each) for each in ("console.sanction", "console.adjust"))


def cases_for(request: HttpRequest) -> QuerySet[Case]:
    """Only a superuser sees a case that names them."""
    me, cases = request.user.pk or 0, Case.objects.all()
    return (
        cases if request.user.is_superuser else cases.exclude(player=me).exclude(findings__other=me)
    )


class CaseFilter(StatusFilter):
    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return [("open", _("Worth a look")), ("closed", _("Dismissed or settled"))]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return (
            queryset.filter(weight=0) if self.value() == "closed" else queryset.filter(weight__gt=0)
        )


class CaseAdmin(ReadOnlyAdmin):
    when_empty = _("Nobody is listed. A player appears here if their wins look arranged.")
    staff_actions = (DismissCase, ReverseRounds)
    list_display = ("name", "reasons")
    list_filter = (CaseFilter,)
    ordering = ("-weight", "-pk")

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return may_see_cases(request)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Case]:
        return cases_for(request).select_related("player").prefetch_related("findings__other")

    @admin.display(description=_("Player"))
    def name(self, case: Case) -> str:
        return _name(case.player)

    @admin.display(description=_("Why"))
    def reasons(self, case: Case) -> str:
        findings = sorted(case.findings.all(), key=lambda each: each.is_dismissed)
        lines = ([_describe(each)] for each in findings[:FINDINGS_LISTED])
        return format_html_join("", '<p class="reason">{}</p>', lines) or NOTHING

    def heading(self, subject: Case) -> str:
        return _name(subject.player)

    def facts(self, request: HttpRequest, subject: Case) -> list[tuple[Any, Any]]:
        status = _("Worth a look") if subject.weight else _("Dismissed or settled")
        return [
            (_("Player"), player_link(subject.player)),
            (_("Status"), status),
            (_("Joined"), when(subject.player.date_joined)),
            (_("Last checked"), when(subject.screened_at)),
        ]

    def links(self, request: HttpRequest, subject: Case) -> list[tuple[Any, str]]:
        actions = [TakeOffLeaderboards, PutOnLeaderboards, ImposeSanction]
        return available_actions(request, actions, subject.player)

    def sections(self, request: HttpRequest, subject: Case) -> list[Section]:
        findings = list(subject.findings.all())
        rows = [
            (
                player_link(each.other),
                _describe(each),
                _("Dismissed") if each.is_dismissed else _("Worth a look"),
            )
            for each in findings
        ]
        why = Section(
            _("Why: none of this is proof"), (_("Player"), _("Reason"), _("Status")), rows
        )
        return [why, *(_rounds(subject, each) for each in findings if each.evidence.round_ids)]


def _name(user: User) -> str:
    """Deleted accounts all have one name, so they get their number too."""
    return f"{user.display_name} #{user.pk}" if user.erased_at else user.display_name


def _describe(finding: Finding) -> str:
    return " ".join(describe_evidence(finding.evidence, _name(finding.other)))


def _rounds(case: Case, finding: Finding) -> Section:
    played = RoundPlayer.objects.filter(user=case.player_id, round__in=finding.evidence.round_ids)
    rows = [
        (
            round_link(each.round_id),
            when(each.round.started_at),
            _("Partners") if each.partner_id == finding.other_id else _("Opponents"),
            _result(each),
            f"{each.rating:+,}",
            f"{each.coins:+,}",
        )
        for each in played.select_related("round__escape__user").order_by("-round")
    ]
    headings = (_("Round"), _("Time"), _("Sat as"), _("Result"), _("Rating"), _("Coins"))
    return Section(_("Rounds with %s") % _name(finding.other), headings, rows)


def _result(played: RoundPlayer) -> Any:
    if played.round.reversed_at:
        return _("Reversed by staff")
    if played.is_win is None:
        return _("%s escaped") % played.round.escape.user.display_name
    return _("Won") if played.is_win else _("Lost")
