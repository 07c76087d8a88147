"""Setting a tournament up, and coming into one."""

from datetime import datetime, timedelta
from typing import Any, Final

import msgspec
from django import forms
from django.http import QueryDict
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.forms import LineField
from accounts.models import MAX_REASON_LENGTH, User
from common.time_zones import ZonedDateTimeField
from games.tables.forms.series import SeriesForm, series_fields_of
from games.tables.models.rooms import PLAN_CHOICES
from games.tournaments.formats import FORMATS, swiss
from games.tournaments.formats.rotation import MOST_STAGES, Rotation
from games.tournaments.models import CHECK_IN, MAX_PAIRS, FormatName, Tournament
from games.tournaments.services.repeating import WEEK, next_weekly, weekly_from
from games.tournaments.services.starting import fault_in_field

FURTHEST_START: Final = timedelta(days=366)
SETTINGS: Final = (
    "name", "about", "format", "stages", "most_pairs", "minutes", "starts_at", "allows_company",
    "fills_with_bots",
)  # fmt: skip


class TournamentForm(SeriesForm):
    name = LineField(label=_("Name of the tournament"), max_length=60)
    about = forms.CharField(
        label=_("Notes for the players"),
        max_length=2000,
        required=False,
        widget=forms.Textarea({"rows": 2}),
    )
    entry = forms.ChoiceField(
        label=_("Who may enter"),
        choices=[("open", _("Anyone")), ("code", _("By invitation code"))],
        initial="open",
        widget=forms.RadioSelect,
    )
    starts_at = ZonedDateTimeField(
        label=_("Starts at"), help_text=_("Check-in opens 30 minutes before.")
    )
    format = forms.ChoiceField(
        label=_("Format"),
        choices=FormatName.choices,
        initial=FormatName.SWISS,
        widget=forms.RadioSelect,
    )
    stages = forms.IntegerField(
        label=_("Stages"),
        help_text=_("A stage is one match at each table."),
        min_value=1,
        max_value=swiss.most_stages(MAX_PAIRS),
        initial=3,
        required=False,
    )
    most_pairs = forms.IntegerField(
        label=_("Most pairs"), min_value=2, max_value=MAX_PAIRS, initial=32
    )
    most_players = forms.IntegerField(
        label=_("Most players"),
        min_value=Rotation.fewest_pairs,
        max_value=Rotation.most_pairs,
        initial=Rotation.most_pairs,
        required=False,
    )
    fills_with_bots = forms.BooleanField(
        label=_("Fill the last table with bots"),
        help_text=_("Then nobody sits out. Not with rating or prizes."),
        required=False,
    )
    is_weekly = forms.BooleanField(label=_("Repeat every week at this time"), required=False)
    plan = forms.ChoiceField(
        label=_("Length of a match"),
        choices=PLAN_CHOICES[:2],
        initial="rounds",
        widget=forms.RadioSelect,
    )
    minutes = forms.IntegerField(
        label=_("Time limit, in minutes"),
        help_text=_("Optional. When it is up, the round under way is the last."),
        min_value=10,
        max_value=600,
        required=False,
    )
    allows_company = forms.BooleanField(label=_("Allow free chat and spectators"), required=False)
    field_order = [*SETTINGS[:2], "entry", "starts_at", "is_weekly", *SETTINGS[2:5]]
    field_order += ["most_players", "fills_with_bots", "decks", "plan", "rounds", "target"]

    def __init__(
        self,
        data: QueryDict | None,
        user: User,
        of: Tournament | None = None,
        like: Tournament | None = None,
    ) -> None:
        """It edits the tournament `of`, or makes a new one, which may begin as `like` another."""
        initial: dict[str, Any] = {"starts_at": timezone.now() + CHECK_IN}
        if like:
            local = timezone.localtime(like.starts_at)
            again = next_weekly(
                local.date() + WEEK, local.time(), timezone.get_current_timezone_name()
            )
            initial = _settings_of(like) | {"starts_at": again, "is_weekly": False}
        super().__init__(data, initial=_settings_of(of) if of else initial)
        self._of = of
        if of and of.later_week:
            self.fields["is_weekly"].widget = forms.HiddenInput()
        if of and of.organiser_id != user.pk:
            self.fields["reason"] = LineField(
                label=_("Reason"),
                help_text=_("The players see it in the tournament's log."),
                max_length=MAX_REASON_LENGTH,
            )

    def clean_starts_at(self) -> datetime:
        starts_at: datetime = self.cleaned_data["starts_at"]
        if self._of and abs(starts_at - self._of.starts_at) < timedelta(minutes=1):
            return self._of.starts_at
        if not timezone.now() < starts_at < timezone.now() + FURTHEST_START:
            raise forms.ValidationError(_("Choose a time within the coming year."))
        return starts_at

    def clean(self) -> None:
        super().clean()
        data = self.cleaned_data
        rules = FORMATS.get(data.get("format", ""))
        self._clean_size(rules is not None and rules.is_individual)
        if rules and rules.has_bracket:
            self.errors.pop("stages", None)
            data["stages"] = 0
        elif "stages" not in self.errors and not data["stages"]:
            self.add_error("stages", self.fields["stages"].error_messages["required"])
        if self.errors or rules is None:
            return
        if rules.is_individual and data["stages"] > MOST_STAGES:
            self.add_error("stages", _("This format has at most %d stages.") % MOST_STAGES)
        elif fault := fault_in_field(rules, data["stages"], data["most_pairs"]):
            self.add_error("most_pairs", fault)
        if rules.has_boards and data["plan"] != "rounds":
            self.add_error("plan", _("A duplicate match is by rounds, each of which is a board."))

    def _clean_size(self, is_individual: bool) -> None:
        """The page shows the most players or the most pairs, and the other is ignored."""
        self.errors.pop("most_pairs" if is_individual else "most_players", None)
        if is_individual:
            data = self.cleaned_data
            data["most_pairs"] = data.get("most_players") or Rotation.most_pairs

    def _repeating(self) -> dict[str, Any]:
        """An edit that leaves the start alone keeps its zone, wherever the editor is."""
        starts_at, of = self.cleaned_data["starts_at"], self._of
        if not self.cleaned_data["is_weekly"]:
            return {"repeats_on": None}
        if of and of.repeats_on and of.starts_at == starts_at:
            return {}
        return weekly_from(starts_at, self["starts_at"].data.zone)

    def settings(self) -> dict[str, Any]:
        data = self.cleaned_data
        return {name: data[name] for name in SETTINGS} | {
            "is_public": data["entry"] == "open",
            "stored_terms": msgspec.to_builtins(self.series_terms()),
            **self._repeating(),
        }


def _settings_of(tournament: Tournament) -> dict[str, Any]:
    settings = {name: getattr(tournament, name) for name in SETTINGS}
    entry = "open" if tournament.is_public else "code"
    settings |= {"entry": entry, "is_weekly": tournament.repeats_on is not None}
    if tournament.format_rules.is_individual:
        settings["most_players"] = settings.pop("most_pairs")
    return settings | series_fields_of(tournament.terms)
