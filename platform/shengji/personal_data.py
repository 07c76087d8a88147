"""A player's data across the apps: handing it over, and deleting it."""

from typing import Any, Final

from allauth.account.models import EmailAddress
from django.db import transaction
from django.db.models import Exists, OuterRef
from django.utils import timezone

from accounts.models import GUEST_MEMORY, User
from accounts.services.ratings import rating_of
from accounts.services.users import erase_user
from economy.grants import close_wallet
from economy.ledger import wallet_of
from economy.statement import Statement
from games.history.models import SeasonPlace
from games.series.models import Escape, RoundPlayer
from games.tables.models import ChatLine, Place, Seat
from games.tables.seating import give_up_seat
from games.tables.store.lookups import table_of
from games.tournaments.access import lock_all_of
from games.tournaments.services.entering import leave_all
from games.tournaments.services.organising import cancel_all_unstarted
from shengji.operations.audit import snapshot

EXPORT_FORMAT: Final = 1


def export(user: User) -> dict[str, Any]:
    statement = Statement(user.pk)
    rounds = RoundPlayer.objects.filter(user=user).order_by("round_id")
    with snapshot():
        return {
            "format": EXPORT_FORMAT,
            "id": user.pk,
            "name": user.username,
            "emails": list(EmailAddress.objects.filter(user=user).values_list("email", flat=True)),
            "joined": user.date_joined,
            "rating": rating_of(user.pk),
            "rating_changes": list(
                user.rating_changes.order_by("pk").values(
                    "at", "kind", "cause", "points", "points_after"
                )
            ),
            "wallet": wallet_of(user.pk)._asdict(),
            "statement": [
                line._asdict() | {"change": line.change._asdict(), "after": line.after._asdict()}
                for line in statement.lines(statement.transfers)
            ],
            "rounds": list(rounds.values("round", "seat", "is_win", "rating", "coins")),
            "tournaments": list(user.competitions.values("tournament", "pair", "is_checked_in")),
            "sanctions": list(user.sanctions.values("at", "kind", "reason", "until")),
            "inbox": [
                {"at": each.at, "text": str(each), "reason": each.reason, "url": each.url}
                for each in user.inbox.order_by("pk")
            ],
            "declined": list(user.refusals.order_by("pk").values("inviter", "tournament")),
            "marks": list(user.marks.order_by("pk").values("kind", "seen_at")),
            "off_the_leaderboards": user.is_unranked,
            "membership": user.standing,
            "seasons": list(
                SeasonPlace.objects.filter(user=user)
                .order_by("pk")
                .values("season", "by_coins", "rank", "score")
            ),
            "preferences": user.preferences,
            "chat": list(
                ChatLine.objects.filter(user=user).values(
                    "at", "phrase", "text", "emote", "to_seat"
                )
            ),
            "escapes": list(
                Escape.objects.filter(user=user).values(
                    "at", "round", "during_round", "rating", "coins"
                )
            ),
        }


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
    ChatLine.objects.filter(user=user).delete()
    erase_user(user)
    return True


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
                    erase_user(guest)
                else:
                    guest.delete()
