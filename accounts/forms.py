from typing import Any

from allauth.account import forms as allauth
from django import forms
from django.conf import settings
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from accounts.auth.api_tokens import revoke_all_tokens
from accounts.models import (
    MAX_NOTE_LENGTH,
    MAX_REASON_LENGTH,
    NAME_RESERVED,
    NAME_TAKEN,
    User,
    is_name_taken,
)
from accounts.names.lookalikes import is_label, sounds_official
from accounts.names.spelling import MAX_NAME_LENGTH, name_key, plain_name, tidy_name
from accounts.services.officials import is_spent, new_token
from accounts.services.sanctions import is_silenced


class NicknameField(forms.CharField):
    """A guest's name at the table. Guests may share one, but not pass for a registered player."""

    def __init__(self) -> None:
        super().__init__(label=_("Your name"), max_length=MAX_NAME_LENGTH, required=False)

    def to_python(self, value: Any) -> str:
        return tidy_name(super().to_python(value) or "")

    def validate(self, value: str) -> None:
        super().validate(value)
        if is_name_taken(value) or is_label(value, for_guest=True):
            raise forms.ValidationError(NAME_TAKEN)
        if sounds_official(value):
            raise forms.ValidationError(NAME_RESERVED)


class GuestNameForm(forms.Form):
    """Asks for a name, unless the visitor has registered one or is muted."""

    name = NicknameField()

    def __init__(self, data: QueryDict | None, user: User | None) -> None:
        super().__init__(data, initial={"name": user.nickname if user else ""})
        if user and (not user.is_guest or is_silenced(user.pk)):
            del self.fields["name"]

    @property
    def nickname(self) -> str:
        return str(self.cleaned_data.get("name", ""))


class NameField(forms.CharField):
    def to_python(self, value: Any) -> str:
        return plain_name(super().to_python(value) or "")


class LineField(forms.CharField):
    """One line for others to read, without control or direction characters."""

    def to_python(self, value: Any) -> str:
        return tidy_name(super().to_python(value) or "")


def _name_field(max_length: int) -> NameField:
    attributes = {"autocomplete": "username", "autocapitalize": "none", "autofocus": True}
    return NameField(label=_("Name"), max_length=max_length, widget=forms.TextInput(attributes))


class _SiteWording(forms.Form):
    """allauth's forms, with the site's own words and without placeholders that repeat them."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, field in self.fields.items():
            field.widget.attrs.pop("placeholder", None)
            if name == "email":
                field.label = _("Email address") if field.required else _("Email (optional)")
            elif name == "password1":
                field.help_text = _("At least 8 characters, and not only digits.")


class SignupForm(_SiteWording, allauth.SignupForm):  # type: ignore[misc]
    field_order = ["username", "password1", "password2", "email"]

    def __init__(self, *args: Any, is_for_staff: bool = False, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._is_for_staff = is_for_staff
        self.fields["username"] = _name_field(MAX_NAME_LENGTH)
        self.fields["username"].help_text = _("Others see it at the table. Chinese is welcome.")
        self.fields["email"].help_text = _("Used only to reset a forgotten password.")
        if not settings.SENDS_MAIL:
            del self.fields["email"]

    def clean_username(self) -> str:
        name: str = super().clean_username()
        if sounds_official(name) and not self._is_for_staff:
            raise forms.ValidationError(NAME_RESERVED)
        return name


class ApplicationForm(SignupForm):
    """Signing up where staff approve each member. The adapter stores the note."""

    note = LineField(
        label=_("Who are you?"),
        help_text=_("So that staff can recognise you. Only they will see it."),
        max_length=MAX_NOTE_LENGTH,
        required=False,
    )


class LoginForm(_SiteWording, allauth.LoginForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"] = _name_field(max_length=150)

    def clean_login(self) -> str:
        """Turn any spelling of a name into the stored one, so that the limit on attempts covers
        all.
        """
        key = name_key(self.cleaned_data["login"])
        return User.objects.filter(name_key=key).values_list("username", flat=True).first() or key


class AddEmailForm(_SiteWording, allauth.AddEmailForm):  # type: ignore[misc]
    pass


class ChangePasswordForm(_SiteWording, allauth.ChangePasswordForm):  # type: ignore[misc]
    revoke_tokens = forms.BooleanField(
        label=_("Revoke my API tokens too"),
        help_text=_("Leave this on if someone else may have known your password."),
        initial=True,
        required=False,
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not self.user.tokens.exists():
            del self.fields["revoke_tokens"]

    def save(self) -> None:
        super().save()
        if self.cleaned_data.get("revoke_tokens"):
            revoke_all_tokens(self.user)


class SetPasswordForm(_SiteWording, allauth.SetPasswordForm):  # type: ignore[misc]
    pass


class ResetPasswordForm(_SiteWording, allauth.ResetPasswordForm):  # type: ignore[misc]
    pass


class NewPasswordForm(_SiteWording, allauth.ResetPasswordKeyForm):  # type: ignore[misc]
    def save(self) -> None:
        super().save()
        revoke_all_tokens(self.user)


class ConfirmPasswordForm(_SiteWording, allauth.ReauthenticateForm):  # type: ignore[misc]
    pass


class ConfirmNameForm(forms.Form):
    """Stands in for `ConfirmPasswordForm`, for a member who came by a link and has no password."""

    name = NameField(label=_("To confirm, type your name"), max_length=200)

    def __init__(self, data: QueryDict | None, user: User) -> None:
        super().__init__(data)
        self._user = user

    def clean_name(self) -> str:
        if name_key(self.cleaned_data["name"]) != self._user.name_key:
            raise forms.ValidationError(_("That is not your name."))
        return self._user.username


class TokenForm(forms.Form):
    label = forms.CharField(label=_("What it is for"), max_length=40)


class OfficialForm(forms.Form):
    """The form of anything that passes through `accounts.services.officials`."""

    reason = LineField(
        label=_("Reason"), help_text=_("Only staff will see it."), max_length=MAX_REASON_LENGTH
    )
    token = forms.RegexField(r"\A[0-9a-f]{32}\Z", widget=forms.HiddenInput)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["token"] = new_token()
        self.put_reason_last()

    def put_reason_last(self) -> None:
        self.order_fields([name for name in self.fields if name != "reason"])

    def is_repeat(self) -> bool:
        """Whether this very form has had its effect already, whatever it would do now."""
        return self.is_bound and "token" not in self.errors and is_spent(self.data["token"])
