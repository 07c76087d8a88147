"""Entering, finding a partner, and checking in."""

from collections.abc import Iterable

from django.utils.translation import gettext as _

from accounts.models import User
from games.tables import services
from games.tables.access import table_of
from games.tournaments.access import changing
from games.tournaments.models import Competitor, Pair, Ruling, Status, Tournament
from games.tournaments.refusals import NotAllowed


def enter(tournament_id: int, user: User, partner: User | None = None) -> None:
    """Alone, or inviting a partner. Whoever has been named accepts by entering."""
    with changing(tournament_id) as tournament:
        require_entering(tournament)
        if partner:
            _pair_up(tournament, user, partner)
        competitor = _competitor(tournament, user)
        competitor.has_entered = competitor.has_accepted_pair = True
        competitor.save()


def name_pairs(tournament_id: int, pairs: Iterable[tuple[User, User]]) -> None:
    """The organiser's list: all of it, or none."""
    with changing(tournament_id) as tournament:
        require_entering(tournament)
        for one, other in pairs:
            _pair_up(tournament, one, other)


def check_in(tournament_id: int, user: User) -> None:
    """Before the start, or at any time for a substitute."""
    with changing(tournament_id) as tournament:
        mine = tournament.competitors.filter(user=user, is_checked_in=False)
        if not mine.exists():
            return
        if not (tournament.is_checking_in or tournament.status == Status.RUNNING):
            raise NotAllowed(_("Check-in is not open."))
        if (table := table_of(user.pk)) and not services.load(table.pk).would_miss_a_leaver:
            services.give_up_seat(user.pk)
        if table_of(user.pk):
            raise NotAllowed(_("You hold a seat at another table. Leave it, then check in."))
        mine.update(has_entered=True, has_accepted_pair=True, is_checked_in=True)
        take_place(tournament.competitors.get(user=user))


def take_place(reserve: Competitor) -> None:
    """A substitute takes over the row, and so the seat, of a player who is a reserve from then."""
    if member := reserve.replaces:
        reserve.delete()
        Competitor.objects.filter(pk=member.pk).update(user=reserve.user)
        member.tournament.competitors.create(user=member.user, has_entered=True)


def decline(tournament_id: int, user_id: int) -> None:
    """Turn down a pair that was offered. Whoever had entered stays, alone."""
    with changing(tournament_id) as tournament:
        require_entering(tournament)
        if pair := tournament.pairs.filter(
            members__user=user_id, members__has_accepted_pair=False
        ).first():
            _split(pair)


def leave(tournament_id: int, user_id: int) -> None:
    """A partner who had entered stays, alone."""
    with changing(tournament_id) as tournament:
        require_entering(tournament)
        if pair := tournament.pairs.filter(members__user=user_id).first():
            _split(pair)
        tournament.competitors.filter(user_id=user_id).delete()


def _split(pair: Pair) -> None:
    pair.members.filter(has_entered=False).delete()
    pair.delete()


def leave_all(user: User) -> None:
    """For a deleted account: out of those that have not begun, and withdrawn from the rest."""
    for competitor in user.competitions.filter(tournament__closed_at=None):
        with changing(competitor.tournament_id) as tournament:
            pair = Pair.objects.filter(members=competitor)
            if tournament.status == Status.ENTERING:
                pair.delete()
                competitor.delete()
            elif tournament.status == Status.RUNNING and pair.filter(is_withdrawn=False).exists():
                pair.update(is_withdrawn=True)
                tournament.rulings.create(by=user, kind=Ruling.Kind.WITHDRAW, pair=pair.get())
                tournament.matches.update(seen_seq=0)


def require_entering(tournament: Tournament) -> None:
    if tournament.status != Status.ENTERING:
        raise NotAllowed(_("Entries have closed."))


def _pair_up(tournament: Tournament, one: User, other: User) -> None:
    if one == other:
        raise NotAllowed(_("A pair needs two different players."))
    members = [_competitor(tournament, user) for user in (one, other)]
    if members[0].pair_id and members[0].pair_id == members[1].pair_id:
        return
    for member in members:
        if member.pair_id:
            raise NotAllowed(_("%s already has a partner in this tournament.") % member)
    pair = tournament.pairs.create()
    for member in members:
        member.pair, member.has_accepted_pair = pair, False
        member.save()


def _competitor(tournament: Tournament, user: User) -> Competitor:
    competitor, is_new = tournament.competitors.get_or_create(user=user)
    if is_new and tournament.competitors.count() > 2 * tournament.most_pairs:
        raise NotAllowed(_("The tournament is full: it takes %d pairs.") % tournament.most_pairs)
    return competitor
