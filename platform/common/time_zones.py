"""Pages give times in the reader's own zone, which a script leaves in a cookie."""

from datetime import datetime
from functools import cache
from typing import Any, NamedTuple
from zoneinfo import available_timezones

from django import forms
from django.utils import timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

known_zones = cache(available_timezones)


def with_offset(at: datetime) -> str:
    """Write a time in the reader's zone, and name the zone: `2027-01-15 20:00 UTC+8`."""
    local = timezone.localtime(at)
    digits = f"{local:%z}"
    offset = f"{digits[0]}{int(digits[1:3])}:{digits[3:5]}".removesuffix(":00").removesuffix("+0")
    return f"{local:%Y-%m-%d %H:%M} UTC{offset}"


class WallTime(NamedTuple):
    """A time as it was typed, and the zone in which its form was drawn."""

    text: str
    zone: str


class ZonedInput(forms.DateTimeInput):
    """An input that shows its zone and posts it back, since the cookie may change meanwhile."""

    input_type = "datetime-local"

    def __init__(self, attrs: dict[str, Any] | None = None) -> None:
        super().__init__(attrs, "%Y-%m-%dT%H:%M")

    def value_from_datadict(self, data: Any, files: Any, name: str) -> WallTime:
        zone = data.get(f"{name}_zone")
        known = zone if zone in known_zones() else timezone.get_current_timezone_name()
        return WallTime(data.get(name, ""), known)

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        shown, zone = value, timezone.get_current_timezone_name()
        if isinstance(value, WallTime):
            shown, zone = value
        field = super().render(name, shown, attrs, renderer)
        carried = forms.HiddenInput().render(f"{name}_zone", zone)
        if self.is_hidden:
            return field + carried
        label = _("Time zone: %s") % zone.replace("_", " ")
        return format_html('{}{}<span class="help zone">{}</span>', field, carried, label)


class HiddenZonedInput(ZonedInput):
    input_type = "hidden"


class ZonedDateTimeField(forms.DateTimeField):
    widget = ZonedInput
    hidden_widget = HiddenZonedInput

    def to_python(self, value: Any) -> datetime | None:
        with timezone.override(value.zone):
            return super().to_python(value.text)
