"""Every write to a series. Call these inside the transaction of the move that causes them."""

import secrets
from collections.abc import Sequence

import msgspec
from django.utils import timezone

from games.rules.cards import Suit
from games.rules.events import Scored, Shuffled
from games.rules.moves import decide_shuffle
from games.rules.series import Progress, is_complete
from games.rules.shuffle import SEED_BYTES
from games.series.models import Round, RoundPlayer, Series, Status
from games.series.terms import Terms


def begin_series(terms: Terms) -> int:
    return Series.objects.create(stored_terms=msgspec.to_builtins(terms)).pk


def next_deal(terms: Terms, progress: Progress, seed: str | None = None) -> Shuffled:
    seed = seed or secrets.token_hex(SEED_BYTES)
    return decide_shuffle(terms.decks, progress.level, progress.banker, seed)


def begin_round(series_id: int, deal: Shuffled, user_ids: Sequence[int | None]) -> int:
    """The deal gives the round its seed, level and banker. A bot's seat has no user."""
    series = _lock_live(series_id)
    round_ = series.rounds.create(
        number=series.rounds_played + 1, seed=deal.seed, level=deal.level, banker=deal.banker
    )
    RoundPlayer.objects.bulk_create(
        RoundPlayer(round=round_, seat=seat, user_id=user_id)
        for seat, user_id in enumerate(user_ids)
        if user_id is not None
    )
    return round_.pk


def settle_round(series_id: int, trump: Suit | None, score: Scored) -> Progress:
    """Store the live round's result and move the series on, to its end if the plan is met."""
    series = _lock_live(series_id)
    round_ = Round.objects.get(series=series, status=Status.LIVE)
    round_.status, round_.ended_at = Status.COMPLETE, timezone.now()
    round_.banker, round_.trump = score.banker, trump or ""
    round_.trick_points, round_.kitty_points = score.trick_points, score.kitty_points
    round_.kitty_multiplier = score.kitty_multiplier
    round_.winner, round_.levels_gained = score.outcome.winner, score.outcome.levels
    round_.save()

    progress = series.progress.after(score.banker, score.outcome)
    series.side_0_level, series.side_1_level = progress.levels
    series.next_banker, series.rounds_played = progress.banker, progress.rounds_played
    if is_complete(series.terms.plan, progress):
        series.status, series.ended_at = Status.COMPLETE, round_.ended_at
    series.save()
    return progress


def abandon_series(series_id: int) -> None:
    """End a series where it stands, with any round under way. A complete one stays complete."""
    ending = {"status": Status.ABANDONED, "ended_at": timezone.now()}
    Series.objects.filter(pk=series_id, status=Status.LIVE).update(**ending)
    Round.objects.filter(series_id=series_id, status=Status.LIVE).update(**ending)


def _lock_live(series_id: int) -> Series:
    return Series.objects.select_for_update().get(pk=series_id, status=Status.LIVE)
