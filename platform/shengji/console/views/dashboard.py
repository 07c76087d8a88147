"""The figures and charts of the console's first page."""

from datetime import timedelta
from typing import Any, NamedTuple

from django.conf import settings
from django.db.models import Sum
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.auth.mail import recent_failures
from accounts.models import User
from accounts.services.club import club_of
from economy.models import Account, Transfer
from games.history.charts import Chart, chart_of
from games.series.models import Round
from games.tables.models import Report, Table
from games.tables.store import presence
from games.tournaments.models import Match, Tournament
from shengji.console import health
from shengji.console.actions.people.members import MANAGE_MEMBERS
from shengji.console.formatting import may_view, url_of
from shengji.console.models import Audit, BackupFailure, Case, HeadCount
from shengji.console.totals import Totals, current_totals, days_shown
from shengji.console.views.club import checklist
from shengji.console.views.people.cases import cases_for, may_see_cases
from shengji.operations.backups.automatic import stored_backups


class Figure(NamedTuple):
    name: str
    value: str
    url: str = ""
    is_alarming: bool = False


class Plot(NamedTuple):
    name: str
    chart: Chart | None
    first: str
    last: str
    legend: tuple[str, ...] = ()


def dashboard(request: HttpRequest) -> dict[str, Any]:
    days, totals = days_shown(), current_totals()
    rounds, escapes, minted, taken = (
        [totals.by_day.get(name, {}).get(day, 0) for day in days]
        for name in ("rounds", "escapes", "minted", "taken")
    )
    rates = [round(100 * some / (of or 1)) for some, of in zip(escapes, rounds, strict=True)]
    ends = f"{days[0]:%m-%d}", f"{days[-1]:%m-%d}"
    figures = [
        *_now(request),
        Figure(_("Rounds today"), f"{rounds[-1]:,}"),
        Figure(_("Escape rate, 14 days"), f"{sum(escapes) / (sum(rounds) or 1):.1%}"),
        _stand_ins(),
    ]
    plots = [
        _heads(),
        Plot(_("Rounds a day"), chart_of([rounds]), *ends),
        Plot(_("Escape rate"), chart_of([rates], "{}%".format), *ends),
    ]
    if may_view(request, Transfer):
        figures += _coins(totals)
        plots.append(
            Plot(
                _("Coins a day"),
                chart_of([minted, taken]),
                *ends,
                (_("Minted"), _("Taken by the house")),
            )
        )
    return {
        "figures": figures,
        "plots": plots,
        "audit": Audit.objects.defer("checkpoint").first(),
        "checklist": checklist(request),
        "backups_kept": settings.BACKUPS_KEPT,
        "last_backup": next(iter(stored_backups()), None),
        "backup_failure": BackupFailure.objects.first(),
        "overdue": health.overdue_tasks(),
        "mail_failures": recent_failures().count(),
        "last_mail_failure": recent_failures().first,
    }


def _coins(totals: Totals) -> list[Figure]:
    """Return where the coins are. All that was minted is held, frozen or the house's."""
    held = dict(Account.objects.values_list("kind").annotate(Sum("balance")))
    sums = {
        _("Coins minted"): totals.ever.get("minted", 0),
        _("Held by players"): held.get(Account.Kind.AVAILABLE, 0),
        _("Frozen"): held.get(Account.Kind.FROZEN, 0),
        _("Taken by the house"): totals.ever.get("taken", 0),
    }
    return [Figure(name, f"{total:,}") for name, total in sums.items()]


def _now(request: HttpRequest) -> list[Figure]:
    stuck = Table.objects.filter(health.is_stuck()).count()
    tables, reports = (url_of(each) if may_view(request, each) else "" for each in (Table, Report))
    stopped = Match.objects.filter(stopped_at__isnull=False).count()
    waiting = Figure(
        _("Matches waiting for a ruling"),
        f"{stopped:,}",
        url_of(Tournament, status="stopped"),
        True,
    )
    return [
        *([waiting] if stopped else []),
        *_applicants(request),
        Figure(_("Players online"), f"{presence.people_online():,}"),
        Figure(_("Live tables"), f"{health.live_tables().count():,}", tables),
        Figure(_("Stuck tables"), f"{stuck:,}", tables and f"{tables}?status=stuck", stuck > 0),
        Figure(
            _("Reports in the queue"), f"{Report.objects.filter(closed_at=None).count():,}", reports
        ),
        *([_cases(request)] if may_see_cases(request) else []),
    ]


def _stand_ins() -> Figure:
    rounds = Round.objects.filter(stand_ins__gt=0, started_at__gt=timezone.now() - timedelta(14))
    moves = rounds.aggregate(moves=Sum("stand_ins", default=0))["moves"]
    return Figure(_("Moves that a weaker bot made for Master, 14 days"), f"{moves:,}")


def _applicants(request: HttpRequest) -> list[Figure]:
    if not (club_of(request).is_members_only and request.user.has_perm(MANAGE_MEMBERS)):
        return []
    count = User.objects.filter(standing=User.Standing.APPLICANT, erased_at=None).count()
    url = url_of(User, standing__exact=User.Standing.APPLICANT)
    return [Figure(_("Waiting for approval"), f"{count:,}", url, True)] if count else []


def _cases(request: HttpRequest) -> Figure:
    count = cases_for(request).filter(weight__gt=0).count()
    return Figure(_("Players worth a look"), f"{count:,}", url_of(Case))


def _heads() -> Plot:
    counts = list(HeadCount.objects.order_by("at"))
    lines = [[each.people for each in counts], [each.tables for each in counts]]
    first = f"{timezone.localtime(counts[0].at):%m-%d %H:%M}" if counts else ""
    legend = (_("Players online"), _("Live tables"))
    return Plot(_("The last 24 hours"), chart_of(lines), first, _("Now"), legend)
