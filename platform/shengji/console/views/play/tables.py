"""Live tables: who sits where, and whether anything is stuck. No card is read here."""

from contextlib import suppress
from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import OuterRef, Q, QuerySet, Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path, reverse
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from accounts.names.spelling import name_key
from games.rules.refusals import Refused
from games.series.models import Round
from games.tables import services
from games.tables.clock import now_ms
from games.tables.engine.state import Stage, TableState
from games.tables.models import Report, Seat, Table
from games.tables.store.roster import read_roster
from games.tables.views.table import draw_table
from games.tables.wording import describe_terms
from games.tournaments.models import Match
from shengji.console import health, staff_log
from shengji.console.actions.play.tables import CloseTable, VoidRound
from shengji.console.formatting import (
    NOTHING,
    Section,
    link,
    may_view,
    player_links,
    round_link,
    url_of,
    when,
)
from shengji.console.views.base import ReadOnlyAdmin, StatusFilter

CHAT_SHOWN = 200
STAGES = {
    Stage.GATHERING: _("Waiting for the players"),
    Stage.ROUND: _("Playing"),
    Stage.BETWEEN_ROUNDS: _("Between rounds"),
    Stage.SERIES_OVER: _("Series over"),
    Stage.CLOSED: _("Closed"),
}


class TableFilter(StatusFilter):
    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return [("live", _("Not closed")), ("stuck", _("Stuck")), ("all", _("All"))]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        if self.value() == "stuck":
            return queryset.filter(health.is_stuck())
        return queryset if self.value() == "all" else queryset.filter(health.IS_LIVE)


class TableAdmin(ReadOnlyAdmin):
    staff_actions = (VoidRound, CloseTable)
    list_display = ("name", "in_room", "status", "people", "opened")
    list_filter = (TableFilter,)
    search_help_text = _("A table code, or the whole name of someone who sits there.")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Table]:
        matches = Match.objects.filter(table=OuterRef("pk")).values("tournament")
        tables = Table.objects.annotate(tournament_id=Subquery(matches))
        return tables.select_related("room").prefetch_related("seats__user")

    def matching(self, text: str) -> Q:
        seats = Seat.objects.filter(Q(user__name_key=name_key(text)) | Q(user__nickname=text))
        return Q(code=text.upper()) | Q(pk__in=seats.values("table"))

    @admin.display(description=_("Table"))
    def name(self, table: Table) -> str:
        return table.code

    @admin.display(description=_("Room"))
    def in_room(self, table: Table) -> str:
        if tournament_id := vars(table)["tournament_id"]:
            return link(reverse("tournament", args=[tournament_id]), _("Tournament"))
        return str(table.room or _("Private table"))

    @admin.display(description=_("Status"))
    def status(self, table: Table) -> Any:
        if table.set_aside_at:
            return _("Set aside: its log is damaged, and its coins were released")
        if (late_ms := now_ms() - (table.due_at_ms or now_ms())) > health.STUCK_MS:
            return _("Stuck: %d seconds late") % (late_ms // 1000)
        return (
            _("Waiting for maintenance to end") if table.is_halted else STAGES[Stage(table.stage)]
        )

    @admin.display(description=_("Players"))
    def people(self, table: Table) -> str:
        return player_links(seat.user for seat in table.seats.all())

    @admin.display(description=_("Opened"))
    def opened(self, table: Table) -> str:
        return when(table.opened_at)

    def heading(self, subject: Table) -> str:
        return _("Table %(table)s") % {"table": subject}

    def facts(self, request: HttpRequest, subject: Table) -> list[tuple[Any, Any]]:
        facts = self.columns(subject, *self.list_display[1:])
        if state := _state_of(subject):
            facts.append((_("The game"), " · ".join(describe_terms(state.terms))))
            if state.terms.stake:
                facts.append((_("Stake"), f"{state.terms.stake:,}"))
            facts.append((_("Round"), round_link(state.round_id)))
        return facts

    def links(self, request: HttpRequest, subject: Table) -> list[tuple[Any, str]]:
        rounds = [(_("Finished rounds"), url_of(Round, q=subject.code))]
        state = _state_of(subject)
        return (
            [(_("Watch"), "watch/"), *rounds]
            if state and not state.terms.shares_its_cards
            else rounds
        )

    def sections(self, request: HttpRequest, subject: Table) -> list[Section]:
        seats = [_seats(state)] if (state := _state_of(subject)) else []
        return [*seats, chat_at(subject)] if may_view(request, Report) else seats

    def get_urls(self) -> list[URLPattern]:
        return [
            *super().get_urls(),
            path("<int:pk>/watch/", self.admin_site.admin_view(self.watch)),
        ]

    def watch(self, request: HttpRequest, pk: int) -> HttpResponse:
        table = self.find(request, pk)
        if (state := _state_of(table)) is None:
            return redirect(url_of(Table, pk))
        if state.terms.shares_its_cards:
            raise PermissionDenied
        staff_log.note(request.user, "watch", table)
        return draw_table(request, table, watching="oversee")


def chat_at(table: Table, **bounds: object) -> Section:
    lines = table.chat.filter(**bounds).select_related("user").order_by("-pk")[:CHAT_SHOWN]
    rows = [(when(line.at), player_links([line.user]), str(line)) for line in lines]
    return Section(_("Chat"), (_("Time"), _("Player"), _("What they said")), rows)


def _state_of(table: Table) -> TableState | None:
    with suppress(Refused):
        return services.load(table.pk) if table.is_open else None
    return None


def _seats(state: TableState) -> Section:
    is_playing = state.round is not None and state.stage is Stage.ROUND
    awaited = [state.round.turn] if state.round and is_playing else state.unready
    people = read_roster(state.id).people
    rows = []
    for seat, occupant in enumerate(state.seats):
        person = people.get(state.people.get(seat, 0))
        marks = [
            (_("Away"), person and person.is_away),
            (_("Auto-play"), occupant and occupant.auto),
            (
                _("The table waits for this seat"),
                seat in awaited and state.stage is not Stage.SERIES_OVER,
            ),
        ]
        name = person.name if person else _("Bot") if occupant else NOTHING
        rows.append((name, " · ".join(str(mark) for mark, applies in marks if applies)))
    waiting = User.objects.filter(pk__in=state.unseated).order_by("pk")
    rows += [(each.display_name, str(_("Waits for a seat"))) for each in waiting]
    return Section(_("Players"), (_("Player"), _("Status")), rows)
