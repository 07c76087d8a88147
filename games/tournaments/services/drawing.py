"""Drawing a stage: storing the matches and the boards that the format asks for."""

import secrets

from django.utils import timezone

from games.rules.shuffle import SEED_BYTES
from games.tournaments.models import Match, Tournament
from games.tournaments.standings import Standings


def draw_stage(tournament: Tournament) -> bool:
    """Draw the next stage. Return False if those who are left cannot be paired again."""
    rules = tournament.format_rules
    if not (meetings := rules.draw(Standings(tournament).field)):
        return False
    tournament.stage += 1
    tournament.since, tournament.is_between_stages = timezone.now(), False
    tournament.added_minutes = 0
    stage = tournament.stage
    matches = []
    for number, meeting in enumerate(meetings, 1):
        matches.append(Match(tournament=tournament, stage=stage, number=number))
        matches[-1].place(meeting)
    Match.objects.bulk_create(matches)
    for number, (level, banker) in enumerate(rules.boards(tournament.terms, stage), 1):
        seed = secrets.token_hex(SEED_BYTES)
        tournament.boards.create(stage=stage, number=number, seed=seed, level=level, banker=banker)
    return True
