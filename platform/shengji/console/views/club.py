"""The site's own settings, and the checklist that leads a new operator through them."""

from typing import Any, NamedTuple

from django import forms
from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from accounts.forms import LineField
from accounts.models import Club, User
from accounts.services.club import club_of, kept_out_among, stored_club
from common.middleware import ZONE_COOKIE
from common.time_zones import known_zones
from games.tables import seating
from games.tables.models import Place, Seat
from shengji.console.formatting import url_of
from shengji.console.models import StaffAction
from shengji.console.views.settings_base import SettingsAdmin, SettingsForm


def _zones() -> list[tuple[str, Any]]:
    named = [(each, each.replace("_", " ")) for each in sorted(known_zones())]
    return [("", _("As the server is set: %s") % settings.TIME_ZONE), *named]


class ClubForm(SettingsForm):
    time_zone = forms.ChoiceField(label=_("Time zone"), choices=_zones, required=False)
    # A page that was opened before the site was closed must not open it again.
    seen = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["seen"] = self.instance.set_at.isoformat() if self.instance.set_at else ""
        self.initial["reason"] = _("Setting the site up")

    def clean(self) -> None:
        super().clean()
        if self.cleaned_data.get("seen") != self.initial["seen"]:
            raise forms.ValidationError(
                _("These settings were changed after you opened this page. Open it again.")
            )

    class Meta:
        field_classes = dict.fromkeys(["name_zh", "name_en", "contact"], LineField)
        widgets = {"access": forms.RadioSelect}


class ClubAdmin(SettingsAdmin):
    form = ClubForm
    fieldsets = (
        (
            None,
            {
                "fields": ("name_zh", "name_en", "contact", "time_zone"),
                "description": _(
                    "One language is enough. The time zone says when a day and a week begin."
                ),
            },
        ),
        (
            _("Who may come in"),
            {
                "fields": ("access", "seen"),
                "description": _(
                    "A site for members has no guests, and shows a stranger only its name, "
                    "contact, terms and privacy page. "
                    "Everyone who has an account now stays a member until you remove them."
                ),
            },
        ),
        (_("Terms of use"), {"fields": ("terms_zh", "terms_en")}),
    )

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def get_queryset(self, request: HttpRequest) -> QuerySet[Club]:
        """Lock the row while it is saved, or a new invitation made meanwhile would be undone."""
        clubs = Club.objects.all()
        return clubs.select_for_update() if transaction.get_connection().in_atomic_block else clubs

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if not self.has_change_permission(request):
            raise PermissionDenied
        return redirect(url_of(Club, stored_club().pk))

    def get_form(
        self, request: HttpRequest, obj: Any = None, change: bool = False, **options: Any
    ) -> Any:
        """Offer the operator's own zone, the first time."""
        zone = request.COOKIES.get(ZONE_COOKIE, "")
        if (
            request.method == "GET"
            and obj
            and not obj.set_at
            and zone in known_zones()
            and settings.TIME_ZONE == "UTC"
        ):
            obj.time_zone = zone
        return super().get_form(request, obj, change, **options)

    def save_model(self, request: HttpRequest, obj: Club, form: Any, change: bool) -> None:
        obj.set_at = timezone.now()
        super().save_model(request, obj, form, change)
        transaction.on_commit(_unseat_outsiders)

    def response_change(self, request: HttpRequest, obj: Club) -> HttpResponse:
        self.message_user(request, _("The settings are saved."))
        return redirect("admin:index")


def _unseat_outsiders() -> None:
    """Free the seats of those whom closing the site has shut out, at no cost to anyone."""
    present = {
        user_id
        for model in (Seat, Place)
        for user_id in model.objects.values_list("user", flat=True)
    }
    for user_id in sorted(present & kept_out_among(present)):
        seating.expel(user_id)


class Step(NamedTuple):
    words: Any
    url: str
    is_done: bool


def checklist(request: HttpRequest) -> list[Step]:
    """Return the steps, for a superuser, until all are done or the list is hidden."""
    club = club_of(request)
    if club.is_checklist_hidden or not request.user.is_superuser:
        return []
    others = User.objects.filter(is_guest=False, is_staff=False, erased_at=None)
    downloads = StaffAction.objects.filter(action="download-backup")
    steps = [
        Step(
            _("Name the site, and say how players can reach you"),
            url_of(Club),
            club.is_named and bool(club.contact),
        ),
        Step(
            _("Choose the time zone, who may come in, and any terms"),
            url_of(Club),
            club.set_at is not None,
        ),
        Step(
            _("Bring your people in, by a roster or the invitation link"),
            reverse("admin:invitation"),
            others.exists(),
        ),
        Step(
            _("Download a backup, and keep it somewhere else"),
            reverse("admin:backups"),
            downloads.exists(),
        ),
    ]
    return [] if all(each.is_done for each in steps) else steps


@require_POST
def hide_checklist(request: HttpRequest) -> HttpResponse:
    if not request.user.is_superuser:
        raise PermissionDenied
    Club.objects.filter(pk=stored_club().pk).update(is_checklist_hidden=True)
    return redirect("admin:index")
