"""The results with one value in each cell, so that a spreadsheet can sort and add them."""

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from common.spreadsheets import Figure
from games.rules.seats import side_of
from games.tournaments.models import Board, Match
from games.tournaments.standings import Standings
from games.tournaments.views.results_table import (
    ResultsTable,
    Row,
    counterpart,
    describe_bye,
    describe_outcome,
    has_levels,
)


def results_of(standings: Standings) -> tuple[list[str], list[list[object]]]:
    """The heading, and a row for each pair once the tournament has begun."""
    sheet, tournament = ResultsTable(standings), standings.tournament
    if sheet.is_by_board:
        parts = [_("Opponents' no."), _("Side"), _("Attackers' points"), _("Score"), _("Out of")]
    else:
        other = _("Partner's no.") if tournament.pair_size == 1 else _("Opponents' no.")
        parts = [other, _("Result"), _("Levels gained"), _("Levels conceded")]
    names = pgettext("tournament", "Player"), pgettext("tournament", "Partner")
    heading = [
        _("Rank"), _("No."), *names[: tournament.pair_size],
        *sheet.figure_names(),
        _("Prize"), _("Withdrawn"),
        *(f"{column} · {part}" for column in sheet.column_names() for part in parts),
    ]  # fmt: skip

    def line(row: Row) -> list[object]:
        pair = row.pair
        cells: list[object] = [row.rank, pair.seed, *(each.display_name for each in pair.players)]
        cells += [
            *map(_figure, row.figures),
            row.prize,
            _("Withdrawn") if pair.is_withdrawn else "",
        ]
        for group in _groups(standings, pair.pk):
            cells += [*group, *[""] * (len(parts) - len(group))]
        return cells

    return heading, [line(row) for row in sheet.rows() if tournament.stage]


def _groups(standings: Standings, pair: int) -> list[list[object]]:
    """Return a pair's cells for each board or stage.

    A group is short if there is no more to say.
    """
    columns: list[tuple[int, Board | None]]
    if standings.tournament.format_rules.has_boards:
        columns = [(board.stage, board) for board in standings.boards]
    else:
        columns = [(stage, None) for stage in range(1, standings.tournament.stage + 1)]
    groups: list[list[object]] = []
    for stage, board in columns:
        match = standings.match_of.get((pair, stage))
        if match is None or match.is_bye:
            groups.append(["", describe_bye(match)] if match else [])
            continue
        side, other = match.side_of(pair), counterpart(standings, match, pair)
        cells = _board_cells(standings, match, side, board) if board else _match_cells(match, pair)
        groups.append([other.seed if other else "", *cells])
    return groups


def _match_cells(match: Match, pair: int) -> list[object]:
    side, levels = match.side_of(pair), match.result.levels
    outcome = describe_outcome(match, pair)
    return [outcome, levels[side], levels[1 - side]] if has_levels(match) else [outcome]


def _board_cells(standings: Standings, match: Match, side: int, board: Board) -> list[object]:
    mark = standings.board_scores.get((match.pair_ids[side] or 0, board.pk), ())
    if side in match.forfeits:
        return [_("Forfeit"), "", *mark]
    role = _("Banker's side") if side == side_of(board.banker) else _("Attackers")
    return [role, standings.captured(match, board.number), *mark]


def _figure(value: object) -> object:
    return Figure(value) if isinstance(value, str) else value
