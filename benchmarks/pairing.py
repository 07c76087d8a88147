"""Times every stage's draw, for the largest Swiss field and for each rotating one."""

import random
import sys
import time
from typing import Final

from games.tournaments.formats import rotation, swiss
from games.tournaments.formats.base import Field, Result
from games.tournaments.formats.ranking import ranks_of

PAIRS: Final = 128
TARGET_SECONDS: Final = 2


def measure() -> list[float]:
    chance, field = random.Random(1), list(range(1, PAIRS + 1))
    results: list[Result] = []
    seconds = []
    for stage in range(1, swiss.most_stages(PAIRS) + 1):
        scores = swiss.Swiss().scores(field, results, {})
        points = {pair: int(scores[pair][0]) for pair in ranks_of(scores)}
        played = {each.pairs for each in results}
        started = time.perf_counter()
        meetings = swiss.next_stage(points, played) if played else swiss.first_stage(field)
        seconds.append(time.perf_counter() - started)
        if meetings is None:
            raise RuntimeError(f"stage {stage} could not be paired")
        results += [Result(stage, each, chance.choice([0, 0, 1, 1, None])) for each in meetings]
    return seconds


def measure_rotation(size: int) -> float:
    players, results = dict.fromkeys(range(1, size + 1), ()), list[Result]()
    seconds = []
    for stage in range(1, rotation.MOST_STAGES + 1):
        started = time.perf_counter()
        meetings = rotation.Rotation().draw(Field(players, set(), results))
        seconds.append(time.perf_counter() - started)
        results += [Result(stage, each, None) for each in meetings]
    return max(seconds)


if __name__ == "__main__":
    times = measure()
    print(f"{PAIRS} pairs, the slowest of the first 9 stages: {max(times[:9]):.2f} s")
    print(f"{PAIRS} pairs, the slowest of all {len(times)}: {max(times):.2f} s")
    slowest, size = max((measure_rotation(each), each) for each in range(4, 65))
    print(f"Rotations of 4 to 64, the slowest stage: {slowest:.2f} s, with {size} players")
    sys.exit(max(*times, slowest) >= TARGET_SECONDS)
