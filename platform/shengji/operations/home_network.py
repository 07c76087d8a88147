"""The address by which phones on a home network reach this computer."""

import io
import socket

import qrcode


def own_address() -> str | None:
    """Return the IPv4 address of the interface that leads out, if there is one."""
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        try:
            # This only chooses a route. Nothing is sent, and the address is one kept for examples.
            probe.connect(("192.0.2.1", 9))
        except OSError:
            return None
        return str(probe.getsockname()[0])


def qr_code_as_text(url: str) -> str:
    """Draw it light on dark, as most terminals are. Phones read it either way."""
    code, text = qrcode.QRCode(border=2), io.StringIO()
    code.add_data(url)
    code.print_ascii(text, invert=True)
    return text.getvalue()
