"""Taking a request's address and scheme from a proxy, but only from one that is trusted."""

from ipaddress import IPv6Address, ip_address
from typing import Any

from django.conf import settings


def as_forwarded(scope: Any) -> Any:
    """Correct a request's client and scheme.

    The client is the last address that no trusted proxy has: any before it may be made up.
    """
    # Daphne takes this from any client's Daphne-Root-Path, and it would prefix a mailed link.
    scope = scope | {"root_path": ""}
    if peer := scope.get("client"):
        scope["client"] = _unmapped(peer[0]), peer[1]
    if not (peer and _is_trusted(scope["client"][0])):
        return scope
    forwarded = [hop for hops in _header(scope, b"x-forwarded-for") for hop in hops.split(",")]
    hops = [_unmapped(hop.strip()) for hop in reversed(forwarded)]
    client = next((hop for hop in hops if not _is_trusted(hop)), hops[-1] if hops else None)
    changes: dict[str, Any] = {"client": (client, 0)} if client else {}
    if _header(scope, b"x-forwarded-proto") == ["https"]:
        changes["scheme"] = "https" if scope["type"] == "http" else "wss"
    return scope | changes


def _header(scope: dict[str, Any], name: bytes) -> list[str]:
    return [value.decode("latin-1") for each, value in scope["headers"] if each == name]


def _unmapped(address: str) -> str:
    """A socket that listens on `::` names an IPv4 peer as `::ffff:192.0.2.1`."""
    try:
        return str(IPv6Address(address).ipv4_mapped or address)
    except ValueError:
        return address


def _is_trusted(address: str) -> bool:
    try:
        return any(ip_address(address) in network for network in settings.TRUSTED_PROXIES)
    except ValueError:
        return False
