"""Drawing a stage: who meets whom, and in duplicate the boards."""

import secrets
from collections import Counter
from collections.abc import Sequence

from django.utils import timezone

from games.rules.cards import RANKS
from games.rules.seats import SEATS
from games.rules.series import PlannedRounds
from games.rules.shuffle import SEED_BYTES
from games.tournaments.formats import knockout, swiss
from games.tournaments.formats.knockout import Slots
from games.tournaments.models import Match, Tournament
from games.tournaments.standings import Standings


def draw_stage(tournament: Tournament) -> bool:
    """False if those who are left cannot be paired again."""
    standings = Standings(tournament)
    meetings = _in_bracket(standings) if tournament.is_knockout else _by_score(standings)
    if not meetings:
        return False
    tournament.stage += 1
    tournament.since, tournament.is_between_stages = timezone.now(), False
    tournament.added_minutes = 0
    matches = [
        Match(
            tournament=tournament, stage=tournament.stage, number=n, first_id=one, second_id=other
        )
        for n, (one, other) in enumerate(meetings, 1)
    ]
    for match in matches:
        match.decide_if_unopposed()
    Match.objects.bulk_create(matches)
    if tournament.is_duplicate:
        _deal_boards(tournament)
    return True


def _in_bracket(standings: Standings) -> Sequence[Slots]:
    stage = standings.tournament.stage
    if not stage:
        return knockout.first_stage(list(standings.pairs))
    winners = [match.winner_id for match in standings.matches if match.stage == stage]
    return knockout.next_stage(
        [None if each and standings.pairs[each].is_withdrawn else each for each in winners]
    )


def _by_score(standings: Standings) -> Sequence[Slots]:
    field = [pair for pair in standings.ranks if not standings.pairs[pair].is_withdrawn]
    if not standings.matches:
        return swiss.first_stage(field)
    if len(field) < (4 if standings.tournament.is_duplicate else 2):
        return []
    scores = {pair: round(standings.scores[pair][0]) for pair in field}
    played = {(match.first_id or 0, match.second_id) for match in standings.matches}
    times_first = Counter(first for first, _second in played)
    meetings = sorted(swiss.next_stage(scores, played) or [], key=lambda each: each[1] is None)
    # Seats alternate, so that in duplicate a pair is compared with both halves of the field.
    return [
        (second, first) if second and times_first[second] < times_first[first] else (first, second)
        for first, second in meetings
    ]


def _deal_boards(tournament: Tournament) -> None:
    """From board to board the level goes up by one, and the bank moves on a seat."""
    terms = tournament.terms
    count = terms.plan.rounds if isinstance(terms.plan, PlannedRounds) else 0
    for number, earlier in enumerate(
        range(count * (tournament.stage - 1), count * tournament.stage), 1
    ):
        tournament.boards.create(
            stage=tournament.stage,
            number=number,
            seed=secrets.token_hex(SEED_BYTES),
            level=RANKS[(terms.house.starting_level + earlier) % len(RANKS)],
            banker=earlier % len(SEATS),
        )
