"""What the settings take from the environment and from the data directory."""

import math
import os
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, urlsplit
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import environ
from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_data_path

from shengji.operations.secret_key import read_or_create

MIN_PACE, MAX_PACE = 0.001, 10
MIN_KEY_LENGTH = 50


def data_dir() -> Path:
    path = Path(os.environ.get("SHENGJI_DATA_DIR") or user_data_path("shengji", appauthor=False))
    path = path.expanduser().resolve()
    try:
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise _unusable(path, error) from error
    return path


def secret_key(directory: Path) -> str:
    try:
        return read_or_create(directory)
    except OSError as error:
        raise _unusable(directory, error) from error


def database(directory: Path) -> dict[str, Any]:
    url = os.environ.get("DATABASE_URL")
    if not url:
        return {
            "ENGINE": "shengji.operations.sqlite",
            "NAME": directory / "shengji.sqlite3",
            # Without these, a transaction that reads and then writes fails as "locked".
            "OPTIONS": {"transaction_mode": "IMMEDIATE", "timeout": 20},
        }
    if not url.startswith(("postgres://", "postgresql://")):
        raise ImproperlyConfigured("DATABASE_URL must begin with postgresql://, or be unset")
    _split("DATABASE_URL", url)
    config: dict[str, Any] = environ.Env.db_url_config(url)
    # Under ASGI, connections kept by CONN_MAX_AGE leak; the pool takes their place.
    # Left to go on, its retries would space out to minutes, and outlast the outage by as much.
    pool = {"min_size": 1, "max_size": 20, "timeout": 5, "reconnect_timeout": 4}
    # Without these, a database that has vanished from the network would hold a move for minutes.
    limits = {"connect_timeout": 5, "tcp_user_timeout": 15_000}
    config["OPTIONS"] = limits | config.get("OPTIONS", {}) | {"pool": pool}
    if not config["NAME"]:
        raise ImproperlyConfigured("DATABASE_URL must end with the database's name")
    return config | {"CONN_HEALTH_CHECKS": True}


def redis_url() -> str:
    url = os.environ.get("REDIS_URL", "")
    if url and not url.startswith(("redis://", "rediss://")):
        raise ImproperlyConfigured("REDIS_URL must begin with redis:// or rediss://, or be unset")
    _split("REDIS_URL", url)
    return url


def site_url() -> str:
    """Where the public reaches a site that stands behind a proxy."""
    if not (url := os.environ.get("SHENGJI_URL", "").strip().removesuffix("/")):
        return ""
    parts = _split("SHENGJI_URL", url)
    if parts.scheme != "https" or not parts.hostname or url != f"https://{parts.netloc}":
        raise ImproperlyConfigured(
            "SHENGJI_URL must be like https://play.example.org, with no path"
        )
    key = os.environ.get("SHENGJI_SECRET_KEY", "")
    # Processes on several machines would each make a key file of their own.
    has_several_processes = os.environ.get("DATABASE_URL") or os.environ.get("REDIS_URL")
    if (key or has_several_processes) and len(key) < MIN_KEY_LENGTH:
        raise ImproperlyConfigured(
            f"with SHENGJI_URL, SHENGJI_SECRET_KEY needs {MIN_KEY_LENGTH} random characters"
        )
    if is_debugging():
        raise ImproperlyConfigured("SHENGJI_DEBUG shows hidden cards, so SHENGJI_URL rules it out")
    return url.lower()


def trusted_proxies() -> list[IPv4Network | IPv6Network]:
    """A public site's proxy is taken to be on the same machine, unless others are named."""
    local = ["127.0.0.1", "::1"] if os.environ.get("SHENGJI_URL", "").strip() else []
    try:
        return [ip_network(each) for each in listed("SHENGJI_TRUSTED_PROXIES") or local]
    except ValueError as error:
        raise ImproperlyConfigured(f"SHENGJI_TRUSTED_PROXIES: {error}") from None


def listed(name: str) -> list[str]:
    return os.environ.get(name, "").replace(",", " ").split()


def is_debugging() -> bool:
    return one_of("SHENGJI_DEBUG", "0", "false", "off", "1", "true", "on") in ("1", "true", "on")


def one_of(name: str, *choices: str) -> str:
    """Read a variable that must be one of the choices. The first is the default."""
    if (value := os.environ.get(name, "").strip().lower() or choices[0]) not in choices:
        raise ImproperlyConfigured(f"{name} must be one of {', '.join(choices)}, not {value!r}")
    return value


def email() -> dict[str, Any]:
    """Django's `EMAIL_` settings. With no mail server, no mail goes anywhere."""
    url = os.environ.get("EMAIL_URL")
    if url and not url.startswith(("smtp://", "smtp+tls://", "smtp+ssl://")):
        raise ImproperlyConfigured(
            "EMAIL_URL must begin with smtp://, smtp+tls:// or smtp+ssl://, or be unset"
        )
    return dict(environ.Env.email_url_config(url or "dummymail://"))


def time_zone() -> str:
    name = os.environ.get("SHENGJI_TIME_ZONE") or "UTC"
    try:
        return ZoneInfo(name).key
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise ImproperlyConfigured(
            f"SHENGJI_TIME_ZONE must name a zone, such as Asia/Shanghai, not {name!r}"
        ) from None


def backups_kept() -> int:
    text = os.environ.get("SHENGJI_BACKUPS", "").strip() or "7"
    if not (text.isascii() and text.isdigit() and len(text) <= 3):
        raise ImproperlyConfigured(f"SHENGJI_BACKUPS must be a number from 0 to 999, not {text!r}")
    return int(text)


def pace() -> float:
    text = os.environ.get("SHENGJI_PACE") or "1"
    try:
        value = float(text)
    except ValueError:
        value = math.nan
    if not MIN_PACE <= value <= MAX_PACE:
        raise ImproperlyConfigured(
            f"SHENGJI_PACE must be a number from {MIN_PACE} to {MAX_PACE}, not {text!r}"
        )
    return value


def _split(name: str, url: str) -> SplitResult:
    """Parse a URL from the environment.

    The error does not quote the URL, which may hold a password.
    """
    try:
        parts = urlsplit(url)
        parts.port  # noqa: B018
    except ValueError:
        raise ImproperlyConfigured(
            f"{name} has a bad host or port; in a password, write / ? # @ as %2F %3F %23 %40"
        ) from None
    return parts


def _unusable(directory: Path, error: OSError) -> ImproperlyConfigured:
    return ImproperlyConfigured(
        f"cannot use {directory} ({error.strerror}); set SHENGJI_DATA_DIR to another folder"
    )
