"""What staff do about a player worth a look."""

from collections.abc import Collection
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.services.officials import DoneAlready, OfficialAct
from games.series.models import Round, RoundPlayer
from games.series.reversals import lock_for_reversing
from shengji.console.actions.base import SHOWN_TO_PLAYERS, StaffActionForm
from shengji.console.actions.play.reversals import describe_reversal, reverse_and_tell
from shengji.console.formatting import when
from shengji.console.models import Case
from shengji.console.screening import cases


def rounds_behind(case: Case) -> set[int]:
    return {round_id for each in case.findings.all() for round_id in each.evidence.round_ids}


class _OnCase(StaffActionForm[Case]):
    def interested_ids(self) -> Collection[int]:
        return {self.subject.player_id, *(each.other_id for each in self.subject.findings.all())}


class DismissCase(_OnCase):
    slug, title, permission = "dismiss", _("Dismiss the case"), "console.close_reports"
    # What was on the page, so that nothing found since is dismissed unseen.
    seen = forms.RegexField(
        r"^\d{1,18}:\d{1,9}( \d{1,18}:\d{1,9})*$", max_length=300, widget=forms.HiddenInput
    )

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        findings = self.subject.findings.all()
        self.initial["seen"] = " ".join(f"{each.other_id}:{each.weight}" for each in findings)

    def applies(self) -> bool:
        return self.subject.weight > 0

    def consequences(self) -> list[Any]:
        return [
            _("It leaves the list, and comes back only if clearly more is found."),
            _("The player is not told."),
        ]

    def do(self, act: OfficialAct) -> None:
        pairs = (each.split(":") for each in self.cleaned_data["seen"].split())
        cases.dismiss(self.subject, {int(other_id): int(weight) for other_id, weight in pairs})
        act.details = lambda: f"#{self.subject.player_id}"


class _Rounds(forms.ModelMultipleChoiceField):  # type: ignore[type-arg]
    def label_from_instance(self, obj: Round) -> str:
        players = sorted(obj.players.all(), key=lambda each: each.seat)
        unit = _("Coins") if any(each.coins for each in players) else _("Rating")
        gains = ", ".join(
            f"{each.user.display_name} {each.coins or each.rating:+,}" for each in players
        )
        return f"#{obj.pk} · {when(obj.started_at)} · {unit} · {gains}"


class ReverseRounds(_OnCase):
    slug, title, permission = "reverse-rounds", _("Reverse some of these rounds"), "console.adjust"
    who_sees_reason = SHOWN_TO_PLAYERS
    field_order = ["rounds"]

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        rounds = Round.objects.filter(pk__in=rounds_behind(self.subject), reversed_at=None)
        self.offered = rounds.order_by("-pk").prefetch_related("players__user")
        self.fields["rounds"] = _Rounds(
            self.offered,
            label=_("Rounds to reverse"),
            widget=forms.CheckboxSelectMultiple,
            error_messages={
                "required": _("Tick the rounds to reverse."),
                "invalid_choice": _(
                    "Round #%(value)s has been reversed, or is no longer in this case."
                ),
            },
        )
        self.order_fields(self.field_order)

    def interested_ids(self) -> Collection[int]:
        players = RoundPlayer.objects.filter(round__in=self.offered)
        return {*super().interested_ids(), *players.values_list("user", flat=True)}

    def applies(self) -> bool:
        return self.offered.exists()

    def consequences(self) -> list[Any]:
        return [
            f"#{round_.pk} · {line}"
            for round_ in self.cleaned_data["rounds"]
            for line in describe_reversal(round_)
        ]

    def do(self, act: OfficialAct) -> None:
        rounds = list(self.cleaned_data["rounds"])
        lock_for_reversing(rounds)
        for round_ in rounds:
            if not reverse_and_tell(self, round_):
                raise DoneAlready
        act.details = lambda: ", ".join(f"#{each.pk}" for each in rounds)
