"""Giving a tournament rating and prizes."""

import hashlib
from collections.abc import Collection
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.services.officials import OfficialAct
from common.refusals import NotAllowed
from games.tournaments.access import competitor_ids
from games.tournaments.forms.fields import PrizesField
from games.tournaments.models import Status, Tournament
from games.tournaments.services import approvals
from games.tournaments.services.approvals import describe_prizes
from shengji.console.actions.base import SHOWN_TO_PLAYERS, StaffActionForm


class _Approval(StaffActionForm[Tournament]):
    who_sees_reason = SHOWN_TO_PLAYERS
    terms = forms.CharField(widget=forms.HiddenInput)
    """A digest of the terms when the form was drawn, so that staff approve only what they saw."""

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self.initial["terms"] = _digest(self.subject)

    def interested_ids(self) -> Collection[int]:
        return competitor_ids(self.subject)

    def applies(self) -> bool:
        return self.subject.status == Status.ENTERING

    def lock(self) -> None:
        self.subject = Tournament.objects.select_for_update(no_key=True).get(pk=self.subject.pk)

    def do(self, act: OfficialAct) -> None:
        if self.cleaned_data["terms"] != _digest(self.subject):
            raise NotAllowed(
                _("The terms have just changed. Go back to the tournament and read them.")
            )
        self._approve(act)

    def _approve(self, act: OfficialAct) -> None:
        raise NotImplementedError

    def _cautions(self) -> list[Any]:
        lines = [_("It is taken back if the organiser changes the terms.")]
        if not self.staff.is_superuser:
            lines.append(_("You will not be able to play in this tournament."))
        if self.subject.organiser_id in self.interested_ids():
            lines.append(_("The organiser plays, so any ruling will have to come from staff."))
        return lines


class MakeRated(_Approval):
    slug, title, permission = "rate", _("Make it rated"), "series.view_round"

    def applies(self) -> bool:
        return super().applies() and not self.subject.terms.rated

    def consequences(self) -> list[Any]:
        return [_("Every round of it will move the players' ratings."), *self._cautions()]

    def _approve(self, act: OfficialAct) -> None:
        approvals.set_rated(self.subject, act, is_rated=True)


class MakeUnrated(_Approval):
    slug, title, permission = "unrate", _("Make it unrated"), "series.view_round"

    def applies(self) -> bool:
        return super().applies() and self.subject.terms.rated

    def consequences(self) -> list[Any]:
        return [_("No round of it will move a rating.")]

    def _approve(self, act: OfficialAct) -> None:
        approvals.set_rated(self.subject, act, is_rated=False)


class SetPrizes(_Approval):
    slug, title, permission = "prizes", _("Set the prizes"), "tournaments.give_prizes"
    prizes = PrizesField()

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self.initial["prizes"] = " ".join(map(str, self.subject.prizes))

    def consequences(self) -> list[Any]:
        if not (prizes := self.cleaned_data["prizes"]):
            return [_("It will have no prizes.")]
        total = self.subject.pair_size * sum(prizes)
        figures = {"prizes": describe_prizes(prizes), "total": f"{total:,}"}
        line = _("For each player: %(prizes)s. The house pays up to %(total)s coins in all.")
        return [line % figures, *self._cautions()]

    def _approve(self, act: OfficialAct) -> None:
        before, after = self.subject.prizes, self.cleaned_data["prizes"]
        approvals.set_prizes(self.subject, act, after)
        act.details = lambda: f"{describe_prizes(before)} → {describe_prizes(after)}"


def _digest(tournament: Tournament) -> str:
    return hashlib.sha256(repr(tournament.approved_terms).encode()).hexdigest()
