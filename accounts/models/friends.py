"""What holds between two players, and when a player with friends was last on the site."""

from django.db import models
from django.utils import timezone

from accounts.models.users import User


class Friendship(models.Model):
    """One player's side of it. Two friends have a row each, and a request is the asker's row."""

    class State(models.TextChoices):
        ASKED = "asked"
        FRIENDS = "friends"
        # To the asker it looks as if it were still waiting.
        DECLINED = "declined"
        # It is kept for a day, since it counts towards the day's requests.
        ENDED = "ended"

    user = models.ForeignKey(User, models.CASCADE, related_name="friendships", db_index=False)
    other = models.ForeignKey(User, models.CASCADE, related_name="+")
    state = models.CharField(max_length=8, choices=State)
    # Null for whoever accepted.
    asked_at = models.DateTimeField(null=True)

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=["user", "other"], name="friendship"),
            models.CheckConstraint(
                condition=~models.Q(user=models.F("other")), name="not_own_friend"
            ),
        ]

    def __str__(self) -> str:
        return f"user {self.user_id} to {self.other_id}: {self.state}"


class Block(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="blocks", db_index=False)
    other = models.ForeignKey(User, models.CASCADE, related_name="+")
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["user", "other"], name="block")]

    def __str__(self) -> str:
        return f"user {self.user_id} blocks {self.other_id}"


class LastSeen(models.Model):
    user = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="last_seen")
    at = models.DateTimeField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"last sight of user {self.user_id}"
