from django.dispatch import Signal

set_up_by = Signal()
"""Sent with `user` and `tournament` when one is created or edited."""
