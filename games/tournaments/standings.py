"""A tournament's results as they stand, read once."""

from collections import defaultdict
from functools import cached_property

from django.utils.translation import gettext as _

from games.rules.seats import Side
from games.series.models import Round
from games.series.models import Status as RoundStatus
from games.tournaments.formats.base import BoardScore, Field, Result, Score
from games.tournaments.formats.duplicate import BoardResult, score_boards
from games.tournaments.formats.ranking import prize_shares, ranks_of
from games.tournaments.models import Board, Match, Pair, Status, Tournament


class Standings:
    def __init__(self, tournament: Tournament) -> None:
        self.tournament = tournament
        pairs = tournament.pairs.order_by("seed", "pk").prefetch_related("members__user")
        self.pairs = {pair.pk: pair for pair in pairs}
        self.matches = list(tournament.matches.select_related("table"))

    @cached_property
    def match_of(self) -> dict[tuple[int | None, int], Match]:
        """Each match, by pair and stage."""
        return {(pair, match.stage): match for match in self.matches for pair in match.pair_ids}

    @cached_property
    def boards(self) -> list[Board]:
        """The boards that are open. A score on any other would tell of cards still in play."""
        if not self.tournament.format_rules.has_boards:
            return []
        return list(self.tournament.boards.filter(is_open=True))

    @cached_property
    def _rounds(self) -> dict[int | None, dict[int, Round]]:
        series = self.tournament.matches.values("series")
        rounds = Round.objects.filter(series__in=series, is_sealed=False).order_by("pk")
        by_series: dict[int | None, dict[int, Round]] = defaultdict(dict)
        for round_ in rounds.exclude(status=RoundStatus.LIVE):
            by_series[round_.series_id][round_.number] = round_
        return by_series

    def on_side(self, match: Match, side: Side) -> list[Pair | None]:
        """Return the side's pair, or in an individual format its two players. None is a bot."""
        return [self.pairs.get(pair or 0) for pair in match.pair_ids[side::2]]

    def side_names(self, match: Match) -> list[str]:
        sides = (self.on_side(match, side) for side in (0, 1))
        return [" + ".join(str(pair or _("A bot")) for pair in side) for side in sides]

    def rounds_of(self, match: Match) -> dict[int, Round]:
        """Return a match's finished and unsealed rounds by number.

        A replay takes a voided one's place.
        """
        return self._rounds[match.series_id]

    def captured(self, match: Match, number: int) -> int | None:
        round_ = self.rounds_of(match).get(number)
        played = score.captured if round_ and (score := round_.score) else None
        points: int | None = match.corrected_points.get(str(number), played)
        return points

    @cached_property
    def board_scores(self) -> dict[tuple[int, int], BoardScore]:
        results = [
            BoardResult(
                board.pk,
                (match.first_id, match.second_id),
                board.banker,
                self.captured(match, board.number),
                match.forfeits,
            )
            for board in self.boards
            for match in self.matches
            if match.stage == board.stage and match.first_id and match.second_id
        ]
        return score_boards(self.tournament.terms.decks, results)

    @cached_property
    def scores(self) -> dict[int, Score]:
        return self.tournament.format_rules.scores(
            list(self.pairs), self._results, self.board_scores
        )

    @property
    def _results(self) -> list[Result]:
        return [match.result for match in self.matches if match.is_decided]

    @property
    def field(self) -> Field:
        """What the format needs to draw the next stage."""
        ranked = {pair: self.scores[pair] for pair in self.ranks}
        withdrawn = {pk for pk, pair in self.pairs.items() if pair.is_withdrawn}
        return Field(ranked, withdrawn | self.away, self._results, self.tournament.seats_bots)

    @cached_property
    def away(self) -> set[int]:
        """In an individual format, those who have gone for now. They keep their rank."""
        pairs = self.pairs.items() if self.tournament.format_rules.is_individual else ()
        return {pk for pk, pair in pairs if not pair.members.all()[0].is_checked_in}

    @cached_property
    def ranks(self) -> dict[int, int]:
        """Each pair's rank, best first.

        Pairs that can take no prize come after the rest, and withdrawn ones last.
        """
        return ranks_of(
            {
                pair: (not self.pairs[pair].is_withdrawn, pair in self.placed, *score)
                for pair, score in self.scores.items()
            }
        )

    @cached_property
    def placed(self) -> set[int]:
        """The pairs that can take a prize, once it is over.

        That is all but those that withdrew, or forfeited every match. In an individual format, a
        player must have played one.
        """
        if self.tournament.status != Status.FINISHED:
            return set()
        called = [
            (pair, pair not in match.absent if match.is_by_seat else side not in match.forfeits)
            for match in self.matches
            for side, pair in enumerate(match.pair_ids)
            if pair and not match.is_bye
        ]
        is_individual = self.tournament.format_rules.is_individual
        expected = set(self.pairs) if is_individual else {pair for pair, _came in called}
        absent = expected - {pair for pair, came in called if came}
        return {pk for pk, pair in self.pairs.items() if not pair.is_withdrawn} - absent

    @cached_property
    def prizes(self) -> dict[int, int]:
        """What each player of each winning pair gets."""
        scores = {pair: score for pair, score in self.scores.items() if pair in self.placed}
        return prize_shares(self.tournament.prizes, scores)
