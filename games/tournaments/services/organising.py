"""Setting a tournament up, and changing it before the start."""

from copy import copy
from typing import Any, Final

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.services.officials import OfficialAct, officiating
from common.refusals import NotAllowed
from games.tournaments.access import user_ids_with_stake
from games.tournaments.models import Ruling, Status, Tournament
from games.tournaments.services.entering import require_entering
from games.tournaments.services.locks import changing
from games.tournaments.services.notifications import announce, entrant_ids
from games.tournaments.services.ruling_gate import record

MAX_UNFINISHED: Final = 10


class WouldLoseStakes(Exception):
    """The edit would take back the tournament's rating or prizes. Nothing has changed."""


@transaction.atomic
def create(organiser: User, **settings: Any) -> Tournament:
    """Create a tournament.

    The same name and start again is a second click, and gives the first one.
    """
    User.objects.select_for_update(no_key=True).get(pk=organiser.pk)
    mine = Tournament.objects.filter(organiser=organiser, closed_at=None)
    if same := mine.filter(name=settings["name"], starts_at=settings["starts_at"]).first():
        return same
    if mine.count() >= MAX_UNFINISHED:
        raise NotAllowed(_("You can have %d unfinished tournaments at a time.") % MAX_UNFINISHED)
    tournament = Tournament(organiser=organiser, **settings)
    tournament.save_new()
    return tournament


def edit(
    tournament_id: int,
    editor: User,
    reason: str = "",
    gives_up_stakes: bool = False,
    **settings: Any,
) -> None:
    """Change a tournament before its start.

    New terms take back any rating and prizes, which the editor must have agreed to.
    """
    with changing(tournament_id) as tournament:
        require_entering(tournament)
        before = copy(tournament)
        for name, value in settings.items():
            setattr(tournament, name, value)
        if tournament.later_week:
            tournament.repeats_on = None
        tournament.set_rated(before.terms.rated)
        has_new_terms = tournament.approved_terms != before.approved_terms
        has_new_words = (tournament.name, tournament.about) != (before.name, before.about)
        if not (has_new_terms or has_new_words):
            return
        # The organiser gains nothing by an edit, since new terms leave nothing at stake.
        interested = user_ids_with_stake(tournament) - {tournament.organiser_id}
        with officiating(OfficialAct(editor, "change", tournament, reason), interested) as act:
            if has_new_terms:
                kind = _change_terms(tournament, act, gives_up_stakes)
                act.details = lambda: kind.label
            else:
                act.details = lambda: _("Name or notes changed")


def _change_terms(tournament: Tournament, act: OfficialAct, gives_up_stakes: bool) -> Ruling.Kind:
    if (players := len(entrant_ids(tournament))) > tournament.most_players:
        raise NotAllowed(_("%d players have entered already.") % players)
    if tournament.has_stakes and not gives_up_stakes:
        raise WouldLoseStakes
    kind = Ruling.Kind.UNAPPROVE if tournament.has_stakes else Ruling.Kind.EDIT
    if tournament.format_rules.is_individual:
        tournament.pairs.all().delete()
    tournament.prizes = []
    tournament.set_rated(False)
    if not tournament.is_checking_in:
        tournament.competitors.update(is_checked_in=False)
    if kind == Ruling.Kind.UNAPPROVE or entrant_ids(tournament):
        record(Ruling(tournament=tournament, by=act.official, kind=kind, reason=act.reason))
    return kind


def cancel_all_unstarted(organiser: User) -> None:
    """Cancel a deleted organiser's tournaments. Staff can still rule in those that have begun."""
    unstarted = Tournament.objects.filter(organiser=organiser, status=Status.ENTERING)
    for tournament_id in list(unstarted.order_by("pk").values_list("pk", flat=True)):
        with changing(tournament_id) as tournament:
            if tournament.status == Status.ENTERING:
                tournament.status, tournament.closed_at = Status.CANCELLED, timezone.now()
                tournament.repeats_on = None
                entry = Ruling(tournament=tournament, by=organiser, is_from_deletion=True)
                entry.kind = Ruling.Kind.CANCEL
                announce(entry)
