"""Who is in a tournament, and who has declined."""

from django.conf import settings
from django.db import models
from django.utils.translation import gettext

from accounts.models import User
from games.tournaments.models.tournaments import Tournament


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
