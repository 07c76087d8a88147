"""The rating that leaving a series costs (逃跑). Its coins are in `economy.stakes`."""

from typing import Final

from games.rules.house import STANDARD, HouseRules
from games.rules.results.series import Plan, Progress, still_to_play

RATING_DURING_ROUND: Final = 8
RATING_PER_STEP_LEFT: Final = 2


def penalty_during_round(k: int) -> int:
    return RATING_DURING_ROUND * k


def penalty_between_rounds(plan: Plan, progress: Progress, house: HouseRules = STANDARD) -> int:
    if progress.rounds_played == 0:
        return 0
    return RATING_PER_STEP_LEFT * (still_to_play(plan, progress, house) or 0)
