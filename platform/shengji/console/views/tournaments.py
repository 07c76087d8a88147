"""Tournaments: where staff give them rating and prizes. Rulings are made on their own pages."""

import hashlib
from collections.abc import Collection
from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts.names.spelling import name_key
from accounts.services.officials import Act
from common.time_zones import with_offset
from games.series.models import Round
from games.tables.house_rules import describe_house
from games.tables.wording import describe_terms
from games.tournaments.access import competitor_ids, may_run
from games.tournaments.forms.tournament import PrizesField
from games.tournaments.models import Match, Status, Tournament
from games.tournaments.refusals import NotAllowed
from games.tournaments.services import approvals
from games.tournaments.services.approvals import describe_prizes
from shengji.console.actions.base import SHOWN_TO_PLAYERS, CannotDo, Deed
from shengji.console.formatting import NOTHING, Section, may_view, number_in, player_link
from shengji.console.views.base import Records
from shengji.console.views.tables import Showing


class _Approval(Deed[Tournament]):
    who_sees_reason = SHOWN_TO_PLAYERS
    terms = forms.CharField(widget=forms.HiddenInput)
    """A digest of the terms when the form was drawn, so that staff approve only what they saw."""

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self.initial["terms"] = _digest(self.subject)

    def interested_ids(self) -> Collection[int]:
        return competitor_ids(self.subject)

    def applies(self) -> bool:
        return self.subject.status == Status.ENTERING

    def lock(self) -> None:
        self.subject = Tournament.objects.select_for_update(no_key=True).get(pk=self.subject.pk)

    def do(self, act: Act) -> None:
        if self.cleaned_data["terms"] != _digest(self.subject):
            raise CannotDo(
                _("The terms have just changed. Go back to the tournament and read them.")
            )
        try:
            self._approve(act)
        except NotAllowed as refusal:
            raise CannotDo(str(refusal)) from None

    def _approve(self, act: Act) -> None:
        raise NotImplementedError

    def _cautions(self) -> list[Any]:
        lines = [_("It is taken back if the organiser changes the terms.")]
        if not self.staff.is_superuser:
            lines.append(_("You will not be able to play in this tournament."))
        if self.subject.organiser_id in self.interested_ids():
            lines.append(_("The organiser plays, so any ruling will have to come from staff."))
        return lines


class Rate(_Approval):
    slug, title, permission = "rate", _("Make it rated"), "series.view_round"

    def applies(self) -> bool:
        return super().applies() and not self.subject.terms.rated

    def consequences(self) -> list[Any]:
        return [_("Every round of it will move the players' ratings."), *self._cautions()]

    def _approve(self, act: Act) -> None:
        approvals.set_rated(self.subject, act, is_rated=True)


class Unrate(_Approval):
    slug, title, permission = "unrate", _("Make it unrated"), "series.view_round"

    def applies(self) -> bool:
        return super().applies() and self.subject.terms.rated

    def consequences(self) -> list[Any]:
        return [_("No round of it will move a rating.")]

    def _approve(self, act: Act) -> None:
        approvals.set_rated(self.subject, act, is_rated=False)


class SetPrizes(_Approval):
    slug, title, permission = "prizes", _("Set the prizes"), "tournaments.give_prizes"
    prizes = PrizesField()

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self.initial["prizes"] = " ".join(map(str, self.subject.prizes))

    def consequences(self) -> list[Any]:
        if not (prizes := self.cleaned_data["prizes"]):
            return [_("It will have no prizes.")]
        figures = {"prizes": describe_prizes(prizes), "total": f"{2 * sum(prizes):,}"}
        line = _("For each player: %(prizes)s. The house pays up to %(total)s coins in all.")
        return [line % figures, *self._cautions()]

    def _approve(self, act: Act) -> None:
        before, after = self.subject.prizes, self.cleaned_data["prizes"]
        approvals.set_prizes(self.subject, act, after)
        act.details = lambda: f"{describe_prizes(before)} → {describe_prizes(after)}"


def _digest(tournament: Tournament) -> str:
    return hashlib.sha256(repr(tournament.approved_terms).encode()).hexdigest()


class TournamentFilter(Showing):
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


class TournamentAdmin(Records):
    deeds = (SetPrizes, Rate, Unrate)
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
        return [
            *self.columns(subject, *self.list_display[1:]),
            (_("Format"), subject.get_format_display()),
            (_("Stages"), subject.stages or NOTHING),
            (_("Most pairs"), subject.most_pairs),
            (_("Who may enter"), _("Anyone") if subject.is_public else _("By invitation code")),
            (_("The game"), " · ".join([*describe_terms(subject.terms), *house_rules])),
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
