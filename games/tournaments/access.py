"""Who may see a tournament, and who may run it."""

from typing import Final

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from accounts.access import registered_user_of
from accounts.models import User
from accounts.services.officials import require_impartial
from games.tournaments.models import Tournament

INVITATIONS: Final = "tournament_invitations"
INVITATIONS_REMEMBERED: Final = 50
RULING_POWERS: Final = ("console.stop_tables", "console.sanction")
"""Staff who may stop a table or a player may rule in any tournament."""


class Uninvited(Exception):
    """The tournament is by invitation, and the visitor has not given its code."""


def may_edit(tournament: Tournament, user: User | None) -> bool:
    """Whether they may change its terms."""
    if user is None:
        return False
    is_permitted = user.is_staff and user.has_perm("tournaments.change_tournament")
    return tournament.organiser_id == user.pk or is_permitted


def may_run(tournament: Tournament, user: User | None) -> bool:
    """Whether their role lets them make rulings. A stake in the tournament may still bar them."""
    is_official = user is not None and user.is_staff and any(map(user.has_perm, RULING_POWERS))
    return is_official or may_edit(tournament, user)


def competitor_ids(tournament: Tournament) -> set[int]:
    """Return the users who have entered.

    Being invited gives no stake, or anyone could disqualify staff.
    """
    playing = tournament.competitors.filter(has_entered=True)
    return set(playing.values_list("user", flat=True))


def user_ids_with_stake(tournament: Tournament) -> set[int]:
    """Return the users who may not rule.

    Any ruling can move any rank, so with rating or prizes that is all who play.
    """
    return competitor_ids(tournament) if tournament.has_stakes else set()


def remember_invitation(request: HttpRequest, tournament: Tournament) -> None:
    """Note in the session that the visitor has the code.

    The session outlives signing up, so an invitation leads a newcomer all the way in.
    """
    known = request.session.get(INVITATIONS, [])
    request.session[INVITATIONS] = [*known, tournament.pk][-INVITATIONS_REMEMBERED:]


def find_tournament(request: HttpRequest, tournament_id: int) -> Tournament:
    tournament, user = get_object_or_404(Tournament, pk=tournament_id), registered_user_of(request)
    if (
        tournament.is_public
        or tournament.pk in request.session.get(INVITATIONS, [])
        or may_run(tournament, user)
        or (user and tournament.competitors.filter(user=user).exists())
        or (user and user.refusals.filter(tournament=tournament).exists())
    ):
        return tournament
    raise Uninvited


def find_tournament_to_edit(user: User, tournament_id: int) -> Tournament:
    tournament = get_object_or_404(Tournament, pk=tournament_id)
    if not may_edit(tournament, user):
        raise PermissionDenied
    return tournament


def find_tournament_to_run(user: User, tournament_id: int) -> Tournament:
    tournament = get_object_or_404(Tournament, pk=tournament_id)
    if not may_run(tournament, user):
        raise PermissionDenied
    require_impartial(user, user_ids_with_stake(tournament))
    return tournament
