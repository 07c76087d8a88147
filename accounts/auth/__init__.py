"""Signing in: django-allauth's hooks, passwords, sessions, mail and API tokens."""
