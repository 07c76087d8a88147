from typing import Final

from django.db import models
from django.utils.translation import gettext

from games.rules.seats import Side, side_of
from games.series.models import Series
from games.tables.models import Table
from games.tournaments.formats.base import Meeting, Result
from games.tournaments.models.entries import Pair
from games.tournaments.models.tournaments import Tournament

PLACES: Final = ("first", "second", "third", "fourth")


class Match(models.Model):
    """Two pairs' series in one stage.

    The first pair has seats 0 and 2. With fewer than two pairs, it is decided unplayed. In an
    individual format each seat has its own, and one with none is a bot's.
    """

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="matches")
    stage = models.PositiveSmallIntegerField()
    number = models.PositiveSmallIntegerField()
    first = models.ForeignKey(Pair, models.PROTECT, null=True, related_name="+")
    second = models.ForeignKey(Pair, models.PROTECT, null=True, related_name="+")
    is_by_seat = models.BooleanField(default=False)
    third = models.ForeignKey(Pair, models.PROTECT, null=True, related_name="+")
    fourth = models.ForeignKey(Pair, models.PROTECT, null=True, related_name="+")
    table = models.OneToOneField(Table, models.PROTECT, null=True, related_name="+")
    series = models.OneToOneField(Series, models.PROTECT, null=True, related_name="+")
    # The table's `base_seq` when it was last read; 0 has it read again.
    seen_seq = models.PositiveIntegerField(default=0)
    # The ids of those who are not yet ready for the first deal.
    awaited = models.JSONField(default=list)
    rounds_played = models.PositiveIntegerField(default=0)
    # Gained since the start.
    first_levels = models.PositiveBigIntegerField(default=0)
    second_levels = models.PositiveBigIntegerField(default=0)
    # Set while it waits for a ruling, because its table was closed or set aside.
    stopped_at = models.DateTimeField(null=True)
    is_decided = models.BooleanField(default=False)
    winner = models.PositiveSmallIntegerField(null=True)
    forfeits = models.JSONField(default=list)
    # If it is by seat, the pairs that caused them.
    absent = models.JSONField(default=list)
    # The attackers' points that the organiser has put in place of those played, by round number.
    corrected_points = models.JSONField(default=dict)

    class Meta:
        ordering = ["stage", "number"]
        verbose_name_plural = "matches"
        constraints = [
            models.UniqueConstraint(fields=["tournament", "stage", "number"], name="match_number")
        ]

    def __str__(self) -> str:
        return gettext("Stage %(stage)d, table %(number)d") % vars(self)

    def decide_if_unopposed(self) -> None:
        self.is_decided = self.is_bye
        sides = [side for side, pair in enumerate(self.pair_ids) if pair is not None]
        self.winner = sides[0] if self.is_bye and len(sides) == 1 else None

    @staticmethod
    def of_pair(pair_id: int | None) -> models.Q:
        places = [(place, pair_id) for place in PLACES]
        return models.Q(*places, _connector=models.Q.OR)

    @property
    def pair_ids(self) -> Meeting:
        """They take the two sides in turn."""
        pair_ids = self.first_id, self.second_id, self.third_id, self.fourth_id
        return pair_ids if self.is_by_seat else pair_ids[:2]

    def place(self, meeting: Meeting) -> None:
        self.is_by_seat = len(meeting) == len(PLACES)
        self.first_id, self.second_id, self.third_id, self.fourth_id = (*meeting, None, None)[:4]
        self.decide_if_unopposed()

    def side_of(self, pair_id: int) -> Side:
        return side_of(self.pair_ids.index(pair_id))

    @property
    def is_bye(self) -> bool:
        return None in self.pair_ids and not self.is_by_seat

    @property
    def winner_id(self) -> int | None:
        return None if self.winner is None else self.pair_ids[self.winner]

    @property
    def result(self) -> Result:
        levels = (self.first_levels, self.second_levels)
        return Result(self.stage, self.pair_ids, self.winner, levels, self.forfeits, self.absent)


class Board(models.Model):
    """A duplicate deal. Its seed is secret until it is open."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="boards")
    stage = models.PositiveSmallIntegerField()
    # Within its stage, as the rounds of each match are numbered.
    number = models.PositiveSmallIntegerField()
    seed = models.CharField(max_length=64)
    level = models.CharField(max_length=1)
    banker = models.PositiveSmallIntegerField()
    is_open = models.BooleanField(default=False)

    class Meta:
        ordering = ["stage", "number"]
        constraints = [
            models.UniqueConstraint(fields=["tournament", "stage", "number"], name="board_number")
        ]

    def __str__(self) -> str:
        return gettext("Board %(stage)d.%(number)d") % vars(self)
