"""Writing the staff log."""

from typing import Any

from django.db.models import Model

from accounts.models import User
from accounts.services.officials import OfficialAct
from common.bilingual import in_both_languages
from shengji.console.models import StaffAction


def subject_key(subject: Model | None) -> str:
    return f"{subject._meta.label_lower}:{subject.pk}" if subject else ""


def note(staff: Any, action: str, subject: Model | None, details: str = "", **more: Any) -> None:
    StaffAction.objects.create(
        staff=staff, action=action, subject=subject_key(subject), details=details, **more
    )


def note_act(act: OfficialAct, **_signal: Any) -> None:
    """Write an act to the staff log.

    An organiser who is not staff is logged only on their tournament's page.
    """
    if act.official.is_staff:
        chinese, english = in_both_languages(act.details)
        note(
            act.official,
            act.action,
            act.subject,
            english,
            details_zh=chinese,
            reason=act.reason,
            token=act.token,
            is_exempt=act.is_exempt,
        )


def forget_names_of(user: User) -> None:
    """Blank the lines that hold a deleted player's names. All others name players by id."""
    renamings = StaffAction.objects.filter(action="rename", subject=subject_key(user))
    renamings.update(details="", details_zh="")
