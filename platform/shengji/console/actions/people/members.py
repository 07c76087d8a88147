"""Approving, removing and renaming members, and the link that invites them."""

from collections.abc import Collection
from typing import Any, Final

from django.core.exceptions import ValidationError
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.auth.api_tokens import revoke_all_tokens
from accounts.forms import LineField, NameField
from accounts.models import MAX_NOTE_LENGTH, Club, SignInLink, User
from accounts.models.club import new_invitation_key
from accounts.services.club import current_club, stored_club
from accounts.services.members import check_new_name
from accounts.services.officials import DoneAlready, OfficialAct
from common.db.locks import named_lock
from common.refusals import NotAllowed
from games.tables import seating
from games.tables.store import revisions
from games.tournaments.models import Tournament
from games.tournaments.services.entering import leave_all
from games.tournaments.services.locks import lock_all_of
from shengji.console.actions.base import StaffActionForm
from shengji.console.actions.interests import (
    interested_in_account,
    tournaments_of,
    tournaments_run_by,
)
from shengji.console.actions.people.players import PlayerAction

MANAGE_MEMBERS: Final = "console.manage_members"
KEEPING_ROSTER: Final = _("Keeping the roster")


class _SetStanding(PlayerAction):
    permission = MANAGE_MEMBERS

    def _set(self, standing: str) -> None:
        player = User.objects.filter(pk=self.subject.pk).exclude(standing=standing)
        if not player.update(standing=standing):
            raise DoneAlready


class AdmitMember(_SetStanding):
    slug, title = "admit", _("Admit as a member")
    usual_reason = _("Welcome!")

    def applies(self) -> bool:
        return self.subject.is_registered and self.subject.standing != User.Standing.MEMBER

    def consequences(self) -> list[Any]:
        return [_("They can see the whole site, and play.")]

    def do(self, act: OfficialAct) -> None:
        self._set(User.Standing.MEMBER)
        self.tell(
            [self.subject.pk], lambda: _("Staff have admitted you as a member."), reverse("lobby")
        )


class RemoveMember(_SetStanding):
    slug, title = "remove-member", _("Remove or decline")
    usual_reason = KEEPING_ROSTER
    who_sees_reason = None

    def applies(self) -> bool:
        player = self.subject
        if not player.is_registered or player.is_staff:
            return False
        return player.standing != User.Standing.REMOVED and current_club().is_members_only

    def lock(self) -> None:
        lock_all_of(self.subject)

    def interested_ids(self) -> Collection[int]:
        return interested_in_account(self.subject.pk)

    def affected_tournaments(self) -> list[Tournament]:
        return tournaments_of(self.subject.pk)

    def consequences(self) -> list[Any]:
        return [
            _(
                "They see nothing of the site, until you admit them again. Their rounds, rating "
                "and coins are kept."
            ),
            _(
                "They lose their seat at once, and leave any tournament. A round with stakes is "
                "voided."
            ),
            _("If they know the invitation link, replace it too."),
            *(
                _("They organise %s, which goes on. Staff can rule in it or cancel it.") % each
                for each in tournaments_run_by(self.subject.pk)
            ),
        ]

    def do(self, act: OfficialAct) -> None:
        self._set(User.Standing.REMOVED)
        revoke_all_tokens(self.subject)
        SignInLink.objects.filter(user=self.subject).delete()
        leave_all(self.subject)
        self.tell([self.subject.pk], lambda: _("Staff have ended your membership."))

    def afterwards(self) -> None:
        seating.expel(self.subject.pk)


class Rename(PlayerAction):
    slug, title = "rename", _("Rename")
    usual_reason = KEEPING_ROSTER
    name = NameField(label=_("New name"), max_length=200)

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self.initial["name"] = self.subject.username

    def is_permitted(self) -> bool:
        """A name is also what a player signs in with, so only a superuser renames staff."""
        has_role = any(map(self.staff.has_perm, (MANAGE_MEMBERS, "console.sanction")))
        return has_role and (self.staff.is_superuser or not self.subject.is_staff)

    def applies(self) -> bool:
        return self.subject.is_registered

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if name == self.subject.username:
            raise ValidationError(_("That is their name already."))
        check_new_name(name, self.staff, renaming=self.subject)
        return name

    def consequences(self) -> list[Any]:
        return [
            f"{self.subject.username} → {self.cleaned_data['name']}",
            _("They stay signed in, and from now on sign in with the new name."),
        ]

    def do(self, act: OfficialAct) -> None:
        old, new = self.subject.username, self.cleaned_data["name"]
        with named_lock("sign-up"):
            try:
                check_new_name(new, self.staff, renaming=self.subject)
            except ValidationError as error:
                raise NotAllowed(error.message) from None
            self.subject.username = new
            self.subject.save(update_fields=["username", "name_key", "look_key"])
        act.details = lambda: f"{old} → {new}"
        self.tell(
            [self.subject.pk],
            lambda: _("Staff have changed your name to %s. Sign in with that.") % new,
            self.subject.get_absolute_url(),
        )

    def afterwards(self) -> None:
        revisions.mark_roster_changed(self.subject.pk)


class EditNote(PlayerAction):
    slug, title, permission = "note", _("Edit the private note"), MANAGE_MEMBERS
    usual_reason = KEEPING_ROSTER
    who_sees_reason = None
    note = LineField(label=_("Private note"), max_length=MAX_NOTE_LENGTH, required=False)

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self.initial["note"] = self.subject.note

    def interested_ids(self) -> Collection[int]:
        return ()

    def applies(self) -> bool:
        return self.subject.is_registered

    def consequences(self) -> list[Any]:
        return [self.cleaned_data["note"] or _("The note is deleted.")]

    def do(self, act: OfficialAct) -> None:
        """The note stays out of the log, which outlives the account."""
        User.objects.filter(pk=self.subject.pk, erased_at=None).update(
            note=self.cleaned_data["note"]
        )


class ReplaceInvitation(StaffActionForm[None]):
    slug, title, permission = "replace-invitation", _("Replace the invitation link"), MANAGE_MEMBERS
    usual_reason = KEEPING_ROSTER

    def interested_ids(self) -> Collection[int]:
        return ()

    def consequences(self) -> list[Any]:
        return [_("The old link stops working at once. Those who came by it stay.")]

    def do(self, act: OfficialAct) -> None:
        Club.objects.filter(pk=stored_club().pk).update(invitation_key=new_invitation_key())

    def next_url(self) -> str:
        return reverse("admin:invitation")
