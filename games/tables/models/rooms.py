from typing import Any, Final

import msgspec
from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.translation import gettext_lazy as _

from accounts.models import Named
from economy.stakes import freeze_coins
from games.rules.cards import RANKS
from games.rules.house import house_of
from games.rules.results.series import MAX_PLANNED_ROUNDS
from games.series.terms import Terms
from games.tables.house_rules import LEVEL_CHOICES

MAX_STAKE: Final = 100_000_000
MAX_BOT_RATING: Final = 1_000_000

DECK_CHOICES: Final = [(2, _("2 decks")), (3, _("3 decks")), (4, _("4 decks"))]
PLAN_CHOICES: Final = [
    ("rounds", _("By rounds")),
    ("target", _("By level")),
    ("open", _("Open-ended")),
]
BOT_CHOICES: Final = [("novice", _("Novice")), ("club", _("Club")), ("master", _("Master"))]


def _within(low: int, high: int) -> list[Any]:
    return [MinValueValidator(low), MaxValueValidator(high)]


class Room(Named):
    """Terms on which strangers are matched. A table copies them, so edits reach only new ones."""

    is_open = models.BooleanField(_("open"), default=True)
    position = models.PositiveSmallIntegerField(_("place in the lobby"), default=0)

    decks = models.PositiveSmallIntegerField(_("Decks"), choices=DECK_CHOICES, default=2)
    plan = models.CharField(
        _("Length of the series"), max_length=6, choices=PLAN_CHOICES, default="open"
    )
    rounds = models.PositiveSmallIntegerField(
        _("Rounds"),
        default=4,
        help_text=_("Only for a series by rounds."),
        validators=_within(1, MAX_PLANNED_ROUNDS),
    )
    target = models.PositiveSmallIntegerField(
        _("First side to reach"),
        choices=LEVEL_CHOICES[1:],
        default=len(RANKS) - 1,
        help_text=_("Only for a series by level."),
    )
    bots = models.CharField(
        _("bots that fill empty seats"),
        max_length=12,
        choices=[("", _("No bots")), *BOT_CHOICES],
        blank=True,
    )
    bot_rating = models.PositiveIntegerField(
        _("rating of the bots"),
        default=0,
        validators=_within(0, MAX_BOT_RATING),
        help_text=_(
            "K goes by the lowest rating at the table. With bots it can be 2 only if they have "
            "100, and 3 if they have 400."
        ),
    )

    house_rules = models.JSONField(default=list, blank=True)
    starting_level = models.PositiveSmallIntegerField(
        _("Starting level"), choices=LEVEL_CHOICES, default=0
    )
    counter = models.BooleanField(_("card counter allowed"), default=True)

    rated = models.BooleanField(_("Rated"), default=False)
    stake = models.PositiveIntegerField(_("Stake"), default=0, validators=_within(0, MAX_STAKE))
    kitty_bonus = models.BooleanField(_("a taken kitty multiplies the coins"), default=True)

    allows_shared_address = models.BooleanField(
        _("players at one address may sit together"),
        default=False,
        help_text=_("With stakes they are kept apart. Allow it for a club that meets in one hall."),
    )

    min_coins = models.PositiveBigIntegerField(_("least coins to enter"), default=0)
    max_coins = models.PositiveBigIntegerField(_("most coins to enter"), null=True, blank=True)
    min_rating = models.IntegerField(_("least rating to enter"), null=True, blank=True)
    max_rating = models.IntegerField(_("most rating to enter"), null=True, blank=True)

    turn_seconds = models.PositiveSmallIntegerField(
        _("seconds a turn"), default=20, validators=_within(5, 600)
    )
    reserve_seconds = models.PositiveSmallIntegerField(
        _("seconds in reserve"), default=60, validators=_within(0, 3600)
    )
    bury_seconds = models.PositiveSmallIntegerField(
        _("seconds to bury"), default=60, validators=_within(10, 600)
    )

    # Who set its terms, and may not play for the house's coins here until another has agreed.
    set_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, editable=False, related_name="+"
    )

    class Meta:
        ordering = ["position", "pk"]
        verbose_name = _("room")
        verbose_name_plural = _("rooms")

    def clean(self) -> None:
        if None in (self.stake, self.min_coins):
            return
        if self.max_coins is not None and self.max_coins < self.entry_coins:
            raise ValidationError({"max_coins": _("That is less than it takes to enter.")})
        least, most = self.min_rating, self.max_rating
        if least is not None and most is not None and most < least:
            raise ValidationError({"max_rating": _("That is less than it takes to enter.")})

    @property
    def freeze(self) -> int:
        return freeze_coins(self.stake)

    @property
    def entry_coins(self) -> int:
        return max(self.min_coins, self.freeze)

    @property
    def terms(self) -> Terms:
        clocks = ("turn_seconds", "reserve_seconds", "bury_seconds")
        return msgspec.convert(
            {
                "decks": self.decks,
                "plan": {"kind": self.plan, "rounds": self.rounds, "target": self.target},
                "clocks": {name: getattr(self, name) for name in clocks},
                "room_id": self.pk,
                "bots": self.bots or None,
                "bot_rating": self.bot_rating,
                "rated": self.rated,
                "stake": self.stake,
                "kitty_bonus": self.kitty_bonus,
                "house": house_of(self.house_rules, self.starting_level),
                "counter": self.counter,
            },
            Terms,
        )
