"""A mark that changes whenever a tournament's page should be fetched again."""

from collections.abc import Collection

from django.utils import timezone
from django.utils.crypto import salted_hmac

from games.tournaments.models import Tournament


def tournament_revisions(ids: Collection[int]) -> dict[int, str]:
    return {each.pk: revision_of(each) for each in Tournament.objects.filter(pk__in=ids)}


def revision_of(tournament: Tournament) -> str:
    """It is hashed, since the feed gives it to anyone, even for a private tournament."""
    is_due = timezone.now() >= tournament.starts_at
    facts = tournament.pk, tournament.revision, tournament.is_checking_in, is_due
    return salted_hmac("revision", repr(facts), algorithm="sha256").hexdigest()[:12]
