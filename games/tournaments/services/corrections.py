"""Rulings on a match: setting its result, or having it played again."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from django.utils import timezone
from django.utils.translation import gettext as _

from common.refusals import NotAllowed
from games.rules.results.possible_scores import could_be_captured
from games.rules.seats import Side
from games.tables.engine.state import Stage
from games.tables.models import Bookmark, Table
from games.tournaments.models import Match, Ruling, Status, Tournament
from games.tournaments.services.match_sync import decide, sync_match
from games.tournaments.services.ruling_gate import RulingRequest, ruling
from games.tournaments.standings import Standings


class Correction(NamedTuple):
    forfeits: Sequence[Side] = ()
    levels: tuple[int, int] = (0, 0)
    bank: Side | None = None
    """Decides a level knockout match."""
    points: Mapping[int, int] = {}
    """In duplicate: the attackers' points, by board."""


def correct(by: RulingRequest, match_id: int, correction: Correction) -> None:
    """Set a match's result.

    Its rounds and their ratings, and matches already begun, stay as they are.
    """
    statuses = [Status.RUNNING, Status.FINISHED]
    with ruling(by, Ruling.Kind.CORRECT, statuses) as (tournament, entry):
        match = tournament.matches.get(pk=match_id)
        if tournament.has_paid_prizes:
            raise NotAllowed(_("The prizes have been paid, so the results stand."))
        if match.is_bye or not (match.is_decided or match.stopped_at):
            raise NotAllowed(_("Only a finished match can be corrected."))
        _check_points(tournament, correction.points)
        is_level = correction.levels[0] == correction.levels[1] and not correction.forfeits
        if tournament.format_rules.has_bracket and is_level and correction.bank is None:
            raise NotAllowed(_("A knockout needs a winner. Say which pair holds the bank."))
        before, winner_id = _figures(tournament, match), match.winner_id
        match.first_levels, match.second_levels = correction.levels
        match.corrected_points |= {str(board): each for board, each in correction.points.items()}
        decide(tournament, match, tuple(correction.forfeits), correction.bank or 0)
        if tournament.format_rules.has_bracket and match.winner_id != winner_id:
            _advance_new_winner(tournament, match)
        match.save()
        entry.match, entry.change = match, f"{before} → {_figures(tournament, match)}"


def replay(by: RulingRequest, match_id: int) -> None:
    """Have a match whose table was closed begin again at a new one.

    Its rounds keep their rating.
    """
    with ruling(by, Ruling.Kind.REPLAY) as (tournament, entry):
        match = tournament.matches.get(pk=match_id)
        if match.stopped_at is None:
            raise NotAllowed(_("Only a match that waits for a ruling can be played again."))
        if tournament.format_rules.has_boards:
            raise NotAllowed(_("The boards have been seen, so set the result instead."))
        match.table = match.series = match.stopped_at = None
        match.rounds_played = match.first_levels = match.second_levels = 0
        match.save()
        entry.match = match


def _check_points(tournament: Tournament, points: Mapping[int, int]) -> None:
    terms = tournament.terms
    for captured in points.values():
        if not could_be_captured(terms.decks, terms.house, captured):
            raise NotAllowed(_("No round can give the attackers %d points.") % captured)


def _advance_new_winner(tournament: Tournament, match: Match) -> None:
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
    is_undealt = bool(waiting) and not Bookmark.objects.filter(table=later.table_id or 0).exists()
    if later.stage < tournament.stage or (later.table_id and not (is_undealt and match.winner_id)):
        raise NotAllowed(_("The next match of the bracket has begun, so the winner stands."))
    setattr(later, "first_id" if match.number % 2 else "second_id", match.winner_id)
    later.decide_if_unopposed()
    later.save()
    if not later.is_decided:
        if tournament.is_between_stages:
            tournament.is_between_stages = False
            _reopen(tournament)
        sync_match(tournament, later)


def _reopen(tournament: Tournament) -> None:
    tournament.status, tournament.closed_at = Status.RUNNING, None
    tournament.since = tournament.paused_at or timezone.now()


def _figures(tournament: Tournament, match: Match) -> str:
    """Write a result as levels, or as each board's points. ✕ marks a forfeit, and ✓ who goes on."""
    signs = ["✕" if side in match.forfeits else "" for side in (0, 1)]
    if tournament.format_rules.has_bracket and match.winner is not None:
        signs[match.winner] = "✓"
    figures = f"{match.first_levels}:{match.second_levels}"
    if tournament.format_rules.has_boards:
        standings = Standings(tournament)
        boards = [board.number for board in standings.boards if board.stage == match.stage]
        points = [standings.captured(match, number) for number in boards]
        figures = "/".join("–" if each is None else str(each) for each in points)
    return f"{signs[0]}{figures}{signs[1]}"
