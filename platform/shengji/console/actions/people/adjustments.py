"""Adjusting a player's coins or rating."""

from typing import Any, Final

from django import forms
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.models import RatingChange
from accounts.services.officials import OfficialAct
from accounts.services.ratings import change_ratings, rating_of
from common.refusals import NotAllowed
from economy.ledger import InsufficientCoins, erased_among, lock_wallets, wallet_of
from economy.models import MAX_GRANT_COINS
from economy.services import corrections
from games.tournaments.models import Tournament
from shengji.console.actions.base import NO_LONGER
from shengji.console.actions.interests import tournaments_of
from shengji.console.actions.people.players import PlayerAction

MAX_RATING_ADJUSTMENT: Final = 100_000
TOO_FEW_COINS: Final = _("The player does not have that many coins available.")


class _Adjustment(PlayerAction):
    permission = "console.adjust"

    def applies(self) -> bool:
        return self.subject.is_registered

    def clean_change(self) -> int:
        if not (change := int(self.cleaned_data["change"])):
            raise forms.ValidationError(_("A change of 0 would do nothing."))
        return change

    @property
    def cause(self) -> str:
        return f"user:{self.subject.pk}:adjust:{self.cleaned_data['token']}"

    def _report(self, act: OfficialAct, news: Any, url: str) -> None:
        change = f"{self.cleaned_data['change']:+,}"
        act.details = lambda: change
        self.tell([self.subject.pk], lambda: news % change, url, self.cause)

    def _figures(self, now: int) -> dict[str, str]:
        change = self.cleaned_data["change"]
        return {"change": f"{change:+,}", "now": f"{now:,}", "then": f"{now + change:,}"}


def _change_field(most: int) -> forms.IntegerField:
    about = _("A negative number takes away.")
    return forms.IntegerField(label=_("Amount"), help_text=about, min_value=-most, max_value=most)


class AdjustCoins(_Adjustment):
    slug, title = "adjust-coins", _("Adjust coins")
    change = _change_field(MAX_GRANT_COINS)

    def consequences(self) -> list[Any]:
        figures = self._figures(wallet_of(self.subject.pk).available)
        return [_("Available coins: %(now)s %(change)s = %(then)s, against the house.") % figures]

    def clean_change(self) -> int:
        if wallet_of(self.subject.pk).available + (change := super().clean_change()) < 0:
            raise forms.ValidationError(TOO_FEW_COINS)
        return change

    def do(self, act: OfficialAct) -> None:
        if erased_among(lock_wallets([self.subject.pk])):
            raise NotAllowed(NO_LONGER)
        try:
            corrections.adjust(self.cause, self.subject.pk, self.cleaned_data["change"])
        except InsufficientCoins:
            raise NotAllowed(TOO_FEW_COINS) from None
        self._report(act, _("Staff have adjusted your coins: %s."), reverse("wallet"))


class AdjustRating(_Adjustment):
    slug, title = "adjust-rating", _("Adjust rating")
    change = _change_field(MAX_RATING_ADJUSTMENT)

    def affected_tournaments(self) -> list[Tournament]:
        """Seeds go by rating."""
        return tournaments_of(self.subject.pk)

    def consequences(self) -> list[Any]:
        return [
            _("Rating: %(now)s %(change)s = %(then)s.") % self._figures(rating_of(self.subject.pk))
        ]

    def do(self, act: OfficialAct) -> None:
        change = self.cleaned_data["change"]
        change_ratings(self.cause, {self.subject.pk: change}, RatingChange.Kind.ADJUSTMENT)
        self._report(
            act, _("Staff have adjusted your rating: %s."), self.subject.get_absolute_url()
        )
