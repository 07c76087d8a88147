"""Every delay at a table, in seconds before the site's pace scales it."""

from typing import Final

BEFORE_DEAL: Final = 0.8
DEAL: Final = 12.0
DECLARING_WINDOW: Final = 5.0
LEARNERS_WINDOW: Final = 60.0
BOT_REACTION: Final = 0.9
"""A bot declares only cards that it has held for this long."""
OVERTURNING: Final = 3.0
"""The end of the declaring window, in which bots keep still so that people can answer them."""
BOT_DECLARING_INTERVAL: Final = 1.3
"""How often a bot thinks of declaring."""
AUTOMATIC_BURY: Final = 2.5
AUTOMATIC_PLAY: Final = 0.8
AUTOMATIC_EXCHANGE: Final = 1.2
"""Longer than a bot may think, so that a pass takes the same time with any hand."""
EXCHANGE: Final = 8.0
TAKE_BACK_MS: Final = 10_000
"""For the others to read the question and answer, which no pace makes faster."""
LONGEST_PAUSE: Final = 15 * 60.0
BARRED_MS: Final = 60 * 60_000
TRICK_HOLD: Final = 1.0
READING_RESULT: Final = 5.0
READY: Final = 60.0
READY_ALONE: Final = 10 * 60.0
"""For someone who keeps only bots waiting."""
GRACE: Final = 15.0
"""How long a person may be away before others may act without them."""
ARRIVAL_MS: Final = 15_000
"""How long a room keeps a seat for a page to load and connect, which no pace makes faster."""
STEP_IN: Final = 2.0
"""How long others leave a due move to the process that made the last one."""
MASTER_AWAITED_MS: Final = 10_000
"""How long a room that promises `master` waits for it, before a weaker bot stands in."""
BOTS_FILL: Final = 12.0
"""How long a room's table waits for another person before bots take its empty seats."""
CALL: Final = 30.0
"""How long a room without bots gives its four people to come to the table."""
PLACE_KEPT_MS: Final = 90_000
"""How long a place is kept with no sign of life. A hidden tab gives one only once a minute."""
LAG_COUNTED_MS: Final = 25_000
"""By this long after any lag, a tournament has moved its time limit on to allow for it."""
LINGER: Final = 10 * 60.0
"""How long a room's table stays open once its series is over."""
PATIENCE: Final = 24 * 60 * 60.0
"""How long a table with no clock waits before it takes everyone to have gone."""


def scaled_ms(seconds: float, pace: float) -> int:
    return max(1, round(seconds * pace * 1000))
