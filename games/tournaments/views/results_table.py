"""Standings and matches laid out for reading."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Final, NamedTuple

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.series.models import Round
from games.tournaments.formats.base import BoardScore, ScorePart
from games.tournaments.models import Board, Match, Pair, Status
from games.tournaments.standings import Standings

SCORE_PART_NAMES: Final = {
    ScorePart.MATCH_POINTS: gettext_lazy("Match points"),
    ScorePart.OPPONENTS_POINTS: gettext_lazy("Opponents' points"),
    ScorePart.LEVEL_DIFFERENCE: gettext_lazy("Level difference"),
    ScorePart.STAGES_PASSED: gettext_lazy("Stages passed"),
    ScorePart.PERCENTAGE: gettext_lazy("Percentage"),
}


class Cell(NamedTuple):
    text: str = ""
    note: str = ""
    url: str = ""


class Row(NamedTuple):
    rank: int
    pair: Pair
    figures: list[int | str]
    is_placed: bool
    prize: int
    cells: list[Cell]


class SideLine(NamedTuple):
    pair: Pair | None
    figure: str
    is_winner: bool
    partners: Sequence[Pair | None] = ()
    """In an individual format, both of the side's players. None is a bot."""


class MatchLine(NamedTuple):
    match: Match
    sides: list[SideLine]
    replays: list[tuple[int, str]]
    awaited: list[str]


class ResultsTable:
    def __init__(self, standings: Standings, with_keys: bool = False) -> None:
        """Set `with_keys` for a reader who could not otherwise open its private rounds."""
        self._with_keys = with_keys
        self._standings = standings
        self._tournament = standings.tournament
        self.is_by_board = standings.tournament.format_rules.has_boards
        players = (player for pair in standings.pairs.values() for player in pair.players)
        self._names = {player.pk: player.display_name for player in players}

    def figure_names(self) -> list[str]:
        return [str(SCORE_PART_NAMES[part]) for part in self._tournament.format_rules.score_parts]

    def column_names(self) -> list[str]:
        if self.is_by_board:
            return [str(board) for board in self._standings.boards]
        return [_("Stage %d") % stage for stage in self._stages()]

    def rows(self) -> list[Row]:
        standings = self._standings
        return [
            Row(
                rank,
                standings.pairs[pair],
                list(
                    map(_figure, self._tournament.format_rules.score_parts, standings.scores[pair])
                ),
                pair in standings.placed,
                standings.prizes.get(pair, 0),
                [self._board_cell(pair, board) for board in standings.boards]
                if self.is_by_board
                else [self._match_cell(pair, stage) for stage in self._stages()],
            )
            for pair, rank in standings.ranks.items()
        ]

    def matches(self, stage: int) -> list[MatchLine]:
        return [
            MatchLine(
                match,
                [self._side_line(match, side) for side in (0, 1)],
                [
                    (n, self._replay_url(each))
                    for n, each in self._standings.rounds_of(match).items()
                ],
                [] if match.is_decided else [self._names.get(each, "") for each in match.awaited],
            )
            for match in self._standings.matches
            if match.stage == stage
        ]

    def bracket(self) -> Iterator[tuple[str, list[list[SideLine]]]]:
        """Every stage's name and boxes. One not yet drawn has the winners known so far."""
        stages, boxes = self._tournament.stages, list[list[SideLine]]()
        for stage in range(1, stages + 1):
            winners = [next((each.pair for each in box if each.is_winner), None) for box in boxes]
            ahead = [SideLine(pair, "", False) for pair in winners]
            drawn = [line.sides for line in self.matches(stage)]
            boxes = drawn or [ahead[top : top + 2] for top in range(0, len(ahead), 2)]
            names = {0: _("Final"), 1: _("Semi-finals"), 2: _("Quarter-finals")}
            yield names.get(stages - stage, _("Stage %d") % stage), boxes

    def _replay_url(self, round_: Round) -> str:
        key = {"key": round_.share_key} if self._with_keys else None
        return reverse("replay", args=[round_.pk], query=key)

    def _stages(self) -> range:
        return range(1, self._tournament.stage + 1)

    def _side_line(self, match: Match, side: int) -> SideLine:
        pair = self._standings.pairs.get(match.pair_ids[side] or 0)
        figure = ""
        if side in match.forfeits:
            figure = _("Forfeit")
        elif match.is_bye:
            figure = describe_bye(match) if pair else ""
        elif self.is_by_board:
            boards = [each for each in self._standings.boards if each.stage == match.stage]
            board_scores = (
                self._standings.board_scores.get((pair.pk if pair else 0, each.pk))
                for each in boards
            )
            total = BoardScore(
                *map(sum, zip(BoardScore(0, 0), *filter(None, board_scores), strict=True))
            )
            figure = _("%(points)d of %(top)d") % total._asdict() if total.top else ""
        elif not match.forfeits and (match.is_decided or match.rounds_played):
            figure = f"+{match.result.levels[side]}"
            if match.winner == side and match.first_levels == match.second_levels:
                figure += f" · {_('Banker')}"
        partners = self._standings.on_side(match, side) if match.is_by_seat else ()
        return SideLine(pair, figure, match.winner == side, partners)

    def _match_cell(self, pair: int, stage: int) -> Cell:
        if (match := self._standings.match_of.get((pair, stage))) is None:
            return Cell()
        if match.is_bye:
            return Cell(describe_bye(match))
        side, levels = match.side_of(pair), match.result.levels
        score = f" {levels[side]}:{levels[1 - side]}" if has_levels(match) else ""
        other = counterpart(self._standings, match, pair)
        note = _("with no. %s") if match.is_by_seat else _("against no. %s")
        return Cell(
            describe_outcome(match, pair) + score,
            note % other.seed if other else _("with a bot"),
            f"?stage={stage}#match-{match.pk}",
        )

    def _board_cell(self, pair: int, board: Board) -> Cell:
        match = self._standings.match_of.get((pair, board.stage))
        mark = self._standings.board_scores.get((pair, board.pk))
        if match is None or mark is None:
            return Cell(_("Bye") if match and match.is_bye else "")
        side, text = match.pair_ids.index(pair), _("%(points)d of %(top)d") % mark._asdict()
        if side in match.forfeits:
            return Cell(text, _("Forfeit"))
        note = _("gave up %d") if side == board.banker % 2 else _("took %d")
        round_ = self._standings.rounds_of(match).get(board.number)
        captured = self._standings.captured(match, board.number)
        return Cell(text, note % captured, self._replay_url(round_) if round_ else "")


def counterpart(standings: Standings, match: Match, pair: int) -> Pair | None:
    """Return the pair's opponents or, in an individual format, the player's partner."""
    across = (match.pair_ids.index(pair) + len(match.pair_ids) // 2) % len(match.pair_ids)
    return standings.pairs.get(match.pair_ids[across] or 0)


def describe_bye(match: Match) -> str:
    return _("Sits out") if match.tournament.format_rules.is_individual else _("Bye")


def has_levels(match: Match) -> bool:
    return not match.forfeits and (match.is_decided or not match.awaited)


def describe_outcome(match: Match, pair: int) -> str:
    side = match.side_of(pair)
    if match.stopped_at:
        return _("Waiting for a ruling")
    if not match.is_decided:
        return _("Waiting for the players") if match.awaited else _("Playing")
    if side in match.forfeits:
        is_blameless = match.is_by_seat and pair not in match.absent
        return _("Partner's forfeit") if is_blameless else _("Forfeit")
    tournament = match.tournament
    if tournament.status == Status.CANCELLED and (match.stage, match.winner) == (
        tournament.stage,
        None,
    ):
        return _("Not played out")
    return {side: _("Won"), None: _("Drawn")}.get(match.winner, _("Lost"))


def _figure(part: ScorePart, score: int | Fraction) -> int | str:
    if part is ScorePart.PERCENTAGE:
        return f"{float(score):.1f}%"
    return int(score) if score.denominator == 1 else f"{float(score):.2f}"
