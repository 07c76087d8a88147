"""Muting, suspending and banning players, and lifting those sanctions."""

from collections.abc import Collection
from datetime import datetime, timedelta
from itertools import chain
from typing import Any

from django import forms
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Sanction
from accounts.services.inbox import tell
from accounts.services.officials import DoneAlready, OfficialAct
from accounts.services.sanctions import NO_PLAY, in_force
from common.time_zones import ZonedDateTimeField, with_offset
from games.tables import seating
from games.tables.models import Report
from games.tables.store.lookups import table_of
from games.tournaments.models import Match, Tournament
from shengji.console.actions.base import SHOWN_TO_PLAYER, StaffActionForm
from shengji.console.actions.interests import interested_in_player, seated_at, tournaments_of
from shengji.console.actions.people.players import PlayerAction


def _ending(until: datetime | None) -> Any:
    if until is None:
        return _("It has no end date.")
    return _("It ends at %(time)s.") % {"time": with_offset(until)}


class ImposeSanction(PlayerAction):
    slug, title, permission = "sanction", _("Mute, suspend or ban"), "console.sanction"
    kind = forms.ChoiceField(label=_("Sanction"), choices=Sanction.Kind.choices)
    until = ZonedDateTimeField(
        label=_("Until"),
        help_text=_("Only a ban may be left without an end."),
        initial=lambda: timezone.now() + timedelta(days=1),
        required=False,
    )

    def is_permitted(self) -> bool:
        """Only a superuser sanctions staff, and nobody can lock themselves out."""
        outranks = self.staff.is_superuser or not self.subject.is_staff
        return super().is_permitted() and outranks and self.subject != self.staff

    def interested_ids(self) -> Collection[int]:
        """Both sides of a report that concerns the player are parties, until it is closed."""
        theirs = Q(player=self.subject) | Q(reporter=self.subject)
        sides = Report.objects.filter(theirs, closed_at=None).values_list("player", "reporter")
        return {*super().interested_ids(), *filter(None, chain(*sides))}

    def affected_tournaments(self) -> list[Tournament]:
        return tournaments_of(self.subject.pk) if self.cleaned_data["kind"] in NO_PLAY else []

    def clean_until(self) -> datetime | None:
        until: datetime | None = self.cleaned_data["until"]
        is_for_good = until is None and self.cleaned_data.get("kind") == Sanction.Kind.BAN
        if not (is_for_good or (until and timezone.now() < until and until.year < 9000)):
            raise forms.ValidationError(_("Choose a time in the future."))
        return until

    def consequences(self) -> list[Any]:
        kind, until = self.cleaned_data["kind"], self.cleaned_data["until"]
        lines = [Sanction.Kind(kind).label, _ending(until)]
        if kind in NO_PLAY:
            lines.append(
                _(
                    "They lose their seat at once. "
                    "A round with stakes is voided, and a match forfeited."
                )
            )
        return lines

    def outcome(self) -> Any:
        return Sanction.Kind(self.cleaned_data["kind"]).label

    def do(self, act: OfficialAct) -> None:
        chosen = {name: self.cleaned_data[name] for name in ("kind", "reason", "until")}
        sanction = self.subject.sanctions.create(**chosen)
        act.details = lambda: f"{sanction} · {_ending(sanction.until)}"
        self.tell([self.subject.pk], act.details)
        if sanction.kind in NO_PLAY and (table := table_of(self.subject.pk)):
            news = (
                _("Staff have removed a player from your match, and their pair forfeits it.")
                if Match.objects.filter(table=table, is_decided=False).exists()
                else _("Staff have removed a player from your table. It costs you nothing.")
            )
            tell(seated_at(table) - {self.subject.pk}, lambda: news, table.get_absolute_url())

    def afterwards(self) -> None:
        if self.cleaned_data["kind"] in NO_PLAY:
            seating.expel(self.subject.pk)


class LiftSanction(StaffActionForm[Sanction]):
    slug, title, permission = "lift", _("Lift the sanction"), "console.sanction"
    who_sees_reason = SHOWN_TO_PLAYER

    def interested_ids(self) -> Collection[int]:
        return interested_in_player(self.subject.user_id)

    def is_permitted(self) -> bool:
        outranks = self.staff.is_superuser or not self.subject.user.is_staff
        return super().is_permitted() and outranks

    def applies(self) -> bool:
        return self.subject.is_in_force

    def consequences(self) -> list[Any]:
        return [_("It ends now, and stays in the player's record.")]

    def do(self, act: OfficialAct) -> None:
        sanction = self.subject
        if not in_force(sanction.kind).filter(pk=sanction.pk).update(until=timezone.now()):
            raise DoneAlready
        act.details = sanction.get_kind_display
        self.tell([sanction.user_id], lambda: _("Staff have lifted a sanction (%s).") % sanction)
