"""What staff do to a player's account."""

from datetime import datetime, timedelta
from typing import Any, Final

from allauth.mfa.models import Authenticator
from django import forms
from django.contrib.auth.models import Group
from django.contrib.auth.password_validation import validate_password
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import RatingChange, Sanction, User
from accounts.ratings import change_ratings, rating_of
from accounts.sanctions import NO_PLAY
from accounts.tokens import revoke_all_tokens
from economy import corrections
from economy.ledger import Uncovered, erased_among, lock_wallets, wallet_of
from economy.models import MAX_GRANT_COINS
from games.tables import services
from games.tables.access import table_of
from shengji import personal_data
from shengji.console.deeds import CannotDo, Deed
from shengji.console.game_deeds import has_a_stake
from shengji.console.layout import when
from shengji.console.roles import NAMES

MAX_RATING_ADJUSTMENT: Final = 100_000
TOO_FEW_COINS: Final = _("The player does not have that many coins available.")


class _OnPlayer(Deed[User]):
    def applies(self) -> bool:
        return self.subject.erased_at is None


class _Adjustment(_OnPlayer):
    permission = "console.adjust"

    def is_permitted(self) -> bool:
        """Only a superuser adjusts their own account."""
        return super().is_permitted() and (self.staff.is_superuser or self.subject != self.staff)

    def applies(self) -> bool:
        return self.subject.is_registered

    def clean_change(self) -> int:
        if not (change := int(self.cleaned_data["change"])):
            raise forms.ValidationError(_("A change of 0 would do nothing."))
        return change

    @property
    def cause(self) -> str:
        return f"user:{self.subject.pk}:adjust:{self.cleaned_data['token']}"

    def _figures(self, now: int) -> dict[str, str]:
        change = self.cleaned_data["change"]
        return {"change": f"{change:+,}", "now": f"{now:,}", "then": f"{now + change:,}"}


def _change_field(most: int) -> forms.IntegerField:
    about = _("A negative number takes away.")
    return forms.IntegerField(label=_("Amount"), help_text=about, min_value=-most, max_value=most)


class AdjustCoins(_Adjustment):
    slug, title = "adjust-coins", _("Adjust coins")
    change = _change_field(MAX_GRANT_COINS)

    def consequences(self) -> list[Any]:
        figures = self._figures(wallet_of(self.subject.pk).available)
        return [_("Available coins: %(now)s %(change)s = %(then)s, against the house.") % figures]

    def clean_change(self) -> int:
        if wallet_of(self.subject.pk).available + (change := super().clean_change()) < 0:
            raise forms.ValidationError(TOO_FEW_COINS)
        return change

    def do(self) -> str:
        if erased_among(lock_wallets([self.subject.pk])):
            raise CannotDo(_("That can no longer be done."))
        try:
            corrections.adjust(self.cause, self.subject.pk, self.cleaned_data["change"])
        except Uncovered:
            raise CannotDo(TOO_FEW_COINS) from None
        return f"{self.cleaned_data['change']:+}"


class AdjustRating(_Adjustment):
    slug, title = "adjust-rating", _("Adjust rating")
    change = _change_field(MAX_RATING_ADJUSTMENT)

    def consequences(self) -> list[Any]:
        return [
            _("Rating: %(now)s %(change)s = %(then)s.") % self._figures(rating_of(self.subject.pk))
        ]

    def do(self) -> str:
        change = self.cleaned_data["change"]
        change_ratings(self.cause, {self.subject.pk: change}, RatingChange.Kind.ADJUSTMENT)
        return f"{change:+}"


class Impose(_OnPlayer):
    slug, title, permission = "sanction", _("Mute, suspend or ban"), "console.sanction"
    kind = forms.ChoiceField(label=_("Sanction"), choices=Sanction.Kind.choices)
    until = forms.DateTimeField(
        label=_("Until"),
        help_text=_("In your time zone. Only a ban may be left without an end."),
        initial=lambda: timezone.now() + timedelta(days=1),
        required=False,
        widget=forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M"),
    )

    def is_permitted(self) -> bool:
        """A suspension ends a game, so not an opponent's. Nobody can lock themselves out."""
        is_impartial = not (
            self.subject.is_staff or has_a_stake(self.staff, table_of(self.subject.pk))
        )
        outranks = self.staff.is_superuser or is_impartial
        return super().is_permitted() and outranks and self.subject != self.staff

    def clean_until(self) -> datetime | None:
        until: datetime | None = self.cleaned_data["until"]
        is_for_good = until is None and self.cleaned_data.get("kind") == Sanction.Kind.BAN
        if not (is_for_good or (until and timezone.now() < until and until.year < 9000)):
            raise forms.ValidationError(_("Choose a time in the future."))
        return until

    def consequences(self) -> list[Any]:
        kind, until = self.cleaned_data["kind"], self.cleaned_data["until"]
        ending = (
            _("It ends at %(time)s.") % {"time": when(until)} if until else _("It has no end date.")
        )
        lines = [Sanction.Kind(kind).label, ending, _("The player is shown the reason.")]
        if kind in NO_PLAY:
            lines.append(
                _(
                    "They lose their seat at once. "
                    "A round with stakes is voided, and a match forfeited."
                )
            )
        return lines

    def do(self) -> str:
        chosen = {name: self.cleaned_data[name] for name in ("kind", "reason", "until")}
        sanction = self.subject.sanctions.create(**chosen)
        return f"{sanction.get_kind_display()} → {when(sanction.until)}"

    def afterwards(self) -> None:
        if self.cleaned_data["kind"] in NO_PLAY:
            services.expel(self.subject.pk)


class Lift(Deed[Sanction]):
    slug, title, permission = "lift", _("Lift the sanction"), "console.sanction"

    def is_permitted(self) -> bool:
        outranks = self.staff.is_superuser or not self.subject.user.is_staff
        return super().is_permitted() and outranks

    def applies(self) -> bool:
        return self.subject.is_in_force

    def consequences(self) -> list[Any]:
        return [_("It ends now, and stays in the player's record.")]

    def do(self) -> str:
        Sanction.objects.filter(pk=self.subject.pk).update(until=timezone.now())
        return self.subject.get_kind_display()


class _OnOthersAccount(_OnPlayer):
    """So a site always keeps a superuser: the one who acts."""

    def applies(self) -> bool:
        return self.subject.is_registered and self.subject != self.staff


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
            "reports and sanctions. A treasurer changes coins, ratings and rooms."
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

    def consequences(self) -> list[Any]:
        roles = [NAMES.get(each.name, each.name) for each in self.cleaned_data["groups"]]
        roles += [self.fields["is_superuser"].label] * self.cleaned_data["is_superuser"]
        return roles or [_("They will not be staff.")]

    def do(self) -> str:
        groups, is_superuser = self.cleaned_data["groups"], self.cleaned_data["is_superuser"]
        self.subject.groups.set(groups)
        self.subject.is_superuser, self.subject.is_staff = (
            is_superuser,
            is_superuser or bool(groups),
        )
        self.subject.save(update_fields=["is_superuser", "is_staff"])
        return ", ".join(map(str, self.consequences()))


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

    def do(self) -> str:
        self.subject.set_password(self.cleaned_data["password"])
        self.subject.save(update_fields=["password"])
        revoke_all_tokens(self.subject)
        Authenticator.objects.filter(user=self.subject).delete()
        return ""


class Erase(_OnOthersAccount):
    slug, title = "erase", _("Delete the account")

    def consequences(self) -> list[Any]:
        return [_("Its name and email go for good, and its coins go to the house.")]

    def do(self) -> str:
        if not personal_data.delete(self.subject):
            raise CannotDo(_("The player is in the middle of a series. Suspend them first."))
        return ""
