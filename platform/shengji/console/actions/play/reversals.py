"""Reversing what a finished round did to rating and coins."""

from collections.abc import Collection
from typing import Any

from django.utils.translation import gettext_lazy as _

from accounts.causes import round_cause
from accounts.models import User
from accounts.services.officials import DoneAlready, OfficialAct
from economy.services.corrections import reversal_of
from games.series.models import Escape, Round
from games.series.reversals import ratings_to_undo, reverse_penalty, reverse_round
from shengji.console.actions.base import (
    SHOWN_TO_PLAYER,
    SHOWN_TO_PLAYERS,
    StaffActionForm,
)


class ReverseRound(StaffActionForm[Round]):
    slug, title, permission = "reverse", _("Reverse the settlement"), "console.adjust"
    who_sees_reason = SHOWN_TO_PLAYERS

    def interested_ids(self) -> Collection[int]:
        return self.subject.user_ids().values()

    def applies(self) -> bool:
        return self.subject.reversed_at is None and self.subject.series.terms.has_stakes

    def consequences(self) -> list[Any]:
        return describe_reversal(self.subject)

    def do(self, act: OfficialAct) -> None:
        if not reverse_and_tell(self, self.subject):
            raise DoneAlready


def describe_reversal(round_: Round) -> list[Any]:
    people = User.objects.in_bulk(round_.user_ids().values())
    names = {None: _("The house")} | {pk: user.display_name for pk, user in people.items()}
    coins = [
        _("%(payer)s pays %(coins)s coins to %(payee)s.")
        % {"payer": names[source.user_id], "payee": names[target.user_id], "coins": f"{coins:,}"}
        for _kind, source, target, coins in reversal_of(round_.pk)
    ]
    ratings = [
        _("%(name)s's rating changes by %(change)s.")
        % {"name": names[user_id], "change": f"{change:+,}"}
        for user_id, change in ratings_to_undo(round_).items()
    ]
    return [*coins, *ratings] or [_("The round moved no rating and no coins.")]


def reverse_and_tell(form: StaffActionForm[Any], round_: Round) -> bool:
    """Return False if the round had been reversed already."""
    if not reverse_round(round_):
        return False
    form.tell(
        round_.user_ids().values(),
        lambda: _("Staff have reversed the rating and coins of round #%d.") % round_.pk,
        round_.get_absolute_url(),
        round_cause(round_.pk, "reverse"),
    )
    return True


class ReversePenalty(StaffActionForm[Round]):
    """Reverses a penalty for leaving after the round.

    One for leaving during it goes with the round.
    """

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

    def do(self, act: OfficialAct) -> None:
        round_, escape = self.subject, self.subject.escape
        if not reverse_penalty(escape):
            raise DoneAlready
        act.details = lambda: f"{escape.rating:+,}"
        self.tell(
            [escape.user_id],
            lambda: _("Staff have reversed your penalty for leaving after round #%d.") % round_.pk,
            round_.get_absolute_url(),
            round_cause(round_.pk, "pardon"),
        )
