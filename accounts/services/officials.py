"""The gate through which every staff action and every tournament ruling passes.

It refuses an official who has a stake in the matter, lets each form act only once, and has the act
written to the staff log.
"""

import secrets
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Final

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Model
from django.utils.translation import gettext_lazy as _

from accounts.models import SpentToken, User
from accounts.services.sanctions import is_silenced
from accounts.signals import official_acted
from common.bilingual import LazyText

HAS_A_STAKE: Final = _("You have a stake in this matter, so another official must decide it.")
DONE_ALREADY: Final = _("That has been done already.")


class Disqualified(PermissionDenied):
    """The official has the right role, but may not decide this matter."""

    def __init__(self, explanation: object) -> None:
        super().__init__()
        self.explanation = str(explanation)


class DoneAlready(Exception):
    """The same form has had its effect before. Nothing has changed."""


def new_token() -> str:
    return secrets.token_hex(16)


def _no_details() -> str:
    return ""


@dataclass
class OfficialAct:
    """One decision by staff or an organiser. Its details are filled in as it is done."""

    official: User
    action: str
    subject: Model | None
    reason: str = ""
    token: str = field(default_factory=new_token)
    details: LazyText = _no_details
    is_exempt: bool = False
    """The official has a stake, and may act only because they are a superuser."""


def may_decide(official: User, interested_ids: Collection[int]) -> bool:
    return official.is_superuser or official.pk not in interested_ids


def require_impartial(official: User, interested_ids: Collection[int]) -> None:
    if not may_decide(official, interested_ids):
        raise Disqualified(HAS_A_STAKE)


def is_spent(token: str) -> bool:
    return SpentToken.objects.filter(token=token).exists()


@contextmanager
def officiating(act: OfficialAct, interested_ids: Collection[int]) -> Iterator[OfficialAct]:
    """Do the act in one transaction. `interested_ids` are the users who have a stake in it."""
    with transaction.atomic():
        # A second request with this token waits here until the first has committed or failed.
        _token, is_new = SpentToken.objects.get_or_create(token=act.token)
        if not is_new:
            raise DoneAlready
        require_impartial(act.official, interested_ids)
        if act.reason and not act.official.is_superuser and is_silenced(act.official.pk):
            raise Disqualified(_("You cannot do this while you are muted or suspended."))
        act.is_exempt = act.official.pk in interested_ids
        yield act
        official_acted.send(OfficialAct, act=act)
