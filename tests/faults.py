"""Troubles that last for a block."""

import resource
import sqlite3
from contextlib import closing, contextmanager

import psutil
import psycopg


@contextmanager
def locked_database(site):
    if url := site.env["DATABASE_URL"]:
        with psycopg.connect(url) as database:
            database.execute("LOCK tables_table IN EXCLUSIVE MODE")
            yield
    else:
        with closing(sqlite3.connect(site.sqlite, timeout=20)) as database:
            database.execute("BEGIN IMMEDIATE")
            yield


@contextmanager
def full_disk(server):
    """No file of the server's may be written to."""
    process = psutil.Process(server.process.pid)
    process.rlimit(resource.RLIMIT_FSIZE, (0, resource.RLIM_INFINITY))
    try:
        yield
    finally:
        process.rlimit(resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
