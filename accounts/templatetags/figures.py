from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from common.time_zones import with_offset

register = template.Library()
register.filter(with_offset)


@register.filter
def grouped(number: int) -> str:
    """Write a number with commas in either language.

    Django's Chinese would group by four, or not at all.
    """
    return f"{number:,}".replace("-", "−")


@register.filter
def signed(number: int) -> SafeString:
    """A gain or a loss, coloured as one."""
    if not number:
        return format_html('<span class="nil">{}</span>', "–")
    kind, sign = ("gain", "+") if number > 0 else ("loss", "")
    return format_html('<span class="{}">{}{}</span>', kind, sign, grouped(number))
