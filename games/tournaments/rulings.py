"""What an organiser may do once play has begun. Each ruling is logged with its reason."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Final, NamedTuple

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from games.rules.seats import Side
from games.tables.models import Table
from games.tables.state import Stage
from games.tournaments.access import changing
from games.tournaments.attending import attend, decide
from games.tournaments.conducting import conduct
from games.tournaments.entering import take_place
from games.tournaments.models import Match, Ruling, Status, Tournament
from games.tournaments.refusals import NotAllowed
from games.tournaments.standings import Standings

MAX_ADDED_MINUTES: Final = 600


class Director(NamedTuple):
    """Who rules, in which tournament, and why."""

    tournament_id: int
    user: User
    reason: str


class Correction(NamedTuple):
    forfeits: Sequence[Side] = ()
    levels: tuple[int, int] = (0, 0)
    bank: Side = 0
    """Decides a level knockout match."""
    points: Mapping[int, int] = {}
    """In duplicate: the attackers' points, by board."""


def pause(director: Director) -> None:
    """Rounds under way are played out. No other begins, and no prize is paid."""
    with _ruling(director, Ruling.Kind.PAUSE, Status.FINISHED) as (tournament, _entry):
        if tournament.paused_at or tournament.closed_at:
            raise NotAllowed(_("The tournament is not being played."))
        tournament.paused_at = timezone.now()


def resume(director: Director) -> None:
    with _ruling(director, Ruling.Kind.RESUME, Status.FINISHED) as (tournament, _entry):
        if not (tournament.paused_at and tournament.since):
            raise NotAllowed(_("The tournament is not paused."))
        tournament.since += timezone.now() - tournament.paused_at
        tournament.paused_at = None


def add_time(director: Director, minutes: int) -> None:
    """To this stage's time limit, and to the wait for pairs that have not come."""
    with _ruling(director, Ruling.Kind.ADD_TIME) as (tournament, entry):
        if tournament.is_between_stages:
            raise NotAllowed(_("No match is being played."))
        tournament.added_minutes += minutes
        if tournament.added_minutes > MAX_ADDED_MINUTES:
            raise NotAllowed(_("A stage can be given %d more minutes in all.") % MAX_ADDED_MINUTES)
        entry.change = str(minutes)


def substitute(director: Director, player: User, newcomer: User) -> None:
    """The newcomer takes the place once they have checked in, and the seat between rounds."""
    with _ruling(director, Ruling.Kind.SUBSTITUTE) as (tournament, entry):
        member = tournament.competitors.filter(user=player, pair__is_withdrawn=False).first()
        if member is None:
            raise NotAllowed(_("%s is not playing in this tournament.") % player)
        reserve = tournament.competitors.get_or_create(user=newcomer)[0]
        if reserve.pair_id:
            raise NotAllowed(_("%s already has a partner in this tournament.") % newcomer)
        was_elsewhere = tournament.rulings.filter(replaced=newcomer).exclude(pair=member.pair)
        if was_elsewhere.exists():
            raise NotAllowed(_("%s has played for another pair.") % newcomer)
        tournament.competitors.filter(replaces=member).update(replaces=None)
        reserve.replaces = member
        reserve.save()
        if reserve.is_checked_in:
            take_place(reserve)
        entry.pair, entry.replaced, entry.substitute = member.pair, player, newcomer


def withdraw(director: Director, pair_id: int) -> None:
    """It forfeits any match that it is playing, and is not paired again."""
    with _ruling(director, Ruling.Kind.WITHDRAW) as (tournament, entry):
        if not tournament.pairs.filter(pk=pair_id, is_withdrawn=False).update(is_withdrawn=True):
            raise NotAllowed(_("That pair has been withdrawn already."))
        entry.pair_id = pair_id


def cancel(director: Director) -> None:
    with _ruling(director, Ruling.Kind.CANCEL, Status.ENTERING) as (tournament, _entry):
        tournament.status, tournament.paused_at = Status.CANCELLED, None


def correct(director: Director, match_id: int, correction: Correction) -> None:
    """The standings change. Rounds, ratings and matches already begun stay as they were."""
    with _ruling(director, Ruling.Kind.CORRECT, Status.FINISHED) as (tournament, entry):
        match = tournament.matches.get(pk=match_id)
        if tournament.has_paid_prizes:
            raise NotAllowed(_("The prizes have been paid, so the results stand."))
        if match.is_bye or not match.is_decided:
            raise NotAllowed(_("Only a finished match can be corrected."))
        before, winner_id = _figures(tournament, match), match.winner_id
        match.first_levels, match.second_levels = correction.levels
        match.corrected_points |= {str(board): each for board, each in correction.points.items()}
        decide(tournament, match, tuple(correction.forfeits), correction.bank)
        if tournament.is_knockout and match.winner_id != winner_id:
            _send_on(tournament, match)
        match.save()
        entry.match, entry.change = match, f"{before} → {_figures(tournament, match)}"


@contextmanager
def _ruling(
    director: Director, kind: Ruling.Kind, also_when: Status | None = None
) -> Iterator[tuple[Tournament, Ruling]]:
    with changing(director.tournament_id) as tournament:
        if tournament.status not in (Status.RUNNING, also_when):
            raise NotAllowed(_("The tournament is not being played."))
        entry = Ruling(tournament=tournament, by=director.user, kind=kind, reason=director.reason)
        yield tournament, entry
        entry.save()
        tournament.matches.filter(is_decided=False).update(seen_seq=0)
    conduct(director.tournament_id)


def _send_on(tournament: Tournament, match: Match) -> None:
    """Put the new winner into what has been drawn since, unless their place in it is past."""
    drawn = tournament.matches.filter(stage__gt=match.stage)
    if not drawn:
        return
    if not drawn.exclude(table=None):
        # Nothing but walkovers has followed, even if they have ended the tournament.
        drawn.delete()
        tournament.stage, tournament.is_between_stages = match.stage, True
        _reopen(tournament)
        return
    later = drawn.get(stage=match.stage + 1, number=(match.number + 1) // 2)
    waiting = Table.objects.select_for_update().filter(
        pk=later.table_id or 0, stage=Stage.GATHERING
    )
    if later.stage < tournament.stage or (later.table_id and not (waiting and match.winner_id)):
        raise NotAllowed(_("The next match of the bracket has begun, so the winner stands."))
    setattr(later, "first_id" if match.number % 2 else "second_id", match.winner_id)
    later.decide_if_unopposed()
    later.save()
    if not later.is_decided:
        if tournament.is_between_stages:
            tournament.is_between_stages = False
            _reopen(tournament)
        attend(tournament, later)


def _reopen(tournament: Tournament) -> None:
    tournament.status, tournament.closed_at = Status.RUNNING, None
    tournament.since = tournament.paused_at or timezone.now()


def _figures(tournament: Tournament, match: Match) -> str:
    """Levels, or each board's points. ✕ marks a forfeit, and ✓ a knockout's winner."""
    marks = [
        "✕" if side in match.forfeits else "✓" * (tournament.is_knockout and side == match.winner)
        for side in (0, 1)
    ]
    figures = f"{match.first_levels}:{match.second_levels}"
    if tournament.is_duplicate:
        standings = Standings(tournament)
        boards = [board.number for board in standings.boards if board.stage == match.stage]
        points = [standings.captured(match, number) for number in boards]
        figures = "/".join("–" if each is None else str(each) for each in points)
    return f"{marks[0]}{figures}{marks[1]}"
