from django.dispatch import Signal

table_changed = Signal()
"""Sent with `table_id` after a commit that no hub made, such as a page's or the sweep's."""
