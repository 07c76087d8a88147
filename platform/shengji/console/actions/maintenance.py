"""Beginning and ending maintenance."""

from collections.abc import Collection
from typing import Any

from django.utils.translation import gettext_lazy as _

from accounts.services.officials import OfficialAct
from games.tables.models import Seat
from games.tables.store import notices
from shengji.console.actions.base import StaffActionForm


class _OnSite(StaffActionForm[None]):
    """An action on the whole site. Every page shows maintenance, so nothing goes to an inbox."""

    permission = "console.maintain"

    def interested_ids(self) -> Collection[int]:
        """Return everyone who holds a seat, since maintenance makes leaving free and stops their
        clocks.
        """
        return set(Seat.objects.values_list("user", flat=True))


class BeginMaintenance(_OnSite):
    slug, title = "begin-maintenance", _("Begin maintenance")

    def applies(self) -> bool:
        return not notices.is_maintenance()

    def consequences(self) -> list[Any]:
        return [_("Rounds under way finish, and none begins. Everyone is told.")]

    def do(self, act: OfficialAct) -> None:
        notices.set_maintenance(True)


class EndMaintenance(_OnSite):
    slug, title = "end-maintenance", _("End maintenance")

    def applies(self) -> bool:
        return notices.is_maintenance()

    def consequences(self) -> list[Any]:
        return [_("Tables that are waiting go on within seconds.")]

    def do(self, act: OfficialAct) -> None:
        notices.set_maintenance(False)
