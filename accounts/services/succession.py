"""What outlives a deleted account, and passes to a new one that seems to be the same person's."""

from collections.abc import Mapping

from django.db.models import Exists, OuterRef
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import Mark, Sanction, User, name_digests
from accounts.services.inbox import tell
from accounts.services.marks import ADDRESS_MEMORY, store_marks
from accounts.services.sanctions import in_force

FOLLOWS_DELETED = gettext_lazy(
    "An account was lately deleted from this browser or network. So this "
    "one has no welcome grant, and keeps any sanction or wait. If that was someone else, "
    "ask the site's staff."
)


def keep_marks_of_deleted(user: User) -> None:
    """Reserve the name, and remember the person, for 90 days. Call it before the name is erased."""
    store_marks(user.pk, dict.fromkeys(name_digests(user.username), Mark.Kind.NAME))
    # Only the browser in use: one that they once borrowed is somebody else's.
    in_use = user.marks.recent(ADDRESS_MEMORY).filter(kind=Mark.Kind.BROWSER)
    in_use.update(seen_at=timezone.now())


def take_over_from_deleted(user: User, marks: Mapping[str, str]) -> None:
    """Give a new account the sanctions and escapes of the deleted ones that it follows."""
    direct = _predecessors(marks)
    if not direct:
        return
    earlier = User.objects.filter(successors__in=direct).values_list("pk", flat=True)
    user.predecessors.set(direct | set(earlier))
    user.has_predecessor = True
    user.is_unranked = user.predecessors.filter(is_unranked=True).exists()
    user.save(update_fields=["has_predecessor", "is_unranked"])
    # The reason that staff gave is not copied, in case this is somebody else after all.
    sanctions = in_force(*Sanction.Kind).filter(user__in=direct)
    for kind, until in set(sanctions.values_list("kind", "until")):
        user.sanctions.create(
            kind=kind, until=until, reason=_("Carried over from a deleted account.")
        )
    tell([user.pk], lambda: str(FOLLOWS_DELETED))


def _predecessors(marks: Mapping[str, str]) -> set[int]:
    """Return the deleted accounts with this browser, or else this address.

    An address counts for a day, and only if no other player has it, as a family's or a club's
    would. Accounts that follow a deleted one are not other players.
    """
    deleted = Mark.objects.recent().filter(digest__in=marks, user__erased_at__isnull=False)
    lately = Mark.objects.recent(ADDRESS_MEMORY).filter(digest=OuterRef("digest"))
    at_address = deleted.recent(ADDRESS_MEMORY).filter(
        ~Exists(lately.filter(user__erased_at=None, user__has_predecessor=False))
    )
    in_browser = deleted.filter(kind=Mark.Kind.BROWSER)
    return set((in_browser or at_address).values_list("user", flat=True))
