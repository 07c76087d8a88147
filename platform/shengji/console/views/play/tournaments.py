"""The list of tournaments, and each one's page. Rulings are made on the site's own pages."""

from typing import Any

from django.contrib import admin
from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts.names.spelling import name_key
from common.time_zones import with_offset
from games.series.models import Round
from games.tables.house_rules import describe_house
from games.tables.wording import describe_terms
from games.tournaments.access import may_run
from games.tournaments.models import Match, Tournament
from games.tournaments.services.approvals import describe_prizes
from shengji.console.actions.play.tournaments import MakeRated, MakeUnrated, SetPrizes
from shengji.console.formatting import NOTHING, Section, may_view, number_in, player_link
from shengji.console.views.base import ReadOnlyAdmin, StatusFilter


class TournamentFilter(StatusFilter):
    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return [
            ("open", _("Coming and under way")),
            ("stopped", _("Waiting for a ruling")),
            ("all", _("All")),
        ]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        if self.value() == "stopped":
            return queryset.filter(is_stopped=True)
        return queryset if self.value() == "all" else queryset.filter(closed_at=None)


class TournamentAdmin(ReadOnlyAdmin):
    staff_actions = (SetPrizes, MakeRated, MakeUnrated)
    list_display = ("title", "run_by", "start", "progress", "players", "stakes")
    list_filter = (TournamentFilter,)
    search_help_text = _("Part of its name, its organiser's whole name, or an id.")

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return may_view(request, Round)

    def has_module_permission(self, request: HttpRequest) -> bool:
        return self.has_view_permission(request)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Tournament]:
        stopped = Match.objects.filter(tournament=OuterRef("pk"), stopped_at__isnull=False)
        return Tournament.objects.select_related("organiser").annotate(
            entered=Count("competitors", filter=Q(competitors__has_entered=True)),
            is_stopped=Exists(stopped),
        )

    def matching(self, text: str) -> Q:
        by_organiser = Q(organiser__name_key=name_key(text))
        return Q(name__icontains=text) | by_organiser | Q(pk=number_in(text))

    @admin.display(description=_("Tournament"))
    def title(self, tournament: Tournament) -> str:
        return tournament.name

    @admin.display(description=_("Organiser"))
    def run_by(self, tournament: Tournament) -> str:
        return player_link(tournament.organiser)

    @admin.display(description=_("Starts at"))
    def start(self, tournament: Tournament) -> str:
        return with_offset(tournament.starts_at)

    @admin.display(description=_("Status"))
    def progress(self, tournament: Any) -> Any:
        return (
            _("Waiting for a ruling") if tournament.is_stopped else tournament.get_status_display()
        )

    @admin.display(description=_("Players"))
    def players(self, tournament: Any) -> str:
        return str(tournament.entered)

    @admin.display(description=_("Rating and prizes"))
    def stakes(self, tournament: Tournament) -> str:
        parts = [str(_("Rated"))] if tournament.terms.rated else []
        if tournament.prizes:
            parts.append(describe_prizes(tournament.prizes))
        return " · ".join(parts) or NOTHING

    def heading(self, subject: Tournament) -> str:
        return f"{subject} · #{subject.pk}"

    def facts(self, request: HttpRequest, subject: Tournament) -> list[tuple[Any, Any]]:
        house_rules = [str(each.name) for each in describe_house(subject.terms.house)]
        labels = describe_terms(subject.terms, of_each_match=True)
        return [
            *self.columns(subject, *self.list_display[1:]),
            (_("Format"), subject.get_format_display()),
            (_("Stages"), subject.stages or NOTHING),
            (_("Most players") if subject.pair_size == 1 else _("Most pairs"), subject.most_pairs),
            (_("Who may enter"), _("Anyone") if subject.is_public else _("By invitation code")),
            (_("The game"), " · ".join([*labels, *house_rules])),
            (_("Time limit, in minutes"), subject.minutes or NOTHING),
        ]

    def links(self, request: HttpRequest, subject: Tournament) -> list[tuple[Any, str]]:
        staff: Any = request.user
        is_open = subject.is_public or may_run(subject, staff)
        return [(_("To the tournament"), subject.get_absolute_url())] if is_open else []

    def sections(self, request: HttpRequest, subject: Tournament) -> list[Section]:
        entered = subject.competitors.filter(has_entered=True).select_related("user")
        return [
            Section(_("Entries"), (_("Player"),), [(player_link(each.user),) for each in entered])
        ]
