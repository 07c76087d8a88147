from datetime import datetime, timedelta
from typing import Final

import msgspec
from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import MAX_REASON_LENGTH, User
from games.rules.seats import Side, side_of
from games.series.models import Series
from games.series.terms import MatchTerms, Terms
from games.tables.clock import paced_ms
from games.tables.codes import new_code
from games.tables.models import Table
from games.tournaments.formats import FORMATS
from games.tournaments.formats.base import Format, Meeting, Result

MAX_PAIRS: Final = Format.most_pairs
PLACES: Final = ("first", "second", "third", "fourth")
CHECK_IN: Final = timedelta(minutes=30)


class FormatName(models.TextChoices):
    SWISS = "swiss", _("Swiss")
    KNOCKOUT = "knockout", _("Knockout")
    DUPLICATE = "duplicate", _("Duplicate")
    ROTATION = "rotation", _("Rotating partners")


class Status(models.TextChoices):
    ENTERING = "entering", _("Taking entries")
    RUNNING = "running", _("Under way")
    FINISHED = "finished", _("Finished")
    CANCELLED = "cancelled", _("Cancelled")


class Tournament(models.Model):
    name = models.CharField(max_length=60)
    about = models.TextField(blank=True)
    organiser = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    is_public = models.BooleanField(default=True)
    code = models.CharField(max_length=6, unique=True, default=new_code)
    format = models.CharField(max_length=9, choices=FormatName)
    # A knockout's follows from its field, at the start.
    stages = models.PositiveSmallIntegerField(default=0)
    # Or players, in an individual format.
    most_pairs = models.PositiveSmallIntegerField(default=MAX_PAIRS)
    stored_terms = models.JSONField()
    minutes = models.PositiveSmallIntegerField(null=True)
    allows_company = models.BooleanField(default=False)
    fills_with_bots = models.BooleanField(default=False)
    # Coins for each player of the first pair, the second, and so on.
    prizes = models.JSONField(default=list)
    starts_at = models.DateTimeField()
    # Those who gave it rating or prizes, or decided anything in it since. They cannot play in it.
    officials = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="+")
    # A weekly event's coming instance has the next one's start, by the clock of a named zone.
    repeats_on = models.DateField(null=True, db_index=True)
    repeats_at = models.TimeField(null=True)
    repeats_in = models.CharField(max_length=64, blank=True)
    first_of_its_weeks = models.ForeignKey("self", models.PROTECT, null=True, related_name="+")

    status = models.CharField(max_length=9, choices=Status, default=Status.ENTERING)
    stage = models.PositiveSmallIntegerField(default=0)
    # When the stage began or, once its matches are over, ended. A pause moves it on.
    since = models.DateTimeField(null=True)
    # When the scheduler last ran for it, to within a few seconds. Any outage began then.
    seen_at = models.DateTimeField(null=True)
    is_between_stages = models.BooleanField(default=False)
    added_minutes = models.PositiveSmallIntegerField(default=0)
    paused_at = models.DateTimeField(null=True)
    # Set when there is nothing more to do, not even prizes to pay.
    closed_at = models.DateTimeField(null=True, db_index=True)
    # Counts changes, so that a page which is up to date costs little to poll.
    revision = models.PositiveIntegerField(default=0)

    class Meta:
        verbose_name = _("tournament")
        verbose_name_plural = _("tournaments")
        permissions = [("give_prizes", "Can give a tournament coin prizes")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("tournament", args=[self.pk])

    @property
    def invitation_url(self) -> str:
        return reverse("join_tournament", query={"code": self.code})

    @property
    def first_week_id(self) -> int:
        return self.first_of_its_weeks_id or self.pk

    @property
    def weeks(self) -> "models.QuerySet[Tournament]":
        """Every week of its weekly event, itself included."""
        first = self.first_week_id
        return Tournament.objects.filter(models.Q(pk=first) | models.Q(first_of_its_weeks=first))

    @property
    def later_week(self) -> "Tournament | None":
        """The newest week, if that is another."""
        return self.weeks.filter(pk__gt=self.pk).order_by("pk").last()

    def save_new(self) -> None:
        while Tournament.objects.filter(code=self.code).exists():
            self.code = new_code()
        self.save()

    def save_revised(self) -> None:
        """Call it under the lock, after any change to the tournament or its rows."""
        self.revision += 1
        self.save()

    @property
    def terms(self) -> Terms:
        has_boards = self.format_rules.has_boards
        company = self.allows_company and not has_boards
        match = MatchTerms(self.pk, self.is_public, company, has_boards, self.name)
        terms = msgspec.convert(self.stored_terms, Terms)
        return msgspec.structs.replace(terms, bots=None, match=match)

    @property
    def format_rules(self) -> Format:
        return FORMATS[self.format]

    @property
    def pair_size(self) -> int:
        return 1 if self.format_rules.is_individual else 2

    @property
    def most_players(self) -> int:
        return self.most_pairs * self.pair_size

    @property
    def seats_bots(self) -> bool:
        return self.fills_with_bots and self.format_rules.is_individual and not self.has_stakes

    @property
    def takes_latecomers(self) -> bool:
        is_running = self.status == Status.RUNNING and self.stage < self.stages
        return is_running and self.format_rules.is_individual

    @property
    def has_stakes(self) -> bool:
        return bool(self.prizes) or self.terms.rated

    @property
    def approved_terms(self) -> tuple[object, ...]:
        """All that staff agree to when they give it rating or prizes: not its name or notes."""
        game = msgspec.structs.replace(self.terms, rated=False, match=None)
        field = self.is_public, self.most_pairs, self.allows_company, self.fills_with_bots
        return game, *field, self.format, self.stages, self.minutes, self.starts_at.timestamp()

    def note_official(self, user: User) -> None:
        """Keep someone who has decided a matter of it from playing, if anything is at stake."""
        if self.has_stakes:
            self.officials.add(user)

    def set_rated(self, is_rated: bool) -> None:
        self.stored_terms = self.stored_terms | {"rated": is_rated}

    @property
    def has_paid_prizes(self) -> bool:
        return bool(self.closed_at and self.prizes)

    @property
    def stage_ends_at(self) -> datetime | None:
        """The time limit, while one is running."""
        if not (self.minutes and self.since) or self.is_between_stages or self.paused_at:
            return None
        allowed_ms = paced_ms(60 * (self.minutes + self.added_minutes))
        return self.since + timedelta(milliseconds=allowed_ms)

    @property
    def check_in_at(self) -> datetime:
        return self.starts_at - CHECK_IN

    @property
    def is_checking_in(self) -> bool:
        return self.status == Status.ENTERING and timezone.now() >= self.check_in_at


class Pair(models.Model):
    """What is drawn and ranked: two partners, or in an individual format one player."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="pairs")
    # From 1, given at the start.
    seed = models.PositiveSmallIntegerField(null=True)
    is_withdrawn = models.BooleanField(default=False)

    def __str__(self) -> str:
        one, *others = (player.display_name for player in self.players)
        return (
            gettext("%(one)s and %(other)s") % {"one": one, "other": others[0]} if others else one
        )

    @property
    def players(self) -> list[User]:
        return [member.user for member in self.members.all()]


class Competitor(models.Model):
    """A player who has entered, or whom a partner or the organiser has named."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="competitors")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="competitions")
    pair = models.ForeignKey(Pair, models.SET_NULL, null=True, related_name="members")
    has_entered = models.BooleanField(default=False)
    has_accepted_pair = models.BooleanField(default=False)
    is_checked_in = models.BooleanField(default=False)
    # Who last invited them: a partner, or an official.
    named_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    # Whose place they take by checking in.
    replaces = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["tournament", "user"], name="competitor")]

    def __str__(self) -> str:
        return self.user.display_name

    @property
    def is_invited(self) -> bool:
        """Whether someone else has named them, and they have yet to answer."""
        is_asked_to_pair = self.pair_id is not None and not self.has_accepted_pair
        return not self.has_entered or is_asked_to_pair


class Refusal(models.Model):
    """An invitation that was declined. With no tournament, it covers all of the inviter's."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="refusals")
    inviter = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    tournament = models.ForeignKey(Tournament, models.CASCADE, null=True, related_name="+")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"refusal by user {self.user_id}"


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


class Ruling(models.Model):
    """A line of the log that everyone in the tournament can read."""

    class Kind(models.TextChoices):
        RATE = "rate", _("Made rated")
        UNRATE = "unrate", _("Made unrated")
        PRIZES = "prizes", _("Prizes set")
        EDIT = "edit", _("Terms changed")
        UNAPPROVE = "unapprove", _("Terms changed; rating and prizes taken back")
        REMOVE = "remove", _("Entrant removed")
        START = "start", _("Started early")
        PAUSE = "pause", _("Paused")
        RESUME = "resume", _("Resumed")
        ADD_TIME = "add_time", _("Time added")
        ASK = "ask", _("Substitute asked to check in")
        SUBSTITUTE = "substitute", _("Player substituted")
        WITHDRAW = "withdraw", _("Withdrawn")
        CHECK_OUT = "check_out", _("Marked as gone")
        CORRECT = "correct", _("Result corrected")
        REPLAY = "replay", _("Match to be played again")
        CANCEL = "cancel", _("Cancelled")

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="rulings")
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    kind = models.CharField(max_length=10, choices=Kind)
    reason = models.CharField(max_length=MAX_REASON_LENGTH, blank=True)
    # Nobody ruled: it followed from the deletion of the account in `by`.
    is_from_deletion = models.BooleanField(default=False)
    pair = models.ForeignKey(Pair, models.PROTECT, null=True, related_name="+")
    match = models.ForeignKey(Match, models.PROTECT, null=True, related_name="+")
    replaced = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+"
    )
    substitute = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+"
    )
    # What changed, in figures that need no translation, such as the minutes added or "3:1 → 1:3".
    change = models.TextField(blank=True)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.get_kind_display()
