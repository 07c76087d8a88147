"""Knockout (淘汰赛): a seeded bracket, in which the top seeds have the byes and meet last."""

from collections import Counter
from collections.abc import Sequence

from games.rules.seats import Side
from games.tournaments.formats.base import (
    BoardScores,
    Field,
    Format,
    Meeting,
    Result,
    Score,
    ScorePart,
)


class Knockout(Format):
    score_parts = (ScorePart.STAGES_PASSED,)
    has_bracket = True

    def most_stages(self, pairs: int) -> int:
        return stages_for(pairs)

    def stages(self, pairs: int, asked: int) -> int:
        return stages_for(pairs)

    def draw(self, field: Field) -> Sequence[Meeting]:
        if not field.results:
            return first_stage(list(field.ranked))
        last_stage = field.results[-1].stage
        winners = [_winner_of(result) for result in field.results if result.stage == last_stage]
        return next_stage([None if pair in field.withdrawn else pair for pair in winners])

    def scores(
        self, pairs: Sequence[int], results: Sequence[Result], boards: BoardScores
    ) -> dict[int, Score]:
        wins = Counter(map(_winner_of, results))
        return {pair: (wins[pair],) for pair in pairs}

    def winner(self, levels: tuple[int, int], bank: Side) -> Side:
        return bank if levels[0] == levels[1] else levels.index(max(levels))


def stages_for(pairs: int) -> int:
    return (pairs - 1).bit_length()


def first_stage(seeded: Sequence[int]) -> list[Meeting]:
    lines = [0]
    for _ in range(stages_for(len(seeded))):
        lines = [each for seed in lines for each in (seed, 2 * len(lines) - 1 - seed)]
    return next_stage([seeded[seed] if seed < len(seeded) else None for seed in lines])


def next_stage(winners: Sequence[int | None]) -> list[Meeting]:
    """Pair neighbours among those who go on, from the top of the bracket down."""
    return list(zip(winners[::2], winners[1::2], strict=True))


def _winner_of(result: Result) -> int | None:
    return None if result.winner is None else result.pairs[result.winner]
