"""Entering, finding a partner, declining, and checking in."""

from collections.abc import Iterable, Sequence

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import User
from accounts.services.officials import OfficialAct, officiating
from accounts.services.sanctions import require_unsilenced
from common.refusals import NotAllowed
from games.tables import seating
from games.tables.engine.state import TableState
from games.tables.store.lookups import table_of
from games.tournaments.access import user_ids_with_stake
from games.tournaments.models import Competitor, Match, Pair, Refusal, Ruling, Status, Tournament
from games.tournaments.services.entry_list import EntryList, why_full
from games.tournaments.services.locks import changing
from games.tournaments.services.match_sync import sync_match
from games.tournaments.services.notifications import announce, entrant_ids, tell_of, tell_opponents


def enter(tournament_id: int, user: User, partner: User | None = None) -> None:
    """Enter the user, alone or inviting a partner. Someone who was invited accepts in this way.

    A latecomer to an individual format is checked in at once.
    """
    with changing(tournament_id) as tournament:
        if not tournament.takes_latecomers:
            require_entering(tournament)
        _admit(tournament, user)
        listed = EntryList(tournament, user)
        _add_all(listed, user, [(user, partner) if partner else (user,)])
        listed.save()
        tournament.competitors.filter(user=user).update(has_entered=True, has_accepted_pair=True)
        if partner:
            user.refusals.filter(inviter=partner).delete()
        if tournament.takes_latecomers:
            _check_in(tournament, user)


def name_players(tournament_id: int, official: User, entries: Iterable[Sequence[User]]) -> None:
    """Add an official's list of pairs and lone players: all of it, or none."""
    with changing(tournament_id) as tournament:
        require_entering(tournament)
        listed = EntryList(tournament, official, as_official=True)
        _add_all(listed, official, entries)
        if listed.has_additions:
            with officiating(
                OfficialAct(official, "paste", tournament), user_ids_with_stake(tournament)
            ):
                listed.save()
                tournament.note_official(official)


def _add_all(listed: EntryList, inviter: User, entries: Iterable[Sequence[User]]) -> None:
    entries = list(entries)
    if any(set(users) != {inviter} for users in entries):
        require_unsilenced(inviter)
    for users in entries:
        if fault := listed.add(users):
            raise NotAllowed(fault)


def _admit(tournament: Tournament, user: User) -> None:
    """Refuse someone for whom there is no place, or who is an official where there are stakes."""
    others = entrant_ids(tournament) - {user.pk}
    is_open = tournament.status == Status.ENTERING or tournament.takes_latecomers
    if is_open and len(others) >= tournament.most_players:
        raise NotAllowed(why_full(tournament))
    if not (tournament.has_stakes and tournament.officials.filter(pk=user.pk).exists()):
        return
    if not user.is_superuser:
        raise NotAllowed(
            _("You have made a decision that affects this tournament, so you cannot play.")
        )
    if user.pk not in entrant_ids(tournament):
        with officiating(OfficialAct(user, "enter", tournament), [user.pk]):
            pass


def check_in(tournament_id: int, user: User) -> None:
    """Check the user in. That is done before the start, or later by a substitute or a latecomer."""
    with changing(tournament_id) as tournament:
        _check_in(tournament, user)


def _check_in(tournament: Tournament, user: User) -> None:
    mine = tournament.competitors.filter(user=user, is_checked_in=False)
    if not mine.exists():
        return
    takes_substitutes = tournament.status == Status.RUNNING and tournament.pair_size > 1
    if not (tournament.is_checking_in or tournament.takes_latecomers or takes_substitutes):
        raise NotAllowed(_("Check-in is not open."))
    _admit(tournament, user)
    held = seating.seated_state(user.pk)
    if not (held and held.needs_explicit_leave):
        seating.give_up_seat(user.pk)
    if table_of(user.pk) and not _is_at_own_match(tournament, held):
        raise NotAllowed(_("You hold a seat at another table. Leave it, then check in."))
    mine.update(has_entered=True, has_accepted_pair=True, is_checked_in=True)
    reserve = tournament.competitors.get(user=user)
    if tournament.takes_latecomers and reserve.pair_id is None:
        mine = tournament.competitors.filter(user=user)
        mine.update(pair=tournament.pairs.create(seed=tournament.pairs.count() + 1))
    if member := reserve.replaces:
        entry = Ruling(
            tournament=tournament,
            by=reserve.named_by or tournament.organiser,
            kind=Ruling.Kind.SUBSTITUTE,
            pair=member.pair,
            replaced=member.user,
            substitute=user,
        )
        take_place(reserve)
        announce(entry)


def _is_at_own_match(tournament: Tournament, held: TableState | None) -> bool:
    return bool(held and held.terms.match and held.terms.match.tournament_id == tournament.pk)


def check_out(tournament_id: int, user_id: int) -> None:
    """Leave a player out of an individual format's later stages, until they check in again."""
    with changing(tournament_id) as tournament:
        if tournament.takes_latecomers:
            tournament.competitors.filter(user=user_id).update(is_checked_in=False)


def take_place(reserve: Competitor) -> None:
    """Give a substitute the place of the player whom they replace, who becomes a reserve.

    Their table is told in the same transaction, so that it begins no round without the substitute.
    """
    if member := reserve.replaces:
        tournament = reserve.tournament
        reserve.delete()
        Competitor.objects.filter(pk=member.pk).update(user=reserve.user)
        tournament.competitors.create(user=member.user, has_entered=True)
        for match in tournament.matches.filter(Match.of_pair(member.pair_id), is_decided=False):
            sync_match(tournament, match)


def decline(tournament_id: int, user_id: int, for_good: bool = False) -> None:
    """Turn down an invitation, or `for_good` all from its sender. Whoever had entered stays."""
    with changing(tournament_id) as tournament:
        me = tournament.competitors.filter(user=user_id).first()
        if me is None or not (me.is_invited or me.replaces_id):
            return
        if me.pair_id:
            require_entering(tournament)
        inviter = me.named_by or tournament.organiser
        Refusal.objects.create(user_id=user_id, inviter=inviter, tournament=tournament)
        if for_good:
            Refusal.objects.get_or_create(user_id=user_id, inviter=inviter, tournament=None)
        if me.replaces_id:
            tell_of(tournament, [inviter.pk], gettext_lazy("The substitute has declined."))
        if me.has_entered:
            _unpair(me)
            tournament.competitors.filter(pk=me.pk).update(replaces=None)
        else:
            take_out(me)


def refusals_in(tournament: Tournament, user: User) -> QuerySet[Refusal]:
    """Return the user's refusals that keep them from being named in this tournament."""
    return user.refusals.filter(
        Q(tournament=tournament) | Q(tournament=None, inviter=tournament.organiser_id)
    )


def allow_invitations(tournament_id: int, user: User) -> None:
    with changing(tournament_id) as tournament:
        refusals_in(tournament, user).delete()


def leave(tournament_id: int, user_id: int) -> None:
    with changing(tournament_id) as tournament:
        require_entering(tournament)
        if me := tournament.competitors.filter(user=user_id).first():
            take_out(me)


def take_out(competitor: Competitor) -> None:
    """Remove a competitor.

    A partner stays, alone, unless only this player's invitation brought them.
    """
    if competitor.pair:
        invited = competitor.pair.members.filter(has_entered=False, named_by=competitor.user_id)
        if competitor.user_id != competitor.tournament.organiser_id:
            invited.exclude(pk=competitor.pk).delete()
    _unpair(competitor)
    competitor.delete()


def _unpair(competitor: Competitor) -> None:
    if pair := competitor.pair:
        tournament = competitor.tournament
        partners = entrant_ids(tournament, pair.pk) - {competitor.user_id}
        news = gettext_lazy(
            "You no longer have a partner. Invite another, or be given one at the start."
        )
        tell_of(tournament, partners, news)
        pair.delete()


def leave_all(user: User) -> None:
    """Take someone who leaves the site out of coming tournaments, and withdraw their pairs."""
    unfinished = user.competitions.filter(tournament__closed_at=None).order_by("tournament")
    for tournament_id in list(unfinished.values_list("tournament", flat=True)):
        with changing(tournament_id) as tournament:
            me = tournament.competitors.filter(user=user).first()
            if me and me.pair and tournament.status == Status.RUNNING:
                _withdraw_for_deletion(tournament, me.pair, user)
            elif me and tournament.status in (Status.ENTERING, Status.RUNNING):
                take_out(me)
    user.refusals.all().delete()


def withdraw_pair(tournament: Tournament, pair_id: int) -> bool:
    """Mark the pair as withdrawn, and free its substitutes. Return False if it was already."""
    tournament.competitors.filter(replaces__pair=pair_id).update(replaces=None)
    return bool(tournament.pairs.filter(pk=pair_id, is_withdrawn=False).update(is_withdrawn=True))


def _withdraw_for_deletion(tournament: Tournament, pair: Pair, user: User) -> None:
    if withdraw_pair(tournament, pair.pk):
        tournament.matches.update(seen_seq=0)
        entry = Ruling(tournament=tournament, by=user, pair=pair, is_from_deletion=True)
        entry.kind = Ruling.Kind.WITHDRAW
        announce(entry)
        tell_opponents(tournament, pair.pk)


def require_entering(tournament: Tournament) -> None:
    if tournament.status != Status.ENTERING:
        raise NotAllowed(_("Entries have closed."))
