"""A form for each of the organiser's rulings."""

from typing import Any, ClassVar, Final

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from games.tournaments import rulings
from games.tournaments.forms import LineField, PlayerField
from games.tournaments.models import MAX_REASON_LENGTH, Match, Tournament
from games.tournaments.rulings import Correction, Director
from games.tournaments.standings import Standings

MAX_FIGURE: Final = 2**53


class RulingForm(forms.Form):
    title: ClassVar[Any]
    about: ClassVar[Any]

    def __init__(self, data: QueryDict | None, tournament: Tournament) -> None:
        super().__init__(data)
        self.add_fields(Standings(tournament))
        self.fields["reason"] = LineField(
            label=_("Reason"),
            help_text=_("The players see it in the tournament's log."),
            max_length=MAX_REASON_LENGTH,
        )

    def add_fields(self, standings: Standings) -> None:
        """Those that depend on the tournament."""

    def rule(self, director: Director) -> None:
        raise NotImplementedError


class PauseForm(RulingForm):
    title = _("Pause")
    about = _("Rounds under way are played out. No other begins, and the time limit stands still.")

    def rule(self, director: Director) -> None:
        rulings.pause(director)


class ResumeForm(RulingForm):
    title = _("Resume")
    about = _("Players get their whole time to be ready again.")

    def rule(self, director: Director) -> None:
        rulings.resume(director)


class AddTimeForm(RulingForm):
    title = _("Add time")
    about = _("It extends this stage's time limit, and the wait for pairs that have not come.")
    minutes = forms.IntegerField(
        label=_("Minutes"), min_value=1, max_value=rulings.MAX_ADDED_MINUTES, initial=5
    )

    def rule(self, director: Director) -> None:
        rulings.add_time(director, self.cleaned_data["minutes"])


class SubstituteForm(RulingForm):
    title = _("Substitute a player")
    about = _("The substitute checks in, and takes the seat before the next round.")
    player = PlayerField(label=_("Who leaves"), widget=forms.Select)
    newcomer = PlayerField(label=_("The substitute's name"))

    def add_fields(self, standings: Standings) -> None:
        pairs = [pair for pair in standings.pairs.values() if not pair.is_withdrawn]
        names = sorted(player.username for pair in pairs for player in pair.players)
        self.fields["player"].widget.choices = [("", ""), *((name, name) for name in names)]

    def rule(self, director: Director) -> None:
        rulings.substitute(director, self.cleaned_data["player"], self.cleaned_data["newcomer"])


class WithdrawForm(RulingForm):
    title = _("Withdraw a pair")
    about = _("It forfeits any match that it is playing, and cannot come back.")

    def add_fields(self, standings: Standings) -> None:
        pairs = [(pair.pk, str(pair)) for pair in standings.pairs.values() if not pair.is_withdrawn]
        self.fields["pair"] = forms.TypedChoiceField(
            label=_("Pair"), choices=[("", ""), *pairs], coerce=int
        )

    def rule(self, director: Director) -> None:
        rulings.withdraw(director, self.cleaned_data["pair"])


class CancelForm(RulingForm):
    title = _("Cancel the tournament")
    about = _("Rounds under way are voided, and no prize is paid. This cannot be undone.")

    def rule(self, director: Director) -> None:
        rulings.cancel(director)


class CorrectionForm(RulingForm):
    title = _("Correct a result")
    about = _("The standings change. Ratings, and pairings already made, stay as they are.")

    def __init__(self, data: QueryDict | None, tournament: Tournament, match: Match) -> None:
        self.match = match
        self._boards: list[int] = []
        super().__init__(data, tournament)

    def add_fields(self, standings: Standings) -> None:
        match, tournament = self.match, standings.tournament
        pairs = [standings.pairs[pair or 0] for pair in match.pair_ids]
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
            if not tournament.is_duplicate:
                label = _("Levels gained by %s") % pair
                self.fields[f"levels_{side}"] = _figure(label, match.result.levels[side])
            self.fields[f"forfeit_{side}"] = forms.BooleanField(
                label=_("%s forfeit") % pair, initial=side in match.forfeits, required=False
            )
        if tournament.is_knockout:
            self.fields["bank"] = forms.TypedChoiceField(
                label=_("If they are level, the bank is held by"),
                choices=list(enumerate(map(str, pairs))),
                coerce=int,
                initial=match.winner,
            )

    def rule(self, director: Director) -> None:
        data = self.cleaned_data
        points = {number: data[f"board_{number}"] for number in self._boards}
        correction = Correction(
            [side for side in (0, 1) if data[f"forfeit_{side}"]],
            (data.get("levels_0", 0), data.get("levels_1", 0)),
            data.get("bank", 0),
            {number: each for number, each in points.items() if each is not None},
        )
        rulings.correct(director, self.match.pk, correction)


def _figure(label: Any, initial: int | None, step_size: int = 1) -> forms.IntegerField:
    return forms.IntegerField(
        label=label,
        initial=initial,
        required=initial is not None,
        min_value=0,
        max_value=MAX_FIGURE,
        step_size=step_size,
    )


RULING_FORMS: Final[dict[str, type[RulingForm]]] = {
    "pause": PauseForm,
    "resume": ResumeForm,
    "add-time": AddTimeForm,
    "substitute": SubstituteForm,
    "withdraw": WithdrawForm,
    "cancel": CancelForm,
}
