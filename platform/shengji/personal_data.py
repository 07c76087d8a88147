"""Deleting a player's data, across the apps."""

from django.db import transaction
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from accounts.models import GUEST_MEMORY, User
from accounts.services.users import erase_user
from economy.services.grants import close_wallet
from games.series.models import RoundPlayer
from games.tables.models import ChatLine, LastTerms, PairOffer, Place, Seat
from games.tables.seating import give_up_seat
from games.tables.store.lookups import table_of
from games.tournaments.services.entering import leave_all
from games.tournaments.services.locks import lock_all_of
from games.tournaments.services.organising import cancel_all_unstarted
from shengji.console.staff_log import forget_names_of


@transaction.atomic
def delete(user: User) -> bool:
    """Delete the account.

    Return False, and do nothing, if it holds a seat that it costs to leave.
    """
    lock_all_of(user)
    give_up_seat(user.pk)
    if table_of(user.pk):
        return False
    cancel_all_unstarted(user)
    leave_all(user)
    close_wallet(user.pk)
    _erase(user)
    return True


def _erase(user: User) -> None:
    ChatLine.objects.filter(user=user).delete()
    PairOffer.objects.filter(Q(asker=user) | Q(partner=user)).delete()
    LastTerms.objects.filter(user=user).delete()
    user.daily_attempts.all().delete()
    forget_names_of(user)
    erase_user(user)


def forget_idle_guests() -> None:
    """Delete the guests who have stayed away.

    One who has played stays as a nameless id in those rounds.
    """
    since = timezone.now() - GUEST_MEMORY
    rounds = RoundPlayer.objects.filter(user=OuterRef("pk"))
    idle = User.objects.filter(
        ~Exists(Seat.objects.filter(user=OuterRef("pk"))),
        ~Exists(Place.objects.filter(user=OuterRef("pk"))),
        ~Exists(rounds.filter(round__started_at__gt=since)),
        is_guest=True,
        erased_at=None,
        last_login__lt=since,
    )
    for user_id in list(idle.values_list("pk", flat=True)):
        with transaction.atomic():
            # Asked again under a lock, since the guest may have come back or registered.
            if guest := idle.select_for_update().filter(pk=user_id).first():
                if RoundPlayer.objects.filter(user=guest).exists():
                    _erase(guest)
                else:
                    guest.delete()
