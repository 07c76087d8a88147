"""Voiding a round under way, and closing a table."""

from collections.abc import Collection
from typing import Any

from django import forms
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.causes import round_cause
from accounts.services.officials import OfficialAct
from common.refusals import NotAllowed
from games.rules.refusals import Refused
from games.series.models import Round
from games.tables import services
from games.tables.engine.commands import Close, PlatformCommand, Void
from games.tables.engine.state import Stage, TableState
from games.tables.models import Bookmark, Table
from games.tournaments.models import Match, Tournament
from shengji.console.actions.base import SHOWN_TO_PLAYERS, StaffActionForm
from shengji.console.actions.interests import interested_in_table, tournaments_at


class _OnTable(StaffActionForm[Table]):
    permission, who_sees_reason = "console.stop_tables", SHOWN_TO_PLAYERS

    def interested_ids(self) -> Collection[int]:
        return interested_in_table(self.subject)

    def affected_tournaments(self) -> list[Tournament]:
        return tournaments_at(self.subject)

    def _is_match(self) -> bool:
        return Match.objects.filter(table=self.subject, is_decided=False).exists()

    def _submit(self, command: PlatformCommand) -> TableState:
        """Send the table a command, and return the state that the command found."""
        try:
            list(Table.objects.select_for_update().filter(pk=self.subject.pk))
            services.submit(before := services.load(self.subject.pk), None, command)
        except Refused:
            raise NotAllowed(
                _("Nothing was done: the round or the table had just ended.")
            ) from None
        return before

    def _tell_of_void(self, round_id: int) -> None:
        round_ = Round.objects.get(pk=round_id)
        self.tell(
            round_.user_ids().values(),
            lambda: _("Staff have voided round #%d.") % round_id,
            round_.get_absolute_url(),
            round_cause(round_id, "settle"),
        )


class VoidRound(_OnTable):
    slug, title = "void", _("Void the round")
    round = forms.IntegerField(widget=forms.HiddenInput)

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        latest = Bookmark.objects.filter(table=self.subject).order_by("seq").last()
        self.initial["round"] = latest and latest.round_id

    def applies(self) -> bool:
        return self.subject.stage == Stage.ROUND

    def consequences(self) -> list[Any]:
        if tournament := next(iter(tournaments_at(self.subject)), None):
            lines = [
                _("This is a tournament's match, so the round is played again. No rating changes.")
            ]
            if tournament.format_rules.has_boards:
                lines.append(_("The same board is dealt again, though the players have seen it."))
            return lines
        return [
            _("The round and its series end. Frozen coins are released, and no rating changes.")
        ]

    def do(self, act: OfficialAct) -> None:
        round_id = self.cleaned_data["round"]
        self._submit(Void(round_id))
        act.details = lambda: f"#{round_id}"
        self._tell_of_void(round_id)


class CloseTable(_OnTable):
    slug, title = "close", _("Close the table")

    def applies(self) -> bool:
        return self.subject.is_open

    def consequences(self) -> list[Any]:
        lines = [_("Any round is voided with its coins released, and everyone loses their seat.")]
        if self._is_match():
            lines.append(_("This is a tournament's match. It will wait for a ruling."))
        return lines

    def do(self, act: OfficialAct) -> None:
        before = self._submit(Close())
        act.details = lambda: self.subject.code
        if before.stage is Stage.ROUND and before.round_id:
            self._tell_of_void(before.round_id)
        url = reverse("table", args=[self.subject.code])
        self.tell(before.everyone, lambda: _("Staff have closed your table."), url)
