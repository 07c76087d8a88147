"""What staff do to a player's account."""

from collections.abc import Collection
from datetime import datetime, timedelta
from itertools import chain
from typing import Any, ClassVar, Final

from allauth.mfa.models import Authenticator
from django import forms
from django.contrib.auth.models import Group
from django.contrib.auth.password_validation import validate_password
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.auth.api_tokens import revoke_all_tokens
from accounts.models import RatingChange, Sanction, User
from accounts.services.inbox import tell
from accounts.services.officials import DONE_ALREADY, Act
from accounts.services.ratings import change_ratings, rating_of
from accounts.services.sanctions import NO_PLAY, in_force
from common.time_zones import ZonedDateTimeField, with_offset
from economy import corrections
from economy.ledger import Uncovered, erased_among, lock_wallets, wallet_of
from economy.models import MAX_GRANT_COINS
from games.tables import services
from games.tables.models import Report
from games.tables.store.lookups import table_of
from games.tournaments.models import Match, Tournament
from shengji import personal_data
from shengji.console.actions.base import NO_LONGER, SHOWN_TO_PLAYER, CannotDo, Deed
from shengji.console.actions.interests import interested_in_player, seated_at, tournaments_of
from shengji.console.roles import NAMES

MAX_RATING_ADJUSTMENT: Final = 100_000
TOO_FEW_COINS: Final = _("The player does not have that many coins available.")


class _OnPlayer(Deed[User]):
    who_sees_reason: ClassVar[Any] = SHOWN_TO_PLAYER

    def interested_ids(self) -> Collection[int]:
        return interested_in_player(self.subject.pk)

    def applies(self) -> bool:
        return self.subject.erased_at is None


class _Adjustment(_OnPlayer):
    permission = "console.adjust"

    def applies(self) -> bool:
        return self.subject.is_registered

    def clean_change(self) -> int:
        if not (change := int(self.cleaned_data["change"])):
            raise forms.ValidationError(_("A change of 0 would do nothing."))
        return change

    @property
    def cause(self) -> str:
        return f"user:{self.subject.pk}:adjust:{self.cleaned_data['token']}"

    def _report(self, act: Act, news: Any, url: str) -> None:
        change = f"{self.cleaned_data['change']:+,}"
        act.details = lambda: change
        self.tell([self.subject.pk], lambda: news % change, url, self.cause)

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

    def do(self, act: Act) -> None:
        if erased_among(lock_wallets([self.subject.pk])):
            raise CannotDo(NO_LONGER)
        try:
            corrections.adjust(self.cause, self.subject.pk, self.cleaned_data["change"])
        except Uncovered:
            raise CannotDo(TOO_FEW_COINS) from None
        self._report(act, _("Staff have adjusted your coins: %s."), reverse("wallet"))


class AdjustRating(_Adjustment):
    slug, title = "adjust-rating", _("Adjust rating")
    change = _change_field(MAX_RATING_ADJUSTMENT)

    def affected_tournaments(self) -> list[Tournament]:
        """Seeds go by rating."""
        return tournaments_of(self.subject.pk)

    def consequences(self) -> list[Any]:
        return [
            _("Rating: %(now)s %(change)s = %(then)s.") % self._figures(rating_of(self.subject.pk))
        ]

    def do(self, act: Act) -> None:
        change = self.cleaned_data["change"]
        change_ratings(self.cause, {self.subject.pk: change}, RatingChange.Kind.ADJUSTMENT)
        self._report(
            act, _("Staff have adjusted your rating: %s."), self.subject.get_absolute_url()
        )


def _ending(until: datetime | None) -> Any:
    if until is None:
        return _("It has no end date.")
    return _("It ends at %(time)s.") % {"time": with_offset(until)}


class Impose(_OnPlayer):
    slug, title, permission = "sanction", _("Mute, suspend or ban"), "console.sanction"
    kind = forms.ChoiceField(label=_("Sanction"), choices=Sanction.Kind.choices)
    until = ZonedDateTimeField(
        label=_("Until"),
        help_text=_("Only a ban may be left without an end."),
        initial=lambda: timezone.now() + timedelta(days=1),
        required=False,
    )

    def is_permitted(self) -> bool:
        """Only a superuser sanctions staff, and nobody can lock themselves out."""
        outranks = self.staff.is_superuser or not self.subject.is_staff
        return super().is_permitted() and outranks and self.subject != self.staff

    def interested_ids(self) -> Collection[int]:
        """Both sides of a report that concerns the player are parties, until it is closed."""
        theirs = Q(player=self.subject) | Q(reporter=self.subject)
        sides = Report.objects.filter(theirs, closed_at=None).values_list("player", "reporter")
        return {*super().interested_ids(), *filter(None, chain(*sides))}

    def affected_tournaments(self) -> list[Tournament]:
        return tournaments_of(self.subject.pk) if self.cleaned_data["kind"] in NO_PLAY else []

    def clean_until(self) -> datetime | None:
        until: datetime | None = self.cleaned_data["until"]
        is_for_good = until is None and self.cleaned_data.get("kind") == Sanction.Kind.BAN
        if not (is_for_good or (until and timezone.now() < until and until.year < 9000)):
            raise forms.ValidationError(_("Choose a time in the future."))
        return until

    def consequences(self) -> list[Any]:
        kind, until = self.cleaned_data["kind"], self.cleaned_data["until"]
        lines = [Sanction.Kind(kind).label, _ending(until)]
        if kind in NO_PLAY:
            lines.append(
                _(
                    "They lose their seat at once. "
                    "A round with stakes is voided, and a match forfeited."
                )
            )
        return lines

    def do(self, act: Act) -> None:
        chosen = {name: self.cleaned_data[name] for name in ("kind", "reason", "until")}
        sanction = self.subject.sanctions.create(**chosen)
        act.details = lambda: f"{sanction} · {_ending(sanction.until)}"
        self.tell([self.subject.pk], act.details)
        if sanction.kind in NO_PLAY and (table := table_of(self.subject.pk)):
            news = (
                _("Staff have removed a player from your match, and their pair forfeits it.")
                if Match.objects.filter(table=table, is_decided=False).exists()
                else _("Staff have removed a player from your table. It costs you nothing.")
            )
            tell(seated_at(table) - {self.subject.pk}, lambda: news, table.get_absolute_url())

    def afterwards(self) -> None:
        if self.cleaned_data["kind"] in NO_PLAY:
            services.expel(self.subject.pk)


class Lift(Deed[Sanction]):
    slug, title, permission = "lift", _("Lift the sanction"), "console.sanction"
    who_sees_reason = SHOWN_TO_PLAYER

    def interested_ids(self) -> Collection[int]:
        return interested_in_player(self.subject.user_id)

    def is_permitted(self) -> bool:
        outranks = self.staff.is_superuser or not self.subject.user.is_staff
        return super().is_permitted() and outranks

    def applies(self) -> bool:
        return self.subject.is_in_force

    def consequences(self) -> list[Any]:
        return [_("It ends now, and stays in the player's record.")]

    def do(self, act: Act) -> None:
        sanction = self.subject
        if not in_force(sanction.kind).filter(pk=sanction.pk).update(until=timezone.now()):
            raise CannotDo(DONE_ALREADY)
        act.details = sanction.get_kind_display
        self.tell([sanction.user_id], lambda: _("Staff have lifted a sanction (%s).") % sanction)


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

    def do(self, act: Act) -> None:
        groups, is_superuser = self.cleaned_data["groups"], self.cleaned_data["is_superuser"]
        self.subject.groups.set(groups)
        self.subject.is_superuser, self.subject.is_staff = (
            is_superuser,
            is_superuser or bool(groups),
        )
        self.subject.save(update_fields=["is_superuser", "is_staff"])
        act.details = lambda: ", ".join(map(str, self.consequences()))
        tell_of_new_roles([self.subject.pk], act.reason)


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

    def do(self, act: Act) -> None:
        self.subject.set_password(self.cleaned_data["password"])
        self.subject.save(update_fields=["password"])
        revoke_all_tokens(self.subject)
        Authenticator.objects.filter(user=self.subject).delete()
        url = reverse("account_change_password")
        self.tell([self.subject.pk], lambda: _("Staff have set a new password for you."), url)


class Erase(_OnOthersAccount):
    slug, title = "erase", _("Delete the account")
    who_sees_reason = None

    def consequences(self) -> list[Any]:
        return [_("Its name and email go for good, and its coins go to the house.")]

    def do(self, act: Act) -> None:
        if not personal_data.delete(self.subject):
            raise CannotDo(_("The player is in the middle of a series. Suspend them first."))
