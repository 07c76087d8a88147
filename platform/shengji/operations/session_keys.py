"""Telling whether a secret key is the site's own, by the sessions that it has signed."""

from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.core import signing


def has_signed_sessions(key: str) -> bool | None:
    """Whether this key signed the latest session. None if there is no session to tell by."""
    if (latest := Session.objects.order_by("expire_date").last()) is None:
        return None
    try:
        signing.loads(latest.session_data, key, salt=SessionStore().key_salt)
    except signing.BadSignature:
        return False
    return True
