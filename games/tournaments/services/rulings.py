"""What an organiser or another official may rule, apart from results."""

from typing import Final

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import User
from accounts.services.sanctions import NO_PLAY, require_unsilenced, sanction_on
from common.refusals import NotAllowed
from games.tournaments.models import Ruling, Status, Tournament
from games.tournaments.services.entering import take_out, take_place, withdraw_pair
from games.tournaments.services.entry_list import EntryList
from games.tournaments.services.notifications import entrant_ids, tell_of, tell_opponents
from games.tournaments.services.ruling_gate import RulingRequest, ruling
from games.tournaments.services.starting import fault_at_start

MAX_ADDED_MINUTES: Final = 600

Kind = Ruling.Kind


def remove(by: RulingRequest, user_id: int) -> None:
    """Remove one player before the start. A partner stays, alone."""
    with ruling(by, Kind.REMOVE, [Status.ENTERING]) as (tournament, entry):
        competitor = tournament.competitors.filter(user=user_id).first()
        if competitor is None:
            raise NotAllowed(_("That player is no longer entered."))
        # Someone who was only named stays out of the public log.
        entry.replaced_id = user_id if competitor.has_entered else None
        take_out(competitor)


def start(by: RulingRequest) -> None:
    with ruling(by, Kind.START, [Status.ENTERING]) as (tournament, _entry):
        if fault := fault_at_start(tournament):
            raise NotAllowed(_("Too few have checked in. %s") % fault)
        tournament.starts_at = timezone.now()


def pause(by: RulingRequest) -> None:
    """Pause the tournament.

    Rounds under way are played out. No other begins, and no prize is paid.
    """
    with ruling(by, Kind.PAUSE, [Status.RUNNING, Status.FINISHED]) as (tournament, _entry):
        if tournament.paused_at or tournament.closed_at:
            raise NotAllowed(_("The tournament is not being played."))
        tournament.paused_at = timezone.now()


def resume(by: RulingRequest) -> None:
    with ruling(by, Kind.RESUME, [Status.RUNNING, Status.FINISHED]) as (tournament, _entry):
        if not (tournament.paused_at and tournament.since):
            raise NotAllowed(_("The tournament is not paused."))
        tournament.since += timezone.now() - tournament.paused_at
        tournament.paused_at = None


def add_time(by: RulingRequest, minutes: int) -> None:
    """Extend this stage's time limit, and the wait for pairs that have not come."""
    with ruling(by, Kind.ADD_TIME) as (tournament, entry):
        if tournament.is_between_stages:
            raise NotAllowed(_("No match is being played."))
        tournament.added_minutes += minutes
        if tournament.added_minutes > MAX_ADDED_MINUTES:
            raise NotAllowed(_("A stage can be given %d more minutes in all.") % MAX_ADDED_MINUTES)
        entry.change = str(minutes)


def substitute(by: RulingRequest, player: User, newcomer: User) -> None:
    """Replace a player.

    The newcomer takes the place once they have checked in, and the seat between rounds.
    """
    with ruling(by, Kind.ASK, newcomer=newcomer) as (tournament, entry):
        if tournament.format_rules.is_individual:
            raise NotAllowed(_("A latecomer needs no one's place, and can simply enter."))
        member = tournament.competitors.filter(user=player, pair__is_withdrawn=False).first()
        if member is None:
            raise NotAllowed(_("%s is not playing in this tournament.") % player)
        _check_substitute(tournament, by.user, newcomer, member.pair_id)
        tournament.competitors.filter(replaces=member).update(replaces=None)
        reserve, _is_new = tournament.competitors.update_or_create(
            user=newcomer, defaults={"replaces": member, "named_by": by.user}
        )
        entry.pair, entry.replaced, entry.substitute = member.pair, player, newcomer
        if reserve.is_checked_in:
            entry.kind = Kind.SUBSTITUTE
            take_place(reserve)
        elif reserve.has_entered:
            # A stranger gets only the banner, which they can decline.
            news = gettext_lazy("You are asked to play as a substitute.")
            tell_of(tournament, [newcomer.pk], news, by.reason)


def _check_substitute(
    tournament: Tournament, official: User, newcomer: User, pair_id: int | None
) -> None:
    if sanction_on(newcomer.pk, *NO_PLAY):
        raise NotAllowed(_("%s cannot play at present.") % newcomer)
    if tournament.competitors.filter(user=newcomer, pair__isnull=False).exists():
        raise NotAllowed(_("%s already has a partner in this tournament.") % newcomer)
    played = tournament.rulings.filter(kind=Kind.SUBSTITUTE, replaced=newcomer)
    if played.exclude(pair=pair_id).exists():
        raise NotAllowed(_("%s has played for another pair.") % newcomer)
    if newcomer.pk not in entrant_ids(tournament):
        require_unsilenced(official)
    if fault := EntryList(tournament, official).why_not_invite(newcomer):
        raise NotAllowed(fault)


def withdraw(by: RulingRequest, pair_id: int) -> None:
    """Withdraw a pair. It forfeits any match that it is playing, and is not paired again."""
    with ruling(by, Kind.WITHDRAW) as (tournament, entry):
        if not withdraw_pair(tournament, pair_id):
            raise NotAllowed(_("That pair has been withdrawn already."))
        entry.pair_id = pair_id
        tell_opponents(tournament, pair_id)


def check_out(by: RulingRequest, pair_id: int) -> None:
    """Leave out of the draw someone who has gone home without saying so. They keep their rank."""
    with ruling(by, Kind.CHECK_OUT) as (tournament, entry):
        present = tournament.competitors.filter(pair=pair_id, is_checked_in=True)
        if not (tournament.takes_latecomers and present.update(is_checked_in=False)):
            raise NotAllowed(_("That player is in no later stage."))
        entry.pair_id = pair_id


def cancel(by: RulingRequest) -> None:
    with ruling(by, Kind.CANCEL, [Status.ENTERING, Status.RUNNING]) as (tournament, _entry):
        tournament.status, tournament.paused_at = Status.CANCELLED, None
