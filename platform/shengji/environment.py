"""What the settings take from the environment and from the data directory."""

import math
import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import environ
from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_data_path

MIN_PACE, MAX_PACE = 0.001, 10


def data_dir() -> Path:
    path = Path(os.environ.get("SHENGJI_DATA_DIR") or user_data_path("shengji", appauthor=False))
    path = path.expanduser().resolve()
    try:
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise _unusable(path, error) from error
    return path


def secret_key(directory: Path) -> str:
    """Made on first start. It is linked into place whole, so racing processes agree on one."""
    path = directory / "secret_key"
    try:
        if not path.exists():
            with tempfile.NamedTemporaryFile("w", dir=directory) as draft:
                draft.write(secrets.token_urlsafe(50))
                draft.flush()
                with suppress(FileExistsError):
                    path.hardlink_to(draft.name)
        return path.read_text().strip()
    except OSError as error:
        raise _unusable(directory, error) from error


def database(directory: Path) -> dict[str, Any]:
    url = os.environ.get("DATABASE_URL")
    if not url:
        return {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": directory / "shengji.sqlite3",
            # Without these, a transaction that reads and then writes fails as "locked".
            "OPTIONS": {
                "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL",
                "transaction_mode": "IMMEDIATE",
                "timeout": 20,
            },
        }
    if not url.startswith(("postgres://", "postgresql://")):
        raise ImproperlyConfigured("DATABASE_URL must begin with postgresql://, or be unset")
    config: dict[str, Any] = environ.Env.db_url_config(url)
    # Under ASGI, connections kept by CONN_MAX_AGE leak; the pool takes their place.
    config["OPTIONS"] = config.get("OPTIONS", {}) | {"pool": {"min_size": 1, "max_size": 20}}
    return config


def redis_url() -> str:
    url = os.environ.get("REDIS_URL", "")
    if url and not url.startswith(("redis://", "rediss://")):
        raise ImproperlyConfigured("REDIS_URL must begin with redis:// or rediss://, or be unset")
    return url


def email() -> dict[str, Any]:
    """Django's `EMAIL_` settings. With no mail server, mails are written to the console."""
    url = os.environ.get("EMAIL_URL")
    if url and not url.startswith(("smtp://", "smtp+tls://", "smtp+ssl://")):
        raise ImproperlyConfigured(
            "EMAIL_URL must begin with smtp://, smtp+tls:// or smtp+ssl://, or be unset"
        )
    return dict(environ.Env.email_url_config(url or "consolemail://"))


def time_zone() -> str:
    name = os.environ.get("SHENGJI_TIME_ZONE") or "UTC"
    try:
        return ZoneInfo(name).key
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise ImproperlyConfigured(
            f"SHENGJI_TIME_ZONE must name a zone, such as Asia/Shanghai, not {name!r}"
        ) from None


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


def _unusable(directory: Path, error: OSError) -> ImproperlyConfigured:
    return ImproperlyConfigured(
        f"cannot use {directory} ({error.strerror}); set SHENGJI_DATA_DIR to another folder"
    )
