"""Making allauth's limits on attempts exact when many come at once."""

from collections.abc import Iterator
from contextlib import contextmanager

from allauth.core.internal import ratelimit
from django.core.exceptions import ImproperlyConfigured

from common.db.locks import named_lock


@contextmanager
def _wait_for_lock(cache_key: str) -> Iterator[bool]:
    with named_lock(cache_key):
        yield True


def use_database_locks() -> None:
    """Replace allauth's lock. Its own polls the cache, and counts a second's wait as excess."""
    if not hasattr(ratelimit, "cache_lock"):
        raise ImproperlyConfigured("This django-allauth has no cache_lock to replace.")
    ratelimit.cache_lock = _wait_for_lock
