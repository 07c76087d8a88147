"""Setting a tournament up, and starting it."""

from typing import Any, Final

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from games.tables.codes import new_code
from games.tournaments.access import changing
from games.tournaments.conducting import conduct
from games.tournaments.entering import require_entering
from games.tournaments.models import Status, Tournament
from games.tournaments.refusals import NotAllowed
from games.tournaments.starting import fault_at_start

MAX_UNFINISHED: Final = 10


@transaction.atomic
def create(organiser: User, **settings: Any) -> Tournament:
    """The same name and start again is a second click, and gives the first tournament."""
    User.objects.select_for_update(no_key=True).get(pk=organiser.pk)
    mine = Tournament.objects.filter(organiser=organiser, closed_at=None)
    if same := mine.filter(name=settings["name"], starts_at=settings["starts_at"]).first():
        return same
    if mine.count() >= MAX_UNFINISHED:
        raise NotAllowed(_("You can have %d unfinished tournaments at a time.") % MAX_UNFINISHED)
    while Tournament.objects.filter(code=(code := new_code())).exists():
        pass
    return Tournament.objects.create(organiser=organiser, code=code, **settings)


def edit(tournament_id: int, **settings: Any) -> None:
    with changing(tournament_id) as tournament:
        require_entering(tournament)
        for name, value in settings.items():
            setattr(tournament, name, value)
        if (players := tournament.competitors.count()) > 2 * tournament.most_pairs:
            raise NotAllowed(_("%d players have entered already.") % players)
        if not tournament.is_checking_in:
            tournament.competitors.update(is_checked_in=False)


def start_now(tournament_id: int) -> None:
    with changing(tournament_id) as tournament:
        if tournament.status == Status.RUNNING:
            return
        require_entering(tournament)
        if fault := fault_at_start(tournament):
            raise NotAllowed(_("Too few have checked in. %s") % fault)
        tournament.starts_at = timezone.now()
    conduct(tournament_id)
