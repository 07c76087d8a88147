"""The list of players: when each last played and how much, on the page and as a CSV."""

from datetime import timedelta
from typing import Any, Final

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.http import HttpRequest, HttpResponseBase
from django.urls import URLPattern, path, reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Sanction, User
from accounts.names.spelling import name_key
from accounts.services.sanctions import in_force
from common.spreadsheets import csv_response
from economy.ledger import available_coins
from games.series.models import Round, RoundPlayer
from shengji.console import staff_log
from shengji.console.actions.people.members import MANAGE_MEMBERS
from shengji.console.formatting import NOTHING, number_in, when
from shengji.console.views.base import ReadOnlyAdmin

LATELY: Final = timedelta(days=30)


def _rounds_of_each() -> QuerySet[RoundPlayer]:
    return RoundPlayer.objects.filter(user=OuterRef("pk"))


def _rounds_lately() -> QuerySet[RoundPlayer]:
    """Ids rise with time, so an index finds these without reading a player's older rounds."""
    since = Round.objects.filter(started_at__gt=timezone.now() - LATELY).order_by(
        "started_at", "pk"
    )
    return _rounds_of_each().filter(round__gte=Subquery(since.values("pk")[:1]))


class PlayFilter(admin.SimpleListFilter):
    parameter_name, title = "played", _("Last played")

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return [
            ("lately", _("In the last 30 days")),
            ("before", _("Longer ago")),
            ("never", _("Never")),
            ("absent", _("Has never signed in")),
        ]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        ever, lately = Q(Exists(_rounds_of_each())), Q(Exists(_rounds_lately()))
        chosen = {"lately": lately, "before": ever & ~lately, "never": ~ever}
        chosen["absent"] = Q(last_login=None, is_guest=False, erased_at=None)
        return queryset.filter(chosen.get(self.value() or "", Q()))


class PlayerListAdmin(ReadOnlyAdmin):
    list_display = ("name", "last_played", "rounds_lately", "rounds", "points", "coins", "status")
    list_filter = (PlayFilter, "standing", "is_guest", "is_staff")
    sortable_by = ("name", "last_played", "rounds_lately", "rounds")
    search_help_text = _("Part of a name or a private note, a whole email address, or an id.")

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        latest = _rounds_of_each().order_by("-round").values("round__started_at")[:1]
        played_out = _rounds_lately().exclude(is_win=None).values("user")
        return User.objects.annotate(
            points=F("rating__points"),
            coins=available_coins(OuterRef("pk")),
            is_sanctioned=Exists(in_force(*Sanction.Kind).filter(user=OuterRef("pk"))),
            played_at=Subquery(latest),
            round_count=Coalesce("tally__played", 0),
            recent_count=Coalesce(Subquery(played_out.annotate(n=Count("pk")).values("n")), 0),
        )

    def get_list_display(self, request: HttpRequest) -> list[Any]:
        return [
            *self.list_display,
            *(["private_note"] if request.user.has_perm(MANAGE_MEMBERS) else []),
        ]

    def matching(self, text: str) -> Q:
        by_name = Q(name_key__contains=name_key(text), is_guest=False) | Q(nickname__icontains=text)
        return by_name | Q(email__iexact=text) | Q(pk=number_in(text))

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        """Search the notes too, but only for those who may read them."""
        found, _repeats = super().get_search_results(request, queryset, search_term)
        if (text := search_term.strip()[:200]) and request.user.has_perm(MANAGE_MEMBERS):
            found = queryset.filter(self.matching(text) | Q(note__icontains=text))
        return found, False

    def list_links(self, request: HttpRequest) -> list[tuple[Any, str]]:
        if not request.user.has_perm(MANAGE_MEMBERS):
            return []
        return [
            (_("Bring members in"), reverse("admin:invitation")),
            (_("Download as CSV"), reverse("admin:players_csv")),
        ]

    def get_urls(self) -> list[URLPattern]:
        return [
            path("players.csv", self.admin_site.admin_view(self.csv), name="players_csv"),
            *super().get_urls(),
        ]

    def csv(self, request: HttpRequest) -> HttpResponseBase:
        """Give every registered player. It has the private notes, so it is logged."""
        if not request.user.has_perm(MANAGE_MEMBERS):
            raise PermissionDenied
        staff_log.note(request.user, "export-players", None)
        players: Any = (
            self.get_queryset(request).filter(is_guest=False, erased_at=None).order_by("pk")
        )
        heading = [
            "ID", _("Player"), _("Private note"), _("Status"), _("Joined"), _("Last played"),
            _("Rounds in 30 days"), _("Rounds in all"), _("Rating"), _("Coins"),
        ]  # fmt: skip
        rows = (
            (
                each.pk, each.username, each.note, self.status(each), each.date_joined,
                each.played_at or "", each.recent_count, each.round_count, each.points or 0,
                each.coins or 0,
            )
            for each in players.iterator()
        )  # fmt: skip
        return csv_response("players", [str(each) for each in heading], rows)

    @admin.display(description=_("Player"), ordering="name_key")
    def name(self, user: User) -> str:
        return user.display_name

    @admin.display(description=_("Last played"), ordering=F("played_at").asc(nulls_first=True))
    def last_played(self, user: Any) -> Any:
        return when(user.played_at) if user.played_at else _("Never")

    @admin.display(description=_("Rounds in 30 days"), ordering="recent_count")
    def rounds_lately(self, user: Any) -> str:
        return f"{user.recent_count:,}"

    @admin.display(description=_("Rounds in all"), ordering="round_count")
    def rounds(self, user: Any) -> str:
        return f"{user.round_count:,}"

    @admin.display(description=_("Rating"))
    def points(self, user: Any) -> str:
        return f"{user.points or 0:,}"

    @admin.display(description=_("Coins"))
    def coins(self, user: Any) -> str:
        return f"{user.coins or 0:,}"

    @admin.display(description=_("Status"))
    def status(self, user: Any) -> str:
        marks = [
            (user.get_standing_display(), user.standing != User.Standing.MEMBER),
            (_("Under a sanction"), user.is_sanctioned),
            (_("Has never signed in"), user.is_registered and user.last_login is None),
        ]
        return " · ".join(str(mark) for mark, applies in marks if applies) or NOTHING

    @admin.display(description=_("Private note"))
    def private_note(self, user: User) -> str:
        return user.note or NOTHING
