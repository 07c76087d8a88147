"""What every ruling goes through: the tournament's lock, the officials' gate, and the log."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import Final, NamedTuple

from django.utils.translation import gettext as _

from accounts.models import User
from accounts.services.officials import OfficialAct, new_token, officiating
from common.refusals import NotAllowed
from games.tournaments.access import user_ids_with_stake
from games.tournaments.models import Ruling, Status, Tournament
from games.tournaments.services.locks import changing
from games.tournaments.services.notifications import announce
from games.tournaments.services.scheduler import advance

MAX_RULINGS: Final = 500
"""Each writes to the players' inboxes. Past this only staff can rule, and the organiser cancel."""


class RulingRequest(NamedTuple):
    """Who rules, in which tournament, and why. The token is their form's."""

    tournament_id: int
    user: User
    reason: str
    token: str = ""


@contextmanager
def ruling(
    by: RulingRequest,
    kind: Ruling.Kind,
    statuses: Collection[Status] = (Status.RUNNING,),
    newcomer: User | None = None,
) -> Iterator[tuple[Tournament, Ruling]]:
    """Make a ruling under the lock and through the officials' gate, then log it and tell the
    players.

    The caller's block makes the change, and says in the ruling whom it concerns. `newcomer` is
    someone whom the ruling would bring in, and who so has a stake in it too.
    """
    with changing(by.tournament_id) as tournament:
        interested = user_ids_with_stake(tournament)
        if newcomer and tournament.has_stakes:
            interested.add(newcomer.pk)
        token = by.token or new_token()
        with officiating(
            OfficialAct(by.user, kind, tournament, by.reason, token), interested
        ) as act:
            _require_status(tournament, statuses)
            entry = Ruling(tournament=tournament, by=by.user, kind=kind, reason=by.reason)
            yield tournament, entry
            record(entry)
            act.details = lambda: _details(entry)
        tournament.matches.filter(is_decided=False).update(seen_seq=0)
    if tournament.stage or kind in (Ruling.Kind.START, Ruling.Kind.CANCEL):
        advance(by.tournament_id)


def record(entry: Ruling) -> None:
    tournament = entry.tournament
    is_limited = entry.kind != Ruling.Kind.CANCEL and not entry.by.is_staff
    if is_limited and tournament.rulings.count() >= MAX_RULINGS:
        raise NotAllowed(_("A tournament can have %d rulings.") % MAX_RULINGS)
    tournament.note_official(entry.by)
    announce(entry)


def _require_status(tournament: Tournament, statuses: Collection[Status]) -> None:
    if tournament.status not in statuses:
        is_for_play = Status.RUNNING in statuses
        raise NotAllowed(
            _("The tournament is not being played.") if is_for_play else _("Entries have closed.")
        )


def _details(entry: Ruling) -> str:
    """Describe a ruling for the staff log.

    Players are given by id, so that a deleted one leaves no name in it.
    """
    players = [_("Player #%d") % each for each in (entry.replaced_id, entry.substitute_id) if each]
    pair = _("Pair no. %d") % entry.pair.seed if entry.pair and entry.pair.seed else ""
    parts = [entry.match, pair, " → ".join(players), entry.change]
    return " · ".join(str(part) for part in parts if part)
