"""Backing a site up while it runs, and restoring it into an empty one.

A backup is a SQLite database or a `pg_dump` archive, which the engine's own tools can open. A ZIP
archive with the secret key is appended to it. Those tools ignore it, and ZIP is read from the end.
"""
