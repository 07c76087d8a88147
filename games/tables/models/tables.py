from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from games.series.models import Round, Series
from games.tables.engine.state import Stage
from games.tables.models.rooms import Room


class Table(models.Model):
    """The head of a table's log. The log itself is the table's state."""

    code = models.CharField(max_length=6, unique=True)
    room = models.ForeignKey(Room, models.PROTECT, null=True, related_name="tables", db_index=False)
    # The unfinished series that it was opened to go on with.
    resumes = models.ForeignKey(Series, models.PROTECT, null=True, related_name="+")
    stage = models.CharField(max_length=16, default=Stage.GATHERING.value)
    seq = models.PositiveIntegerField(default=0)
    # The entry that begins the current round: loading reads nothing older.
    base_seq = models.PositiveIntegerField(default=1)
    # Counts comings and goings of sockets, so that one poll notices them too.
    roster_rev = models.PositiveIntegerField(default=0)
    due_at_ms = models.BigIntegerField(null=True, db_index=True)
    is_halted = models.BooleanField(default=False)
    opened_at = models.DateTimeField(auto_now_add=True)
    closed_at = models.DateTimeField(null=True)
    set_aside_at = models.DateTimeField(null=True)

    class Meta:
        verbose_name = _("table")
        verbose_name_plural = _("live tables")
        indexes = [
            models.Index(fields=["room", "stage"], name="table_room_stage"),
            models.Index(fields=["id"], condition=models.Q(is_halted=True), name="table_halted"),
            models.Index(fields=["id"], condition=models.Q(closed_at=None), name="table_open"),
        ]

    def __str__(self) -> str:
        return self.code

    def get_absolute_url(self) -> str:
        return reverse("table", args=[self.code])

    @property
    def is_open(self) -> bool:
        return self.closed_at is None and self.set_aside_at is None


class Entry(models.Model):
    """The events of one command."""

    table = models.ForeignKey(Table, models.PROTECT, related_name="entries", db_index=False)
    seq = models.PositiveIntegerField()
    at_ms = models.BigIntegerField()
    # A user's id, a plain number so that the log outlives the account; null for the platform.
    actor = models.BigIntegerField(null=True)
    command_id = models.CharField(max_length=64, blank=True)
    format = models.PositiveSmallIntegerField()
    events = models.TextField()

    class Meta:
        verbose_name_plural = "entries"
        constraints = [
            models.UniqueConstraint(fields=["table", "seq"], name="entry_seq"),
            models.UniqueConstraint(
                fields=["table", "actor", "command_id"],
                condition=~models.Q(command_id=""),
                name="entry_command",
            ),
        ]

    def __str__(self) -> str:
        return f"entry {self.seq} of table {self.table_id}"


class Bookmark(models.Model):
    """Where in a table's log a round begins."""

    round = models.OneToOneField(Round, models.PROTECT, primary_key=True, related_name="+")
    table = models.ForeignKey(Table, models.PROTECT, related_name="+")
    seq = models.PositiveIntegerField()

    def __str__(self) -> str:
        return f"round {self.round_id} at entry {self.seq} of table {self.table_id}"


class Seat(models.Model):
    """A person's one live seat, for as long as they hold it, and the socket that speaks for it."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    table = models.ForeignKey(Table, models.PROTECT, related_name="seats")
    socket_id = models.CharField(max_length=32, blank=True)
    process = models.CharField(max_length=32, blank=True)
    # When the person sat down, or a socket last came or went.
    seen_at_ms = models.BigIntegerField()
    # They only wait, for a bot's seat at the next deal.
    is_joining = models.BooleanField(default=False)
    # While they are host, their friends see the table in the lobby.
    is_open_to_friends = models.BooleanField(default=False, db_default=False)

    def __str__(self) -> str:
        return f"user {self.user_id} at table {self.table_id}"


class Place(models.Model):
    """A place at a table that waits for four, kept for someone whose seat is at a practice game."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    table = models.ForeignKey(Table, models.PROTECT, related_name="places")
    # When a page of theirs last asked after it.
    seen_at_ms = models.BigIntegerField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"place of user {self.user_id} at table {self.table_id}"


class PairOffer(models.Model):
    """One friend has asked another to enter a room as partners. Neither holds a seat for it."""

    asker = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    partner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    room = models.ForeignKey(Room, models.CASCADE, related_name="+")
    at = models.DateTimeField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"offer by user {self.asker_id} to {self.partner_id}"


class Audience(models.Model):
    """How many spectators a web process has at a table. It counts while the pulse is fresh."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="+")
    process = models.CharField(max_length=32)
    size = models.PositiveSmallIntegerField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.size} at table {self.table_id}"


class Pulse(models.Model):
    """A web process's sign of life."""

    process = models.CharField(max_length=32, primary_key=True)
    beat_at_ms = models.BigIntegerField()
    # When the last outage ended, handed on from each process to those that start beside it.
    up_since_ms = models.BigIntegerField()

    def __str__(self) -> str:
        return self.process


class Lag(models.Model):
    """A time for which a web process was slow to answer its players. No clock counts it."""

    process = models.CharField(max_length=32)
    from_ms = models.BigIntegerField()
    until_ms = models.BigIntegerField()

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["process", "from_ms"], name="lag_start")]

    def __str__(self) -> str:
        return f"lag of {self.process} from {self.from_ms}"
