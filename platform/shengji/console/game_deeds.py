"""What staff do to rounds, tables, reports and the site."""

from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from economy.corrections import reversal_of
from economy.statement import KIND_WORDS
from games.rules.refusals import Refused
from games.series.models import Round
from games.series.reversals import ratings_to_undo, reverse_round
from games.tables import notices, services
from games.tables.commands import Close, OfficialCommand, Void
from games.tables.models import Bookmark, Report, Table
from games.tables.state import Stage
from games.tournaments.models import Match
from shengji.console.deeds import CannotDo, Deed


def has_a_stake(staff: User, table: Table | None) -> bool:
    """Whether they sit at the table, or play in its tournament."""
    if table is None:
        return False
    in_tournament = Match.objects.filter(table=table, tournament__competitors__user=staff)
    return table.seats.filter(user=staff).exists() or in_tournament.exists()


class Reverse(Deed[Round]):
    slug, title, permission = "reverse", _("Reverse the settlement"), "console.adjust"

    def is_permitted(self) -> bool:
        has_played = self.staff.pk in self.subject.user_ids().values()
        return super().is_permitted() and (self.staff.is_superuser or not has_played)

    def applies(self) -> bool:
        return self.subject.reversed_at is None and self.subject.series.terms.has_stakes

    def consequences(self) -> list[Any]:
        people = User.objects.in_bulk(self.subject.user_ids().values())
        names = {None: _("The house")} | {pk: user.display_name for pk, user in people.items()}
        coins = [
            f"{KIND_WORDS[kind]}: {names[source.user_id]} → {names[target.user_id]}, {coins:,}"
            for kind, source, target, coins in reversal_of(self.subject.pk)
        ]
        ratings = [
            f"{_('Rating')}: {names[user_id]}, {change:+,}"
            for user_id, change in ratings_to_undo(self.subject).items()
        ]
        return [*coins, *ratings] or [_("The round moved no rating and no coins.")]

    def do(self) -> str:
        if not reverse_round(self.subject):
            raise CannotDo(_("That has been done already."))
        return ""


class _OnTable(Deed[Table]):
    permission = "console.stop_tables"

    def is_permitted(self) -> bool:
        """Nobody but a superuser stops a game that they are in."""
        is_impartial = self.staff.is_superuser or not has_a_stake(self.staff, self.subject)
        return super().is_permitted() and is_impartial

    def _for_a_match(self) -> list[Any]:
        line = _(
            "This is a tournament's match. It is decided as it stands, "
            "which the organiser can correct."
        )
        return [line] * Match.objects.filter(table=self.subject, is_decided=False).exists()

    def _submit(self, command: OfficialCommand) -> None:
        try:
            services.submit(services.load(self.subject.pk), None, command)
        except Refused:
            raise CannotDo(_("Nothing was done: the round or the table had just ended.")) from None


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
        return [
            _("The round and its series end. Frozen coins are released, and no rating changes."),
            *self._for_a_match(),
        ]

    def do(self) -> str:
        self._submit(Void(self.cleaned_data["round"]))
        return f"#{self.cleaned_data['round']}"


class CloseTable(_OnTable):
    slug, title = "close", _("Close the table")

    def applies(self) -> bool:
        return self.subject.is_open

    def consequences(self) -> list[Any]:
        return [
            _("Any round is voided with its coins released, and everyone loses their seat."),
            *self._for_a_match(),
        ]

    def do(self) -> str:
        self._submit(Close())
        return self.subject.code


class CloseReport(Deed[Report]):
    slug, title, permission = "close-report", _("Close the report"), "console.close_reports"

    def is_permitted(self) -> bool:
        is_about_me = self.subject.player_id == self.staff.pk
        return super().is_permitted() and (self.staff.is_superuser or not is_about_me)

    def applies(self) -> bool:
        return self.subject.closed_at is None

    def consequences(self) -> list[Any]:
        return [_("It leaves the queue, and stays in the player's record.")]

    def do(self) -> str:
        Report.objects.filter(pk=self.subject.pk).update(closed_at=timezone.now())
        return ""


class BeginMaintenance(Deed[None]):
    slug, title, permission = "begin-maintenance", _("Begin maintenance"), "console.maintain"

    def applies(self) -> bool:
        return not notices.is_maintenance()

    def consequences(self) -> list[Any]:
        return [_("Rounds under way finish, and none begins. Everyone is told.")]

    def do(self) -> str:
        notices.set_maintenance(True)
        return ""


class EndMaintenance(Deed[None]):
    slug, title, permission = "end-maintenance", _("End maintenance"), "console.maintain"

    def applies(self) -> bool:
        return notices.is_maintenance()

    def consequences(self) -> list[Any]:
        return [_("Tables that are waiting go on within seconds.")]

    def do(self) -> str:
        notices.set_maintenance(False)
        return ""
