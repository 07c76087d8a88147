"""What outlives a deleted account, and passes to a new one that seems to be the same person's."""

from collections.abc import Mapping

from allauth.account.models import EmailAddress
from django.db.models import Exists, OuterRef
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Mark, Sanction, User, name_digests
from accounts.services.inbox import tell
from accounts.services.marks import ADDRESS_MEMORY, store_marks
from accounts.services.sanctions import in_force


def keep_marks_of_deleted(user: User) -> None:
    """Reserve the name, and remember the person, for 90 days. Call it before erasing either."""
    emails = EmailAddress.objects.filter(user=user).values_list("email", flat=True)
    marks: dict[str, str] = dict.fromkeys(name_digests(user.username), Mark.Kind.NAME)
    store_marks(user.pk, marks | {_email_digest(each): Mark.Kind.EMAIL for each in emails})
    user.marks.filter(kind=Mark.Kind.BROWSER).update(seen_at=timezone.now())


def take_over_from_deleted(user: User, marks: Mapping[str, str]) -> None:
    """Give a new account the sanctions and escapes of the deleted ones that it follows."""
    direct = _predecessors(user, marks)
    if not direct:
        return
    earlier = User.objects.filter(successors__in=direct).values_list("pk", flat=True)
    user.predecessors.set(direct | set(earlier))
    user.has_predecessor = True
    user.save(update_fields=["has_predecessor"])
    # The reason that staff gave is not copied, in case this is somebody else after all.
    sanctions = in_force(*Sanction.Kind).filter(user__in=direct)
    for kind, until in set(sanctions.values_list("kind", "until")):
        user.sanctions.create(
            kind=kind, until=until, reason=_("Carried over from a deleted account.")
        )
    tell(
        [user.pk],
        lambda: _(
            "An account was lately deleted from this browser, network or email address. So this "
            "one has no welcome grant, and keeps any sanction or wait. If that was someone else, "
            "ask the site's staff."
        ),
    )


def _predecessors(user: User, marks: Mapping[str, str]) -> set[int]:
    """Return the deleted accounts with this browser or email address, or else this address.

    An address counts for a day, and only if no living account has it, as a family's or a club's
    would.
    """
    emails = [_email_digest(user.email)] if user.email else []
    deleted = Mark.objects.recent().filter(
        digest__in=[*marks, *emails], user__erased_at__isnull=False
    )
    lately = Mark.objects.recent(ADDRESS_MEMORY).filter(digest=OuterRef("digest"))
    at_address = deleted.recent(ADDRESS_MEMORY).filter(
        ~Exists(lately.filter(user__erased_at=None).exclude(user=user))
    )
    certain = deleted.exclude(kind=Mark.Kind.ADDRESS)
    return set((certain or at_address).values_list("user", flat=True))


def _email_digest(email: str) -> str:
    return Mark.digest_of(Mark.Kind.EMAIL, email.lower())
