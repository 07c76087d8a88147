"""Writing the staff log."""

from typing import Any

from django.db.models import Model
from django.utils.translation import gettext as _

from accounts.models import User
from games.tournaments.models import Tournament
from shengji.console.layout import NOTHING
from shengji.console.models import StaffAction


def subject_key(subject: Model | None) -> str:
    return f"{subject._meta.label_lower}:{subject.pk}" if subject else ""


def note(staff: Any, action: str, subject: Model | None, details: str = "", **more: str) -> None:
    StaffAction.objects.create(
        staff=staff, action=action, subject=subject_key(subject), details=details, **more
    )


def note_tournament(user: User, tournament: Tournament, **_signal: Any) -> None:
    """Only what a player could not have done."""
    has_stakes = tournament.prizes or tournament.terms.rated
    if user.is_staff and (has_stakes or tournament.organiser_id != user.pk):
        rated = _("Rated") if tournament.terms.rated else _("Not rated")
        prizes = ", ".join(map(str, tournament.prizes)) or NOTHING
        note(user, "change", tournament, f"{rated}; {_('Prizes')}: {prizes}")
