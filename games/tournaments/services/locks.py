"""The lock under which a tournament changes."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import Q

from accounts.models import User
from games.tournaments.models import Tournament


@contextmanager
def locked(tournament_id: int) -> Iterator[Tournament]:
    """Yield the tournament under its lock.

    That comes before any table's lock, and no move takes it.
    """
    with transaction.atomic():
        yield Tournament.objects.select_for_update(no_key=True).get(pk=tournament_id)


def lock_all_of(user: User) -> None:
    """Lock, in order, every unfinished tournament that the user organises or is named in."""
    theirs = Q(organiser=user) | Q(pk__in=user.competitions.values("tournament"))
    list(
        Tournament.objects.select_for_update(no_key=True)
        .filter(theirs, closed_at=None)
        .order_by("pk")
    )


@contextmanager
def changing(tournament_id: int) -> Iterator[Tournament]:
    """Yield the tournament under its lock, and then save it so that open pages follow."""
    with locked(tournament_id) as tournament:
        yield tournament
        tournament.save_revised()
