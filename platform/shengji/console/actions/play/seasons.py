"""Closing a season and opening the next."""

from collections.abc import Collection
from functools import cached_property
from typing import Any

from django import forms
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.forms import LineField
from accounts.services.officials import OfficialAct
from common.refusals import NotAllowed
from games.history.leaders import seasons
from games.history.models import Season
from shengji.console.actions.base import StaffActionForm
from shengji.console.formatting import url_of


class CloseSeason(StaffActionForm[None]):
    slug, title, permission = "close-season", _("Close the season"), "console.close_seasons"
    usual_reason = _("The season is over")
    number = forms.IntegerField(widget=forms.HiddenInput)
    name = LineField(
        label=_("Name of the season that closes"),
        help_text=_("Left empty, it goes by its number."),
        max_length=40,
        required=False,
    )
    next_name = LineField(label=_("Name of the next season"), max_length=40, required=False)

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self.season = seasons.current_season()
        self.initial.update(number=self.season.number, name=self.season.name)

    @cached_property
    def winners(self) -> list[list[seasons.Standing]]:
        """In rating, and in coins."""
        return [
            seasons.winners_of(seasons.standings_since(self.season.began_at, each))
            for each in (False, True)
        ]

    def interested_ids(self) -> Collection[int]:
        """Whoever leads could choose the moment."""
        return {line.user_id for board in self.winners for line in board}

    def consequences(self) -> list[Any]:
        lines: list[Any] = [
            _(
                "Its leaderboards are kept as they stand, and cannot be changed. Nobody's rating "
                "or coins change."
            )
        ]
        for label, board in zip((_("Rating"), _("Coins")), self.winners, strict=True):
            places = [
                f"{each.rank}. {each.user.display_name} ({each.score:+,})"
                for each in seasons.places_in(board)
            ]
            winners = " · ".join(places) or _("No winners")
            lines.append(_("%(board)s: %(winners)s") % {"board": label, "winners": winners})
        return lines

    def do(self, act: OfficialAct) -> None:
        if seasons.has_sealed_results():
            raise NotAllowed(
                _("A rated duplicate tournament is in the middle of a board. Try again after it.")
            )
        data = self.cleaned_data
        closed = seasons.close_season(data["number"], data["name"], data["next_name"])
        if closed is None:
            raise NotAllowed(_("That season has been closed already."))
        act.subject, act.details = closed, closed.__str__
        boards = (
            seasons.winners_of(seasons.kept_standings(closed, each)) for each in (False, True)
        )
        self.tell(
            {line.user_id for board in boards for line in board},
            lambda: (
                _("%s has closed, and you are among its winners. Your profile shows it.") % closed
            ),
            reverse("rating_leaders", query={"period": closed.number}),
        )

    def next_url(self) -> str:
        return url_of(Season)
