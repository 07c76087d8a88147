from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.http import HttpRequest


class NotAllowed(Exception):
    """A request was refused, and nothing has changed. The message is for the user."""


@contextmanager
def refusals_as_messages(request: HttpRequest) -> Iterator[None]:
    try:
        yield
    except NotAllowed as refusal:
        messages.error(request, str(refusal))
