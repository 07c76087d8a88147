"""A form for each of the organiser's rulings."""

from typing import Any, ClassVar, Final

from django import forms
from django.db.models import Count, Q
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from accounts.forms import OfficialForm
from accounts.models import User
from accounts.services.sanctions import is_silenced
from games.tournaments.forms.fields import PlayerField
from games.tournaments.models import Match, Tournament
from games.tournaments.services import corrections, rulings
from games.tournaments.services.corrections import Correction
from games.tournaments.services.ruling_gate import RulingRequest
from games.tournaments.standings import Standings

MAX_FIGURE: Final = 2**53
MAX_LEVELS: Final = 999
"""Or more, if the match really went further: a kitty can be worth almost any number."""


class RulingForm(OfficialForm):
    title: ClassVar[Any]
    about: ClassVar[Any]
    needs_reason: ClassVar[bool] = True

    def __init__(self, data: QueryDict | None, tournament: Tournament, official: User) -> None:
        super().__init__(data)
        self.tournament, self.official = tournament, official
        self.add_fields(Standings(tournament))
        self.fields["reason"].help_text = _("The players see it in the tournament's log.")
        self.fields["reason"].required = self.needs_reason
        if not self.needs_reason:
            self.fields["reason"].label = _("Reason (optional)")
        self.put_reason_last()
        if is_silenced(official.pk):
            # The tournament must still be run, but not in their words.
            del self.fields["reason"]

    def add_fields(self, standings: Standings) -> None:
        """Add the fields that depend on the tournament."""

    def subject(self) -> str:
        """Whom or what the ruling is about, where the form's fields do not say."""
        return ""

    def request(self) -> RulingRequest:
        data = self.cleaned_data
        return RulingRequest(
            self.tournament.pk, self.official, data.get("reason", ""), data["token"]
        )

    def rule(self, by: RulingRequest) -> None:
        raise NotImplementedError


class RemoveForm(RulingForm):
    title = _("Remove from the tournament")
    about = _("Only this player is removed. A partner stays, and is given another at the start.")

    def __init__(
        self, data: QueryDict | None, tournament: Tournament, official: User, player: User
    ) -> None:
        self.player = player
        super().__init__(data, tournament, official)

    def subject(self) -> str:
        return self.player.display_name

    def rule(self, by: RulingRequest) -> None:
        rulings.remove(by, self.player.pk)


class StartForm(RulingForm):
    title = _("Start now")
    about = _("Entries close, and only those who have checked in play.")
    needs_reason = False

    def subject(self) -> str:
        counts = self.tournament.competitors.aggregate(
            present=Count("pk", filter=Q(is_checked_in=True)), named=Count("pk")
        )
        return _("%(present)d of %(named)d have checked in") % counts

    def rule(self, by: RulingRequest) -> None:
        rulings.start(by)


class PauseForm(RulingForm):
    title = _("Pause")
    about = _("Rounds under way are played out. No other begins, and the time limit stands still.")

    def rule(self, by: RulingRequest) -> None:
        rulings.pause(by)


class ResumeForm(RulingForm):
    title = _("Resume")
    about = _("Players get their whole time to be ready again.")

    def rule(self, by: RulingRequest) -> None:
        rulings.resume(by)


class AddTimeForm(RulingForm):
    title = _("Add time")
    about = _("It extends this stage's time limit, and the wait for pairs that have not come.")
    minutes = forms.IntegerField(
        label=_("Minutes"), min_value=1, max_value=rulings.MAX_ADDED_MINUTES, initial=5
    )

    def rule(self, by: RulingRequest) -> None:
        rulings.add_time(by, self.cleaned_data["minutes"])


class SubstituteForm(RulingForm):
    title = _("Substitute a player")
    about = _("The substitute checks in, and takes the seat before the next round.")
    player = PlayerField(label=_("Who leaves"), widget=forms.Select)
    newcomer = PlayerField(label=_("The substitute's name"))

    def add_fields(self, standings: Standings) -> None:
        pairs = [pair for pair in standings.pairs.values() if not pair.is_withdrawn]
        names = sorted(player.username for pair in pairs for player in pair.players)
        self.fields["player"].widget.choices = [("", ""), *((name, name) for name in names)]

    def rule(self, by: RulingRequest) -> None:
        rulings.substitute(by, self.cleaned_data["player"], self.cleaned_data["newcomer"])


class PairRulingForm(RulingForm):
    def add_fields(self, standings: Standings) -> None:
        pairs = [(pair.pk, str(pair)) for pair in standings.pairs.values() if not pair.is_withdrawn]
        label = _("Player") if standings.tournament.format_rules.is_individual else _("Pair")
        self.fields["pair"] = forms.TypedChoiceField(
            label=label, choices=[("", ""), *pairs], coerce=int
        )


class WithdrawForm(PairRulingForm):
    title = _("Withdraw")
    about = _("They forfeit any match that they are playing, rank last, and cannot come back.")

    def rule(self, by: RulingRequest) -> None:
        rulings.withdraw(by, self.cleaned_data["pair"])


class CheckOutForm(PairRulingForm):
    title = _("Mark a player as gone")
    about = _("They keep their rank, and are left out of later stages until they check in again.")
    needs_reason = False

    def rule(self, by: RulingRequest) -> None:
        rulings.check_out(by, self.cleaned_data["pair"])


class CancelForm(RulingForm):
    title = _("Cancel the tournament")
    about = _("Rounds under way are voided, and no prize is paid. This cannot be undone.")

    def rule(self, by: RulingRequest) -> None:
        rulings.cancel(by)


class MatchRulingForm(RulingForm):
    def __init__(
        self, data: QueryDict | None, tournament: Tournament, official: User, match: Match
    ) -> None:
        self.match = match
        super().__init__(data, tournament, official)

    def subject(self) -> str:
        return str(self.match)


class ReplayForm(MatchRulingForm):
    title = _("Play the match again")
    about = _("The pairs are taken to a new table, and start level. Add time if they will need it.")

    def rule(self, by: RulingRequest) -> None:
        corrections.replay(by, self.match.pk)


class CorrectionForm(MatchRulingForm):
    title = _("Set the result")
    about = _("The standings change. Ratings, and pairings already made, stay as they are.")

    def add_fields(self, standings: Standings) -> None:
        match, tournament = self.match, standings.tournament
        pairs = standings.side_names(match)
        self._boards: list[int] = []
        for board in standings.boards:
            if board.stage == match.stage:
                self._boards.append(board.number)
                self.fields[f"board_{board.number}"] = _figure(
                    _("%(board)s: points taken by %(pair)s")
                    % {"board": board, "pair": pairs[1 - board.banker % 2]},
                    standings.captured(match, board.number),
                    step_size=5,
                )
        for side, pair in enumerate(pairs):
            if not tournament.format_rules.has_boards:
                label = _("Levels gained by %s") % pair
                self.fields[f"levels_{side}"] = _figure(
                    label, match.result.levels[side], most=max(MAX_LEVELS, *match.result.levels)
                )
            self.fields[f"forfeit_{side}"] = forms.BooleanField(
                label=_("%s forfeit") % pair, initial=side in match.forfeits, required=False
            )
        if tournament.format_rules.has_bracket:
            self.fields["bank"] = forms.TypedChoiceField(
                label=_("If they are level, the bank is held by"),
                choices=[("", ""), *enumerate(map(str, pairs))],
                coerce=int,
                initial=match.winner,
                required=False,
                empty_value=None,
            )

    def rule(self, by: RulingRequest) -> None:
        data = self.cleaned_data
        points = {number: data[f"board_{number}"] for number in self._boards}
        correction = Correction(
            [side for side in (0, 1) if data[f"forfeit_{side}"]],
            (data.get("levels_0", 0), data.get("levels_1", 0)),
            data.get("bank"),
            {number: each for number, each in points.items() if each is not None},
        )
        corrections.correct(by, self.match.pk, correction)


def _figure(
    label: Any, initial: int | None, most: int = MAX_FIGURE, step_size: int = 1
) -> forms.IntegerField:
    return forms.IntegerField(
        label=label,
        initial=initial,
        required=initial is not None,
        min_value=0,
        max_value=most,
        step_size=step_size,
    )


RULING_FORMS: Final[dict[str, type[RulingForm]]] = {
    "start": StartForm,
    "pause": PauseForm,
    "resume": ResumeForm,
    "add-time": AddTimeForm,
    "substitute": SubstituteForm,
    "withdraw": WithdrawForm,
    "check-out": CheckOutForm,
    "cancel": CancelForm,
}
