"""Every change of rating or coins is keyed by its cause, such as `round:42:settle`."""

from django.urls import reverse


def round_cause(round_id: int, step: str) -> str:
    return f"round:{round_id}:{step}"


def round_of(cause: str) -> int | None:
    subject, number, _step = cause.split(":", 2)
    return int(number) if subject == "round" else None


def cause_url(cause: str) -> str | None:
    """Return the page of the round or the tournament that a cause names, if it names one."""
    subject, number, _step = cause.split(":", 2)
    return reverse(subject, args=[number]) if subject in ("round", "tournament") else None
