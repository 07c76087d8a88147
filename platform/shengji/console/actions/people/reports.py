"""Closing a player's report."""

from collections.abc import Collection
from typing import Any

from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.services.officials import DoneAlready, OfficialAct
from games.tables.models import Report
from shengji.console.actions.base import StaffActionForm


class CloseReport(StaffActionForm[Report]):
    slug, title, permission = "close-report", _("Close the report"), "console.close_reports"

    def interested_ids(self) -> Collection[int]:
        return {self.subject.player_id, self.subject.reporter_id or 0}

    def applies(self) -> bool:
        return self.subject.closed_at is None

    def consequences(self) -> list[Any]:
        return [
            _("It leaves the queue, and stays in the player's record."),
            _("Whoever made it is told that it has been dealt with."),
        ]

    def do(self, act: OfficialAct) -> None:
        report = self.subject
        if not Report.objects.filter(pk=report.pk, closed_at=None).update(closed_at=timezone.now()):
            raise DoneAlready
        self.tell(
            [report.reporter_id or 0],
            lambda: _("Staff have dealt with your report. Thank you."),
            reverse("round", args=[report.round_id]) if report.round_id else "",
        )
