from django.dispatch import Signal

guest_abandoned = Signal()
"""Sent with `user_id` when a guest signs in to an account, after which nobody can be that guest."""
