"""A database backend: SQLite that keeps every commit, in files that only their owner can read."""
