"""What staff tell players, and the maintenance that stops new rounds."""

from django.db.models import QuerySet
from django.utils import timezone

from games.tables.models import Announcement, Maintenance


def is_maintenance() -> bool:
    return Maintenance.objects.exists()


def set_maintenance(is_on: bool) -> None:
    """Turn maintenance on or off. The sweep then halts or reopens the tables."""
    if is_on:
        Maintenance.objects.get_or_create(pk=1)
    else:
        Maintenance.objects.all().delete()


def announcements() -> QuerySet[Announcement]:
    now = timezone.now()
    return Announcement.objects.filter(starts_at__lte=now, ends_at__gt=now)
