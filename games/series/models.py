import secrets
from functools import cached_property

import msgspec
from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.rules.events import Scored
from games.rules.results.series import Progress
from games.rules.seats import Seat
from games.series.payoff import Ending
from games.series.terms import Terms


class Status(models.TextChoices):
    LIVE = "live"
    COMPLETE = "complete"
    ABANDONED = "abandoned"


def both_at_two() -> list[int]:
    return [0, 0]


class Series(models.Model):
    stored_terms = models.JSONField()
    seats = models.PositiveSmallIntegerField(default=4)
    decks = models.PositiveSmallIntegerField()
    status = models.CharField(max_length=12, choices=Status, default=Status.LIVE)
    # Why it was abandoned: one of `payoff.Ending`.
    ending = models.CharField(max_length=12, blank=True)
    # Rooms and tournaments are higher apps'. Both are null for a private table.
    room_id = models.BigIntegerField(null=True, db_index=True)
    tournament_id = models.BigIntegerField(null=True)
    is_public = models.BooleanField(default=False)
    # A daily deal or a second try, which no statistic counts.
    is_set_deal = models.BooleanField(default=False)
    resumes = models.ForeignKey("self", models.PROTECT, null=True, related_name="+")
    # By team.
    levels = models.JSONField(default=both_at_two)
    next_banker = models.PositiveSmallIntegerField(null=True)
    rounds_played = models.PositiveIntegerField(default=0)
    started_at = models.DateTimeField(auto_now_add=True)
    ended_at = models.DateTimeField(null=True)

    class Meta:
        verbose_name_plural = "series"

    def __str__(self) -> str:
        return f"series {self.pk}"

    @cached_property
    def terms(self) -> Terms:
        return msgspec.convert(self.stored_terms, Terms)

    @property
    def progress(self) -> Progress:
        return Progress(tuple(self.levels), self.next_banker, self.rounds_played)


def new_share_key() -> str:
    return secrets.token_urlsafe(12)


class Round(models.Model):
    """A round's seed and result. Its moves are in its table's log."""

    series = models.ForeignKey(Series, models.PROTECT, related_name="rounds")
    number = models.PositiveIntegerField()
    status = models.CharField(max_length=12, choices=Status, default=Status.LIVE)
    k = models.PositiveSmallIntegerField()
    seed = models.CharField(max_length=64)
    seed_hash = models.CharField(max_length=64)
    # Opens a private table's round to whoever has its link.
    share_key = models.CharField(max_length=32, default=new_share_key)
    # A duplicate board is closed to everyone until every table has played it.
    is_sealed = models.BooleanField(default=False)
    # Staff voided it and its match went on, so a later round has the same number.
    is_voided = models.BooleanField(default=False)
    level = models.CharField(max_length=1)
    banker = models.PositiveSmallIntegerField(null=True)
    trump = models.CharField(max_length=1, blank=True)
    trick_points = models.PositiveIntegerField(null=True)
    kitty_points = models.PositiveIntegerField(null=True)
    # A 16-pair tractor multiplies the kitty by 4 ** 16, hence the wide columns.
    kitty_multiplier = models.PositiveBigIntegerField(null=True)
    levels_gained = models.PositiveBigIntegerField(null=True)
    penalties = models.IntegerField(default=0)
    is_hooked = models.BooleanField(default=False)
    take_backs = models.PositiveIntegerField(default=0)
    # By team, after the round.
    levels = models.JSONField(default=both_at_two)
    winner = models.CharField(max_length=9, blank=True)
    # As `Scored` has them: empty at four seats.
    named_winners = models.JSONField(default=list)
    started_at = models.DateTimeField(auto_now_add=True, db_index=True)
    ended_at = models.DateTimeField(null=True, db_index=True)
    reversed_at = models.DateTimeField(null=True)
    # Whether the console has looked at its players since it ended.
    is_screened = models.BooleanField(default=False)
    # The daily deal whose cards it has. `access` closes it to whoever could still be ranked.
    day = models.DateField(null=True)
    # The moves that a weaker bot made for the room's `master`.
    stand_ins = models.PositiveSmallIntegerField(default=0)

    class Meta:
        verbose_name = _("round")
        verbose_name_plural = _("rounds")
        constraints = [
            models.UniqueConstraint(
                fields=["series", "number"],
                condition=models.Q(is_voided=False),
                name="round_number",
            )
        ]
        indexes = [
            models.Index(fields=["status"], condition=models.Q(status="live"), name="round_live"),
            models.Index(fields=["id"], condition=models.Q(is_screened=False), name="round_new"),
            models.Index(fields=["day"], condition=models.Q(day__isnull=False), name="round_day"),
            models.Index(
                fields=["started_at"], condition=models.Q(stand_ins__gt=0), name="round_stood_in"
            ),
        ]

    def __str__(self) -> str:
        return f"round {self.number} of series {self.series_id}"

    def get_absolute_url(self) -> str:
        return reverse("round", args=[self.pk])

    @property
    def score(self) -> Scored | None:
        if self.status != Status.COMPLETE:
            return None
        names = (
            "banker",
            "trick_points",
            "kitty_points",
            "kitty_multiplier",
            "penalties",
            "is_hooked",
            "named_winners",
        )
        outcome = {"winner": self.winner, "levels": self.levels_gained}
        stored = {name: getattr(self, name) for name in names} | {"outcome": outcome}
        return msgspec.convert(stored, Scored)

    @property
    def ending(self) -> str:
        if self.is_voided:
            return Ending.VOID
        return self.series.ending if self.status == Status.ABANDONED else ""

    def user_ids(self) -> dict[Seat, int]:
        return dict(self.players.order_by("seat").values_list("seat", "user_id"))


class RoundPlayer(models.Model):
    """A person who was dealt into a round. A seat without one was a bot's."""

    round = models.ForeignKey(Round, models.PROTECT, related_name="players")
    seat = models.PositiveSmallIntegerField()
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, related_name="+", db_index=False
    )
    # Only at four seats is there one partner.
    partner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+"
    )
    # Null unless the round was played out.
    is_win = models.BooleanField(null=True)
    rating = models.BigIntegerField(default=0)
    coins = models.BigIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["round", "seat"], name="round_seat")]
        indexes = [models.Index(fields=["user", "-round"], name="round_of_player")]

    def __str__(self) -> str:
        return f"seat {self.seat} of round {self.round_id}"


class Escape(models.Model):
    """Someone left during this round or after it, and paid for that."""

    round = models.OneToOneField(Round, models.PROTECT, related_name="escape")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    during_round = models.BooleanField()
    rating = models.PositiveIntegerField()
    coins = models.PositiveBigIntegerField()
    at = models.DateTimeField(default=timezone.now)
    waits_until = models.DateTimeField()
    reversed_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"escape from round {self.round_id}"


class Tally(models.Model):
    """A player's running totals. `Results` has them by kind of round."""

    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="tally"
    )
    played = models.PositiveIntegerField(default=0)
    coin_rounds = models.PositiveIntegerField(default=0)
    escapes = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return f"tally of user {self.user_id}"


class Role(models.IntegerChoices):
    BANKER = 0, _("As banker")
    BANKERS_PARTNER = 1, _("As the banker's partner")
    ATTACKER = 2, _("As attacker")


class Game(models.IntegerChoices):
    STANDARD = 0, _("Four seats")
    FIXED_SIDES = 1, _("Six or eight, in fixed sides")
    FINDING_FRIENDS = 2, _("Finding Friends")


class Results(models.Model):
    """A player's running totals in one kind of round, of those that were played out."""

    KIND = ("user_id", "game", "decks", "role", "partners", "opponents")

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="results", db_index=False
    )
    game = models.PositiveSmallIntegerField(choices=Game, default=Game.STANDARD)
    decks = models.PositiveSmallIntegerField()
    role = models.PositiveSmallIntegerField(choices=Role)
    # How many of these were people.
    partners = models.PositiveSmallIntegerField()
    opponents = models.PositiveSmallIntegerField()
    rounds = models.PositiveIntegerField(default=0)
    won = models.PositiveIntegerField(default=0)
    # The rounds in which the attackers took the kitty.
    kitties = models.PositiveIntegerField(default=0)

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(
                fields=["user", "game", "decks", "role", "partners", "opponents"],
                name="results_kind",
            )
        ]

    def __str__(self) -> str:
        return f"results of user {self.user_id}"


class Partnership(models.Model):
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False
    )
    partner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    rounds = models.PositiveIntegerField(default=0)
    won = models.PositiveIntegerField(default=0)
    # Who plays with whom at private tables is shown to nobody else.
    private_rounds = models.PositiveIntegerField(default=0)
    private_won = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "partner"], name="partnership")]

    def __str__(self) -> str:
        return f"user {self.user_id} with {self.partner_id}"
