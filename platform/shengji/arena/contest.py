"""Playing a contest's pairs of rounds, in order, on several cores, and going on from a log."""

from collections.abc import Generator, Sequence
from contextlib import ExitStack, closing
from functools import cache, partial
from math import sqrt
from multiprocessing.util import Finalize
from pathlib import Path
from statistics import fmean, stdev
from typing import BinaryIO, Final

import msgspec
from msgspec import Struct

from games.bots.arena import deal_of, play_pair
from games.bots.processes import start_pool
from games.rules.cards import Cards, Decks
from games.rules.house import STANDARD, HouseRules
from games.rules.variants import STANDARD_GAME, Variant
from games.rules.views import SeatView
from shengji.arena.entrants import Conduct, Entrant

BATCH_FOR_A_JOB: Final = 25
LOOKS: Final = [50 * 2**doublings for doublings in range(15)]
CLEAR_AT: Final = 3
"""In standard errors. Over all the looks, chance alone gets that far under one time in twenty."""


class Contest(Struct, frozen=True):
    a: str
    b: str
    decks: Decks
    seed: int
    house: HouseRules = STANDARD
    variant: Variant = STANDARD_GAME
    partner: str | None = None
    """Who sits opposite each of them, if not a copy of themselves."""

    @property
    def names(self) -> list[str]:
        return [self.a, self.b, *filter(None, [self.partner])]


class Pair(Struct, frozen=True):
    score: float
    a: Conduct
    b: Conduct


class BadLog(Exception):
    pass


def pairs_of(
    contest: Contest, count: int, jobs: int = 1, log: Path | None = None
) -> Generator[Pair, None, None]:
    """Yield the first `count` pairs: those that the log has, and then new ones, which it gets."""
    with ExitStack() as stack:
        file = stack.enter_context(log.open("a+b", buffering=0)) if log else None
        known = _read_log(file, contest)[:count] if file else []
        yield from known
        if not (numbers := range(len(known), count)):
            return
        for pair in stack.enter_context(closing(_play_all(contest, numbers, jobs))):
            if file:
                file.write(msgspec.json.encode(pair) + b"\n")
            yield pair


def is_clear(scores: Sequence[float], bar: float) -> bool:
    """Whether the mean is plainly above or below the bar. Each look is a chance to be misled."""
    if len(scores) not in LOOKS:
        return False
    return abs(fmean(scores) - bar) > CLEAR_AT * stdev(scores) / sqrt(len(scores))


def _read_log(file: BinaryIO, contest: Contest) -> list[Pair]:
    """Return its pairs, and cut off a last line that was left unfinished."""
    heading = msgspec.json.encode(contest) + b"\n"
    file.seek(0)
    if not (first := file.read(len(heading))):
        file.write(heading)
    elif first != heading:
        raise BadLog("it is not a log of these players, settings and seed")
    whole, newline, unfinished = file.read().rpartition(b"\n")
    try:
        pairs = msgspec.json.Decoder(Pair).decode_lines(whole)
    except msgspec.DecodeError as error:
        raise BadLog(f"it is damaged: {error}") from None
    if unfinished:
        file.truncate(len(heading + whole + newline))
    return pairs


def _play_all(contest: Contest, numbers: range, jobs: int) -> Generator[Pair, None, None]:
    if jobs == 1:
        with ExitStack() as stack:
            entrants = [stack.enter_context(closing(Entrant(name))) for name in contest.names]
            yield from (_play(contest, entrants, number) for number in numbers)
        return
    pool, size = start_pool(jobs), BATCH_FOR_A_JOB * jobs
    try:
        for start in range(0, len(numbers), size):
            yield from pool.map(partial(_play_in_worker, contest), numbers[start : start + size])
    finally:
        pool.shutdown(cancel_futures=True)


def _play_in_worker(contest: Contest, number: int) -> Pair:
    return _play(contest, [_entrant(*each) for each in enumerate(contest.names)], number)


@cache
def _entrant(_place: int, name: str) -> Entrant:
    """A worker keeps its entrants until it ends."""
    entrant = Entrant(name)
    Finalize(None, entrant.close, exitpriority=0)
    return entrant


def _play(contest: Contest, entrants: Sequence[Entrant], number: int) -> Pair:
    def move(own: Entrant, view: SeatView) -> Cards:
        return (entrants[-1] if contest.partner and view.seat > 1 else own)(view)

    a, b, *_partner = entrants
    deal = deal_of(contest.seed, number, contest.decks, contest.house, contest.variant)
    return Pair(
        play_pair(deal, partial(move, a), partial(move, b)), a.take_conduct(), b.take_conduct()
    )
