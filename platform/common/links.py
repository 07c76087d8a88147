"""Links as a chat passes them on, with the rest of the message stuck to their end."""

import re
from typing import Final

import qrcode
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port, validate_host
from qrcode.image.svg import SvgPathFillImage

_URL_SAFE: Final = re.compile(r"[0-9A-Za-z_-]*")


def url_safe_start(text: str) -> str:
    """A key from a link, without any words that follow it."""
    return match[0] if (match := _URL_SAFE.match(text)) else ""


def url_for_others(request: HttpRequest, path: str) -> str:
    """Return an address that another device can open, even if this one came by `localhost`."""
    host, _port = split_domain_port(request.get_host())
    if settings.HOME_NETWORK_URL and validate_host(host, settings.LOOPBACK_HOSTS):
        return f"{settings.HOME_NETWORK_URL}{path}"
    return request.build_absolute_uri(path)


def qr_code_of(url: str) -> bytes:
    """Draw it as SVG. Trying every mask would take eight times as long."""
    code = qrcode.QRCode(border=2, image_factory=SvgPathFillImage, mask_pattern=2)
    code.add_data(url)
    return bytes(code.make_image().to_string())
