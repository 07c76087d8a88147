"""The admin site, with only what is registered here."""

from typing import Any

from django.contrib import admin
from django.contrib.auth.models import Group
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import path, reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from accounts.models import Club, Sanction, Title, User
from economy.models import Grants, Transfer
from games.history.models import Season
from games.series.models import Round
from games.tables.models import Announcement, Report, Room, Table
from games.tournaments.models import Tournament
from shengji.console import jobs, staff_log
from shengji.console.actions.base import StaffActionForm, staff_action_view
from shengji.console.actions.maintenance import BeginMaintenance, EndMaintenance
from shengji.console.actions.people.members import ReplaceInvitation
from shengji.console.actions.people.sign_in_links import PasteRoster, RenewSignInLinks
from shengji.console.actions.play.seasons import CloseSeason
from shengji.console.actions.rooms import AddLadder
from shengji.console.models import Case, StaffAction
from shengji.console.views import backups, club, settings
from shengji.console.views.base import available_actions
from shengji.console.views.dashboard import dashboard
from shengji.console.views.people import cases, members, players, reports, sanctions
from shengji.console.views.play import ledger, rounds, seasons, tables, tournaments
from shengji.console.views.staff_log import StaffLogAdmin

DASHBOARD_ACTIONS = (BeginMaintenance, EndMaintenance)
SITE_ACTIONS = (
    *DASHBOARD_ACTIONS,
    PasteRoster,
    RenewSignInLinks,
    ReplaceInvitation,
    CloseSeason,
    AddLadder,
)
MENU: dict[Any, dict[Any, Any]] = {
    _("People"): {
        User: players.PlayerAdmin,
        Report: reports.ReportAdmin,
        Case: cases.CaseAdmin,
        Sanction: sanctions.SanctionAdmin,
    },
    _("Play and coins"): {
        Table: tables.TableAdmin,
        Round: rounds.RoundAdmin,
        Tournament: tournaments.TournamentAdmin,
        Season: seasons.SeasonAdmin,
        Transfer: ledger.LedgerAdmin,
    },
    _("Settings"): {
        Club: club.ClubAdmin,
        Announcement: settings.AnnouncementAdmin,
        Room: settings.RoomAdmin,
        Title: settings.TitleAdmin,
        Grants: settings.GrantsAdmin,
    },
    _("Staff"): {Group: settings.GroupAdmin, StaffAction: StaffLogAdmin},
}


class Console(admin.AdminSite):
    site_header = site_title = _("Shengji console")
    index_title = _("Dashboard")
    index_template = "console/dashboard.html"

    def get_app_list(self, request: HttpRequest, app_label: str | None = None) -> list[Any]:
        """Group the menu by what staff come to do, and not by app."""
        apps = super().get_app_list(request)
        allowed = {each["model"]: each for app in apps for each in app["models"]}
        return [
            {
                "name": name,
                "app_label": f"part-{n}",
                "app_url": models[0]["admin_url"],
                "models": models,
            }
            for n, (name, part) in enumerate(MENU.items())
            if (models := [allowed[model] for model in part if model in allowed])
        ]

    def app_index(self, request: HttpRequest, app_label: str, extra_context: Any = None) -> Any:
        return redirect("admin:index")

    def index(self, request: HttpRequest, extra_context: Any = None) -> Any:
        return super().index(
            request,
            dashboard(request) | {"links": available_actions(request, DASHBOARD_ACTIONS, None)},
        )

    def get_urls(self) -> list[Any]:
        """Add our own routes, and drop Django's lookup by name and its redirect to an object's
        page.
        """
        unused = ("autocomplete", "view_on_site")
        return [
            path("audit/", self.admin_view(require_POST(_audit)), name="audit"),
            path("hide-checklist/", self.admin_view(club.hide_checklist), name="hide_checklist"),
            path(
                "backups/", self.admin_view(backups.download_backup), {"site": self}, name="backups"
            ),
            path(
                "invitation/",
                self.admin_view(members.invitation),
                {"site": self},
                name="invitation",
            ),
            path(
                "sheets/<slug:sheet>/", self.admin_view(members.sign_in_sheet), name="sign_in_sheet"
            ),
            *(
                path(f"{each.slug}/", self.admin_view(self._act), {"form": each})
                for each in SITE_ACTIONS
            ),
            *(each for each in super().get_urls() if getattr(each, "name", "") not in unused),
        ]

    def _act(self, request: HttpRequest, form: type[StaffActionForm[None]]) -> HttpResponse:
        return staff_action_view(request, self, form, None, ("", reverse("admin:index")))


def _audit(request: HttpRequest) -> HttpResponse:
    if not request.user.has_perm("economy.view_transfer"):
        raise PermissionDenied
    staff_log.note(request.user, "audit", None, str(len(jobs.run_audit().findings)))
    return redirect("admin:index")


console = Console()
for part in MENU.values():
    for model, page in part.items():
        console.register(model, page)
