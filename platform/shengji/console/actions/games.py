"""What staff do to rounds, tables, reports and the site."""

from collections.abc import Collection
from typing import Any

from django import forms
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.causes import round_cause
from accounts.models import User
from accounts.services.officials import DONE_ALREADY, Act
from economy.corrections import reversal_of
from economy.statement import KIND_WORDS
from games.rules.refusals import Refused
from games.series.models import Escape, Round
from games.series.reversals import ratings_to_undo, reverse_penalty, reverse_round
from games.tables import services
from games.tables.engine.commands import Close, OfficialCommand, Void
from games.tables.engine.state import Stage, TableState
from games.tables.models import Bookmark, Report, Seat, Table
from games.tables.store import notices
from games.tournaments.models import Match, Tournament
from shengji.console.actions.base import SHOWN_TO_PLAYER, SHOWN_TO_PLAYERS, CannotDo, Deed
from shengji.console.actions.interests import interested_in_table, tournaments_at


class Reverse(Deed[Round]):
    slug, title, permission = "reverse", _("Reverse the settlement"), "console.adjust"
    who_sees_reason = SHOWN_TO_PLAYERS

    def interested_ids(self) -> Collection[int]:
        return self.subject.user_ids().values()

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

    def do(self, act: Act) -> None:
        round_ = self.subject
        if not reverse_round(round_):
            raise CannotDo(DONE_ALREADY)
        self.tell(
            round_.user_ids().values(),
            lambda: _("Staff have reversed the rating and coins of round #%d.") % round_.pk,
            round_.get_absolute_url(),
            round_cause(round_.pk, "reverse"),
        )


class ReversePenalty(Deed[Round]):
    """For leaving after the round. An escape during one is undone by reversing the round."""

    slug, title = "reverse-penalty", _("Reverse the penalty for leaving")
    permission, who_sees_reason = "console.adjust", SHOWN_TO_PLAYER

    def interested_ids(self) -> Collection[int]:
        return self.subject.user_ids().values()

    def applies(self) -> bool:
        escapes = Escape.objects.filter(round=self.subject, during_round=False, reversed_at=None)
        return escapes.exists()

    def consequences(self) -> list[Any]:
        escape = self.subject.escape
        return [
            f"{_('Rating')}: {escape.user.display_name}, {escape.rating:+,}",
            _("Any wait that it brought ends. The round's own result stands."),
        ]

    def do(self, act: Act) -> None:
        round_, escape = self.subject, self.subject.escape
        if not reverse_penalty(escape):
            raise CannotDo(DONE_ALREADY)
        act.details = lambda: f"{escape.rating:+,}"
        self.tell(
            [escape.user_id],
            lambda: _("Staff have reversed your penalty for leaving after round #%d.") % round_.pk,
            round_.get_absolute_url(),
            round_cause(round_.pk, "pardon"),
        )


class _OnTable(Deed[Table]):
    permission, who_sees_reason = "console.stop_tables", SHOWN_TO_PLAYERS

    def interested_ids(self) -> Collection[int]:
        return interested_in_table(self.subject)

    def affected_tournaments(self) -> list[Tournament]:
        return tournaments_at(self.subject)

    def _is_match(self) -> bool:
        return Match.objects.filter(table=self.subject, is_decided=False).exists()

    def _submit(self, command: OfficialCommand) -> TableState:
        """It gives the state that the command found."""
        try:
            list(Table.objects.select_for_update().filter(pk=self.subject.pk))
            services.submit(before := services.load(self.subject.pk), None, command)
        except Refused:
            raise CannotDo(_("Nothing was done: the round or the table had just ended.")) from None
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
        for tournament in tournaments_at(self.subject):
            lines = [
                _("This is a tournament's match, so the round is played again. No rating changes.")
            ]
            if tournament.is_duplicate:
                lines.append(_("The same board is dealt again, though the players have seen it."))
            return lines
        return [
            _("The round and its series end. Frozen coins are released, and no rating changes.")
        ]

    def do(self, act: Act) -> None:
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

    def do(self, act: Act) -> None:
        before = self._submit(Close())
        act.details = lambda: self.subject.code
        if before.stage is Stage.ROUND and before.round_id:
            self._tell_of_void(before.round_id)
        url = reverse("table", args=[self.subject.code])
        self.tell(before.people.values(), lambda: _("Staff have closed your table."), url)


class CloseReport(Deed[Report]):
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

    def do(self, act: Act) -> None:
        report = self.subject
        if not Report.objects.filter(pk=report.pk, closed_at=None).update(closed_at=timezone.now()):
            raise CannotDo(DONE_ALREADY)
        self.tell(
            [report.reporter_id or 0],
            lambda: _("Staff have dealt with your report. Thank you."),
            reverse("round", args=[report.round_id]) if report.round_id else "",
        )


class _OnSite(Deed[None]):
    """Every page and table shows maintenance, so nothing goes to an inbox."""

    permission = "console.maintain"

    def interested_ids(self) -> Collection[int]:
        """It makes leaving free, and stops the clocks between rounds."""
        return set(Seat.objects.values_list("user", flat=True))


class BeginMaintenance(_OnSite):
    slug, title = "begin-maintenance", _("Begin maintenance")

    def applies(self) -> bool:
        return not notices.is_maintenance()

    def consequences(self) -> list[Any]:
        return [_("Rounds under way finish, and none begins. Everyone is told.")]

    def do(self, act: Act) -> None:
        notices.set_maintenance(True)


class EndMaintenance(_OnSite):
    slug, title = "end-maintenance", _("End maintenance")

    def applies(self) -> bool:
        return notices.is_maintenance()

    def consequences(self) -> list[Any]:
        return [_("Tables that are waiting go on within seconds.")]

    def do(self, act: Act) -> None:
        notices.set_maintenance(False)
