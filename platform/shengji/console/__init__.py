"""The staff console, on Django's admin."""
