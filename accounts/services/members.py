"""Giving a member an account, or another name, on staff's word."""

from collections.abc import Iterable

from django.core.exceptions import ValidationError
from django.db.models import Q
from django.utils.translation import gettext as _

from accounts.models import NAME_RESERVED, NAME_TAKEN, Mark, User, name_digests, validate_name
from accounts.names.lookalikes import is_label, look_key, sounds_official
from accounts.names.spelling import MAX_NAME_LENGTH, name_key


def check_new_name(name: str, staff: User, renaming: User | None = None) -> None:
    """Raise `ValidationError` unless this member of staff may give an account this name."""
    validate_name(name)
    if len(name) > MAX_NAME_LENGTH:
        raise ValidationError(_("A name has at most %d characters.") % MAX_NAME_LENGTH)
    if sounds_official(name) and not staff.is_superuser:
        raise ValidationError(NAME_RESERVED)
    others = User.objects.exclude(pk=renaming.pk) if renaming else User.objects.all()
    if (
        is_label(name)
        or others.filter(Q(name_key=name_key(name)) | Q(look_key=look_key(name))).exists()
    ):
        raise ValidationError(NAME_TAKEN)
    if Mark.objects.recent().filter(digest__in=name_digests(name)).exists():
        raise ValidationError(_("That was a deleted account's name, and is reserved for 90 days."))


def create_members(notes_by_name: Iterable[tuple[str, str]]) -> list[User]:
    """Create accounts with no password. The caller holds the lock `sign-up`."""
    return [User.objects.create_user(name, note=note) for name, note in notes_by_name]
