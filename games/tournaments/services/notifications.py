"""What a tournament writes to its players' inboxes."""

from collections.abc import Iterable
from typing import Final

from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from accounts.services.inbox import tell
from games.tournaments.models import Match, Ruling, Tournament

Kind = Ruling.Kind

RULING_NEWS: Final = {
    Kind.RATE: _("Staff have made the tournament rated."),
    Kind.UNRATE: _("The tournament is no longer rated."),
    Kind.PRIZES: _("Staff have changed the prizes."),
    Kind.EDIT: _("The tournament's start or terms have changed."),
    Kind.UNAPPROVE: _(
        "The tournament's start or terms have changed. It now has no rating or prizes."
    ),
    Kind.REMOVE: _("You have been removed from the tournament."),
    Kind.START: _("The tournament has started early."),
    Kind.PAUSE: _("The tournament has been paused."),
    Kind.RESUME: _("The tournament has been resumed."),
    Kind.ADD_TIME: _("This stage has been given more time."),
    Kind.ASK: _("A substitute has been asked to play in your pair."),
    Kind.SUBSTITUTE: _("Your pair has a substitute in place of one of its players."),
    Kind.WITHDRAW: _("You have been withdrawn from the tournament."),
    Kind.CHECK_OUT: _("You have been marked as gone. Check in again to play the next stage."),
    Kind.CORRECT: _("The result of your match has been set by a ruling."),
    Kind.REPLAY: _("Your match will be played again from the start."),
    Kind.CANCEL: _("The tournament has been cancelled."),
}


def tell_of(
    tournament: Tournament, user_ids: Iterable[int], news: object, reason: str = ""
) -> None:
    """Write to these users' inboxes about the tournament.

    `news` is a lazy translation, so that it can be stored in both languages.
    """
    tell(user_ids, lambda: f"{tournament} · {news}", tournament.get_absolute_url(), reason)


def entrant_ids(tournament: Tournament, *pair_ids: int | None) -> set[int]:
    """Return the users who have entered, in the given pairs or in all.

    Invited ones are left out.
    """
    in_pairs = Q(pair__in=[each for each in pair_ids if each]) if pair_ids else Q()
    entered = tournament.competitors.filter(in_pairs, has_entered=True)
    return set(entered.values_list("user", flat=True))


def announce(ruling: Ruling) -> None:
    """Add the ruling to its tournament's log, and tell the players whom it concerns."""
    ruling.save()
    news = RULING_NEWS[Kind(ruling.kind)]
    concerned = _concerned(ruling)
    if ruling.kind == Kind.SUBSTITUTE and ruling.replaced_id:
        concerned.remove(ruling.replaced_id)
        replaced = _("A substitute has taken your place.")
        tell_of(ruling.tournament, [ruling.replaced_id], replaced, ruling.reason)
    tell_of(ruling.tournament, concerned, news, ruling.reason)


def tell_opponents(tournament: Tournament, withdrawn_id: int) -> None:
    """Tell any pair whose match has just ended because the other was withdrawn."""
    for match in tournament.matches.filter(Match.of_pair(withdrawn_id), is_decided=False):
        others = entrant_ids(tournament, *match.pair_ids) - entrant_ids(tournament, withdrawn_id)
        news = _("Your opponents have been withdrawn, and forfeit.")
        if match.is_by_seat:
            news = _("A player at your table has been withdrawn, which ends the match.")
        tell_of(tournament, others, news)


def _concerned(ruling: Ruling) -> set[int]:
    tournament = ruling.tournament
    replaced = {ruling.replaced_id} if ruling.replaced_id else set()
    if ruling.kind == Kind.REMOVE:
        return replaced
    if ruling.match:
        return entrant_ids(tournament, *ruling.match.pair_ids)
    if ruling.pair_id:
        return entrant_ids(tournament, ruling.pair_id) | replaced
    return {*entrant_ids(tournament), tournament.organiser_id} - {ruling.by_id}
