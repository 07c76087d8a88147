from django.dispatch import Signal

guest_signed_in = Signal()
"""Sent with `guest_id` and the account's `user_id`, in a transaction. The guest is no more."""

official_acted = Signal()
"""Sent with an `act` of `accounts.services.officials`, in the transaction that did it."""

table_preferences_changed = Signal()
"""Sent with `user_id` once a setting that the user's table acts on has been stored."""
