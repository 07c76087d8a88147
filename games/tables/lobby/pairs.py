"""Entering a room as a pair. One friend offers, and the other's acceptance seats them both."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from datetime import timedelta
from typing import Final

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import InboxMessage, User
from accounts.services.club import admitted_players
from accounts.services.friends import are_friends, both_locked, friendships
from accounts.services.inbox import tell
from accounts.services.invitations import invite
from accounts.services.sanctions import NO_PLAY, sanction_on
from common.refusals import NotAllowed
from games.rules.refusals import Refused
from games.tables import seating, services
from games.tables.engine.state import Stage
from games.tables.lobby.finding import tables_with_people
from games.tables.lobby.listings import describe_entry_refusal
from games.tables.lobby.quick_match import locked_room
from games.tables.models import PairOffer, Room, Table
from games.tables.store.admission import entrant, entry_refusal, kept_apart_from
from games.tables.wording import FINISH_FIRST

OFFERS_LAST: Final = timedelta(minutes=10)
CALL_SHOWN_FOR: Final = timedelta(seconds=30)


def open_offers() -> QuerySet[PairOffer]:
    still_friends = friendships().filter(user=OuterRef("asker"), other=OuterRef("partner"))
    return PairOffer.objects.filter(Exists(still_friends), at__gt=timezone.now() - OFFERS_LAST)


def offer(room_id: int, user: User, friend: User) -> Table | None:
    """Ask a friend. If they have asked too, that is an acceptance, and gives the table."""
    with _locked(room_id, user, friend) as room:
        if table := table_with_partner(room, user, friend):
            return table
        if open_offers().filter(room=room, asker=friend, partner=user).exists():
            return _enter(room, user, friend)
        _check(room, user, friend)
        if not open_offers().filter(room=room, asker=user, partner=friend).exists():
            _withdraw(PairOffer.objects.filter(asker=user))
            PairOffer.objects.create(room=room, asker=user, partner=friend, at=timezone.now())
            invite(
                user,
                friend,
                lambda: (
                    _("%(name)s asks you to play as partners in %(room)s.")
                    % {"name": user, "room": room}
                ),
                _page_of(room.pk),
            )
    return None


def accept(room_id: int, user: User, asker: User) -> Table:
    with _locked(room_id, user, asker) as room:
        if table := table_with_partner(room, user, asker):
            return table
        if not open_offers().filter(room=room, asker=asker, partner=user).exists():
            raise NotAllowed(_("That offer has been withdrawn, or has run out."))
        return _enter(room, user, asker)


def withdraw(room_id: int, user: User, other: User) -> None:
    """Take an offer back or decline it, or stop waiting at the table if it has been accepted."""
    with _locked(room_id, user, other) as room:
        _withdraw(
            PairOffer.objects.filter(Q(asker=user, partner=other) | Q(asker=other, partner=user))
        )
        if table_with_partner(room, user, other):
            seating.leave_before_deal(user.pk)


def decline(message: InboxMessage) -> None:
    """Decline the offer that this message brought, if it brought one."""
    for each in open_offers().filter(asker=message.sender_id, partner=message.user_id):
        if message.url == _page_of(each.room_id):
            withdraw(each.room_id, each.partner, each.asker)


@contextmanager
def _locked(room_id: int, *users: User) -> Iterator[Room]:
    """Lock both players' seats and then the room, as quick match does, and last their ties."""
    with ExitStack() as stack:
        for user_id in sorted(user.pk for user in users):
            stack.enter_context(seating.locked_seat(user_id))
        room = locked_room(room_id)
        with both_locked(*(user.pk for user in users)):
            yield room


def table_with_partner(room: Room, user: User, partner: User | None = None) -> Table | None:
    """Return the room's table at which the user waits or plays with that partner, or with any."""
    table = room.tables.filter(seats__user=user).exclude(stage=Stage.SERIES_OVER).first()
    with suppress(Refused):
        partner_id = services.load(table.pk).partner_of(user.pk) if table else None
        if partner_id and (partner is None or partner.pk == partner_id):
            return table
    return None


def _check(room: Room, user: User, friend: User) -> None:
    """Refuse unless both may enter. The friend's reason is their own affair."""
    if not are_friends(user.pk, friend.pk):
        raise NotAllowed(_("Only friends can enter as a pair."))
    if refusal := entry_refusal(room, who := entrant(user)):
        raise NotAllowed(describe_entry_refusal(refusal, room, who))
    if (held := seating.seated_state(user.pk)) and held.needs_explicit_leave:
        raise NotAllowed(FINISH_FIRST)
    is_admitted = admitted_players().filter(pk=friend.pk).exists()
    if not is_admitted or sanction_on(friend.pk, *NO_PLAY) or entry_refusal(room, entrant(friend)):
        raise NotAllowed(_("%s cannot enter this room at present.") % friend)
    if friend.pk in kept_apart_from(room, user.pk, friend.pk):
        raise NotAllowed(
            _("You two have used the same browser, so you cannot play here for stakes.")
        )


def _enter(room: Room, user: User, asker: User) -> Table:
    _check(room, user, asker)
    if (held := seating.seated_state(asker.pk)) and held.needs_explicit_leave:
        raise NotAllowed(_("%s is in the middle of another game.") % asker)
    table = _seat(room, user, asker)
    _withdraw(PairOffer.objects.filter(asker__in=[user, asker]))
    tell(
        [asker.pk],
        lambda: _("%s has accepted. Your table is waiting.") % user,
        table.get_absolute_url(),
        sender=user,
        shown_for=CALL_SHOWN_FOR,
    )
    return table


def _seat(room: Room, user: User, asker: User) -> Table:
    for state in tables_with_people(room, user.pk, asker.pk):
        # It may have been dealt, or have closed, meanwhile.
        with suppress(Refused):
            seating.enter_as_pair(state.id, user.pk, asker.pk)
            return Table.objects.get(pk=state.id)
    table = seating.open_empty_table(room.terms, user.pk)
    try:
        seating.enter_as_pair(table.pk, user.pk, asker.pk)
    except Refused:
        raise NotAllowed(_("%s is in the middle of another game.") % asker) from None
    return table


def _withdraw(offers: QuerySet[PairOffer]) -> None:
    for each in offers:
        each.delete()
        sent = InboxMessage.objects.filter(sender=each.asker_id, user=each.partner_id)
        sent.filter(url=_page_of(each.room_id)).update(is_read=True, shown_until=timezone.now())


def _page_of(room_id: int) -> str:
    return reverse("pair_in_room", args=[room_id])
