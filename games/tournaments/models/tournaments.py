from datetime import datetime, timedelta
from typing import Final

import msgspec
from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.series.terms import MatchTerms, Terms
from games.tables.clock import paced_ms
from games.tables.codes import new_code
from games.tournaments.formats import FORMATS
from games.tournaments.formats.base import Format

MAX_PAIRS: Final = Format.most_pairs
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
