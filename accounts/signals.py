from django.dispatch import Signal

guest_signed_in = Signal()
"""Sent with `guest_id` and the account's `user_id`, in a transaction. The guest is no more."""

official_acted = Signal()
"""Sent with an `act` of `accounts.services.officials`, in the transaction that did it."""
