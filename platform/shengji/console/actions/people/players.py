"""What staff do to a player's account."""

from collections.abc import Collection
from typing import Any, ClassVar

from allauth.mfa.models import Authenticator
from django import forms
from django.contrib.auth.models import Group
from django.contrib.auth.password_validation import validate_password
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.auth.api_tokens import revoke_all_tokens
from accounts.auth.sign_in_links import shut_out_link_makers, unexpired_links
from accounts.models import User
from accounts.services.inbox import tell
from accounts.services.officials import DoneAlready, OfficialAct
from common.refusals import NotAllowed
from shengji import personal_data
from shengji.console.actions.base import SHOWN_TO_PLAYER, StaffActionForm
from shengji.console.actions.interests import interested_in_player
from shengji.console.roles import NAMES


class PlayerAction(StaffActionForm[User]):
    who_sees_reason: ClassVar[Any] = SHOWN_TO_PLAYER

    def interested_ids(self) -> Collection[int]:
        return interested_in_player(self.subject.pk)

    def applies(self) -> bool:
        return self.subject.erased_at is None


class _OnOthersAccount(PlayerAction):
    """An action that nobody can do to themselves, so that a site always keeps a superuser."""

    def applies(self) -> bool:
        return self.subject.is_registered and self.subject != self.staff


class _SetRanked(PlayerAction):
    permission = "console.sanction"
    unranks: ClassVar[bool]
    notice: ClassVar[Any]

    def applies(self) -> bool:
        return self.subject.is_registered and self.subject.is_unranked != self.unranks

    def do(self, act: OfficialAct) -> None:
        player = User.objects.filter(pk=self.subject.pk, is_unranked=not self.unranks)
        if not player.update(is_unranked=self.unranks):
            raise DoneAlready
        self.tell([self.subject.pk], lambda: str(self.notice), reverse("rating_leaders"))


class TakeOffLeaderboards(_SetRanked):
    slug, title, unranks = "unrank", _("Take off the leaderboards"), True
    notice = _("Staff have taken you off the leaderboards.")

    def consequences(self) -> list[Any]:
        return [_("No leaderboard lists them. They keep their rating and coins, and can play on.")]


class PutOnLeaderboards(_SetRanked):
    slug, title, unranks = "rank", _("Put back on the leaderboards"), False
    notice = _("Staff have put you back on the leaderboards.")

    def consequences(self) -> list[Any]:
        return [_("The leaderboards list them again.")]


class _Groups(forms.ModelMultipleChoiceField):  # type: ignore[type-arg]
    def label_from_instance(self, obj: Group) -> str:
        return str(NAMES.get(obj.name, obj.name))


class SetRoles(_OnOthersAccount):
    slug, title = "roles", _("Set staff roles")
    groups = _Groups(
        Group.objects.all(),
        label=_("Roles"),
        help_text=_(
            "Support looks things up and frees stuck tables. A moderator handles "
            "reports and sanctions. A treasurer changes coins, ratings and rooms. "
            "A secretary looks after members, sign-in links and seasons."
        ),
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    is_superuser = forms.BooleanField(label=_("Superuser: may do everything"), required=False)

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self.initial = {
            **self.initial,
            "groups": self.subject.groups.all,
            "is_superuser": self.subject.is_superuser,
        }

    @property
    def _needs_fresh_start(self) -> bool:
        """Whoever made their sign-in link may be holding the account, and would gain the roles."""
        data = self.cleaned_data
        return self.subject.was_let_in_by_staff and bool(data["groups"] or data["is_superuser"])

    def consequences(self) -> list[Any]:
        fresh_start = _(
            "They came in by a link that other staff made. For safety they are signed out, and "
            "their password and email are cleared. Make them a new sign-in link next."
        )
        lines = [*self._roles(), fresh_start] if self._needs_fresh_start else self._roles()
        if unused := unexpired_links().filter(made_by=self.subject, used_at=None).count():
            words = _("Their unused sign-in links (%d) work only while they may make such links.")
            lines.append(words % unused)
        return lines

    def _roles(self) -> list[Any]:
        roles = [NAMES.get(each.name, each.name) for each in self.cleaned_data["groups"]]
        if self.cleaned_data["is_superuser"]:
            roles.append(self.fields["is_superuser"].label)
        return roles or [_("They will not be staff.")]

    def do(self, act: OfficialAct) -> None:
        groups, is_superuser = self.cleaned_data["groups"], self.cleaned_data["is_superuser"]
        self.subject.groups.set(groups)
        self.subject.is_superuser, self.subject.is_staff = (
            is_superuser,
            is_superuser or bool(groups),
        )
        self.subject.save(update_fields=["is_superuser", "is_staff"])
        if self._needs_fresh_start:
            shut_out_link_makers(self.subject)
        act.details = lambda: ", ".join(map(str, self._roles()))
        if self.subject.is_staff:
            self.tell([self.subject.pk], self._news, reverse("admin:index"))
        else:
            tell_of_new_roles([self.subject.pk], act.reason)

    def _news(self) -> str:
        words = _("Your staff roles are now: %s. Your account page leads to the console.")
        return words % " · ".join(map(str, self._roles()))


def tell_of_new_roles(user_ids: Collection[int], reason: str = "") -> None:
    tell(user_ids, lambda: _("Your staff roles have changed."), reverse("account"), reason)


class SetPassword(_OnOthersAccount):
    slug, title = "password", _("Set a new password")
    password = forms.CharField(
        label=_("Password"),
        strip=False,
        validators=[validate_password],
        widget=forms.PasswordInput({"autocomplete": "new-password"}, render_value=True),
    )

    def consequences(self) -> list[Any]:
        return [
            _("They are signed out everywhere, and any second factor is turned off."),
            _("Their API tokens are revoked, and any lockout is lifted."),
        ]

    def do(self, act: OfficialAct) -> None:
        self.subject.set_password(self.cleaned_data["password"])
        self.subject.save(update_fields=["password"])
        revoke_all_tokens(self.subject)
        Authenticator.objects.filter(user=self.subject).delete()
        url = reverse("account_change_password")
        self.tell([self.subject.pk], lambda: _("Staff have set a new password for you."), url)


class DeleteAccount(_OnOthersAccount):
    slug, title = "erase", _("Delete the account")
    who_sees_reason = None

    def consequences(self) -> list[Any]:
        return [
            _("Its name and email go for good, and its coins go to the house."),
            _("For 90 days its name is reserved, and its owner gets no new welcome grant."),
        ]

    def do(self, act: OfficialAct) -> None:
        if not personal_data.delete(self.subject):
            raise NotAllowed(_("The player is in the middle of a series. Suspend them first."))
